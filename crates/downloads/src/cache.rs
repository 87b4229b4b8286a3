use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The Hugging Face cache, and the hub that fills it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cache {
    /// Downloads, in the layout that every Hugging Face client shares.
    pub downloads: PathBuf,
    /// Converted models, shared by all Jipsa homes.
    pub converted: PathBuf,
    /// The hub's base URL.
    pub endpoint: String,
    /// Whether the network is off limits.
    pub offline: bool,
    /// How long a download may stall.
    pub timeout: Duration,
}

impl Cache {
    /// The cache that `HF_HOME`, `HF_HUB_CACHE`, `XDG_CACHE_HOME`, `HF_ENDPOINT`,
    /// `HF_HUB_OFFLINE` and `HF_HUB_DOWNLOAD_TIMEOUT` describe, as `lookup` gives them.
    pub fn from_vars(lookup: impl Fn(&str) -> Option<OsString>) -> Self {
        let var = |name| lookup(name).filter(|value| !value.is_empty());
        let path = |name| var(name).map(PathBuf::from);
        let text = |name| var(name)?.into_string().ok();

        let mut cache = Self::at(path("HF_HOME").unwrap_or_else(|| {
            let in_home = || env::home_dir().unwrap_or_default().join(".cache");
            path("XDG_CACHE_HOME").unwrap_or_else(in_home).join("huggingface")
        }));
        if let Some(downloads) = path("HF_HUB_CACHE") {
            // The folder above may be anything, so nothing is written there.
            cache.converted = downloads.join(".jipsa");
            cache.downloads = downloads;
        }
        if let Some(endpoint) = text("HF_ENDPOINT") {
            cache.endpoint = endpoint;
        }
        if let Some(seconds) = text("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|s| s.parse::<u32>().ok()) {
            cache.timeout = Duration::from_secs(seconds.into());
        }
        cache.offline = text("HF_HUB_OFFLINE")
            .is_some_and(|flag| matches!(&*flag.to_lowercase(), "1" | "on" | "yes" | "true"));
        cache
    }

    /// The cache in `home`, the folder that `HF_HOME` would name, filled from huggingface.co.
    pub fn at(home: impl Into<PathBuf>) -> Self {
        let home = home.into();
        Self {
            downloads: home.join("hub"),
            converted: home.join("assets").join("jipsa"),
            endpoint: "https://huggingface.co".to_owned(),
            offline: false,
            timeout: Duration::from_secs(30),
        }
    }
}
