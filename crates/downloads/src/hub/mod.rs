//! Downloads into the cache that Hugging Face clients share.
//!
//! The `hf-hub` crate would bring the whole Xet storage client along, for two kinds of request.

mod client;
mod pinned;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use self::client::{Client, Remote};
pub use self::pinned::Pinned;
use crate::lock::{create_parent, lock};
use crate::{Cache, Error, Progress, Result, digest};

/// One commit of a repository on a hub that answers.
pub(crate) struct Repository<'a> {
    client: Client<'a>,
    commit: String,
    root: PathBuf,
    locks: PathBuf,
}

impl<'a> Repository<'a> {
    /// Asks the hub for the newest commit, by a `file` in it, so that all come from the same one.
    pub(crate) fn open(name: &'a str, cache: &'a Cache, file: &str) -> Result<Self> {
        let client = Client::new(name, cache)?;
        let commit = client.newest_commit(file)?;
        Ok(Self::at(client, commit, name, cache))
    }

    fn at(client: Client<'a>, commit: String, name: &str, cache: &Cache) -> Self {
        let root = cache.downloads.join(folder_name(name));
        let locks = cache.downloads.join(".locks").join(folder_name(name));
        Self { client, commit, root, locks }
    }

    /// The path of an intact copy of `file`, or `None` if the repository has none.
    pub(crate) fn fetch(
        &self,
        file: &'static str,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Option<PathBuf>> {
        let Some(remote) = self.client.describe(&self.commit, file)? else { return Ok(None) };
        let path = self.obtain(file, &remote, progress)?;
        let reference = self.root.join("refs").join("main");
        if !fs::read_to_string(&reference).is_ok_and(|commit| commit == self.commit) {
            create_parent(&reference)
                .and_then(|()| fs::write(&reference, &self.commit))
                .map_err(Error::io(&reference))?;
        }
        Ok(Some(path))
    }

    fn obtain(
        &self,
        file: &'static str,
        remote: &Remote,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<PathBuf> {
        let lock_path = self.locks.join(format!("{}.lock", remote.etag));
        let _lock = lock(&lock_path, || progress(Progress::Waiting))?;

        let path = self.root.join("snapshots").join(&self.commit).join(file);
        if !is_intact(&path, remote) {
            let blob = self.root.join("blobs").join(&remote.etag);
            if !is_intact(&blob, remote) {
                let total = remote.size;
                self.download(file, remote, &blob, |done| {
                    progress(Progress::Downloading { file, done, total });
                })?;
            }
            link(&blob, &path).map_err(Error::io(&path))?;
        }
        Ok(path)
    }

    fn download(
        &self,
        file: &'static str,
        remote: &Remote,
        blob: &Path,
        report: impl FnMut(u64),
    ) -> Result<()> {
        let partial = blob.with_extension("incomplete");
        self.resume(remote, &partial, report)?;
        if !is_intact(&partial, remote) {
            fs::remove_file(&partial).map_err(Error::io(&partial))?;
            return Err(Error::Garbled { model: self.client.repository.to_owned(), file });
        }
        jipsa_platform::files::replace(&partial, blob).map_err(Error::io(blob))
    }

    /// Appends to `partial` whatever it still lacks.
    fn resume(&self, remote: &Remote, partial: &Path, mut report: impl FnMut(u64)) -> Result<()> {
        let io = Error::io(partial);
        create_parent(partial).map_err(&io)?;
        let open = File::options().create(true).write(true).truncate(false).open(partial);
        let mut file = open.map_err(&io)?;
        let present = file.metadata().map_err(&io)?.len();
        if present >= remote.size {
            return Ok(());
        }

        let (mut body, mut done) = self.client.read_from(remote, present)?;
        file.seek(io::SeekFrom::Start(done)).map_err(&io)?;
        let mut buffer = vec![0; 1 << 16];
        report(done);
        while done < remote.size {
            let length = body.read(&mut buffer).map_err(|error| self.client.failure(&error))?;
            if length == 0 {
                return Err(self.client.offline("the download was cut short"));
            }
            file.write_all(&buffer[..length]).map_err(&io)?;
            done += length as u64;
            report(done);
        }
        file.sync_all().map_err(&io)
    }
}

/// The folder of the files that any client has downloaded from a repository's main branch.
pub(crate) fn snapshot(name: &str, cache: &Cache) -> Option<PathBuf> {
    let root = cache.downloads.join(folder_name(name));
    let commit = fs::read_to_string(root.join("refs").join("main")).ok()?;
    Some(root.join("snapshots").join(commit.trim()))
}

/// The name of a repository's folder in the cache.
pub fn folder_name(repository: &str) -> String {
    format!("models--{}", repository.replace('/', "--"))
}

fn is_intact(path: &Path, remote: &Remote) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.len() == remote.size)
        && remote.sha256().is_none_or(|sum| digest::of_file(path).is_ok_and(|own| own == sum))
}

/// A hard link needs no privilege on Windows. Where there are none the blob moves, as it does
/// with the Python client.
fn link(blob: &Path, path: &Path) -> io::Result<()> {
    create_parent(path)?;
    if path.symlink_metadata().is_ok() {
        fs::remove_file(path)?;
    }
    fs::hard_link(blob, path).or_else(|_| fs::rename(blob, path))
}
