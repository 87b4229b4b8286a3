//! What an extractor and its worker say to each other.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::{Article, Findings, Format, Imagery, Limits, Model, Section, Served, Skip};

/// Asks the worker to do one thing with one file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    /// Not a `PathBuf`, which serializes only when it is UTF-8.
    pub(crate) path: OsString,
    pub(crate) limits: Limits,
    pub(crate) task: Task,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    Read { format: Format, language: String },
    Download { served: Served, language: String },
    Judge,
    Recognize { page: u32, model: Model, is_background: bool },
}

/// What came of the [`Task`] of the same name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    Read(Findings),
    Download(Article),
    Judge(Imagery),
    Recognize(Option<Section>),
}

/// The worker's side of one request.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    /// The worker has the request: from here on, a crash is the file's doing.
    Accepted,
    /// The file was read, and the worker awaits the next.
    Done(Result<Answer, Skip>),
    /// The worker passed its memory limit and is leaving.
    OutOfMemory,
}
