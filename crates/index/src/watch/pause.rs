//! Pausing the watcher, in whichever process it is.
//!
//! A pause is a turn, so it can't outlast the process that asked for it.

use std::fs;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use notify::RecursiveMode;

use super::sensor::Sensor;
use super::{Message, Watch, serve};
use crate::turns::{Duty, Turn};
use crate::{Cancel, Error, Index, Result};

/// How often to look whether a pause has ended, which no event tells.
const CHECK: Duration = Duration::from_secs(1);

/// Keeps the watcher from working until dropped. It then catches up.
#[derive(Debug)]
#[must_use = "the pause ends when the guard is dropped"]
pub struct Pause {
    _turn: Turn,
}

impl Index {
    /// Has the watcher stop, keeping what it has done. Searches and updates go on.
    pub fn pause(&self) -> Result<Pause> {
        let pause = Pause { _turn: self.turns.take(Duty::Pause, &Cancel::default())? };
        self.ring_bell()?;
        Ok(pause)
    }

    /// Has the watcher look whether it may go on.
    fn ring_bell(&self) -> Result<()> {
        let bell = self.settings.folder.join("bell");
        fs::write(&bell, "\n").map_err(Error::io(&bell))
    }
}

/// Has the watcher's work done whenever there is no pause, until told to stop or `turn` is lost.
pub(super) fn heed(
    index: &Index,
    turn: &Turn,
    inbox: &Sender<Message>,
    messages: &Receiver<Message>,
) -> Result<()> {
    // The turn may have been taken from a suspended process, which hears this when it goes on.
    if let Err(error) = index.ring_bell() {
        tracing::debug!(%error, "cannot tell an earlier watcher");
    }
    let mut sensor = Sensor::new(inbox.clone());
    sensor.watch(&index.settings.folder, RecursiveMode::NonRecursive);
    let mut work = None;
    while turn.is_held() {
        if index.turns.is_taken(Duty::Pause) {
            work = None;
        } else if work.is_none() {
            work = Some(Watch::start("index-follower", index, serve)?);
        }
        let message = if work.is_some() && sensor.is_complete() {
            messages.recv().map_err(RecvTimeoutError::from)
        } else {
            messages.recv_timeout(CHECK)
        };
        if let Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) = message {
            break;
        }
    }
    Ok(())
}
