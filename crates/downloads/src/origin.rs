use std::path::{Path, PathBuf};

use crate::hub::{self, Repository};
use crate::{Cache, Error, Progress, Result, Source};

/// A model's files as they were published, wherever they are to be had.
pub struct Origin<'a> {
    source: &'a Source,
    place: Place<'a>,
}

enum Place<'a> {
    Folder(&'a Path),
    Hub(Repository<'a>),
    /// What was downloaded earlier, and why there will be no more.
    Snapshot {
        folder: PathBuf,
        reason: String,
    },
}

impl<'a> Origin<'a> {
    /// Finds the model, which is known by a `file` that it is sure to have.
    pub fn open(source: &'a Source, cache: &'a Cache, file: &str) -> Result<Self> {
        let place = match source {
            Source::Folder(folder) if folder.is_dir() => Place::Folder(folder),
            Source::Folder(_) => return Err(not_found(source, "a model")),
            Source::Repository(name) => match Repository::open(name, cache, file) {
                Ok(repository) => Place::Hub(repository),
                Err(Error::Offline { model, reason }) => match hub::snapshot(name, cache) {
                    Some(folder) => Place::Snapshot { folder, reason },
                    None => return Err(Error::Offline { model, reason }),
                },
                Err(error) => return Err(error),
            },
        };
        Ok(Self { source, place })
    }

    /// The path of a file, downloaded if need be, or `None` if the model has no such file.
    pub fn file(
        &self,
        name: &'static str,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Option<PathBuf>> {
        let path = match &self.place {
            Place::Hub(repository) => return repository.fetch(name, progress),
            Place::Folder(folder) => folder.join(name),
            Place::Snapshot { folder, .. } => folder.join(name),
        };
        Ok(path.is_file().then_some(path))
    }

    /// The error for a model that lacks `what`.
    pub fn lacks(&self, what: &str) -> Error {
        match &self.place {
            Place::Snapshot { reason, .. } => {
                Error::Offline { model: self.source.to_string(), reason: reason.clone() }
            }
            Place::Folder(_) | Place::Hub(_) => not_found(self.source, what),
        }
    }
}

fn not_found(source: &Source, what: &str) -> Error {
    Error::NotFound { model: source.to_string(), what: what.to_owned() }
}
