//! Stops a looping plan, script or agent from burying the desktop in windows.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use jipsa_messages::{Problem, problem};

use crate::note::Note;

const ALLOWED: usize = 3;
const WINDOW: SignedDuration = SignedDuration::from_secs(10);

/// Counts recent launches in a file, since each of them may come from a new process.
pub(crate) struct BurstGuard {
    launches: Note<Vec<(Timestamp, String)>>,
}

impl BurstGuard {
    pub(crate) fn new(file: PathBuf) -> Self {
        Self { launches: Note::new(file) }
    }

    /// Runs `open`, unless `target` was opened several times just now.
    pub(crate) fn admit<T>(
        &self,
        target: &str,
        open: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.launches.change(|launches| {
            launches.retain(|(at, _)| Timestamp::now().duration_since(*at).abs() < WINDOW);
            if launches.iter().filter(|(_, launched)| launched == target).count() >= ALLOWED {
                return Err(
                    problem!(Refused: "launch_burst", name = target, seconds = WINDOW.as_secs()),
                );
            }
            open().inspect(|_| launches.push((Timestamp::now(), target.to_owned())))
        })
    }

    /// Opening what was closed in between is no burst.
    pub(crate) fn forget(&self, target: &str) {
        self.launches.change(|launches| launches.retain(|(_, launched)| launched != target));
    }
}
