//! What an embedder and its worker say to each other: a line of JSON each, in turns.
//!
//! First comes a [`Setup`], then any number of text lists. Each gets one [`Reply`].

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Priority};

#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    /// Not a `PathBuf`, which can be sent only if it is Unicode.
    pub(crate) folder: OsString,
    pub(crate) priority: Priority,
}

pub(crate) type Reply<T> = Result<T, Failure>;

/// An [`Error`] on its way between processes.
#[derive(Serialize, Deserialize)]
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

pub(crate) fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

/// The next message, or `None` once the other side is gone.
pub(crate) fn receive<T: DeserializeOwned>(input: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut line = Vec::new();
    input.read_until(b'\n', &mut line)?;
    Ok(if line.ends_with(b"\n") { Some(serde_json::from_slice(&line)?) } else { None })
}
