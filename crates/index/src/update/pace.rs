//! Keeps a file that changes all the time, and is slow to read, from being read all the time.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use parking_lot::Mutex;

/// A smaller file is read whenever it changes.
const SMALLEST: u64 = 1 << 20;
/// When it is read once more within `RECENT`, it rests this many times as long as that took.
const REST: u32 = 10;
const LONGEST_REST: Duration = Duration::from_secs(60);
const RECENT: Duration = Duration::from_secs(30);

/// The large files that were recently read, each with the end of its rest.
#[derive(Default)]
pub(crate) struct Pace(Mutex<HashMap<PathBuf, Instant>>);

impl Pace {
    /// Takes note that a file of `size` bytes has been read, or only hashed, since `started`.
    pub(super) fn note(&self, path: &Path, size: u64, started: Instant) {
        if size >= SMALLEST {
            let (mut ends, now) = (self.0.lock(), Instant::now());
            ends.retain(|_, end| *end + RECENT > started);
            let rest = LONGEST_REST.min((now - started) * REST);
            ends.entry(path.to_owned()).and_modify(|end| *end = now + rest).or_insert(now);
        }
    }

    /// Until when the watcher is to leave a file alone.
    pub(crate) fn end_of_rest(&self, path: &Path) -> Option<Instant> {
        self.0.lock().get(path).copied().filter(|end| *end > Instant::now())
    }
}
