//! The second step: read the new and changed files, and commit their words.

use std::time::{Duration, Instant};

use super::readers::{Readers, Reading};
use super::{Job, Progress, Run};
use crate::store::{Body, Change, Entry, Phase, Snapshot, Stamp};
use crate::turns::Duty;
use crate::{Cancel, Result};

/// A batch is committed at this age or this much text. That bounds the work lost with a killed
/// process, and the time that a saved edit waits for its own commit.
const BATCH_TIME: Duration = Duration::from_secs(2);
const BATCH_BYTES: usize = 4 << 20;

impl Run<'_> {
    /// Reads all these files, in turns with other processes that have files to read.
    pub(crate) fn read(&mut self, jobs: Vec<Job>) -> Result<()> {
        if jobs.is_empty() {
            return Ok(());
        }
        let total = jobs.len();
        let mut jobs = jobs.into_iter();
        let mut readers = Readers::start(self.index)?;
        while jobs.len() > 0 {
            let turn = self.index.turns.take(Duty::Read, self.cancel)?;
            let snapshot = self.index.store.snapshot()?;
            let mut batch = Batch::new();
            let mut yielding = false;
            loop {
                if !yielding {
                    readers.feed(jobs.by_ref().filter(|job| is_left_to_do(job, &snapshot)));
                }
                (self.progress)(Progress::Reading {
                    done: total - jobs.len() - readers.busy(),
                    total,
                });
                if readers.busy() == 0 || self.cancel.is_cancelled() {
                    break;
                }
                batch.add(readers.poll());
                if batch.is_due() {
                    let due = std::mem::replace(&mut batch, Batch::new());
                    self.commit_words(due, Phase::Midway, self.cancel)?;
                    yielding = turn.is_wanted() || !turn.is_held();
                }
            }
            self.commit_words(batch, Phase::Last, self.cancel)?;
            self.cancel.check()?;
        }
        Ok(())
    }

    /// Reads as many of these files as `patience` allows, without waiting for a turn to read.
    pub(crate) fn read_at_once(&self, jobs: Vec<Job>, patience: Duration) -> Result<()> {
        if jobs.is_empty() {
            return Ok(());
        }
        let mut jobs = jobs.into_iter();
        let mut readers = Readers::start(self.index)?;
        let (mut batch, deadline) = (Batch::new(), Cancel::after(patience));
        while batch.started.elapsed() < patience && batch.bytes < BATCH_BYTES {
            readers.feed(&mut jobs);
            if readers.busy() == 0 {
                break;
            }
            batch.add(readers.poll());
        }
        self.commit_words(batch, Phase::Last, &deadline)
    }

    pub(super) fn commit_all(&self, readings: Vec<Reading>) -> Result<()> {
        self.commit_words(Batch { readings, ..Batch::new() }, Phase::Last, self.cancel)
    }

    /// A long text takes several commits, between which others get their turn. It comes last, and
    /// after a `stop` is left for a later reading to complete.
    fn commit_words(&self, batch: Batch, phase: Phase, stop: &Cancel) -> Result<()> {
        if batch.readings.is_empty() {
            return Ok(());
        }
        let store = &self.index.store;
        let snapshot = store.snapshot()?;
        let (mut short, mut long) = (Vec::new(), Vec::new());
        for reading in &batch.readings {
            let Reading { entry, body } = reading;
            match body.as_ref().map(|it| it.preparations(&entry.path, &snapshot, BATCH_BYTES)) {
                Some(steps) if !steps.is_empty() => long.push((reading, steps)),
                _ => short.push(reading),
            }
        }
        self.commit_readings(&short, phase)?;
        for (reading, steps) in long {
            let path = &reading.entry.path;
            for parts in steps {
                if stop.is_cancelled() {
                    return Ok(());
                }
                store.commit_as(Phase::Midway, &Cancel::default(), |latest| {
                    let is_awaited = latest.get(path).is_some_and(|known| takes(&known, reading));
                    Ok(Vec::from_iter(is_awaited.then_some(Change::Prepare(path, parts))))
                })?;
            }
            self.commit_readings(&[reading], phase)?;
        }
        self.index.disk.recovered();
        Ok(())
    }

    /// Commits the readings of files that are still in the index, unless somebody was quicker.
    fn commit_readings<'a>(&self, readings: &[&'a Reading], phase: Phase) -> Result<()> {
        // Finished work is worth the short wait even after a cancellation.
        self.index.store.commit_as(phase, &Cancel::default(), |latest| {
            let news = |reading @ Reading { entry, body }: &'a Reading| {
                let known = latest.get(&entry.path).filter(|known| takes(known, reading))?;
                let mut entry = entry.clone();
                entry.succeed(&known);
                let is_complete =
                    body.as_ref().is_none_or(|it| it.is_complete(&entry.path, latest));
                (*known != entry && is_complete).then_some(Change::Put(entry, body.as_ref()))
            };
            Ok(readings.iter().copied().filter_map(news).collect())
        })
    }
}

/// Whether nobody has read the file since the job was made.
fn is_left_to_do(job: &Job, snapshot: &Snapshot) -> bool {
    snapshot.get(&job.path).is_some_and(|known| awaits_reading(&known))
}

/// A scan takes another reading whenever OCR has come further with it.
fn takes(known: &Entry, reading: &Reading) -> bool {
    awaits_reading(known) || known.scan.is_some() && known.stamp == reading.entry.stamp
}

fn awaits_reading(known: &Entry) -> bool {
    !known.is_left_out() && Stamp::of(&known.path).is_some_and(|now| !known.is_current(now))
}

struct Batch {
    readings: Vec<Reading>,
    bytes: usize,
    started: Instant,
}

impl Batch {
    fn new() -> Self {
        Self { readings: Vec::new(), bytes: 0, started: Instant::now() }
    }

    fn add(&mut self, reading: Option<Reading>) {
        let Some(reading) = reading else { return };
        self.bytes += reading.body.as_ref().map_or(0, Body::size);
        self.readings.push(reading);
    }

    fn is_due(&self) -> bool {
        self.bytes >= BATCH_BYTES || self.started.elapsed() >= BATCH_TIME
    }
}
