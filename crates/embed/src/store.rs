//! Where a converted model is kept.
//!
//! ```text
//! v1/models--OWNER--NAME/   or v1/folder--DIGEST/
//!     manifest.json         names the current ID; replaced last, and atomically
//!     ID/                   never changed once it has this name
//!     staging/              a conversion under way, or one that was killed
//!     lock                  held while writing; readers need none
//! ```

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use jipsa_downloads::{digest, folder_name, lock};
use jipsa_platform::files;
use serde::{Deserialize, Serialize};

use crate::{Cache, Error, Model, Result, Source, convert, json};

/// Raise this when an earlier conversion would no longer run, or would give other vectors than it
/// did. Every text is then embedded again. A mere change to conversion gives another ID anyway.
const FORMAT: &str = "v1";
const MANIFEST: &str = "manifest.json";

/// The converted form of one source.
pub(crate) struct Store {
    root: PathBuf,
    source_stamp: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    id: String,
    dimensions: usize,
    source_stamp: Option<String>,
    sizes: BTreeMap<String, u64>,
}

impl Store {
    pub(crate) fn new(source: &Source, cache: &Cache) -> Self {
        let (name, source_stamp) = match source {
            Source::Repository(name) => (folder_name(name), None),
            Source::Folder(folder) => {
                let folder = path::absolute(folder).unwrap_or_else(|_| folder.clone());
                let digest = digest::of_bytes(folder.as_os_str().as_encoded_bytes());
                (format!("folder--{}", &digest[..16]), Some(stamp(&folder)))
            }
        };
        Self { root: cache.converted.join(FORMAT).join(name), source_stamp }
    }

    /// The converted model, if it is complete and up to date.
    pub(crate) fn current(&self) -> Option<Model> {
        let manifest: Manifest = json::read(&self.root.join(MANIFEST)).ok()?;
        let folder = self.root.join(&manifest.id);
        let complete = (manifest.sizes.iter())
            .all(|(name, size)| fs::metadata(folder.join(name)).is_ok_and(|m| m.len() == *size));
        (complete && manifest.source_stamp == self.source_stamp)
            .then(|| Model::new(manifest.id, manifest.dimensions, folder))
    }

    /// Takes the right to [`replace`](Self::replace), until the file is dropped.
    pub(crate) fn lock(&self, on_wait: impl FnOnce()) -> Result<File> {
        Ok(lock(&self.root.join("lock"), on_wait)?)
    }

    /// Has `fill` write a model into an empty folder and tell its dimensions, then publishes it.
    pub(crate) fn replace(&self, fill: impl FnOnce(&Path) -> Result<usize>) -> Result<Model> {
        let staging = self.root.join("staging");
        remove(&staging).and_then(|()| fs::create_dir(&staging)).map_err(Error::io(&staging))?;
        let model = fill(&staging).and_then(|dimensions| self.publish(&staging, dimensions));
        self.sweep(model.as_ref().ok());
        model
    }

    fn publish(&self, staging: &Path, dimensions: usize) -> Result<Model> {
        let (id, sizes) = seal(staging).map_err(Error::io(staging))?;
        let folder = self.root.join(&id);
        remove(&folder)
            .and_then(|()| files::replace(staging, &folder))
            .map_err(Error::io(&folder))?;

        let manifest = Manifest { id, dimensions, source_stamp: self.source_stamp.clone(), sizes };
        let draft = self.root.join("manifest.draft");
        json::write(&draft, &manifest)?;
        files::replace(&draft, &self.root.join(MANIFEST)).map_err(Error::io(&draft))?;
        Ok(Model::new(manifest.id, dimensions, folder))
    }

    /// Frees the space of every other conversion. Whatever resists is tried again next time.
    fn sweep(&self, keep: Option<&Model>) {
        for entry in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let path = entry.path();
            if path.is_dir() && keep.is_none_or(|model| model.folder() != path) {
                remove(&path).ok();
            }
        }
    }
}

/// Flushes the files of `folder` to disk, and gives their joint digest and their sizes.
fn seal(folder: &Path) -> io::Result<(String, BTreeMap<String, u64>)> {
    let mut sizes = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        File::options().write(true).open(entry.path())?.sync_all()?;
        sizes.insert(entry.file_name().to_string_lossy().into_owned(), entry.metadata()?.len());
    }
    let mut digests = FORMAT.to_owned();
    for name in sizes.keys() {
        digests += &digest::of_file(&folder.join(name))?;
    }
    Ok((digest::of_bytes(digests)[..24].to_owned(), sizes))
}

/// Changes when a file that conversion reads appears, disappears or is written to.
fn stamp(folder: &Path) -> String {
    let state = |name| {
        let metadata = fs::metadata(folder.join(name)).ok()?;
        let modified = metadata.modified().ok()?.duration_since(std::time::UNIX_EPOCH);
        Some(format!("{name} {} {}\n", metadata.len(), modified.unwrap_or_default().as_nanos()))
    };
    digest::of_bytes(convert::inputs().filter_map(state).collect::<String>())
}

fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
