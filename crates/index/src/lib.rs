//! Crawls, watches, stores and ranks the user's files.
//!
//! An [`Index`] keeps a list of folders. [`Index::update`] and [`Index::watch`] follow what is in
//! them; [`Index::search`], [`Index::find`] and [`Index::read`] answer from it. Every call blocks,
//! and any number of threads and processes may use one index at once.
//!
//! On disk, below [`Settings::folder`]:
//!
//! | Path | Holds |
//! |---|---|
//! | `folders.json` | The folder list, which is the user's data |
//! | `locks/` | The files on which processes take turns |
//! | `bell` | Nothing: it is written to tell the watcher of a pause |
//! | `derived-N/words/` | Each file's name, text and terms, changed by atomic commits |
//! | `derived-N/vectors/MODEL/` | Immutable shards of vectors, keyed by the hash of their text |
//!
//! `N` is the format. What is derived is made again when it is missing or damaged.

#![warn(missing_docs)]

mod cancel;
mod crawl;
mod error;
mod filters;
mod find;
mod folders;
mod index;
mod lease;
mod privacy;
mod read;
mod roots;
mod scope;
mod search;
mod settings;
mod store;
mod terms;
mod turns;
mod update;
mod vectors;
mod watch;

pub use cancel::Cancel;
pub use error::{Error, Lack, Result};
pub use filters::{Filters, Kind};
pub use find::{Found, NameHit, Quality, Sort};
pub use folders::{Coverage, Folder, FolderState, Subfolder};
pub use index::Index;
pub use jipsa_embed::Progress as ModelProgress;
pub use jipsa_extract::{Location, Skip};
pub use read::{Cursor, Excerpt, Mark};
pub use roots::Depth;
pub use search::{Hit, Hits, Meaning, Snippet};
pub use settings::{Embedding, Settings, Worker};
pub use update::{Progress, Report, Skipped};
pub use watch::{Pause, Watch};
