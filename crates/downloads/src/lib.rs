//! Gets a model's files from a folder or from Hugging Face.
//!
//! An [`Origin`] gives the files of the [`Source`] that a setting names, and a [`Pinned`] file is one
//! whose content is known beforehand. Downloads go into the [`Cache`]. All calls block.

#![warn(missing_docs)]

mod cache;
pub mod digest;
mod error;
mod hub;
mod lock;
mod origin;
mod progress;
mod source;

pub use cache::Cache;
pub use error::{Error, Result};
pub use hub::{Pinned, folder_name};
pub use lock::lock;
pub use origin::Origin;
pub use progress::Progress;
pub use source::Source;
