use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;
use jipsa_extract::Format;
use jipsa_platform::files;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::arrival;
use super::part::PartKey;
use crate::update::Scan;
use crate::{DatedBy, Exclusion, Skip};

/// Raise this with any change to what is stored of a file, to how its text becomes terms, or to
/// what counts as a secret. Every file is then read again, and found as before until it has been.
const REVISION: u16 = 2;

/// What the index knows of a file, apart from its text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) stamp: Stamp,
    /// Recognizes the file after a move. Unlike the stamp, it may change when a drive is mounted.
    pub(crate) identity: u64,
    pub(crate) state: State,
    /// Set if it has pages that only OCR can read.
    pub(crate) scan: Option<Box<Scan>>,
    /// When it came to this place, in nanoseconds since 1970. The first release didn't record that.
    arrived: Option<i64>,
    /// The revisions of the index and of the file's reader that this entry is from.
    revisions: [u16; 2],
    layout: Layout,
}

/// What the document of an entry holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Layout {
    /// The file's text, if it has one.
    #[default]
    Whole,
    /// The outline of its text.
    InParts,
    /// A part of its text, whose key stands in the place of the identity. This entry is no file's.
    Part,
}

/// One version of a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// A file or a whole folder that the crawl passes by. It is remembered only to be counted.
    LeftOut(Exclusion),
}

/// What ranking needs to know of a text without loading it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Text {
    pub(crate) id: TextId,
    pub(crate) is_korean: bool,
}

/// The hash of a text's opening, under which its vectors are kept wherever its file goes.
pub(crate) type TextId = u64;

impl Entry {
    pub(crate) fn new(path: PathBuf, metadata: &Metadata, state: State) -> Self {
        Self {
            stamp: Stamp::from(metadata),
            identity: files::identity(metadata),
            arrived: Some(arrival::of_copy(metadata)),
            revisions: revisions(&path),
            layout: Layout::Whole,
            scan: None,
            path,
            state,
        }
    }

    /// The entry of a file that has appeared since its folder was last crawled.
    pub(crate) fn newcomer(path: PathBuf, metadata: &Metadata, state: State) -> Self {
        Self { arrived: Some(arrival::of_newcomer(metadata)), ..Self::new(path, metadata, state) }
    }

    pub(crate) fn left_out(path: PathBuf, reason: Exclusion) -> Self {
        Self::bare(path, State::LeftOut(reason))
    }

    pub(super) fn part(path: PathBuf, key: PartKey) -> Self {
        Self { identity: key, layout: Layout::Part, ..Self::bare(path, State::NameOnly) }
    }

    fn bare(path: PathBuf, state: State) -> Self {
        let (stamp, layout, scan) = Default::default();
        Self { path, stamp, identity: 0, state, arrived: None, revisions: [0; 2], layout, scan }
    }

    pub(super) fn in_parts(self, is_in_parts: bool) -> Self {
        Self { layout: if is_in_parts { Layout::InParts } else { Layout::Whole }, ..self }
    }

    pub(crate) fn is_in_parts(&self) -> bool {
        self.layout == Layout::InParts
    }

    pub(super) fn part_key(&self) -> Option<PartKey> {
        (self.layout == Layout::Part).then_some(self.identity)
    }

