//! A lock on a file, which names its holder so that it can be taken from one that is suspended.
//!
//! Nobody can release another's lock. So the file is deleted, and a new one locked in its place.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{process, thread};

use jipsa_platform::files;

use crate::cancel::POLL;
use crate::{Cancel, Error, Result};

#[derive(Debug)]
pub(super) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    pub(super) fn poll(path: &Path, cancel: &Cancel) -> Result<Self> {
        loop {
            if let Some(lock) = Self::try_take(path)? {
                return Ok(lock);
            }
            cancel.check()?;
            thread::sleep(POLL);
        }
    }

    pub(super) fn try_take(path: &Path) -> Result<Option<Self>> {
        let file = File::options().create(true).truncate(false).read(true).write(true).open(path);
        let file = file.map_err(Error::io(path))?;
        match file.try_lock() {
            Ok(()) => {
                // On a full disk the lock is merely one that can't be taken away.
                drop((&file).write_all(&process::id().to_le_bytes()));
                Ok(Some(Self { file, path: path.to_owned() }).filter(Self::is_held))
            }
            Err(TryLockError::Error(cause)) => Err(Error::io(path)(cause)),
            Err(TryLockError::WouldBlock) => {
                let is_freed = has_suspended_holder(&file)
                    && is_at(&file, path)
                    && fs::remove_file(path).is_ok();
                if is_freed { Self::try_take(path) } else { Ok(None) }
            }
        }
    }

    pub(super) fn is_held(&self) -> bool {
        is_at(&self.file, &self.path)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        unlock(&self.file);
    }
}

pub(super) fn is_taken(path: &Path) -> bool {
    taken(path).is_some()
}

/// Whether it is taken by a process that isn't suspended.
pub(super) fn is_in_use(path: &Path) -> bool {
    taken(path).is_some_and(|file| !has_suspended_holder(&file))
}

fn taken(path: &Path) -> Option<File> {
    let file = File::open(path).ok()?;
    if file.try_lock_shared().is_err() {
        return Some(file);
    }
    unlock(&file);
    None
}

/// Closing alone would leave the lock with a child that is just being started.
fn unlock(file: &File) {
    if let Err(cause) = file.unlock() {
        tracing::debug!(%cause, "cannot unlock");
    }
}

fn has_suspended_holder(mut file: &File) -> bool {
    let mut holder = [0; 4];
    file.read_exact(&mut holder).is_ok()
        && jipsa_platform::process::is_suspended(u32::from_le_bytes(holder))
}

fn is_at(file: &File, path: &Path) -> bool {
    match (file.metadata(), fs::metadata(path)) {
        (Ok(own), Ok(there)) => files::identity(&own) == files::identity(&there),
        _ => false,
    }
}
