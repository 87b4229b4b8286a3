use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use crate::{Error, Result};

/// Locks `path` against other processes. The system releases the lock if this one dies.
pub fn lock(path: &Path, on_wait: impl FnOnce()) -> Result<File> {
    let acquire = || {
        create_parent(path)?;
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                on_wait();
                file.lock()?;
            }
            other => other?,
        }
        Ok(file)
    };
    acquire().map_err(Error::io(path))
}

pub(crate) fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
