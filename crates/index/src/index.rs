use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use jipsa_embed::Model;
use parking_lot::Mutex;

use crate::disk::Disk;
use crate::lease::Lease;
use crate::roots::RootList;
use crate::search::Interpreter;
use crate::store::{Snapshot, Store};
use crate::turns::Turns;
use crate::unfinished::Unfinished;
use crate::update::Pace;
use crate::{Error, Result, Settings};

/// The folder of all that is derived. Raise its number if what an earlier version stored can't be
/// opened any more: the index is then rebuilt. For less, each entry has its revisions.
const DERIVED: &str = "derived-1";

/// The user's files, by name, by word and by meaning. Clones are cheap and share their caches.
#[derive(Clone)]
pub struct Index {
    pub(crate) settings: Arc<Settings>,
    pub(crate) roots: RootList,
    pub(crate) turns: Turns,
    pub(crate) store: Arc<Store>,
    pub(crate) interpreters: Lease<Vec<Interpreter>>,
    pub(crate) unfinished: Unfinished,
    pub(crate) disk: Arc<Disk>,
    pub(crate) pace: Arc<Pace>,
    /// Whether a search has waited for outdated files already.
    pub(crate) has_waited: Arc<AtomicBool>,
    /// Until when questions get no glance at the disk.
    pub(crate) resting_until: Arc<Mutex<Option<Instant>>>,
}

impl Index {
    /// Opens the index that `settings` describe. Nothing is read or started until it is needed.
    pub fn open(settings: Settings) -> Self {
        let turns = Turns::new(settings.folder.join("locks"));
        Self {
            roots: RootList::new(settings.folder.join("folders.json"), turns.clone()),
            store: Arc::new(Store::new(settings.folder.join(DERIVED).join("words"), turns.clone())),
            interpreters: Lease::default(),
            unfinished: Unfinished::new(settings.folder.join("unfinished")),
            disk: Arc::new(Disk::new(settings.folder.clone())),
            pace: Arc::default(),
            has_waited: Arc::default(),
            resting_until: Arc::default(),
            settings: Arc::new(settings),
            turns,
        }
    }

    /// Answers a question from the latest commit, first rebuilding an index that is missing,
    /// of another format, or found damaged on the way.
    pub(crate) fn consult<T>(&self, question: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
        let ask = || {
            // Checksums take too long to verify for each question, and tantivy may panic on bytes
            // that would fail them.
            panic::catch_unwind(AssertUnwindSafe(|| question(&*self.store.snapshot()?)))
                .unwrap_or_else(|_| Err(Error::store(self.store.folder())("its reader panicked")))
        };
        if self.store.is_whole() {
            match ask() {
                Err(Error::Store { path, cause }) => tracing::debug!(?path, %cause, "checking"),
                answer => return answer,
            }
        } else if self.roots.load()?.is_empty() {
            return question(&Snapshot::default());
        }
        self.restore().map_err(|error| self.disk.explain(error))?;
        ask()
    }

    /// Whether what no file in `snapshot` uses may be deleted. A file that has yet to be read may
    /// be one that moved.
    pub(crate) fn may_sweep(&self, snapshot: &Snapshot) -> bool {
        self.store.is_whole() && !snapshot.visible().any(|it| it.is_unread())
    }

    pub(crate) fn vectors_folder(&self, model: &Model) -> PathBuf {
        let name = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(model.id().as_bytes()));
        self.settings.folder.join(DERIVED).join("vectors").join(name)
    }

    /// Deletes what other formats derived. Whatever is still in use goes another time.
    pub(crate) fn discard_other_formats(&self) {
        for entry in self.settings.folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name();
            let format = name.to_str().and_then(|name| name.strip_prefix("derived-"));
            if name != DERIVED
                && format.is_some_and(|number| number.parse::<u32>().is_ok())
                && let Err(cause) = std::fs::remove_dir_all(entry.path())
            {
                tracing::debug!(path = ?entry.path(), %cause, "cannot delete an old index");
            }
        }
    }
}

impl std::fmt::Debug for Index {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Index").field("settings", &self.settings).finish_non_exhaustive()
    }
}
