//! A role that one process of a home has at a time, and its note on how to reach it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
        let lock = file::open_lock(&path).map_err(|cause| file::unwritable(&path, cause))?;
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
        let note = serde_json::json!(note).to_string();
        if !fs::read(&self.note).is_ok_and(|earlier| earlier == note.as_bytes()) {
            file::write(&self.note, note.as_bytes())
                .or_else(|problem| overwrite(&self.note, &note).map_err(|_| problem))?;
        }
        Ok(self.lock)
    }
}

/// On a full disk, the earlier note's place is all the room that there is.
fn overwrite(path: &Path, note: &str) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(note.as_bytes()).and_then(|()| file.set_len(note.len() as u64))
}
