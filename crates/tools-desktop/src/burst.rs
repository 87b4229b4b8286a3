//! Stops a looping plan, script or agent from burying the desktop in windows.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use jipsa_messages::{Problem, problem};
use jipsa_store::file;

const ALLOWED: usize = 3;
const WINDOW: SignedDuration = SignedDuration::from_secs(10);

/// Counts recent launches in a file, since each of them may come from a new process.
pub(crate) struct BurstGuard {
    file: PathBuf,
}

type Launches = Vec<(Timestamp, String)>;

impl BurstGuard {
    pub(crate) fn new(file: PathBuf) -> Self {
        Self { file }
    }

    /// Runs `open`, unless `target` was opened several times just now.
    pub(crate) fn admit(
        &self,
        target: &str,
        open: impl FnOnce() -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.change(|launches| {
            if launches.iter().filter(|(_, launched)| launched == target).count() >= ALLOWED {
                return Err(problem!("launch_burst", name = target, seconds = WINDOW.as_secs()));
            }
            open().map(|()| launches.push((Timestamp::now(), target.to_owned())))
        })
    }

    /// Opening what was closed in between is no burst.
    pub(crate) fn forget(&self, target: &str) -> Result<(), Problem> {
        self.change(|launches| {
            launches.retain(|(_, launched)| launched != target);
            Ok(())
        })
    }

    fn change(
        &self,
        change: impl FnOnce(&mut Launches) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let _lock = file::lock(&self.file)?;
        // Ten seconds of history are not worth an error if they can't be read.
        let text = file::read_text(&self.file).ok().flatten().unwrap_or_default();
        let mut launches: Launches = serde_json::from_str(&text).unwrap_or_default();
        launches.retain(|(at, _)| Timestamp::now().duration_since(*at).abs() < WINDOW);
        change(&mut launches)?;
        file::write(&self.file, serde_json::json!(launches).to_string().as_bytes())
    }
}
