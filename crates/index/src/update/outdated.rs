//! Reading again what another version of Jipsa has read.

use std::fs;
use std::sync::atomic::Ordering;
use std::time::Duration;

use jipsa_platform::files;

use super::{Job, Run};
use crate::store::{File, Snapshot};
use crate::{Cancel, Error, Index, Result};

/// How long a process's first search waits for that. What is left is searched as it was read before.
const PATIENCE: Duration = Duration::from_secs(5);

impl Index {
    /// Reads outdated files for a while, and returns how many are left.
    pub(crate) fn renew(&self) -> Result<usize> {
        let job = |file: File<'_>| Job { path: file.path.clone(), stamp: file.stamp, origin: None };
        let jobs: Vec<_> = self.consult(|snapshot| Ok(renewable(snapshot).map(job).collect()))?;
        if jobs.is_empty()
            || self.disk.probe().is_some()
            || self.has_waited.swap(true, Ordering::Relaxed)
        {
            return Ok(jobs.len());
        }
        match Run::new(self, &Cancel::after(PATIENCE), &mut |_| ()).read(jobs) {
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => tracing::warn!(%error, "cannot index"),
        }
        self.consult(|snapshot| Ok(renewable(snapshot).count()))
    }
}

/// The outdated files that are at hand.
pub(crate) fn renewable(snapshot: &Snapshot) -> impl Iterator<Item = File<'_>> {
    snapshot.outdated().filter(|file| {
        fs::symlink_metadata(&file.path).is_ok_and(|it| it.is_file() && !files::is_placeholder(&it))
    })
}
