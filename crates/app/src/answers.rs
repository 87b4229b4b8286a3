//! Sets up the answers toolbox. None of it touches the disk or the network.

use std::sync::Arc;

use jipsa_tools_answers::{Answers, Settings};

use crate::model::Setup;

pub(crate) fn open(setup: &Arc<Setup>) -> Arc<Answers> {
    let Setup { environment, home, .. } = &**setup;
    Answers::new(Settings {
        home: home.clone(),
        // A toolbox is handed what it needs of the environment.
        locale: environment.locale.clone(),
    })
}
