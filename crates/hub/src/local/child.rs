//! A local server while it runs.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jipsa_platform::tree::{Pipes, Tree};
use parking_lot::Mutex;
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::fault::Fault;
use crate::lines::Noise;
use crate::wire::Wire;

const TAIL: usize = 2048;
/// How long a server gets to end by itself once its input is closed, and again once it is told to.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

/// Dropping it ends its whole process tree.
pub(crate) struct Child {
    tree: Tree,
    draining: Option<JoinHandle<()>>,
    has_flooded: Arc<AtomicBool>,
    /// It has not proved to be more than a launcher, which leaves the server running behind it.
    may_leave: bool,
}

impl Child {
    pub(super) fn spawn(command: Command, tail: &Tail) -> io::Result<(Self, Wire)> {
        let (tree, Pipes { stdin, stdout, stderr }) = Tree::spawn(command)?;
        tail.0.lock().clear();
        let draining = Some(tokio::spawn(tail.clone().drain(stderr)));
        let has_flooded = Arc::new(AtomicBool::new(false));
        let (tail, flag) = (tail.clone(), has_flooded.clone());
        let wire = Wire::over_pipes(stdout, stdin, move |noise| match noise {
            // Programs print their usage to stdout as often as to stderr.
            Noise::Line(line) => tail.push(line),
            Noise::Flood => flag.store(true, Ordering::Relaxed),
        });
        Ok((Self { tree, draining, has_flooded, may_leave: true }, wire))
    }

    /// The server has answered, so a child that is still there is needed from now on.
    pub(crate) fn note_started(&mut self) {
        self.may_leave = self.tree.status().is_some();
    }

    /// Its pipes don't tell, while a process that it started holds them open.
    pub(crate) fn has_died(&mut self) -> bool {
        self.tree.status().is_some_and(|status| !(status.success() && self.may_leave))
    }

    /// Closes the session with `close`, and sees to it that nothing of the server is left.
    pub(crate) async fn end_after(&mut self, close: impl Future) {
        self.tree.survey();
        close.await;
        self.tree.end(EXIT_PATIENCE).await;
    }

    /// Why it is gone. Afterwards the tail holds its last words.
    pub(crate) async fn cause_of_death(&mut self) -> Option<Fault> {
        let status = self.tree.end(EXIT_PATIENCE).await;
        if let Some(draining) = self.draining.take() {
            timeout(EXIT_PATIENCE, draining).await.ok();
        }
        match self.has_flooded.load(Ordering::Relaxed) {
            true => Some(Fault::TooLarge),
            false => status.map(|status| Fault::Stopped(status.to_string())),
        }
    }
}

/// The end of what a server wrote besides its messages.
#[derive(Clone, Default)]
pub(crate) struct Tail(Arc<Mutex<VecDeque<u8>>>);

impl Tail {
    pub(crate) fn text(&self) -> String {
        let mut bytes = self.0.lock();
        let is_cut = bytes.len() == TAIL;
        let text = String::from_utf8_lossy(bytes.make_contiguous());
        // Half a word may be half a secret, which would not be recognized.
        let whole = text.split_once(char::is_whitespace).filter(|_| is_cut);
        whole.map_or(&*text, |(_, rest)| rest).trim().to_owned()
    }

    fn push(&self, bytes: &[u8]) {
        let mut tail = self.0.lock();
        tail.extend(&bytes[bytes.len().saturating_sub(TAIL)..]);
        let excess = tail.len().saturating_sub(TAIL);
        tail.drain(..excess);
    }

    /// A pipe that nobody reads would fill up and stall the server.
    async fn drain(self, mut pipe: ChildStderr) {
        let mut buffer = vec![0; 8192];
        while let Ok(length @ 1..) = pipe.read(&mut buffer).await {
            self.push(&buffer[..length]);
        }
    }
}
