use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use jipsa_platform::files;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::Skip;

/// What the index knows of a file, apart from its text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) stamp: Stamp,
    /// Recognizes the file after a move. Unlike the stamp, it may change when a drive is mounted.
    pub(crate) identity: u64,
    pub(crate) state: State,
}

/// One version of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) size: u64,
    /// Nanoseconds since 1970.
    pub(crate) modified: i64,
    revision: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum State {
    /// It has a reader, which has yet to see it.
    Unread,
    /// It has no reader.
    NameOnly,
    Text(Text),
    Skipped(Box<Skip>),
    /// Reading showed it to be a secret. It is remembered only so as not to be read again.
    Secret,
}

/// What ranking needs to know of a text without loading it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Text {
    pub(crate) id: TextId,
    pub(crate) is_korean: bool,
}

/// The hash of a text, under which its vectors are kept wherever its file goes.
pub(crate) type TextId = u64;

impl Entry {
    pub(crate) fn new(path: PathBuf, metadata: &Metadata, state: State) -> Self {
        Self { path, stamp: Stamp::from(metadata), identity: files::identity(metadata), state }
    }

    /// Whether nothing is left to do for the file while it has this stamp.
    pub(crate) fn is_current(&self, stamp: Stamp) -> bool {
        self.stamp == stamp
            && match &self.state {
                State::Unread => false,
                State::Skipped(reason) => !matches!(**reason, Skip::Unavailable(_)),
                State::NameOnly | State::Text(_) | State::Secret => true,
            }
    }

    pub(crate) fn is_visible(&self) -> bool {
        !matches!(self.state, State::Secret)
    }

    pub(crate) fn is_unread(&self) -> bool {
        matches!(self.state, State::Unread)
    }

    pub(crate) fn text(&self) -> Option<Text> {
        if let State::Text(text) = self.state { Some(text) } else { None }
    }

    /// The file's name, fit to be shown.
    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().nfc().collect()
    }

    pub(crate) fn modified(&self) -> Timestamp {
        Timestamp::from_nanosecond(self.stamp.modified.into()).unwrap_or_default()
    }

    pub(super) fn encode(&self) -> postcard::Result<Vec<u8>> {
        let path = files::path_to_bytes(&self.path);
        postcard::to_stdvec(&(path, self.stamp, self.identity, &self.state))
    }

    pub(super) fn decode(bytes: &[u8]) -> postcard::Result<Self> {
        let (path, stamp, identity, state) = postcard::from_bytes(bytes)?;
        Ok(Self { path: files::path_from_bytes(path), stamp, identity, state })
    }
}

impl State {
    pub(crate) fn skipped(mut reason: Skip) -> Self {
        // A reader's complaint may quote the file at any length, and entries are kept in memory.
        if let Skip::Unreadable(detail) = &mut reason {
            detail.truncate(detail.floor_char_boundary(300));
        }
        Self::Skipped(Box::new(reason))
    }
}

impl Stamp {
    /// The stamp of the regular file at `path`, if there is one.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        fs::symlink_metadata(path).ok().filter(Metadata::is_file).as_ref().map(Self::from)
    }
}

impl From<&Metadata> for Stamp {
    fn from(metadata: &Metadata) -> Self {
        let age = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let modified = age.unwrap_or_default().as_nanos().try_into().unwrap_or(i64::MAX);
        Self { size: metadata.len(), modified, revision: files::revision(metadata) }
    }
}
