//! Turns text into vectors with a local model.
//!
//! [`prepare`] fetches the model that a [`Source`] names and converts it once; from then on
//! [`Model::cached`] finds it at once. Its [`Tokenizer`] cuts a text into passages, and an
//! [`Embedder`] has their vectors computed by a worker process that runs [`serve`].

#![warn(missing_docs)]

mod convert;
mod embedder;
mod encoder;
mod error;
mod json;
mod model;
mod modernbert;
mod onnx;
mod prepare;
mod protocol;
mod source;
mod store;
mod tokenizer;
mod worker;

pub use embedder::{Embedder, Priority};
pub use error::{Error, Result};
pub use jipsa_downloads::{Cache, Progress, Source};
pub use model::Model;
pub use prepare::prepare;
pub use source::{default_source, former_source, parse_source, small_source};
pub use tokenizer::Tokenizer;
pub use worker::serve;
