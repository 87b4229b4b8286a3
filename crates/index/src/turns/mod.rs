//! How threads and processes share the work on one index.
//!
//! Nobody hands work to anybody. Whoever wants something done does it, taking turns on file locks
//! that the system releases when their holder dies. A holder that is suspended loses its turn.

mod lock;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use self::lock::Lock;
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
    /// Answer for the index being current. The watcher holds it once it has caught up.
    Vouch,
    /// Read files in bulk, so that none is read twice. Given up when another is waiting.
    Read,
    /// Embed texts and write vectors. Held for a few seconds.
    Embed,
    /// Recognize scans. Held for a few seconds.
    Recognize,
    /// Change the folder list.
    List,
    /// Change the word index. Held for one commit.
    Commit,
}

/// The right to do a [`Duty`], until dropped.
#[derive(Debug)]
pub(crate) struct Turn {
    lock: Lock,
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
        Ok(Turn { lock: Lock::poll(&path, cancel)?, queue })
    }

    /// Does `work` in a turn, and again if it fails after losing that.
    pub(crate) fn hold<T>(
        &self,
        duty: Duty,
        cancel: &Cancel,
        mut work: impl FnMut(&Arc<Turn>) -> Result<T>,
    ) -> Result<T> {
        loop {
            let turn = Arc::new(self.take(duty, cancel)?);
            let outcome = work(&turn);
            if outcome.is_ok() || turn.is_held() {
                return outcome;
            }
        }
    }

    /// Takes a turn if it is to be had at once.
    pub(crate) fn try_take(&self, duty: Duty) -> Result<Option<Turn>> {
        let (path, queue) = self.paths(duty)?;
        Ok(Lock::try_take(&path)?.map(|lock| Turn { lock, queue }))
    }

    pub(crate) fn is_taken(&self, duty: Duty) -> bool {
        self.paths(duty).is_ok_and(|(path, _)| lock::is_taken(&path))
    }

    /// Whether it is taken by a process that isn't suspended.
    pub(crate) fn is_at_work(&self, duty: Duty) -> bool {
        self.paths(duty).is_ok_and(|(path, _)| lock::is_in_use(&path))
    }

    fn paths(&self, duty: Duty) -> Result<(PathBuf, PathBuf)> {
        jipsa_platform::files::create_private_folder(&self.folder)
            .map_err(Error::io(&self.folder))?;
        let path = self.folder.join(match duty {
            Duty::Pause => "pause",
            Duty::Watch => "watch",
            Duty::Vouch => "vouch",
            Duty::Read => "read",
            Duty::Embed => "embed",
            Duty::Recognize => "recognize",
            Duty::List => "list",
            Duty::Commit => "commit",
        });
        Ok((path.with_extension("lock"), path.with_extension("queue")))
    }
}

impl Turn {
    /// Whether another is waiting for this duty.
    pub(crate) fn is_wanted(&self) -> bool {
        lock::is_in_use(&self.queue)
    }

    /// False once another has taken it, while this process was suspended.
    pub(crate) fn is_held(&self) -> bool {
        self.lock.is_held()
    }

    /// Fails unless it [is held](Self::is_held).
    pub(crate) fn check(&self) -> Result<()> {
        let lost = || Error::io(self.lock.path())(io::Error::other("another has taken the turn"));
        self.is_held().then_some(()).ok_or_else(lost)
    }
}
