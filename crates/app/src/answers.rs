//! Sets up the answers toolbox. None of it touches the disk or the network.

use std::sync::Arc;

use jipsa_tools_answers::{Answers, Settings};

use crate::media::Lent;
use crate::model::Setup;
use crate::web;

pub(crate) fn open(setup: &Arc<Setup>) -> Arc<Answers> {
    let Setup { environment, home, settings, .. } = &**setup;
    Answers::new(Settings {
        pages: web::pages(setup),
        searcher: Box::new(Lent(setup.clone())),
        home: home.clone(),
        // A toolbox is handed what it needs of the environment.
        locale: environment.locale.clone(),
        rates_origin: setup.text("JIPSA_RATES_URL", &settings.rates_url),
        weather_origin: setup.text("JIPSA_WEATHER_URL", &settings.weather_url),
    })
}
