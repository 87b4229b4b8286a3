//! The second step: read the new and changed files, and commit their words.

use std::time::{Duration, Instant};

use super::readers::{Readers, Reading};
use super::{Job, Progress, Run};
use crate::store::{Change, Entry, Part, Snapshot, Stamp};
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
        let mut readers = Readers::start(&self.index.settings)?;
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
                    self.commit_words(std::mem::replace(&mut batch, Batch::new()), Part::Midway)?;
                    yielding = turn.is_wanted();
                }
            }
            self.commit_words(batch, Part::Last)?;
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
        let mut readers = Readers::start(&self.index.settings)?;
        let mut batch = Batch::new();
        while batch.started.elapsed() < patience && batch.bytes < BATCH_BYTES {
            readers.feed(&mut jobs);
            if readers.busy() == 0 {
                break;
            }
            batch.add(readers.poll());
        }
        self.commit_words(batch, Part::Last)
    }

    /// Commits the readings of files that are still in the index, unless somebody was quicker.
    fn commit_words(&self, batch: Batch, part: Part) -> Result<()> {
        if batch.readings.is_empty() {
            return Ok(());
        }
        // Finished work is worth the short wait even after a cancellation.
        self.index.store.commit_as(part, &Cancel::default(), |latest| {
            let news = |Reading { mut entry, content }| {
                let known = latest.get(&entry.path).filter(|known| awaits_reading(known))?;
                entry.succeed(&known);
                (*known != entry).then_some(Change::Put(entry, content))
            };
            Ok(batch.readings.into_iter().filter_map(news).collect())
        })?;
        self.index.disk.recovered();
        Ok(())
    }
}

/// Whether nobody has read the file since the job was made.
fn is_left_to_do(job: &Job, snapshot: &Snapshot) -> bool {
    snapshot.get(&job.path).is_some_and(|known| awaits_reading(&known))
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
        self.bytes += reading.content.as_ref().map_or(0, |content| content.text.len());
        self.readings.push(reading);
    }

    fn is_due(&self) -> bool {
        self.bytes >= BATCH_BYTES || self.started.elapsed() >= BATCH_TIME
    }
}
