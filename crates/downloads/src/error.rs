use std::io;
use std::path::{Path, PathBuf};

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model's files could not be had.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Error {
    /// The setting names no model.
    #[error("`{0}` is neither a repository (owner/name) nor a folder (/path or ./path)")]
    InvalidSource(String),

    /// The model must be downloaded, and the hub is switched off, unreachable or failing.
    #[error("cannot download {model}: {reason}")]
    Offline { model: String, reason: String },

    /// There is no such repository or folder, or it lacks a file.
    #[error("cannot find {what} in {model}")]
    NotFound { model: String, what: String },

    /// What has arrived is not what was expected, and is not kept.
    #[error("the download of {file} from {model} has the wrong size or checksum")]
    Garbled { model: String, file: &'static str },

    /// A file could not be read or written.
    #[error("cannot access {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}
