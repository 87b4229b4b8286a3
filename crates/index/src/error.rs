use std::io;
use std::path::{Path, PathBuf};

use crate::{Blockage, Skip};

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A folder was expected.
    #[error("{} is not a folder", .0.display())]
    NotAFolder(PathBuf),

    /// The folder to remove is not on the list.
    #[error("{} is not one of the indexed folders", .0.display())]
    NotListed(PathBuf),

    /// With its links resolved, the path is in none of the indexed folders.
    #[error("{} is outside the indexed folders", .0.display())]
    Outside(PathBuf),

    /// The path is hidden, ignored or private, or holds credentials.
    #[error("{} may hold secrets and is never read", .0.display())]
    Secret(PathBuf),

    /// The file is of a kind that has no reader, such as an image or an archive.
    #[error("there is no reader for {}", .0.display())]
    NoReader(PathBuf),

    /// The file gave no text.
    #[error("cannot read {}: {reason}", path.display())]
    NoText {
        /// The file.
        path: PathBuf,
        /// Why it gave none.
        reason: Skip,
    },

    /// The folder list can't be understood. It is the user's data, so it is left as it is.
    #[error("the folder list {} can't be read: {cause}", path.display())]
    FolderList {
        /// The file that holds the list.
        path: PathBuf,
        /// What is wrong with it.
        cause: jipsa_format::Unreadable,
    },

    /// The stored index can't be used, and rebuilding it is no remedy.
    #[error("cannot use the index in {}: {cause}", path.display())]
    Store {
        /// The folder of the index.
        path: PathBuf,
        /// What went wrong.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },

    /// The index can't be written.
    #[error("cannot write the index: {0:?}")]
    Blocked(Blockage),

    /// A file or folder could not be read or written.
    #[error("cannot access {}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },

    /// The system refused to start a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),

    /// The update was cancelled. What it had done is kept.
    #[error("indexing was cancelled")]
    Cancelled,
}

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    /// For `map_err`: names the index that an operation failed on.
    pub(crate) fn store<E>(path: &Path) -> impl Fn(E) -> Self
    where
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        move |cause| Self::Store { path: path.to_owned(), cause: cause.into() }
    }
}

/// Why files can't be searched by meaning. Names and words work regardless.
#[derive(Debug, thiserror::Error)]
pub enum Lack {
    /// The settings name no model.
    #[error("no embedding model is set")]
    Disabled,
    /// The model has yet to be fetched, which a full update does.
    #[error("the embedding model has not been downloaded")]
    NotDownloaded,
    /// None of the files in question has vectors, which a full update makes.
    #[error("the files have not been embedded")]
    NotEmbedded,
    /// The model could not be had or run.
    #[error(transparent)]
    Model(#[from] jipsa_embed::Error),
}
