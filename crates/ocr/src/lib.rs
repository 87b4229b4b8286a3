//! Finds and reads the lines of text in a picture, with PP-OCR's models.
//!
//! A [`PictureFile`] gives each of its pages as a [`Picture`], in which an [`Engine`] reads the
//! [`Line`]s. All of it runs in the calling process, which should be a worker, and is tested
//! through `jipsa-extract`.

#![warn(missing_docs)]

mod alphabet;
mod blobs;
mod detector;
mod engine;
mod error;
mod file;
mod flood;
mod network;
mod picture;
mod print;
mod recognizer;
mod strip;

pub use engine::{Engine, Line, Model};
pub use error::{Error, Result};
pub use file::{PictureFile, Purpose};
pub use picture::Picture;
