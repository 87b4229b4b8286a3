//! What is known of a server, on disk, so that planning starts none and nothing is detected twice.

use std::path::PathBuf;

use jipsa_messages::Problem;
use jipsa_store::{Home, file};
use rmcp::model::Tool;
use serde::{Deserialize, Serialize};

use crate::fingerprint;
use crate::route::Dialect;

/// It is derived data: a file that can't be read or written costs a new listing, never an error.
pub(crate) struct Cache {
    file: PathBuf,
    settings: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Known {
    /// A digest of the settings under which the rest was learned.
    settings: String,
    pub(crate) tools: Option<Vec<Tool>>,
    /// Why the latest listing failed, though an earlier one may have worked.
    pub(crate) failure: Option<Problem>,
    pub(crate) dialect: Option<Dialect>,
}

impl Cache {
    pub(crate) fn new(home: &Home, server: &str, settings: String) -> Self {
        Self { file: path(home, server), settings }
    }

    pub(crate) fn erase(home: &Home, server: &str) {
        std::fs::remove_file(path(home, server)).ok();
    }

    pub(crate) fn read(&self) -> Known {
        let text = file::read_text(&self.file).ok().flatten();
        let known = text.and_then(|text| serde_json::from_str::<Known>(&text).ok());
        let known = known.filter(|known| known.settings == self.settings);
        known.unwrap_or_else(|| Known { settings: self.settings.clone(), ..Known::default() })
    }

    pub(crate) fn update(&self, change: impl FnOnce(&mut Known)) {
        let before = self.read();
        let mut known = before.clone();
        change(&mut known);
        if known != before
            && let Err(problem) =
                file::write(&self.file, serde_json::json!(known).to_string().as_bytes())
        {
            tracing::warn!(%problem, "a tool list was not cached");
        }
    }
}

fn path(home: &Home, server: &str) -> PathBuf {
    home.data("tool-lists").join(fingerprint(&server)).with_extension("json")
}
