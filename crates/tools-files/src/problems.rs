//! The index's errors, in words.

use std::io::ErrorKind;

use jipsa_format::Unreadable;
use jipsa_index::{Blockage, Error, Skip};
use jipsa_messages::{Cure, Problem, problem};

use crate::paths::spell;

pub(crate) fn problem(error: Error) -> Problem {
    match error {
        Error::NotAFolder(path) => problem!(Invalid: "not_a_folder", path = spell(path)),
        Error::NotListed(path) => {
            problem!(NotFound: "folder_not_listed", path = spell(path)).with_cure(Cure::ListFolders)
        }
        Error::Outside(path) => problem!(Invalid: "not_indexed", path = spell(path))
            .with_cure(Cure::AddFolder { path: None }),
        Error::Secret(path) => problem!(Refused: "file_secret", path = spell(path)),
        Error::NoReader(path) => problem!("file_without_reader", path = spell(path)),
        Error::NoText { path, reason } => no_text(&spell(path), &reason),
        Error::FolderList { path, cause: Unreadable::TooNew } => {
            problem!("stored_too_new", name = spell(path))
        }
        Error::FolderList { path, cause } => {
            problem!("folder_list_damaged", path = spell(path), cause = cause)
        }
        Error::Store { path, cause } => {
            problem!(Internal: "index_failed", path = spell(path), cause = cause)
        }
        Error::Io { path, cause } if cause.kind() == ErrorKind::NotFound => {
            problem!(NotFound: "path_not_found", path = spell(path))
        }
        Error::Io { path, cause } => problem!("file_unreadable", path = spell(path), cause = cause),
        Error::Blocked(blockage) => blocked(blockage),
        Error::Thread(cause) => problem!("cannot_start", cause = cause),
        Error::Cancelled => problem!(Cancelled: "cancelled"),
    }
}

/// The same, of a folder that the user named. A missing one was more likely mistyped than moved.
pub(crate) fn folder_problem(error: Error) -> Problem {
    match error {
        Error::Io { path, cause } if cause.kind() == ErrorKind::NotFound => {
            problem!(NotFound: "no_such_folder", path = spell(path))
        }
        Error::Io { path, cause } if cause.kind() == ErrorKind::NotADirectory => {
            problem(Error::NotAFolder(path))
        }
        other => problem(other),
    }
}

pub(crate) fn blocked(blockage: Blockage) -> Problem {
    match blockage {
        Blockage::Full => problem!(DiskFull: "index_disk_full"),
        Blockage::ReadOnly => problem!(Unwritable: "index_read_only"),
        Blockage::Failing => problem!("index_failing").with_cure(Cure::Index),
    }
}

/// Why the file at `path` gave no text.
pub fn no_text(path: &str, reason: &Skip) -> Problem {
    match reason {
        _ if reason.is_managed() => problem!("file_under_drm", path = path),
        Skip::Encrypted(_) => problem!("file_encrypted", path = path),
        Skip::NoText(_) => problem!("file_without_text", path = path),
        Skip::Unrecognized => problem!("file_unrecognized", path = path).with_cure(Cure::Index),
        Skip::NoRecognizer(cause) => {
            problem!("file_without_ocr", path = path, cause = cause).with_cure(Cure::Index)
        }
        Skip::TooLarge(cause) => problem!("file_too_large", path = path, cause = cause),
        Skip::Unreadable(cause) | Skip::Unavailable(cause) => {
            problem!("file_unreadable", path = path, cause = cause)
        }
    }
}
