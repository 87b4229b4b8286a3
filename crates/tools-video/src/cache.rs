//! What was fetched or written before, in files, since each call may come from a new process.
//! A cache that can't be read or written only costs a request.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jipsa_messages::Problem;
use jipsa_store::file;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

/// Nothing is kept for longer.
pub(crate) const MONTH: Duration = Duration::from_hours(30 * 24);

pub(crate) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The value under `key` if it is younger than `life`, or else a new one.
    pub(crate) fn get_or<T: Serialize + DeserializeOwned>(
        &self,
        key: &[&str],
        life: Duration,
        make: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.get(key, life).map_or_else(|| make().inspect(|value| self.put(key, value)), Ok)
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: &[&str], life: Duration) -> Option<T> {
        let path = self.path(key);
        age(&path).filter(|age| *age < life)?;
        serde_json::from_slice(&fs::read(&path).ok()?).ok()
    }

    pub(crate) fn put(&self, key: &[&str], value: &impl Serialize) {
        if let Err(problem) = file::write(&self.path(key), json!(value).to_string().as_bytes()) {
            tracing::warn!(%problem, "not cached");
        }
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        for stale in paths.filter(|path| age(path).is_some_and(|age| age > MONTH)) {
            // Another process may have been first.
            fs::remove_file(stale).ok();
        }
    }

    /// Hashed, as ids that differ only in case would be one file on most desktops.
    fn path(&self, key: &[&str]) -> PathBuf {
        self.folder.join(format!("{:032x}.json", xxh3_128(json!(key).to_string().as_bytes())))
    }
}

fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}