    /// Takes over the arrival of the `earlier` version of the file. Many programs save by making a
    /// new copy, so only one that is younger than its content has come from elsewhere.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        let is_same = self.likeness() == earlier.likeness();
        if is_same || !self.is_older_than_copy() || self.arrived < earlier.arrived {
            self.arrive_with(earlier);
        }
    }

    /// Among the files that a first crawl finds, those which were copied in one go, as to a new
    /// computer, have only their dates left to tell when each had come.
    pub(crate) fn date_bulk_copies(entries: &mut [Self]) {
        let mut copies: Vec<_> = entries.iter_mut().filter(|it| it.is_older_than_copy()).collect();
        copies.sort_by_key(|it| it.arrived);
        let runs = copies.chunk_by_mut(|a, b| {
            b.time(DatedBy::Arrival) - a.time(DatedBy::Arrival) < arrival::BULK_PACE
        });
        for entry in runs.filter(|run| run.len() > 1).flatten() {
            entry.arrived = Some(entry.stamp.modified);
        }
    }

    fn is_older_than_copy(&self) -> bool {
        self.stamp.modified < self.time(DatedBy::Arrival) - arrival::SLACK
    }

    /// What stays the same when a file is moved or renamed.
    pub(crate) fn likeness(&self) -> (u64, u64, i64) {
        (self.identity, self.stamp.size, self.stamp.modified)
    }

    pub(crate) fn arrive_with(&mut self, other: &Self) {
        self.arrived = other.arrived.or(self.arrived);
    }

    /// Whether nothing is left to do for the file while it has this stamp.
    pub(crate) fn is_current(&self, stamp: Stamp) -> bool {
        self.stamp == stamp
            && !self.is_outdated()
            && match &self.state {
                State::Unread | State::LeftOut(_) => false,
                State::Skipped(reason) => !matches!(**reason, Skip::Unavailable(_)),
                State::NameOnly | State::Text(_) | State::Secret => true,
            }
    }

    /// Whether another version of Jipsa made it, and this one would make something else.
    pub(crate) fn is_outdated(&self) -> bool {
        !self.is_left_out() && self.revisions != revisions(&self.path)
    }

    pub(crate) fn is_left_out(&self) -> bool {
        matches!(self.state, State::LeftOut(_))
    }

    pub(crate) fn is_visible(&self) -> bool {
        !matches!(self.state, State::Secret | State::LeftOut(_))
    }

    /// Whether the file is no longer on the disk.
    pub(crate) fn is_gone(&self) -> bool {
        self.path.try_exists().is_ok_and(|exists| !exists)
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

    pub(crate) fn arrived(&self) -> Timestamp {
        Timestamp::from_nanosecond(self.time(DatedBy::Arrival).into()).unwrap_or_default()
    }

    /// What tells the time of each file, in nanoseconds since 1970. A date in the future is wrong,
    /// so the arrival stands in for it.
    pub(crate) fn clock(dated_by: DatedBy) -> impl Fn(&Self) -> i64 + Copy {
        let now = arrival::nanoseconds(Some(SystemTime::now())) + arrival::SLACK;
        move |entry| match entry.time(dated_by) {
            time if time <= now => time,
            _ => entry.time(DatedBy::Arrival),
        }
    }

    fn time(&self, dated_by: DatedBy) -> i64 {
        self.arrived.filter(|_| dated_by == DatedBy::Arrival).unwrap_or(self.stamp.modified)
    }

    pub(super) fn encode(&self) -> postcard::Result<Vec<u8>> {
        let Self { path, stamp, identity, state, arrived, revisions, layout, scan } = self;
        postcard::to_stdvec(&(
            files::path_to_bytes(path),
            stamp,
            identity,
            state,
            arrived,
            revisions,
            layout,
            scan,
        ))
    }

    pub(super) fn decode(bytes: &[u8]) -> postcard::Result<Self> {
        let ((path, stamp, identity, state), rest) = postcard::take_from_bytes(bytes)?;
        let ((arrived, revisions), rest) = super::appended(rest)?;
        let (layout, rest) = super::appended(rest)?;
        let (scan, _) = super::appended(rest)?;
        let path = files::path_from_bytes(path);
        Ok(Self { path, stamp, identity, state, arrived, revisions, layout, scan })
    }
}

fn revisions(path: &Path) -> [u16; 2] {
    [REVISION, Format::of(path).map_or(0, Format::revision)]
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
        let modified = arrival::nanoseconds(metadata.modified().ok());
        Self { size: metadata.len(), modified, revision: files::revision(metadata) }
    }
}
