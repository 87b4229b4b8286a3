//! The video toolbox: search, list, read, summarize and play YouTube videos, with no API key.

mod address;
mod cache;
mod captions;
mod clock;
mod summary;
mod tools;
mod youtube;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use jipsa_locales::files;
use jipsa_messages::Problem;
use jipsa_toolbox::{Call, Reach, Toolbox};
use serde_json::{Map, Value};

use crate::cache::Cache;
use crate::youtube::YouTube;
pub use crate::youtube::YtDlp;

/// What the video tools share.
pub struct Videos {
    youtube: YouTube,
    cache: Cache,
    player: Box<dyn Player>,
    writer: Box<dyn Writer>,
}

pub struct Settings {
    /// In place of YouTube's own.
    pub origin: Option<String>,
    /// Changes to the identities that requests are made under, and new ones, by name.
    pub clients: BTreeMap<String, Map<String, Value>>,
    /// The identities that ask about a video, in turn.
    pub players: Option<Vec<String>>,
    pub fallback: Option<YtDlp>,
    /// A folder for what was fetched or written before.
    pub cache: PathBuf,
}

/// Shows a video to the user.
pub trait Player: Send + Sync {
    /// `url` is that video at that second, for a browser.
    fn play(&self, video: &str, second: u64, url: &str) -> Result<(), Problem>;
}

/// A language model with no tools, which writes the summaries.
pub trait Writer: Send + Sync {
    /// Tells one model's work from another's. It fails if there is no model.
    fn name(&self) -> Result<String, Problem>;

    fn write(&self, instructions: &str, material: &str, call: &Call) -> Result<Written, Problem>;
}

pub struct Written {
    pub text: String,
    /// The model stopped before it had finished.
    pub cut: bool,
}

impl Videos {
    /// Touches neither the disk nor the network.
    pub fn new(settings: Settings, player: Box<dyn Player>, writer: Box<dyn Writer>) -> Arc<Self> {
        let cache = Cache::new(settings.cache.clone());
        Arc::new(Self { youtube: YouTube::new(settings), cache, player, writer })
    }

    pub fn toolbox(self: &Arc<Self>) -> Toolbox {
        let check = |videos: &Self, call: &Call| videos.youtube.check(call);
        tools::builder("video", self.clone())
            .rules(files!("video.rules"))
            .check(Reach::Online, check)
            .build()
    }
}

/// A regular expression that is compiled when first used.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).unwrap());
        &*PATTERN
    }};
}
use pattern;
