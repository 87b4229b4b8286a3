use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jipsa_locales::{WordFile, Words, words};

use crate::scope::{bytes, is_within, resolve};
use crate::store::Entry;
use crate::terms::SEARCH;
use crate::terms::fold;

static KINDS: WordFile = words!("file-kinds.txt");
static AFTER_A_KIND: Words = SEARCH.list("after a kind");

/// The extensions that people take for one format.
const FORMATS: [&[&str]; 12] = [
    &["doc", "docm", "docx"],
    &["heic", "heif"],
    &["htm", "html"],
    &["hwp", "hwpx"],
    &["jpeg", "jpg"],
    &["markdown", "md"],
    &["mpeg", "mpg"],
    &["pps", "ppsx", "ppt", "pptm", "pptx"],
    &["text", "txt"],
    &["tif", "tiff"],
    &["xls", "xlsb", "xlsm", "xlsx"],
    &["yaml", "yml"],
];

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
    /// Any of these extensions, each without its dot: `pdf`, `tar.gz`.
    Extensions(Vec<String>),
}

impl Filters {
    /// Takes each `*.pptx` out of `text`, and lets only such files pass. Returns the rest.
    pub fn take_extensions(&mut self, text: &str) -> String {
        let (mut rest, mut extensions) = (Vec::new(), Vec::new());
        for word in text.split_inclusive(|c: char| c.is_whitespace() || c == ',' || c == ';') {
            match split_wildcard(word) {
                Some((before, extension)) => {
                    rest.extend([before, " "]);
                    extensions.push(extension.to_owned());
                }
                None => rest.push(word),
            }
        }
        if !extensions.is_empty() {
            let is_of_kind = |it: &String| {
                self.kind.as_ref().is_none_or(|kind| kind.includes(format!(".{it}").as_ref()))
            };
            extensions.retain(is_of_kind);
            self.kind = Some(Kind::Extensions(extensions));
        }
        rest.concat().trim().to_owned()
    }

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
            Self::Extensions(own) => return own.iter().any(|it| has_extension(path, it)),
        };
        extensions.iter().any(|extension| has_extension(path, extension))
    }
}

impl From<&str> for Kind {
    /// Reads a kind's name in any language, in any case. Anything else is an extension, which
    /// includes its format's other ones unless it is written with a dot.
    fn from(name: &str) -> Self {
        let name = fold(name.trim());
        if name.starts_with(['*', '.']) {
            return Self::Extensions(vec![name.trim_start_matches(['*', '.']).to_owned()]);
        }
        let bare = AFTER_A_KIND.strip_end(&name);
        let bare = bare.map(str::trim_end).filter(|it| !it.is_empty());
        let name = bare.unwrap_or(&name);
        let extension = match KINDS.key_of(name).unwrap_or(name) {
            "document" => return Self::Document,
            "word" => return Self::Word,
            "hangul" => return Self::Hangul,
            "spreadsheet" => return Self::Spreadsheet,
            "slides" => return Self::Slides,
            "image" => return Self::Image,
            "video" => return Self::Video,
            "audio" => return Self::Audio,
            extension => extension,
        };
        let format = FORMATS.iter().find(|format| format.contains(&extension));
        let extensions = format.copied().unwrap_or(std::slice::from_ref(&extension));
        Self::Extensions(extensions.iter().map(|&it| it.to_owned()).collect())
    }
}

/// What stands before the `*.` of a word, and the extension after it.
fn split_wildcard(word: &str) -> Option<(&str, &str)> {
    let (before, after) = word.rsplit_once("*.")?;
    let end = after.find(|c: char| !c.is_ascii_alphanumeric() && c != '.').unwrap_or(after.len());
    let extension = after[..end].trim_end_matches('.');
    (!extension.is_empty()).then_some((before.trim_matches('*'), extension))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    let path = bytes(path);
    path.len().checked_sub(extension.len() + 1).is_some_and(|dot| {
        path[dot] == b'.' && path[dot + 1..].eq_ignore_ascii_case(extension.as_bytes())
    })
}
