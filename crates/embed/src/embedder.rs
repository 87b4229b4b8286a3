use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use jipsa_platform::worker::Worker;
use serde::{Deserialize, Serialize};

use crate::protocol::{Reply, Setup};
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
    worker: Option<Worker<Reply>>,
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
        if let Some(Ok(vectors)) = self.worker.as_mut().map(|worker| ask(worker, &texts)) {
            return Ok(vectors);
        }
        self.worker = None;
        let mut worker = self.start().inspect_err(|error| self.model.discard_if_damaged(error))?;
        let vectors = ask(&mut worker, &texts)?;
        self.worker = Some(worker);
        Ok(vectors)
    }

    /// Ends the worker. The next text starts another.
    pub fn stop(&mut self) {
        self.worker = None;
    }

    /// The worker's process id, once it has started.
    pub fn worker_id(&self) -> Option<u32> {
        self.worker.as_ref().map(Worker::id)
    }

    fn start(&self) -> Result<Worker<Reply>> {
        let mut worker = Worker::start(&self.program, &self.args).map_err(|error| {
            Error::Worker(format!("cannot start {}: {error}", self.program.display()))
        })?;
        ask(&mut worker, &Setup { folder: self.model.folder().into(), priority: self.priority })?;
        Ok(worker)
    }
}

fn ask(worker: &mut Worker<Reply>, request: &impl Serialize) -> Result<Vec<Vec<f32>>> {
    worker.send(request).map_err(|error| Error::Worker(error.to_string()))?;
    let reply = worker.receive(Duration::MAX);
    Ok(reply.map_err(|_| Error::Worker("it ended without an answer".to_owned()))??)
}
