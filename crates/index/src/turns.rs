//! How threads and processes share the work on one index.
//!
//! Nobody hands work to anybody. Whoever wants something done does it, taking turns on file locks
//! that the system releases when their holder dies.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;

use crate::cancel::POLL;
use crate::{Cancel, Error, Result};

/// The locks of one index.
#[derive(Debug, Clone)]
pub(crate) struct Turns {
    folder: PathBuf,
}

/// What only one may do at a time. A holder takes further turns only down this list.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Duty {
    /// Keep the watcher from working.
    Pause,
    /// Follow file system events. Held for as long as the holder lives.
    Watch,
    /// Read files in bulk, so that none is read twice. Given up when another is waiting.
    Read,
    /// Embed texts and write vectors. Held for a few seconds.
    Embed,
    /// Change the folder list.
    List,
    /// Change the word index. Held for one commit.
    Commit,
}

/// The right to do a [`Duty`], until dropped.
#[derive(Debug)]
pub(crate) struct Turn {
    _lock: Lock,
    queue: PathBuf,
}

impl Turns {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Waits for a turn. The next in line holds a second lock, which keeps a holder that gives up
    /// its turn from taking the following one as well.
    pub(crate) fn take(&self, duty: Duty, cancel: &Cancel) -> Result<Turn> {
        let (path, queue) = self.paths(duty)?;
        let _next_in_line = Lock::poll(&queue, cancel)?;
        Ok(Turn { _lock: Lock::poll(&path, cancel)?, queue })
    }

    /// Waits for a turn that may be days away: at no cost, but with no way to cancel.
    pub(crate) fn sleep_until(&self, duty: Duty) -> Result<Turn> {
        let (path, queue) = self.paths(duty)?;
        let file = open(&path)?;
        file.lock().map_err(Error::io(&path))?;
        Ok(Turn { _lock: Lock(file), queue })
    }

    pub(crate) fn is_taken(&self, duty: Duty) -> bool {
        self.paths(duty).is_ok_and(|(path, _)| is_locked(&path))
    }

    fn paths(&self, duty: Duty) -> Result<(PathBuf, PathBuf)> {
        jipsa_platform::files::create_private_folder(&self.folder)
            .map_err(Error::io(&self.folder))?;
        let path = self.folder.join(match duty {
            Duty::Pause => "pause",
            Duty::Watch => "watch",
            Duty::Read => "read",
            Duty::Embed => "embed",
            Duty::List => "list",
            Duty::Commit => "commit",
        });
        Ok((path.with_extension("lock"), path.with_extension("queue")))
    }
}

impl Turn {
    /// Whether another is waiting for this duty.
    pub(crate) fn is_wanted(&self) -> bool {
        is_locked(&self.queue)
    }
}

#[derive(Debug)]
struct Lock(File);

impl Lock {
    fn poll(path: &Path, cancel: &Cancel) -> Result<Self> {
        let file = open(path)?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(cause)) => return Err(Error::io(path)(cause)),
                Err(TryLockError::WouldBlock) => cancel.check()?,
            }
            thread::sleep(POLL);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing alone would leave the lock with a child that is just being started.
        if let Err(cause) = self.0.unlock() {
            tracing::debug!(%cause, "cannot unlock");
        }
    }
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| {
        let free = file.try_lock().is_ok();
        if free {
            drop(Lock(file));
        }
        !free
    })
}

fn open(path: &Path) -> Result<File> {
    File::options().create(true).truncate(false).write(true).open(path).map_err(Error::io(path))
}
