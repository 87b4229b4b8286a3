//! Which folders are waiting for their crawl.
//!
//! A crawl commits only at its end, so one that was stopped or killed would otherwise leave a folder
//! that looks empty and done.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use jipsa_platform::files;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

/// An empty file for each such folder.
#[derive(Clone)]
pub(crate) struct Unfinished {
    folder: PathBuf,
}

impl Unfinished {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(crate) fn contains(&self, root: &Path) -> bool {
        self.file(root).exists()
    }

    pub(crate) fn insert(&self, root: &Path) -> Result<()> {
        files::create_private_folder(&self.folder)
            .and_then(|()| fs::write(self.file(root), ""))
            .map_err(Error::io(&self.folder))
    }

    pub(crate) fn remove(&self, root: &Path) -> Result<()> {
        match fs::remove_file(self.file(root)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome.map_err(Error::io(&self.folder)),
        }
    }

    fn file(&self, root: &Path) -> PathBuf {
        self.folder.join(format!("{:016x}", xxh3_64(&files::path_to_bytes(root))))
    }
}
