//! Turns text into vectors with a local model.
//!
//! [`prepare`] fetches the model that a [`Source`] names and converts it once; from then on
//! [`Model::cached`] finds it at once. Its [`Tokenizer`] cuts a text into passages, and an
//! [`Embedder`] has their vectors computed by a worker process that runs [`serve`].

#![warn(missing_docs)]

mod cache;
mod convert;
mod digest;
mod embedder;
mod encoder;
mod error;
mod hub;
mod json;
mod model;
mod origin;
mod prepare;
mod protocol;
mod source;
mod store;
mod tokenizer;
mod worker;

pub use cache::Cache;
pub use embedder::{Embedder, Priority};
pub use error::{Error, Result};
pub use model::Model;
pub use prepare::{Progress, prepare};
pub use source::Source;
pub use tokenizer::Tokenizer;
pub use worker::serve;
