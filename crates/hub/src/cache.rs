//! Tool lists on disk, so that planning starts no server.

use std::path::{Path, PathBuf};

use jipsa_messages::Problem;
use jipsa_store::file;
use rmcp::model::Tool;
use serde::{Deserialize, Serialize};

use crate::fingerprint;

/// A server's tools, or why it could not list them.
pub(crate) type Listing = Result<Vec<Tool>, Problem>;

/// The last listing of one server under its present settings. It is derived data: a file that
/// can't be read or written costs a new listing, never an error.
pub(crate) struct Cache {
    file: PathBuf,
    settings: String,
}

#[derive(Serialize, Deserialize)]
struct Stored<L> {
    settings: String,
    listing: L,
}

impl Cache {
    pub(crate) fn new(folder: &Path, server: &str, settings: String) -> Self {
        Self { file: folder.join(fingerprint(&server)).with_extension("json"), settings }
    }

    pub(crate) fn read(&self) -> Option<Listing> {
        let stored: Stored<Listing> =
            serde_json::from_str(&file::read_text(&self.file).ok()??).ok()?;
        (stored.settings == self.settings).then_some(stored.listing)
    }

    pub(crate) fn write(&self, listing: &Listing) {
        if self.read().as_ref() == Some(listing) {
            return;
        }
        let stored = serde_json::json!(Stored { settings: self.settings.clone(), listing });
        if let Err(problem) = file::write(&self.file, stored.to_string().as_bytes()) {
            tracing::warn!(%problem, "a tool list was not cached");
        }
    }
}
