//! The saved images, and which one each id stands for.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use jiff::fmt::strtime::BrokenDownTime;
use jipsa_messages::Problem;
use jipsa_store::{Format, file};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_128;

use crate::image::Image;

const STEM: &str = "image-%Y%m%d-%H%M%S";
const RECORD: Format = Format(&[]);

pub(crate) struct Gallery {
    pub(crate) folder: PathBuf,
    pub(crate) records: PathBuf,
}

/// What a later edit needs.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) path: String,
    /// Whether the provider kept the interaction, at least for a while.
    pub(crate) kept: bool,
    pub(crate) aspect_ratio: Option<String>,
}

impl Gallery {
    /// Finds out whether an image could be saved, before one is paid for.
    pub(crate) fn prepare(&self) -> Result<(), Problem> {
        let draft =
            fs::create_dir_all(&self.folder).and_then(|()| NamedTempFile::new_in(&self.folder));
        draft.map(drop).map_err(|cause| file::unwritable(&self.folder, cause))
    }

    /// Writes a new file in one step, and never over another.
    pub(crate) fn save(&self, image: &Image) -> Result<PathBuf, Problem> {
        let stem = ZonedDateTime::now().strftime(STEM).to_string();
        file::create_numbered(&self.folder, &stem, image.format.extension(), &image.bytes)
    }

    /// The image is saved and paid for by now, so a failure here must not hide it.
    pub(crate) fn remember(&self, id: &str, record: &Record) {
        if let Err(problem) = file::save(&self.record(id), &RECORD, record) {
            tracing::warn!(%problem, "a later edit will need the image's path");
        }
    }

    pub(crate) fn recall(&self, id: &str) -> Result<Option<Record>, Problem> {
        file::load(&self.record(id), &RECORD)
    }

    /// Whether a path leads to an image that was saved here. The folder may hold the user's own too.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        let (Ok(path), Ok(folder)) = (path.canonicalize(), self.folder.canonicalize()) else {
            return false;
        };
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        path.parent() == Some(&folder) && BrokenDownTime::parse_prefix(STEM, name).is_ok()
    }

    /// Hashed, as an id is no safe name for a file.
    fn record(&self, id: &str) -> PathBuf {
        self.records.join(format!("{:032x}.json", xxh3_128(id.as_bytes())))
    }
}
