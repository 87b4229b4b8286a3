//! The watcher's slow work.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::Message;
use super::leisure::Leisure;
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
pub(super) fn embed(index: &Index, cancel: &Cancel, nudges: &Receiver<()>) {
    // The first nudge says that the watcher has caught up, before which no scan is begun.
    if nudges.recv().is_err() {
        return;
    }
    let mut leisure = Leisure::new(index, cancel, nudges);
    let Some(settings) = &index.settings.embedding else {
        while leisure.wait(Duration::MAX).is_ok() {}
        return;
    };
    let mut silence = |_| ();
    let mut run = Run::new(index, cancel, &mut silence);
    if let Err(error) = run.check_vectors() {
        tracing::warn!(%error, "cannot check the vectors");
    }
    let mut is_due = true;
    while is_due || leisure.wait(Duration::MAX).is_ok() {
        is_due = match index.trying_model(|| shift(index, &mut run, nudges, &mut leisure, settings))
        {
            Ok(()) => false,
            Err(Halt::Failure(Error::Cancelled)) => return,
            Err(halt) => {
                tracing::warn!(%halt, "cannot embed");
                outwait(&mut leisure, RETRY)
            }
        };
    }
}

/// Works off the backlog, and whatever joins it before the model has been idle for too long.
fn shift(
    index: &Index,
    run: &mut Run<'_>,
    nudges: &Receiver<()>,
    leisure: &mut Leisure<'_>,
    settings: &Embedding,
) -> Result<(), Halt> {
    let Some(mut encoder) = Encoder::prepare(run, &wanted(index)?)? else { return Ok(()) };
    loop {
        nudges.try_iter().for_each(drop);
        let left @ Left { openings, .. } = encoder.left(run, &wanted(index)?)?;
        let has_work = left.next_pass().is_some();
        if has_work && ((1..=HANDFUL).contains(&openings) || !(settings.should_rest)()) {
            encoder.stint(run, &wanted(index)?)?;
            continue;
        }
        match leisure.wait(settings.idle) {
            Err(RecvTimeoutError::Timeout) if has_work => encoder.rest(),
            Ok(()) => {}
            Err(RecvTimeoutError::Timeout) => return Ok(encoder.tidy(run)?),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// Which files get vectors and OCR.
pub(super) fn wanted(index: &Index) -> Result<impl Fn(&Path) -> bool, Error> {
    let roots = index.roots.load()?;
    Ok(move |path: &Path| roots.owner(path).is_some_and(|it| it.depth == Depth::Full))
}

/// Ignores nudges for a time. Returns whether the watcher is still there.
fn outwait(leisure: &mut Leisure<'_>, time: Duration) -> bool {
    let end = Instant::now() + time;
    loop {
        if let Err(reason) = leisure.wait(end.saturating_duration_since(Instant::now())) {
            return reason == RecvTimeoutError::Timeout;
        }
    }
}
