use std::path::PathBuf;

use super::client::Client;
use super::{Repository, folder_name};
use crate::{Cache, Error, Progress, Result, digest};

/// A file of a repository that is taken only with this very content, whatever the hub says.
#[derive(Debug, Clone, Copy)]
pub struct Pinned {
    /// As `owner/name`.
    pub repository: &'static str,
    /// A commit that has the file.
    pub commit: &'static str,
    /// Its name in the repository.
    pub file: &'static str,
    /// Its checksum, in hexadecimal.
    pub sha256: &'static str,
}

impl Pinned {
    /// The path of an intact copy. The hub is asked only if the cache has none.
    pub fn fetch(self, cache: &Cache, progress: &mut dyn FnMut(Progress)) -> Result<PathBuf> {
        let Self { repository: name, commit, file, sha256 } = self;
        let path =
            cache.downloads.join(folder_name(name)).join("snapshots").join(commit).join(file);
        if digest::of_file(&path).is_ok_and(|sum| sum == sha256) {
            return Ok(path);
        }
        let repository = Repository::at(Client::new(name, cache)?, commit.to_owned(), name, cache);
        let mut remote = (repository.client.describe(commit, file)?)
            .ok_or_else(|| Error::NotFound { model: name.to_owned(), what: file.to_owned() })?;
        sha256.clone_into(&mut remote.etag);
        repository.obtain(file, &remote, progress)
    }
}
