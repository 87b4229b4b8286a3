//! The store's folder as tantivy sees it, with the turn to commit in the place of tantivy's locks.
//!
//! A suspended process would keep those locks, whereas it loses its turn. When it goes on, all its
//! writes fail.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use tantivy::directory::error::{DeleteError, LockError, OpenReadError, OpenWriteError};
use tantivy::directory::{
    DirectoryLock, FileHandle, Lock, MmapDirectory, WatchCallback, WatchHandle, WritePtr,
};

use crate::turns::Turn;

/// How the name of a file starts that is about to replace another.
const DRAFT: &str = ".tmp";

#[derive(Debug, Clone)]
pub(super) struct Directory {
    folder: PathBuf,
    files: MmapDirectory,
    turn: Weak<Turn>,
}

impl Directory {
    pub(super) fn for_reading(folder: &Path) -> tantivy::Result<Self> {
        let files = MmapDirectory::open(folder)?;
        Ok(Self { folder: folder.to_owned(), files, turn: Weak::new() })
    }

    /// It can be written for as long as `turn` is held.
    pub(super) fn for_writing(folder: &Path, turn: &Arc<Turn>) -> tantivy::Result<Self> {
        Ok(Self { turn: Arc::downgrade(turn), ..Self::for_reading(folder)? })
    }

    fn check_turn(&self) -> io::Result<()> {
        let is_held = self.turn.upgrade().is_some_and(|turn| turn.is_held());
        if is_held { Ok(()) } else { Err(io::Error::other("it is another's turn to write")) }
    }
}

/// Keeps an earlier holder of the turn, suspended just before its last step, from taking that step.
pub(super) fn discard_drafts(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT.as_bytes())
            && let Err(cause) = fs::remove_file(entry.path())
        {
            tracing::debug!(path = ?entry.path(), %cause, "cannot delete a draft");
        }
    }
}

impl tantivy::Directory for Directory {
    fn get_file_handle(&self, path: &Path) -> Result<Arc<dyn FileHandle>, OpenReadError> {
        self.files.get_file_handle(path)
    }

    fn exists(&self, path: &Path) -> Result<bool, OpenReadError> {
        self.files.exists(path)
    }

    fn atomic_read(&self, path: &Path) -> Result<Vec<u8>, OpenReadError> {
        self.files.atomic_read(path)
    }

    fn delete(&self, path: &Path) -> Result<(), DeleteError> {
        let failed =
            |cause| DeleteError::IoError { io_error: Arc::new(cause), filepath: path.into() };
        self.check_turn().map_err(failed)?;
        self.files.delete(path)
    }

    fn open_write(&self, path: &Path) -> Result<WritePtr, OpenWriteError> {
        self.check_turn().map_err(|cause| OpenWriteError::wrap_io_error(cause, path.into()))?;
        self.files.open_write(path)
    }

    fn atomic_write(&self, path: &Path, data: &[u8]) -> io::Result<()> {
        let mut draft = tempfile::Builder::new().prefix(DRAFT).tempfile_in(&self.folder)?;
        draft.write_all(data)?;
        draft.as_file().sync_data()?;
        self.check_turn()?;
        Ok(draft.persist(self.folder.join(path)).map(drop)?)
    }

    fn sync_directory(&self) -> io::Result<()> {
        self.files.sync_directory()
    }

    fn acquire_lock(&self, _: &Lock) -> Result<DirectoryLock, LockError> {
        Ok(Box::new(()).into())
    }

    fn watch(&self, callback: WatchCallback) -> tantivy::Result<WatchHandle> {
        self.files.watch(callback)
    }
}
