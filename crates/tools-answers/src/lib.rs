//! The answers toolbox: sums, units, currencies, times, the weather and the web.

mod card;
mod pages;
mod places;
mod service;
mod sums;
mod tools;
mod weather;
mod zones;

use std::sync::Arc;

use jipsa_locales::{File, files};
use jipsa_store::Home;
use jipsa_toolbox::Toolbox;

pub use crate::pages::Pages;
use crate::sums::Exchange;
pub use crate::tools::search_web::{Searcher, WebAnswer};
use crate::weather::Weather;

const RULES: &[[File; 2]] = &[
    // Earlier files' readings are tried first.
    files!("clock.rules"),
    files!("links.rules"),
    files!("units.rules"),
    files!("sums.rules"),
    files!("weather.rules"),
];

/// What the answering tools share.
pub struct Answers {
    settings: Settings,
    exchange: Exchange,
    weather: Weather,
}

pub struct Settings {
    pub pages: Pages,
    pub searcher: Box<dyn Searcher>,
    pub home: Home,
    /// The system's locale, such as `ko-KR`.
    pub locale: Option<String>,
    /// Replaces the origin of Frankfurter.
    pub rates_origin: Option<String>,
    /// Replaces the origins of Open-Meteo.
    pub weather_origin: Option<String>,
}

impl Answers {
    /// Touches neither the disk nor the network.
    pub fn new(settings: Settings) -> Arc<Self> {
        let cache = settings.home.data("rates.json");
        let exchange = Exchange::new(settings.rates_origin.as_deref(), cache);
        let weather = Weather::new(settings.weather_origin.as_deref());
        Arc::new(Self { settings, exchange, weather })
    }

    /// The country of the system's locale, such as `KR`.
    fn country(&self) -> Option<&str> {
        let mut parts = self.settings.locale.as_deref()?.split(['-', '_', '.', '@']).skip(1);
        parts.find(|part| part.len() == 2 && part.bytes().all(|it| it.is_ascii_uppercase()))
    }

    pub fn toolbox(self: &Arc<Self>) -> Toolbox {
        tools::builder("answers", self.clone()).rules(RULES.concat()).build()
    }
}
