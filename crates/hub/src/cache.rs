//! What is known of a server, on disk, so that planning starts none and nothing is detected twice.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use jipsa_messages::Problem;
use jipsa_store::{Home, file};
use rmcp::model::Tool;
use serde::{Deserialize, Serialize};

use crate::fingerprint;
use crate::route::Dialect;

/// How long a list is planned with, before its server is started just to be asked again.
const SHELF_LIFE: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// A list that has not changed is written again no sooner than this.
const REWRITE_AFTER: Duration = Duration::from_secs(60 * 60);
const FIRST_REST: Duration = Duration::from_secs(30);
const LONGEST_REST: Duration = Duration::from_secs(60 * 60);

/// It is derived data: a file that can't be read or written costs a new listing, never an error.
pub(crate) struct Cache {
    file: PathBuf,
    settings: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Known {
    /// A digest of the settings under which the rest was learned.
    settings: String,
    pub(crate) tools: Option<Vec<Tool>>,
    /// The server has more tools than it gave.
    pub(crate) is_partial: bool,
    /// In seconds since 1970, as is `failed_at`.
    listed_at: u64,
    /// Why the latest listing failed, though an earlier one may have worked.
    pub(crate) failure: Option<Problem>,
    failed_at: u64,
    failures_in_a_row: u32,
    pub(crate) dialect: Option<Dialect>,
}

impl Known {
    /// Whether the list is missing or old, and the rest after the last failure is over.
    pub(crate) fn is_due(&self) -> bool {
        let doublings = 2_u32.saturating_pow(self.failures_in_a_row.saturating_sub(1));
        let rest = FIRST_REST.saturating_mul(doublings).min(LONGEST_REST);
        age(self.listed_at) > SHELF_LIFE && age(self.failed_at) > rest
    }

    pub(crate) fn note_list(&mut self, tools: Vec<Tool>, is_partial: bool) {
        if age(self.listed_at) > REWRITE_AFTER {
            self.listed_at = now();
        }
        (self.tools, self.is_partial) = (Some(tools), is_partial);
        (self.failure, self.failed_at, self.failures_in_a_row) = (None, 0, 0);
    }

    pub(crate) fn expire(&mut self) {
        self.listed_at = 0;
    }

    pub(crate) fn note_failure(&mut self, problem: Problem) {
        (self.failure, self.failed_at) = (Some(problem), now());
        self.failures_in_a_row = self.failures_in_a_row.saturating_add(1);
    }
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

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// A time far ahead was noted by a wrong clock, and is as good as old.
fn age(time: u64) -> Duration {
    Duration::from_secs(now().abs_diff(time))
}
