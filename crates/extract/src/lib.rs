//! Turns a file into located text.
//!
//! An [`Extractor`] gives a [`Document`] for a file, or the [`Skip`] that says why it can't.
//! Scans and pictures are [recognized](Extractor::recognize) apart from that, a page at a time.
//! Parsers run in a worker process, whose loop is [`serve`], under [`Limits`] on time, memory and
//! size, so that no file can crash or stall the caller.

#![warn(missing_docs)]

mod document;
mod draft;
mod extractor;
mod findings;
mod format;
mod job;
mod limits;
mod protocol;
mod readers;
mod serve;
mod skip;

pub use document::{Document, Location, Section, Table};
pub use extractor::{Extractor, Recognition};
pub use findings::{Findings, Imagery};
pub use format::Format;
pub use jipsa_ocr::Model;
pub use limits::Limits;
pub use readers::download::{Article, Served};
pub use readers::{decode, without_inline_data};
pub use serve::serve;
pub use skip::Skip;
