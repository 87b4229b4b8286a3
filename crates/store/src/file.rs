//! Reading files that people edit, and writing files that a crash can't leave half done.

use std::fmt::Display;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use jipsa_messages::{Problem, problem};

/// A text file as editors save it: UTF-8, or UTF-16 with its byte-order mark. `None` if absent.
pub fn read_text(path: &Path) -> Result<Option<String>, Problem> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(unreadable(path, cause)),
    };
    decode(path, &bytes).map(Some)
}

/// The bytes of the file `path` as text, as [`read_text`] reads them.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, Problem> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(problem!("file_not_utf8", path = path.display())),
    }
}

/// Replaces a file in one step. Only the user can read the result.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), Problem> {
    // People link settings into a folder that they sync: replace the target, not the link.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let replace = || -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(create_parent(path)?)?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    replace().map_err(|cause| unwritable(path, cause))
}

/// Waits until no other process is changing `path`. Dropping the result lets the next one in.
pub fn lock(path: &Path) -> Result<File, Problem> {
    let acquire = || -> io::Result<File> {
        create_parent(path)?;
        let lock = File::create(path.with_added_extension("lock"))?;
        lock.lock()?;
        Ok(lock)
    };
    acquire().map_err(|cause| unwritable(path, cause))
}

fn create_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(parent)?;
    Ok(parent)
}

pub fn unreadable(path: &Path, cause: impl Display) -> Problem {
    problem!("file_unreadable", path = path.display(), cause = cause)
}

pub fn unwritable(path: &Path, cause: impl Display) -> Problem {
    problem!("file_unwritable", path = path.display(), cause = cause)
}
