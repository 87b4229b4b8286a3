use std::fs;
use std::path::{Path, PathBuf};

use crate::store::Store;
use crate::{Cache, Error, Result, Source, Tokenizer};

/// A converted model on disk. It holds no weights and is cheap to clone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Model {
    id: String,
    dimensions: usize,
    folder: PathBuf,
}

impl Model {
    /// The model, if it has been prepared and, for a folder, has not changed since. This reads
    /// one small file and touches no network.
    pub fn cached(source: &Source, cache: &Cache) -> Option<Self> {
        Store::new(source, cache).current()
    }

    /// A digest of everything that decides the vectors, wherever the model came from.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The length of a vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// Loads the tokenizer, which takes a few milliseconds and megabytes.
    pub fn tokenizer(&self) -> Result<Tokenizer> {
        Tokenizer::load(&self.folder).inspect_err(|error| self.discard_if_damaged(error))
    }

    /// Where a file with this name may keep what has been learned of the model.
    pub fn companion(&self, name: &str) -> PathBuf {
        self.folder.with_extension(name)
    }

    pub(crate) fn new(id: String, dimensions: usize, folder: PathBuf) -> Self {
        Self { id, dimensions, folder }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Makes the next [`prepare`](crate::prepare) convert again, so that damage does not last.
    pub(crate) fn discard_if_damaged(&self, error: &Error) {
        if matches!(error, Error::Damaged { .. }) {
            // Should this fail, the damage is still the error worth reporting.
            fs::remove_dir_all(&self.folder).ok();
        }
    }
}
