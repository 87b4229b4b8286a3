use std::fmt::Display;
use std::io;
use std::path::Path;

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The picture's file could not be opened.
    #[error(transparent)]
    Io(io::Error),
    /// It is broken, or of a kind that can't be decoded.
    #[error("{0}")]
    Picture(String),
    /// It has more pixels than the limit, which this is.
    #[error("the picture exceeds {} million pixels", *.0 as f64 / 1e6)]
    TooLarge(u64),
    /// The model can't be loaded or run. This says nothing of the picture.
    #[error("{0}")]
    Model(String),
}

impl Error {
    pub(crate) fn picture(cause: impl Display) -> Self {
        Self::Picture(cause.to_string())
    }

    /// For `map_err`: names the model's file that is at fault.
    pub(crate) fn model<C: Display>(path: &Path) -> impl Fn(C) -> Self {
        move |cause| Self::Model(format!("cannot use {}: {cause}", path.display()))
    }
}
