use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jipsa_messages::Problem;
use jipsa_store::file;

/// One for each browser and window. Beyond that, the oldest goes.
const MOST_KEPT: usize = 20;

/// A few recent secrets, as the names of empty files in a private folder. So any process of the
/// home can use them, with no keychain open and on a full disk.
pub(super) struct Ring(pub(super) PathBuf);

impl Ring {
    pub(super) fn add(&self, name: &str) -> Result<(), Problem> {
        let mut files: Vec<_> = self.names().map(|name| self.0.join(name)).collect();
        files.sort_by_cached_key(|file| made(file));
        for old in files.iter().rev().skip(MOST_KEPT - 1) {
            // Another process may have been quicker.
            fs::remove_file(old).ok();
        }
        jipsa_platform::files::create_private_folder(&self.0)
            .and_then(|()| fs::write(self.0.join(name), b""))
            .map_err(|cause| self.failed(cause))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = String> + use<> {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok())
    }

    /// Removes one, and returns when it was added. Of two who race, only one gets it.
    pub(super) fn take(&self, name: &str) -> Option<SystemTime> {
        let file = self.0.join(name);
        made(&file).filter(|_| fs::remove_file(&file).is_ok())
    }

    pub(super) fn clear(&self) -> Result<(), Problem> {
        match fs::remove_dir_all(&self.0) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(self.failed(cause)),
            _ => Ok(()),
        }
    }

    fn failed(&self, cause: io::Error) -> Problem {
        file::unwritable(&self.0, cause)
    }
}

fn made(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|it| it.modified()).ok()
}
