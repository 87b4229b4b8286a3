use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::scope::{bytes, is_within, resolve};
use crate::store::Entry;

/// Which files a question is about. The default is all of them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filters {
    /// Only files in this folder, at any depth.
    pub folder: Option<PathBuf>,
    /// Only files of this kind.
    pub kind: Option<Kind>,
    /// Only files modified at or after this time.
    pub modified_after: Option<Timestamp>,
    /// Only files modified before this time.
    pub modified_before: Option<Timestamp>,
    /// Which of a file's times those two, and [`Sort::Newest`](crate::Sort), go by.
    pub dated_by: DatedBy,
}

/// One of a file's times.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DatedBy {
    /// When it was last modified.
    #[default]
    Change,
    /// When it was downloaded, copied, moved or first saved to where it is.
    Arrival,
}

/// A kind of file, told by its extension in any case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    /// PDF, word processor files, books, and notes in plain text or Markdown.
    Document,
    /// Microsoft Word's files.
    Word,
    /// Hangul Word Processor's files.
    Hangul,
    /// Workbooks, and tables in plain text.
    Spreadsheet,
    /// Presentations.
    Slides,
    /// Photos and drawings.
    Image,
    /// Films and clips.
    Video,
    /// Music and recordings.
    Audio,
    /// One extension, without its dot: `pdf`, `tar.gz`.
    Extension(String),
}

impl Filters {
    /// The test of one file, with the work that is the same for all files done ahead.
    pub(crate) fn matcher(&self) -> impl Fn(&Entry) -> bool {
        let folder = self.folder.as_deref().map(resolve);
        let after = self.modified_after.map_or(i128::MIN, Timestamp::as_nanosecond);
        let before = self.modified_before.map_or(i128::MAX, Timestamp::as_nanosecond);
        let time = Entry::clock(self.dated_by);
        move |entry| {
            (after..before).contains(&time(entry).into())
                && folder.as_ref().is_none_or(|folder| is_within(&entry.path, folder))
                && self.kind.as_ref().is_none_or(|kind| kind.includes(&entry.path))
        }
    }
}

impl Kind {
    /// Whether the file at `path` is of this kind.
    pub fn includes(&self, path: &Path) -> bool {
        let extensions: &[&str] = match self {
            Self::Document => &[
                "doc", "docm", "docx", "epub", "hwp", "hwpx", "markdown", "md", "odt", "pages",
                "pdf", "rtf", "txt",
            ],
            Self::Word => &["doc", "docm", "docx"],
            Self::Hangul => &["hwp", "hwpx"],
            Self::Spreadsheet => {
                &["cell", "csv", "numbers", "ods", "tsv", "xls", "xlsb", "xlsm", "xlsx"]
            }
            Self::Slides => &["key", "odp", "pps", "ppsx", "ppt", "pptm", "pptx", "show"],
            Self::Image => &[
                "avif", "bmp", "gif", "heic", "heif", "jpeg", "jpg", "png", "svg", "tif", "tiff",
                "webp",
            ],
            Self::Video => &["avi", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "webm", "wmv"],
            Self::Audio => &["aac", "aiff", "flac", "m4a", "mp3", "ogg", "opus", "wav", "wma"],
            Self::Extension(extension) => &[extension],
        };
        extensions.iter().any(|extension| has_extension(path, extension))
    }
}

impl From<&str> for Kind {
    /// Reads a variant's name or a synonym, in any case; anything else is an extension.
    fn from(name: &str) -> Self {
        match name.trim().trim_start_matches(['*', '.']).to_lowercase().as_str() {
            "document" | "documents" => Self::Document,
            "word" => Self::Word,
            "hangul" => Self::Hangul,
            "spreadsheet" | "spreadsheets" | "excel" => Self::Spreadsheet,
            "slides" | "powerpoint" => Self::Slides,
            "image" | "images" | "photo" | "photos" => Self::Image,
            "video" | "videos" => Self::Video,
            "audio" => Self::Audio,
            extension => Self::Extension(extension.to_owned()),
        }
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    let path = bytes(path);
    path.len().checked_sub(extension.len() + 1).is_some_and(|dot| {
        path[dot] == b'.' && path[dot + 1..].eq_ignore_ascii_case(extension.as_bytes())
    })
}
