//! A role that one process of a home has at a time, and its note on how to reach it.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use jipsa_messages::Problem;
use jipsa_store::{Home, file};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) enum Post {
    Vacant(Vacancy),
    Held { note: String },
}

/// Nobody else can look at the post meanwhile: they would see a holder without its note, or take
/// this look for a holder.
pub(super) struct Vacancy {
    note: PathBuf,
    lock: File,
    _turn: File,
}

impl Post {
    pub(super) fn look(home: &Home, name: &str) -> Result<Self, Problem> {
        let note = home.data(name).with_extension("json");
        let turn = file::lock(&note)?;
        let path = note.with_extension("lock");
        let lock = File::create(&path).map_err(|cause| file::unwritable(&path, cause))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self::Vacant(Vacancy { note, lock, _turn: turn })),
            Err(TryLockError::WouldBlock) => {
                Ok(Self::Held { note: file::read_text(&note)?.unwrap_or_default() })
            }
            Err(TryLockError::Error(cause)) => Err(file::unwritable(&path, cause)),
        }
    }

    /// The note of whoever holds it.
    pub(super) fn holder<N: DeserializeOwned>(self) -> Option<N> {
        let Self::Held { note } = self else { return None };
        serde_json::from_str(&note).ok()
    }
}

impl Vacancy {
    /// The post is held until the file is closed, however the process ends.
    pub(super) fn fill(self, note: &impl Serialize) -> Result<File, Problem> {
        file::write(&self.note, serde_json::json!(note).to_string().as_bytes())?;
        Ok(self.lock)
    }
}
