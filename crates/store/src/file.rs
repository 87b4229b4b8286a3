//! Reading files that people edit, and writing files that a crash can't leave half done.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use jipsa_format::{Format, Unreadable};
use jipsa_messages::{Problem, problem};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Claude Code's settings grow to tens of megabytes.
const LARGEST_TEXT: u64 = 128 << 20;

/// A text file as editors save it: UTF-8, or UTF-16 with its byte-order mark. `None` if absent.
pub fn read_text(path: &Path) -> Result<Option<String>, Problem> {
    match File::open(path) {
        Ok(file) => read(path, file).map(Some),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(unreadable(path, cause)),
    }
}

/// All of `source`, as [`read_text`] reads a file. `path` is what an error calls it.
pub fn read(path: &Path, source: impl Read) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    // One byte more than is allowed is enough to refuse it.
    source.take(LARGEST_TEXT + 1).read_to_end(&mut bytes).map_err(|it| unreadable(path, it))?;
    if bytes.len() as u64 > LARGEST_TEXT {
        let megabytes = LARGEST_TEXT >> 20;
        return Err(
            problem!(Invalid: "settings_too_large", path = path.display(), megabytes = megabytes),
        );
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(problem!(Invalid: "file_not_utf8", path = path.display())),
    }
}

/// `source` is what an error calls the text.
pub fn parse_toml<T: DeserializeOwned>(source: &dyn Display, text: &str) -> Result<T, Problem> {
    toml::from_str(text).map_err(|error| invalid(source, text, error.span(), error.message()))
}

/// One of Jipsa's own JSON files. `None` if absent.
pub fn load<T: DeserializeOwned>(path: &Path, format: &Format) -> Result<Option<T>, Problem> {
    let stored = read_text(path)?.map(|json| format.read(json.as_bytes()));
    stored.transpose().map_err(|why| illegible(path.display(), why))
}

pub fn save(path: &Path, format: &Format, value: impl Serialize) -> Result<(), Problem> {
    write(path, serde_json::json!(format.versioned(value)).to_string().as_bytes())
}

/// Replaces a file in one step. Only the user can read the result.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), Problem> {
    // People link settings into a folder that they sync: replace the target, not the link.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let replace = || -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(create_parent(path)?)?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        // `persist` would fail on Windows while another process reads the old file.
        let draft = file.into_temp_path().keep()?;
        jipsa_platform::files::replace(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
    };
    replace().map_err(|cause| unwritable(path, cause))
}

/// Writes a new file in one step, and never over another: a name that is taken gets a number.
pub fn create_numbered(
    folder: &Path,
    stem: &str,
    extension: &str,
    contents: &[u8],
) -> Result<PathBuf, Problem> {
    let create = || {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        let mut path = folder.join(format!("{stem}.{extension}"));
        for number in 2.. {
            match draft.persist_noclobber(&path) {
                Ok(_) => break,
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => draft = taken.file,
                Err(failed) => return Err(failed.error),
            }
            path.set_file_name(format!("{stem}-{number}.{extension}"));
        }
        Ok(path)
    };
    create().map_err(|cause| unwritable(folder, cause))
}

/// Waits until no other process is changing `path`. Dropping the result lets the next one in.
pub fn lock(path: &Path) -> Result<File, Problem> {
    let acquire = || -> io::Result<File> {
        create_parent(path)?;
        let lock = open_lock(&path.with_added_extension("lock"))?;
        lock.lock()?;
        Ok(lock)
    };
    acquire().map_err(|cause| unwritable(path, cause))
}

/// A file that is there only to be locked, which works on a read-only disk too.
pub fn open_lock(path: &Path) -> io::Result<File> {
    File::create(path)
        .or_else(|cause| File::open(path).ok().filter(|_| path.is_file()).ok_or(cause))
}

/// Finds out whether `folder` takes a small file, and if not, why.
pub fn probe(folder: &Path) -> Result<(), Problem> {
    /// More than SQLite needs beside a database.
    const BYTES: usize = 64 << 10;
    let write = || {
        jipsa_platform::files::create_private_folder(folder)?;
        let mut file = tempfile::tempfile_in(folder)?;
        file.write_all(&vec![1; BYTES]).and_then(|()| file.sync_all())
    };
    write().map_err(|cause| match cause.kind() {
        ErrorKind::PermissionDenied => read_only(folder),
        _ => unwritable(folder, cause),
    })
}

fn create_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().ok_or(ErrorKind::InvalidInput)?;
    jipsa_platform::files::create_private_folder(parent)?;
    Ok(parent)
}

pub(crate) fn invalid(
    source: &dyn Display,
    text: &str,
    span: Option<Range<usize>>,
    cause: &str,
) -> Problem {
    let before = span.and_then(|span| text.get(..span.start)).unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    problem!(Invalid: "file_invalid", path = source, line = line, cause = cause)
}

pub fn unreadable(path: &Path, cause: impl Display) -> Problem {
    problem!("file_unreadable", path = path.display(), cause = cause)
}

/// Why a stored row or file of this name was of no use.
pub fn illegible(name: impl Display, why: Unreadable) -> Problem {
    match why {
        Unreadable::Garbled(cause) => problem!("stored_garbled", name = name, cause = cause),
        Unreadable::TooNew => problem!("stored_too_new", name = name),
    }
}

pub fn unwritable(path: &Path, cause: io::Error) -> Problem {
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => disk_full(path),
        ErrorKind::ReadOnlyFilesystem => read_only(path),
        _ => problem!(Unwritable: "file_unwritable", path = path.display(), cause = cause),
    }
}

pub(crate) fn disk_full(path: &Path) -> Problem {
    problem!(DiskFull: "disk_full", path = path.display())
}

pub(crate) fn read_only(path: &Path) -> Problem {
    problem!(Unwritable: "disk_read_only", path = path.display())
}
