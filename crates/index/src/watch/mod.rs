//! Keeps the index current for as long as a process lives.
//!
//! Three threads share the work, so that nothing slow holds up a saved edit. The follower hears of
//! changes, commits names and reads small files at once. It passes the rest to the reader, which
//! in turn wakes the embedder, whose spare time goes to scans. A warden ends and starts all three around a pause.

mod backlog;
mod follower;
mod leisure;
mod pause;
mod sensor;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use self::follower::Follower;
pub use self::pause::Pause;
use crate::turns::Duty;
use crate::{Cancel, Error, Index, Result};

/// How often to look whether the process that watches has ended or been suspended.
const STANDBY: Duration = Duration::from_secs(1);

/// Keeps the index current until dropped.
#[derive(Debug)]
#[must_use = "watching stops when the guard is dropped"]
pub struct Watch {
    cancel: Cancel,
    inbox: Sender<Message>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Debug)]
enum Message {
    Noticed(notify::Result<notify::Event>),
    /// Another thread failed in a way that calls for checking the index.
    Trouble,
    Stop,
}

impl Index {
    /// Catches up with all folders in the background, then follows their changes and those of the
    /// folder list. Failures are logged and tried again.
    ///
    /// One process watches at a time. Another takes over when that one ends or is suspended.
    pub fn watch(&self) -> Result<Watch> {
        Watch::start("index-warden", self, stand_by)
    }
}

fn stand_by(
    index: &Index,
    cancel: &Cancel,
    inbox: &Sender<Message>,
    messages: &Receiver<Message>,
) -> Result<()> {
    while !cancel.is_cancelled() {
        match index.turns.try_take(Duty::Watch).map_err(|error| index.disk.explain(error)) {
            Ok(Some(turn)) => pause::heed(index, &turn, inbox, messages)?,
            Ok(None) | Err(Error::Blocked(_)) => drop(messages.recv_timeout(STANDBY)),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

impl Watch {
    /// Runs `work` on a thread, which is cancelled and told to stop when the guard is dropped.
    fn start(
        name: &str,
        index: &Index,
        work: fn(&Index, &Cancel, &Sender<Message>, &Receiver<Message>) -> Result<()>,
    ) -> Result<Self> {
        let (inbox, messages) = mpsc::channel();
        let cancel = Cancel::default();
        let (index, switch, outbox) = (index.clone(), cancel.clone(), inbox.clone());
        let thread = spawn(name, move || {
            if let Err(error) = work(&index, &switch, &outbox, &messages) {
                tracing::error!(%error, "cannot watch");
            }
        })?;
        Ok(Self { cancel, inbox, thread: Some(thread) })
    }
}

fn serve(
    index: &Index,
    cancel: &Cancel,
    inbox: &Sender<Message>,
    messages: &Receiver<Message>,
) -> Result<()> {
    let (to_reader, jobs) = mpsc::channel();
    let (to_embedder, nudges) = mpsc::channel();
    // Each thread ends when the one before it hangs up.
    thread::scope(|scope| {
        let named = |name: &str| thread::Builder::new().name(name.into());
        let embed = move || backlog::embed(index, cancel, &nudges);
        let read = move || backlog::read(index, cancel, &jobs, &to_embedder, inbox);
        let follower = Follower::new(index, cancel, inbox.clone(), to_reader);
        named("index-embedder").spawn_scoped(scope, embed).map_err(Error::Thread)?;
        named("index-backlog").spawn_scoped(scope, read).map_err(Error::Thread)?;
        follower.run(messages);
        Ok(())
    })
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    thread::Builder::new().name(name.into()).spawn(work).map_err(Error::Thread)
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.cancel.cancel();
        drop(self.inbox.send(Message::Stop));
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            tracing::error!("the watcher panicked");
        }
    }
}
