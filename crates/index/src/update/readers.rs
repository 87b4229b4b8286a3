//! Threads that turn files into text.

use std::fs::{self, Metadata};
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use jipsa_extract::{Extractor, Findings};
use jipsa_platform::files;
use parking_lot::Mutex;

use super::growth;
use super::scans::{self, Scan, Scans};
use crate::cancel::POLL;
use crate::store::{Body, Content, Entry, Snapshot, Stamp, State, Text};
use crate::{Error, Index, Result, Skip};

/// More would only compete for the disk, and each may hold a large file in memory.
const MOST_THREADS: usize = 4;

/// A pool of readers. Dropping it waits for nobody: a thread ends after the file that it is on.
pub(super) struct Readers {
    jobs: Sender<Job>,
    readings: Receiver<Option<Reading>>,
    capacity: usize,
    busy: usize,
}

/// A file to read.
#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) path: PathBuf,
    pub(crate) stamp: Stamp,
    /// Where the same file was before it moved, in a snapshot that still has its text.
    pub(super) origin: Option<(Arc<Snapshot>, PathBuf)>,
}

/// A file that was read.
pub(super) struct Reading {
    pub(super) entry: Entry,
    pub(super) body: Option<Body>,
}

/// What is to be stored of a file's text. `None` means that the file is a secret.
type Stored = Result<Option<(Text, Body)>, Skip>;

impl Readers {
    pub(super) fn start(index: &Index) -> Result<Self> {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        let (jobs, queue) = mpsc::channel::<Job>();
        let (results, readings) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let (queue, results) = (Arc::clone(&queue), results.clone());
            let (index, mut extractor) = (index.clone(), index.settings.extractor());
            let work = move || {
                let next = || queue.lock().recv().ok();
                let mut answer = |job: Job| results.send(job.run(&index, &mut extractor)).is_ok();
                while next().is_some_and(&mut answer) {}
            };
            thread::Builder::new()
                .name("index-reader".into())
                .spawn(work)
                .map_err(Error::Thread)?;
        }
        Ok(Self { jobs, readings, capacity: threads * 2, busy: 0 })
    }

    /// Takes from `jobs` what it has room for.
    pub(super) fn feed(&mut self, jobs: impl Iterator<Item = Job>) {
        for job in jobs.take(self.capacity - self.busy) {
            self.busy += usize::from(self.jobs.send(job).is_ok());
        }
    }

    /// How many jobs it has taken and not yet answered.
    pub(super) fn busy(&self) -> usize {
        self.busy
    }

    /// Waits a moment for a file to be read.
    pub(super) fn poll(&mut self) -> Option<Reading> {
        let reading = self.readings.recv_timeout(POLL).ok()?;
        self.busy -= 1;
        reading
    }
}

impl Job {
    /// `None` means that the file is gone.
    pub(super) fn run(self, index: &Index, extractor: &mut Extractor) -> Option<Reading> {
        // Stamped before it is read, a file that changes meanwhile is read again next time.
        let metadata = fs::symlink_metadata(&self.path).ok().filter(Metadata::is_file)?;
        let read = AssertUnwindSafe(|| self.read(&metadata, index, extractor));
        let panicked = |_| (Err(Skip::Unreadable("the reader panicked".into())), None);
        let started = Instant::now();
        let (stored, scan) = panic::catch_unwind(read).unwrap_or_else(panicked);
        index.pace.note(&self.path, metadata.len(), started);
        let (state, body) = match stored {
            Ok(Some((text, body))) => (State::Text(text), Some(body)),
            Ok(None) => (State::Secret, None),
            Err(Skip::NoText(_)) if scans::is_picture(&self.path) => (State::NameOnly, None),
            Err(reason) => (State::skipped(reason), None),
        };
        let mut entry = Entry::new(self.path, &metadata, state);
        entry.scan = scan.map(Box::new);
        Some(Reading { entry, body })
    }

    fn read(
        &self,
        metadata: &Metadata,
        index: &Index,
        extractor: &mut Extractor,
    ) -> (Stored, Option<Scan>) {
        let mut source = None;
        if growth::applies(&self.path, metadata, index.settings.limits) {
            if let Some(grown) = growth::read_on(index, &self.path, metadata, extractor) {
                return (grown.map(Some), None);
            }
            source = growth::source(&self.path, metadata.len()).ok();
        }
        let (content, scan) = match self.moved_content(metadata) {
            Some(content) => (Ok(Some(content)), None),
            None => {
                let findings = examine(extractor, &self.path, metadata);
                let (document, scan) = Scans::new(&index.settings).complete(&self.path, findings);
                (document.map(|document| Content::new(document, &self.path)), scan)
            }
        };
        let stored = |content: Content| Ok((content.summary(), Body::new(content, source)?));
        let unstorable = |cause: postcard::Error| Skip::Unreadable(cause.to_string());
        (content.and_then(|it| it.map(stored).transpose().map_err(unstorable)), scan)
    }

    fn moved_content(&self, metadata: &Metadata) -> Option<Content> {
        let (snapshot, path) = self.origin.as_ref()?;
        let file = snapshot.get(path).filter(|file| file.is_current(Stamp::from(metadata)));
        // What OCR has read is kept apart, and may be more by now.
        let file = file.filter(|file| file.scan.is_none())?;
        // Its new name may say that it holds secrets.
        Some(snapshot.content(file).ok()?.with_secrets_found(&self.path))
    }
}

/// What a file holds, if it is on this computer.
pub(super) fn examine(
    extractor: &mut Extractor,
    path: &Path,
    metadata: &Metadata,
) -> Result<Findings, Skip> {
    if files::is_placeholder(metadata) {
        return Err(Skip::Unavailable("it is in the cloud and hasn't been downloaded".into()));
    }
    extractor.examine(path, metadata.len())
}
