//! The answers toolbox: sums, units, currencies, times, the weather and the web.

mod pages;
mod places;
mod tools;
mod zones;

use std::sync::Arc;

use jipsa_locales::{File, files};
use jipsa_store::Home;
use jipsa_toolbox::Toolbox;

pub use crate::pages::Pages;
pub use crate::tools::search_web::{Searcher, WebAnswer};

const RULES: &[[File; 2]] = &[
    // Earlier files' readings are tried first.
    files!("clock.rules"),
    files!("links.rules"),
    files!("sums.rules"),
];

/// What the answering tools share.
pub struct Answers {
    settings: Settings,
}

pub struct Settings {
    pub pages: Pages,
    pub searcher: Box<dyn Searcher>,
    pub home: Home,
    /// The system's locale, such as `ko-KR`.
    pub locale: Option<String>,
}

impl Answers {
    /// Touches neither the disk nor the network.
    pub fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self { settings })
    }

    pub fn toolbox(self: &Arc<Self>) -> Toolbox {
        tools::builder("answers", self.clone()).rules(RULES.concat()).build()
    }
}
