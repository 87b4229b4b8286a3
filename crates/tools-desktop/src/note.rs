//! What all of a home's processes remember of the desktop.

use std::marker::PhantomData;
use std::path::PathBuf;

use jipsa_store::file;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A small JSON file. It is never worth an error: programs must open on a full disk too.
#[derive(Clone)]
pub(crate) struct Note<T> {
    file: PathBuf,
    contents: PhantomData<T>,
}

impl<T: Default + Serialize + DeserializeOwned> Note<T> {
    pub(crate) fn new(file: PathBuf) -> Self {
        Self { file, contents: PhantomData }
    }

    pub(crate) fn read(&self) -> T {
        let text = file::read_text(&self.file).ok().flatten().unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// No other process changes it meanwhile.
    pub(crate) fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let _lock = file::lock(&self.file).ok();
        let mut contents = self.read();
        let outcome = change(&mut contents);
        let text = serde_json::json!(contents).to_string();
        if let Err(problem) = file::write(&self.file, text.as_bytes()) {
            tracing::debug!(%problem, "a note was not kept");
        }
        outcome
    }
}
