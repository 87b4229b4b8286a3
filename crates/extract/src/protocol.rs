//! What an extractor and its worker say to each other: one line of JSON a message.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{Findings, Format, Imagery, Limits, Model, Section, Skip};

/// Starts each of the worker's lines, to tell them from whatever a parser prints.
const MARK: &[u8] = b"\x1ejipsa\x1e";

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
    Judge,
    Recognize { page: u32, model: Model, is_background: bool },
}

/// What came of the [`Task`] of the same name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    Read(Findings),
    Judge(Imagery),
    Recognize(Option<Section>),
}

impl Request {
    pub(crate) fn new(path: PathBuf, limits: Limits, task: Task) -> Self {
        Self { path: path.into_os_string(), limits, task }
    }

    pub(crate) fn write_to(&self, mut output: impl Write) -> io::Result<()> {
        let mut line = serde_json::to_vec(self)?;
        line.push(b'\n');
        output.write_all(&line)
    }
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

impl Reply {
    pub(crate) fn write_to(&self, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::new(output);
        // A parser may have left its line unfinished.
        output.write_all(b"\n")?;
        output.write_all(MARK)?;
        serde_json::to_writer(&mut output, self)?;
        output.write_all(b"\n")?;
        output.flush()
    }

    /// The reply on this line of the worker's output, if it is one.
    pub(crate) fn parse(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line.strip_prefix(MARK)?).ok()
    }
}
