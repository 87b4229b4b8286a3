//! The word index: for each file one tantivy document with its [`Entry`], text and terms, and
//! further ones for the [parts](body) of a long text.
//!
//! All that is known of a file changes in one atomic commit, so a process may die at any moment.

mod arrival;
mod body;
mod change;
mod content;
mod directory;
mod entry;
mod part;
mod portion;
mod postings;
mod schema;
mod seams;
mod snapshot;
mod table;

use std::fs;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use tantivy::directory::error::OpenReadError;
use tantivy::indexer::{IndexWriterOptions, LogMergePolicy};
use tantivy::{IndexWriter, TantivyError};

pub(crate) use self::body::{Body, LONGEST_WHOLE, Outline, Source};
pub(crate) use self::change::Change;
pub(crate) use self::content::{Content, OPENING};
use self::directory::Directory;
pub(crate) use self::entry::{Entry, Stamp, State, Text, TextId};
pub(crate) use self::portion::Portion;
pub(crate) use self::schema::FIELDS;
pub(crate) use self::snapshot::{File, Segment, Snapshot};
pub(crate) use self::table::Table;
use crate::turns::{Duty, Turn, Turns};
use crate::{Cancel, Error, Result};

/// Exists once every listed folder has been surveyed into this store.
const WHOLE: &str = "whole";
/// Where tantivy records the latest commit.
const RECORD: &str = "meta.json";
const WRITER_MEMORY: usize = 64 << 20;

pub(crate) struct Store {
    folder: PathBuf,
    turns: Turns,
    /// The last snapshot, and the record of the commit that it was opened after.
    latest: Mutex<(Vec<u8>, Arc<Snapshot>)>,
}

/// Where a commit stands among those of one piece of work.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Midway,
    Last,
}

impl Store {
    pub(crate) fn new(folder: PathBuf, turns: Turns) -> Self {
        Self { folder, turns, latest: Mutex::default() }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The latest commit of any process.
    pub(crate) fn snapshot(&self) -> Result<Arc<Snapshot>> {
        let mut latest = self.latest.lock();
        let record = fs::read(self.folder.join(RECORD)).map_err(Error::store(&self.folder))?;
        if record.is_empty() || record != latest.0 {
            let snapshot = Snapshot::open(&self.folder, &latest.1);
            *latest = (record, Arc::new(snapshot.map_err(Error::store(&self.folder))?));
        }
        Ok(Arc::clone(&latest.1))
    }

    /// Commits the changes that `decide` picks in view of the latest commit.
    pub(crate) fn commit<'a>(
        &self,
        cancel: &Cancel,
        decide: impl Fn(&Snapshot) -> Result<Vec<Change<'a>>>,
    ) -> Result<()> {
        self.commit_as(Phase::Last, cancel, decide)
    }

    pub(crate) fn commit_as<'a>(
        &self,
        phase: Phase,
        cancel: &Cancel,
        decide: impl Fn(&Snapshot) -> Result<Vec<Change<'a>>>,
    ) -> Result<()> {
        self.turns.hold(Duty::Commit, cancel, |turn| {
            directory::discard_drafts(&self.folder);
            let latest = self.snapshot()?;
            let changes = decide(&latest)?;
            if changes.is_empty() {
                return Ok(());
            }
            self.write(changes, &latest, phase, turn).map_err(Error::store(&self.folder))
        })
    }

    fn write(
        &self,
        changes: Vec<Change<'_>>,
        latest: &Snapshot,
        phase: Phase,
        turn: &Arc<Turn>,
    ) -> tantivy::Result<()> {
        let index = schema::open(Directory::for_writing(&self.folder, turn)?)?;
        let options = IndexWriterOptions::builder()
            .memory_budget_per_thread(WRITER_MEMORY)
            .num_merge_threads(1)
            .build();
        let mut writer: IndexWriter = index.writer_with_options(options)?;
        let mut policy = LogMergePolicy::default();
        // By default a few saved files would be merged with ten thousand others.
        policy.set_min_layer_size(32);
        // The names of files that are being read are all replaced by the end, and then cost nothing
        // to drop. A merge for their sake would write the texts beside them again.
        if phase == Phase::Last {
            policy.set_del_docs_ratio_before_merge(0.3);
        }
        writer.set_merge_policy(Box::new(policy));
        // A writer that was killed leaves files whose names the same commit would choose again.
        writer.garbage_collect_files().wait()?;

        changes.into_iter().try_for_each(|change| change.apply(&writer, latest))?;
        writer.commit()?;
        writer.wait_merging_threads()
    }

    /// Whether the store has heard of every listed folder, unlike one that was just made anew.
    pub(crate) fn is_whole(&self) -> bool {
        self.folder.join(WHOLE).exists()
    }

    pub(crate) fn mark_whole(&self) -> Result<()> {
        let path = self.folder.join(WHOLE);
        if path.exists() { Ok(()) } else { fs::write(&path, "").map_err(Error::io(&path)) }
    }

    /// Verifies every checksum, and replaces a missing or damaged store with an empty one.
    pub(crate) fn ensure_sound(&self, cancel: &Cancel) -> Result<()> {
        self.turns.hold(Duty::Commit, cancel, |turn| self.replace_if_damaged(turn))
    }

    fn replace_if_damaged(&self, turn: &Turn) -> Result<()> {
        if self.folder.exists() {
            match panic::catch_unwind(AssertUnwindSafe(|| self.verify())) {
                Ok(Ok(true)) => return Ok(()),
                Ok(Err(cause)) if is_passing(&cause) => {
                    return Err(Error::store(&self.folder)(cause));
                }
                // What another has committed meanwhile would pass for damage.
                _ => turn.check()?,
            }
            *self.latest.lock() = Default::default();
            // Without the mark, the store was only left unfinished.
            if self.is_whole() {
                tracing::warn!(path = ?self.folder, "rebuilding a damaged index");
                // The mark goes first, in case this process gets no further.
                fs::remove_file(self.folder.join(WHOLE)).map_err(Error::io(&self.folder))?;
            }
            fs::remove_dir_all(&self.folder).map_err(Error::io(&self.folder))?;
        }
        jipsa_platform::files::create_private_folder(&self.folder)
            .map_err(Error::io(&self.folder))?;
        schema::create(&self.folder).map_err(Error::store(&self.folder))
    }

    fn verify(&self) -> tantivy::Result<bool> {
        let index = schema::open(Directory::for_reading(&self.folder)?)?;
        if !index.validate_checksum()?.is_empty() {
            return Ok(false);
        }
        // A missing file has no checksum to fail.
        let known = Arc::clone(&self.latest.lock().1);
        Snapshot::open(&self.folder, &known).map(|_| true)
    }
}

/// The next fields of a record, which earlier releases didn't write, and what follows them.
fn appended<T: DeserializeOwned + Default>(bytes: &[u8]) -> postcard::Result<(T, &[u8])> {
    if bytes.is_empty() { Ok((T::default(), bytes)) } else { postcard::take_from_bytes(bytes) }
}

/// Whether an error is the system's, such as too many open files, and says nothing of the data.
fn is_passing(error: &TantivyError) -> bool {
    let cause: &io::Error = match error {
        TantivyError::IoError(cause)
        | TantivyError::OpenReadError(OpenReadError::IoError { io_error: cause, .. }) => cause,
        TantivyError::LockFailure(..) => return true,
        _ => return false,
    };
    cause.raw_os_error().is_some() && cause.kind() != io::ErrorKind::NotFound
}
