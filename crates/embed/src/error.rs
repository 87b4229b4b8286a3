use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model could not be had or run.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Error {
    /// The model's files could not be had.
    #[error(transparent)]
    Download(#[from] jipsa_downloads::Error),

    /// The model has an architecture, tokenizer or number format that cannot be run.
    #[error("the model is not supported: {0}")]
    Unsupported(String),

    /// A file is cut short or is not what its name says.
    #[error("{} is damaged: {reason}", path.display())]
    Damaged { path: PathBuf, reason: String },

    /// A file could not be read or written.
    #[error("cannot access {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },

    /// The worker process could not start, ended early or failed to run the model.
    #[error("the embedding worker failed: {0}")]
    Worker(String),
}

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    /// For `map_err`: names the file that could not be understood.
    pub(crate) fn damaged<R: Display>(path: &Path) -> impl Fn(R) -> Self {
        move |reason| Self::Damaged { path: path.to_owned(), reason: reason.to_string() }
    }
}
