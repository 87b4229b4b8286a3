use std::ffi::OsString;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::protocol::{self, Reply, Setup};
use crate::{Error, Model, Result};

/// Embeds texts in a worker process, which starts on first use.
///
/// Dropping it ends the worker and so gives all of the model's memory back.
#[derive(Debug)]
pub struct Embedder {
    program: PathBuf,
    args: Vec<OsString>,
    model: Model,
    priority: Priority,
    worker: Option<Worker>,
}

/// How a worker competes for the processor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Priority {
    /// Gives way to other programs: for indexing.
    #[default]
    Background,
    /// Runs like any program: for queries.
    Interactive,
}

impl Embedder {
    /// `program`, run with `args`, must call [`serve`](crate::serve).
    pub fn new(program: PathBuf, args: Vec<OsString>, model: Model) -> Self {
        Self { program, args, model, priority: Priority::default(), worker: None }
    }

    /// Sets the priority, which is [`Priority::Background`] otherwise.
    #[must_use]
    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, worker: None, ..self }
    }

    /// One vector of unit length for each text, which depends on that text alone.
    ///
    /// Whatever exceeds the model's window is ignored; see [`Tokenizer::passages`]. Texts are
    /// spread over all cores, so a batch should hold several for each.
    ///
    /// [`Tokenizer::passages`]: crate::Tokenizer::passages
    pub fn embed(&mut self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        // A worker that has served before may have been killed since, so it gets a successor.
        if let Some(Ok(vectors)) = self.worker.as_mut().map(|worker| worker.ask(&texts)) {
            return Ok(vectors);
        }
        self.worker = None;
        let mut worker = self.start().inspect_err(|error| self.model.discard_if_damaged(error))?;
        let vectors = worker.ask(&texts)?;
        self.worker = Some(worker);
        Ok(vectors)
    }

    /// Ends the worker. The next text starts another.
    pub fn stop(&mut self) {
        self.worker = None;
    }

    /// The worker's process id, once it has started.
    pub fn worker_id(&self) -> Option<u32> {
        self.worker.as_ref().map(|worker| worker.process.id())
    }

    fn start(&self) -> Result<Worker> {
        let mut worker = Worker::spawn(&self.program, &self.args).map_err(|error| {
            Error::Worker(format!("cannot start {}: {error}", self.program.display()))
        })?;
        worker.ask::<()>(&Setup { folder: self.model.folder().into(), priority: self.priority })?;
        Ok(worker)
    }
}

#[derive(Debug)]
struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Worker {
    fn spawn(program: &Path, args: &[OsString]) -> io::Result<Self> {
        let mut process = jipsa_platform::worker::spawn(program, args)?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { process, input, output: BufReader::new(output) })
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &impl Serialize) -> Result<T> {
        let reply = protocol::send(&mut self.input, request)
            .and_then(|()| protocol::receive::<Reply<T>>(&mut self.output));
        match reply {
            Ok(Some(reply)) => Ok(reply?),
            Ok(None) => Err(Error::Worker("it ended without an answer".to_owned())),
            Err(error) => Err(Error::Worker(error.to_string())),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // It has nothing to save. These fail only if it is gone already.
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
