//! What the watcher does when it has nothing else to do: it recognizes scans.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use jipsa_platform::memory;

use crate::turns::Duty;
use crate::update::{Recognizer, Run};
use crate::{Cancel, Error, Index, Result};

/// How long it waits before it tidies up, or looks whether work that was put off can be done.
const QUIET: Duration = Duration::from_secs(60);
/// The first pause after the model could not be had or run, and the longest. Each is twice the last.
const RETRY: (Duration, Duration) = (Duration::from_secs(300), Duration::from_secs(24 * 3600));

/// Waits for nudges, and spends the time on scans.
///
/// Being the last step of all indexing, it is also where the memory of that is given back.
pub(super) struct Leisure<'a> {
    index: &'a Index,
    cancel: &'a Cancel,
    nudges: &'a Receiver<()>,
    recognizer: Recognizer,
    /// When the last try failed.
    failed: Option<Instant>,
    pause: Duration,
}

enum Step {
    Worked,
    PutOff,
    NothingLeft,
}

impl<'a> Leisure<'a> {
    pub(super) fn new(index: &'a Index, cancel: &'a Cancel, nudges: &'a Receiver<()>) -> Self {
        let recognizer = Recognizer::new(index);
        Self { index, cancel, nudges, recognizer, failed: None, pause: RETRY.0 }
    }

    /// Returns after a nudge, or after a stint whose text may call for vectors, or else after `time`.
    pub(super) fn wait(&mut self, time: Duration) -> Result<(), RecvTimeoutError> {
        let started = Instant::now();
        let left = || time.saturating_sub(started.elapsed());
        loop {
            match self.nudges.recv_timeout(Duration::ZERO) {
                Err(RecvTimeoutError::Timeout) => {}
                news => return news,
            }
            let step = self.attempt(Self::step);
            if matches!(step, Step::Worked) {
                return Ok(());
            }
            self.recognizer.rest();
            memory::release();
            match self.nudges.recv_timeout(left().min(QUIET)) {
                Err(RecvTimeoutError::Timeout) if !left().is_zero() => {}
                news => return news,
            }
            if matches!(step, Step::NothingLeft) && self.failed.is_none() {
                self.attempt(|this| this.recognizer.tidy(this.index).map(|()| Step::NothingLeft));
                memory::release();
                return self.nudges.recv_timeout(left());
            }
        }
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<Step>) -> Step {
        work(self).unwrap_or_else(|error| {
            if !matches!(error, Error::Cancelled) {
                tracing::warn!(%error, "cannot recognize");
            }
            self.failed = Some(Instant::now());
            Step::PutOff
        })
    }

    fn step(&mut self) -> Result<Step> {
        if self.failed.take_if(|failed| failed.elapsed() >= self.pause).is_some() {
            self.recognizer = Recognizer::new(self.index);
            self.pause = (2 * self.pause).min(RETRY.1);
        }
        // Without the model it goes on, if only to give each new scan that as its reason.
        if self.failed.is_some() && self.recognizer.lack().is_none() {
            return Ok(Step::PutOff);
        }
        let mut silence = |_| ();
        let mut run = Run::new(self.index, self.cancel, &mut silence);
        let wanted = super::backlog::wanted(self.index)?;
        if self.recognizer.left(&run, &wanted)? == 0 {
            return Ok(Step::NothingLeft);
        }
        let should_rest = self.index.settings.ocr.as_ref().is_some_and(|ocr| (ocr.should_rest)());
        if should_rest || self.index.turns.is_at_work(Duty::Read) {
            return Ok(Step::PutOff);
        }
        self.recognizer.stint(&mut run, &wanted)?;
        if let Some(cause) = self.recognizer.lack().filter(|_| self.failed.is_none()) {
            tracing::warn!(%cause, "cannot recognize");
            self.failed = Some(Instant::now());
        }
        Ok(Step::Worked)
    }
}
