//! What an embedder and its worker say to each other, in turns.
//!
//! First comes a [`Setup`], then any number of text lists. Each gets one [`Reply`], of which the
//! setup's has no vectors.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{Error, Priority};

#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    /// Not a `PathBuf`, which can be sent only if it is Unicode.
    pub(crate) folder: OsString,
    pub(crate) priority: Priority,
}

pub(crate) type Reply = Result<Vec<Vec<f32>>, Failure>;

/// An [`Error`] on its way between processes.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Failure {
    Damaged { path: OsString, reason: String },
    Other(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Damaged { path, reason } => Self::Damaged { path: path.into(), reason },
            other => Self::Other(other.to_string()),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Damaged { path, reason } => {
                Self::Damaged { path: PathBuf::from(path), reason }
            }
            Failure::Other(message) => Self::Worker(message),
        }
    }
}
