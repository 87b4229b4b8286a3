//! The watcher's slow work.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use foldhash::HashSet;
use jipsa_platform::memory;

use super::Message;
use crate::update::{Encoder, Halt, Job, Left, Run};
use crate::{Cancel, Depth, Embedding, Error, Index};

/// The pause after the model could not be had or run, which saved edits don't cut short.
const RETRY: Duration = Duration::from_secs(300);
/// So few new files get their first vector even on battery, since they are the user's work in hand.
const HANDFUL: usize = 20;

/// Reads the files that the follower left, and tells the embedder after each round.
pub(super) fn read(
    index: &Index,
    cancel: &Cancel,
    inbox: &Receiver<Vec<Job>>,
    embedder: &Sender<()>,
    follower: &Sender<Message>,
) {
    while let Ok(first) = inbox.recv() {
        let rounds: Vec<_> = [first].into_iter().chain(inbox.try_iter()).collect();
        let mut seen = HashSet::default();
        let jobs = rounds.into_iter().rev().flatten().filter(|job| seen.insert(job.path.clone()));
        match Run::new(index, cancel, &mut |_| ()).read(jobs.collect()) {
            Ok(()) if embedder.send(()).is_ok() => {}
            Ok(()) | Err(Error::Cancelled) => return,
            Err(error) => {
                index.disk.failed(error);
                drop(follower.send(Message::Trouble));
            }
        }
    }
}

/// Embeds whenever it is nudged, and lets go of the model when it hasn't been for a while.
///
/// Being the last step of all indexing, it is also where the memory of that is given back.
pub(super) fn embed(index: &Index, cancel: &Cancel, nudges: &Receiver<()>) {
    let rest = || {
        memory::release();
        nudges.recv().is_ok()
    };
    let Some(settings) = &index.settings.embedding else {
        while rest() {}
        return;
    };
    let mut silence = |_| ();
    let mut run = Run::new(index, cancel, &mut silence);
    if let Err(error) = run.check_vectors() {
        tracing::warn!(%error, "cannot check the vectors");
    }
    let mut is_due = false;
    while is_due || rest() {
        is_due = match shift(index, &mut run, nudges, settings) {
            Ok(()) => false,
            Err(Halt::Failure(Error::Cancelled)) => return,
            Err(halt) => {
                tracing::warn!(%halt, "cannot embed");
                outwait(nudges, RETRY)
            }
        };
    }
}

/// Works off the backlog, and whatever joins it before the model has been idle for too long.
fn shift(
    index: &Index,
    run: &mut Run<'_>,
    nudges: &Receiver<()>,
    settings: &Embedding,
) -> Result<(), Halt> {
    let wanted = || {
        let roots = index.roots.load()?;
        Ok::<_, Error>(move |path: &Path| {
            roots.owner(path).is_some_and(|it| it.depth == Depth::Full)
        })
    };
    let Some(mut encoder) = Encoder::prepare(run, &wanted()?)? else { return Ok(()) };
    loop {
        nudges.try_iter().for_each(drop);
        let left @ Left { openings, .. } = encoder.left(run, &wanted()?)?;
        let has_work = left.next_pass().is_some();
        if has_work && ((1..=HANDFUL).contains(&openings) || !(settings.should_rest)()) {
            encoder.stint(run, &wanted()?)?;
            continue;
        }
        match nudges.recv_timeout(settings.idle) {
            Err(RecvTimeoutError::Timeout) if has_work => encoder.rest(),
            Ok(()) => {}
            Err(RecvTimeoutError::Timeout) => return Ok(encoder.tidy(run)?),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// Ignores nudges for a time. Returns whether the watcher is still there.
fn outwait(nudges: &Receiver<()>, time: Duration) -> bool {
    let end = Instant::now() + time;
    loop {
        if let Err(reason) = nudges.recv_timeout(end.saturating_duration_since(Instant::now())) {
            return reason == RecvTimeoutError::Timeout;
        }
    }
}
