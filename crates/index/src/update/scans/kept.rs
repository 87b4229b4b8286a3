//! The recognized pages, by the content of their file.
//!
//! ```text
//! SIZE/HASH/NUMBER   a page, as JSON
//! SIZE/HASH/scan     there if the picture's pixels have shown it to be no photo
//! ```
//!
//! With the size first, a file of which nothing is kept is seldom read to find that out.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use jipsa_extract::Section;
use jipsa_platform::files;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::ModelId;
use crate::{Error, Result, Skip};

const SCAN: &str = "scan";

#[derive(Clone)]
pub(super) struct Kept {
    folder: PathBuf,
}

/// What tells a file's content from any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    pub(super) size: u64,
    hash: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Page {
    pub(super) model: ModelId,
    pub(super) text: Result<Option<Section>, Skip>,
}

impl Kept {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The fingerprint of the file at `path`, if anything is kept under it.
    pub(super) fn find(&self, path: &Path) -> Option<Fingerprint> {
        let size = fs::metadata(path).ok()?.len();
        let fingerprint =
            self.folder.join(size.to_string()).exists().then(|| Fingerprint::of(path));
        fingerprint?.ok().filter(|&it| self.folder_of(it).exists())
    }

    /// A page that is damaged counts as missing, and so is recognized again.
    pub(super) fn page(&self, key: Fingerprint, number: u32) -> Option<Page> {
        serde_json::from_slice(&fs::read(self.folder_of(key).join(number.to_string())).ok()?).ok()
    }

    pub(super) fn keep(&self, key: Fingerprint, number: u32, page: &Page) -> Result<()> {
        let json = serde_json::to_vec(page).map_err(Error::store(&self.folder))?;
        self.write(key, &number.to_string(), &json)
    }

    pub(super) fn is_scan(&self, key: Fingerprint) -> bool {
        self.folder_of(key).join(SCAN).exists()
    }

    pub(super) fn mark_scan(&self, key: Fingerprint) -> Result<()> {
        self.write(key, SCAN, &[])
    }

    /// Deletes what is no longer `wanted`. Whatever resists goes another time.
    pub(super) fn sweep(&self, wanted: impl Fn(Fingerprint) -> bool) {
        let numbered = |folder: &Path| {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            entries.filter_map(|it| Some((it.file_name().to_str()?.parse().ok()?, it.path())))
        };
        for (size, folder) in numbered(&self.folder) {
            for (_, unwanted) in
                numbered(&folder).filter(|&(hash, _)| !wanted(Fingerprint { size, hash }))
            {
                fs::remove_dir_all(unwanted).ok();
            }
            // This fails unless it is empty.
            fs::remove_dir(folder).ok();
        }
    }

    fn write(&self, key: Fingerprint, name: &str, bytes: &[u8]) -> Result<()> {
        let folder = self.folder_of(key);
        files::create_private_folder(&folder)
            .and_then(|()| fs::write(folder.join(name), bytes))
            .map_err(Error::io(&folder))
    }

    fn folder_of(&self, key: Fingerprint) -> PathBuf {
        self.folder.join(key.size.to_string()).join(key.hash.to_string())
    }
}

impl Page {
    /// What came of recognizing a page, unless it says nothing of the page and may go better later.
    pub(super) fn new(text: Result<Option<Section>, Skip>, model: ModelId) -> Result<Self, Skip> {
        match text {
            Err(reason @ (Skip::Unavailable(_) | Skip::NoRecognizer(_))) => Err(reason),
            text => Ok(Self { model, text }),
        }
    }
}

impl Fingerprint {
    pub(super) fn of(path: &Path) -> Result<Self, Skip> {
        Self::read(path).map_err(|cause| Skip::Unavailable(cause.to_string()))
    }

    fn read(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let (mut hasher, mut size) = (Xxh3::new(), 0);
        while let chunk @ [_, ..] = file.fill_buf()? {
            let length = chunk.len();
            hasher.update(chunk);
            file.consume(length);
            size += length as u64;
        }
        Ok(Self { size, hash: hasher.digest() })
    }
}
