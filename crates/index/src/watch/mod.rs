//! Keeps the index current for as long as a process lives.
//!
//! Three threads share the work, so that nothing slow holds up a saved edit. The follower hears of
//! changes, commits names and reads small files at once. It passes the rest to the reader, which
//! in turn wakes the embedder. A warden ends and starts all three around a pause.

mod backlog;
mod follower;
mod pause;
mod sensor;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use self::follower::{Follower, OFFLINE_CHECK};
pub use self::pause::Pause;
use crate::turns::{Duty, Turn};
use crate::{Cancel, Error, Index, Result};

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
    /// This process is the one to watch from now on.
    Elected(Turn),
    Noticed(notify::Result<notify::Event>),
    /// Another thread failed in a way that calls for checking the index.
    Trouble,
    Stop,
}

impl Index {
    /// Catches up with all folders in the background, then follows their changes and those of the
    /// folder list. Failures are logged and tried again.
    ///
    /// One process watches at a time. In the others the guard sleeps until that one ends.
    pub fn watch(&self) -> Result<Watch> {
        let watch = Watch::start("index-warden", self, |index, _, inbox, messages| {
            let Ok(Message::Elected(_turn)) = messages.recv() else { return Ok(()) };
            pause::heed(index, inbox, messages)
        })?;

        // The wait for the lock can't be interrupted, so nobody joins this thread. If the guard is
        // gone by the time it gets the turn, the undelivered message gives the turn up again.
        let (index, ballot, cancel) = (self.clone(), watch.inbox.clone(), watch.cancel.clone());
        spawn("index-standby", move || {
            while !cancel.is_cancelled() {
                match index.turns.sleep_until(Duty::Watch).map_err(|it| index.disk.explain(it)) {
                    Ok(turn) => return drop(ballot.send(Message::Elected(turn))),
                    Err(Error::Blocked(_)) => thread::sleep(OFFLINE_CHECK),
                    Err(error) => return tracing::error!(%error, "cannot watch"),
                }
            }
        })?;
        Ok(watch)
    }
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
