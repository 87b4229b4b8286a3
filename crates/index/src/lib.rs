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
//! | `unfinished/` | An empty file for each folder that is waiting for its crawl |
//! | `setback` | Why the embedding model last failed |
//! | `bell` | Nothing: it is written to tell the watcher of a pause, or of its successor |
//! | `recognized/` | The pages that OCR has read, by the content of their file |
//! | `derived-N/words/` | Each file's name, text and terms, changed by atomic commits |
//! | `derived-N/vectors/MODEL/` | Immutable shards of vectors, keyed by the hash of their text |
//!
//! `N` is the format. What is derived is made again when it is missing or damaged.

#![warn(missing_docs)]

mod bearings;
mod blots;
mod cancel;
mod crawl;
mod dates;
mod disk;
mod error;
mod filters;
mod find;
mod folders;
mod gaps;
mod index;
mod lease;
mod privacy;
mod read;
mod roots;
mod scope;
mod search;
mod setback;
mod settings;
mod store;
mod synonyms;
mod terms;
mod turns;
mod unfinished;
mod update;
mod vectors;
mod watch;

pub use cancel::Cancel;
pub use crawl::Exclusion;
pub use disk::Blockage;
pub use error::{Error, Lack, Result};
pub use filters::{DatedBy, Filters, Kind};
pub use find::{Found, NameHit, Quality, Sort};
pub use folders::{Coverage, Folder, FolderState, Subfolder};
pub use gaps::{Gaps, LeftOut, Skipped};
pub use index::Index;
pub use jipsa_embed::Progress as ModelProgress;
pub use jipsa_extract::{Location, Skip};
pub use read::{Cursor, Excerpt, Landmark, Mark, TablePart};
pub use roots::Depth;
pub use search::{Hit, Hits, Meaning, Snippet};
pub use settings::{Embedding, Settings, Worker};
pub use update::{Listed, Ocr, Pass, Progress, Report};
pub use watch::{Pause, Watch};
