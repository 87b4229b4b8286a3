//! Turns text into vectors with a local model.
#![allow(dead_code)]

mod cache;
mod error;
mod source;

use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;

pub use cache::Cache;
pub use error::{Error, Result};
pub use source::Source;

/// Downloads and converts the model, unless that is done already. Blocks.
pub fn prepare(source: &Source, _cache: &Cache, _progress: impl FnMut(Progress)) -> Result<Model> {
    Err(Error::Unsupported(source.to_string()))
}

/// What [`prepare`] is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Another process is preparing the same model.
    Waiting,
    /// `done` of the `total` bytes of `file` have arrived.
    Downloading { file: &'static str, done: u64, total: u64 },
    /// The download is being converted, which takes a few seconds.
    Converting,
}

/// A converted model on disk. It holds no weights and is cheap to clone.
#[derive(Debug, Clone)]
pub struct Model {
    id: String,
    dimensions: usize,
}

impl Model {
    /// The model, if it has been prepared. Touches no network.
    pub fn cached(_source: &Source, _cache: &Cache) -> Option<Self> {
        None
    }

    /// Changes whenever the vectors would.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The length of a vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// Loads the tokenizer, which takes a few milliseconds and megabytes.
    pub fn tokenizer(&self) -> Result<Tokenizer> {
        Err(Error::Unsupported(self.id.clone()))
    }
}

/// Cuts text as the model reads it.
pub struct Tokenizer(std::convert::Infallible);

impl Tokenizer {
    /// Byte ranges of consecutive passages that each fit the model's window. A short last one
    /// reaches back into the one before. A text without tokens has none.
    pub fn passages(&self, _text: &str) -> Vec<Range<usize>> {
        match self.0 {}
    }

    /// The tokens of `text`.
    pub fn ids(&self, _text: &str) -> Vec<u32> {
        match self.0 {}
    }
}

/// How a worker competes for the processor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Priority {
    /// Gives way to other programs: for indexing.
    #[default]
    Background,
    /// Runs like any program: for queries.
    Interactive,
}

/// Embeds texts in a worker process, which starts on first use and ends on drop.
#[derive(Debug)]
pub struct Embedder {
    model: Model,
    priority: Priority,
}

impl Embedder {
    /// `program`, run with `args`, must call [`serve`].
    pub fn new(_program: PathBuf, _args: Vec<OsString>, model: Model) -> Self {
        Self { model, priority: Priority::default() }
    }

    /// Sets the priority, which is [`Priority::Background`] otherwise.
    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// One vector of unit length for each text.
    pub fn embed(&mut self, _texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        Err(Error::Unsupported(self.model.id.clone()))
    }
}

/// The worker's loop, over standard input and output.
pub fn serve() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
