//! Whether the index can be written.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use parking_lot::Mutex;
use tantivy::TantivyError;

use crate::{Error, Index};

/// About what the smallest commit takes.
const PROBE: usize = 64 << 10;

/// Why nothing can be indexed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blockage {
    /// The index's disk is full.
    Full,
    /// The index's folder may not be written.
    ReadOnly,
    /// The last try failed for another reason.
    Failing,
}

/// The place where the index is kept.
pub(crate) struct Disk {
    folder: PathBuf,
    /// What has stopped the watcher. A disk may have room for the probe, and not for the work.
    failure: Mutex<Option<Blockage>>,
}

impl Index {
    /// Why nothing can be indexed just now. What has been can still be searched.
    pub fn blockage(&self) -> Option<Blockage> {
        self.disk.probe().or(*self.disk.failure.lock())
    }
}

impl Disk {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, failure: Mutex::default() }
    }

    /// Tries a write, since no figure of free space knows of quotas and rights.
    pub(crate) fn probe(&self) -> Option<Blockage> {
        let file = tempfile::tempfile_in(self.folder.join("locks"));
        blockage(&file.and_then(|mut file| file.write_all(&vec![0; PROBE])).err()?)
    }

    /// Names the disk if that is to blame for a failure to write the index.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let cause = match &error {
            Error::Io { path, cause } if path.starts_with(&self.folder) => Some(cause),
            Error::Store { cause, .. } => match cause.downcast_ref() {
                Some(TantivyError::IoError(cause)) => Some(&**cause),
                _ => None,
            },
            _ => return error,
        };
        // A writer's threads pass on only the text of their errors.
        cause.and_then(blockage).or_else(|| self.probe()).map_or(error, Error::Blocked)
    }

    /// Takes note of why the watcher can't work.
    pub(crate) fn failed(&self, error: Error) {
        tracing::warn!(%error, "cannot index");
        *self.failure.lock() = Some(match self.explain(error) {
            Error::Blocked(blockage) => blockage,
            _ => Blockage::Failing,
        });
    }

    /// Takes note that indexing works.
    pub(crate) fn recovered(&self) {
        *self.failure.lock() = None;
    }
}

fn blockage(cause: &io::Error) -> Option<Blockage> {
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Some(Blockage::Full)
        }
        ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied => Some(Blockage::ReadOnly),
        _ => None,
    }
}
