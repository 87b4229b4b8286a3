//! The word index: for each file one tantivy document with its [`Entry`], text and terms.
//!
//! All that is known of a file changes in one atomic commit, so a process may die at any moment.

mod arrival;
mod content;
mod entry;
mod schema;
mod snapshot;
mod table;

use std::fs;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use tantivy::directory::error::OpenReadError;
use tantivy::indexer::{IndexWriterOptions, LogMergePolicy};
use tantivy::{IndexWriter, TantivyError};

pub(crate) use self::content::Content;
pub(crate) use self::entry::{Entry, Stamp, State, Text, TextId};
pub(crate) use self::schema::FIELDS;
pub(crate) use self::snapshot::{File, Segment, Snapshot};
pub(crate) use self::table::Table;
use crate::lease::lock;
use crate::turns::{Duty, Turns};
use crate::{Cancel, Error, Result};

/// Exists once every listed folder has been surveyed into this store.
const WHOLE: &str = "whole";
const WRITER_MEMORY: usize = 64 << 20;

pub(crate) struct Store {
    folder: PathBuf,
    turns: Turns,
    /// The last snapshot, and the record of the commit that it was opened after.
    latest: Mutex<(Vec<u8>, Arc<Snapshot>)>,
}

pub(crate) enum Change {
    Put(Entry, Option<Content>),
    Remove(PathBuf),
}

/// Where a commit stands among those of one piece of work.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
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
        let mut latest = lock(&self.latest);
        let record = fs::read(self.folder.join("meta.json")).map_err(Error::store(&self.folder))?;
        if record.is_empty() || record != latest.0 {
            let snapshot = Snapshot::open(&self.folder, &latest.1);
            *latest = (record, Arc::new(snapshot.map_err(Error::store(&self.folder))?));
        }
        Ok(Arc::clone(&latest.1))
    }

    /// Commits the changes that `decide` picks in view of the latest commit.
    pub(crate) fn commit(
        &self,
        cancel: &Cancel,
        decide: impl FnOnce(&Snapshot) -> Result<Vec<Change>>,
    ) -> Result<()> {
        self.commit_as(Part::Last, cancel, decide)
    }

    pub(crate) fn commit_as(
        &self,
        part: Part,
        cancel: &Cancel,
        decide: impl FnOnce(&Snapshot) -> Result<Vec<Change>>,
    ) -> Result<()> {
        let _turn = self.turns.take(Duty::Commit, cancel)?;
        let changes = decide(&*self.snapshot()?)?;
        if changes.is_empty() {
            return Ok(());
        }
        self.write(changes, part).map_err(Error::store(&self.folder))
    }

    fn write(&self, changes: Vec<Change>, part: Part) -> tantivy::Result<()> {
        let options = IndexWriterOptions::builder()
            .memory_budget_per_thread(WRITER_MEMORY)
            .num_merge_threads(1)
            .build();
        let mut writer: IndexWriter = schema::open(&self.folder)?.writer_with_options(options)?;
        let mut policy = LogMergePolicy::default();
        // By default a few saved files would be merged with ten thousand others.
        policy.set_min_layer_size(32);
        // The names of files that are being read are all replaced by the end, and then cost nothing
        // to drop. A merge for their sake would write the texts beside them again.
        if part == Part::Last {
            policy.set_del_docs_ratio_before_merge(0.3);
        }
        writer.set_merge_policy(Box::new(policy));
        // A writer that was killed leaves files whose names the same commit would choose again.
        writer.garbage_collect_files().wait()?;

        for change in changes {
            match change {
                Change::Remove(path) => writer.delete_term(schema::key(&path)),
                Change::Put(entry, content) => {
                    writer.delete_term(schema::key(&entry.path));
                    writer.add_document(schema::document(&entry, content.as_ref())?)?
                }
            };
        }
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
        let _turn = self.turns.take(Duty::Commit, cancel)?;
        if self.folder.exists() {
            match panic::catch_unwind(AssertUnwindSafe(|| self.verify())) {
                Ok(Ok(true)) => return Ok(()),
                Ok(Err(cause)) if is_passing(&cause) => {
                    return Err(Error::store(&self.folder)(cause));
                }
                _ => {}
            }
            *lock(&self.latest) = Default::default();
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
        let index = schema::open(&self.folder)?;
        if !index.validate_checksum()?.is_empty() {
            return Ok(false);
        }
        // A missing file has no checksum to fail.
        let known = Arc::clone(&lock(&self.latest).1);
        Snapshot::open(&self.folder, &known).map(|_| true)
    }
}

/// The fields at the end of a record, which the first release didn't write.
fn appended<T: DeserializeOwned + Default>(bytes: &[u8]) -> postcard::Result<T> {
    if bytes.is_empty() { Ok(T::default()) } else { postcard::from_bytes(bytes) }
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
