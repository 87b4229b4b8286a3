//! The files toolbox: search, find, read, open, count and index.
//!
//! Each tool is a method of [`Files`] with a result that can put itself into words, so the
//! terminal's own commands say what the tools say.

mod browse;
mod check;
mod filters;
mod gaps;
mod paths;
mod places;
mod problems;
mod progress;
mod sentences;
mod shortfall;
mod stage;
mod state;
mod tools;
mod wording;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jipsa_index::{Index, Pause, Watch};
use jipsa_locales::files;
use jipsa_messages::Problem;
use jipsa_toolbox::{Reach, Toolbox};

pub use crate::browse::Places;
pub use crate::filters::Filters;
pub use crate::gaps::Gaps;
pub use crate::paths::Whereabouts;
pub use crate::problems::no_text;
use crate::problems::problem;
pub use crate::progress::FolderProgress;
pub use crate::stage::Stage;
pub use crate::tools::find_files::{DatedBy, FindFiles, Found, Sort};
pub use crate::tools::index_files::Indexed;
pub use crate::tools::list_folders::Listing;
pub use crate::tools::search_files::{Hit, Hits, SearchFiles};

const HINT: &str = "To answer from the user's files, use search_files, and then read_file on the \
    best two or three of its hits, which hold only a short passage.";

/// What the file tools share.
pub struct Files {
    index: Index,
    desk: Box<dyn Desk>,
    whereabouts: Whereabouts,
}

/// What the file tools need of a desktop.
pub trait Desk: Send + Sync {
    /// Whether this is what people call one of the system's folders, even if there is none.
    fn is_known_folder(&self, name: &str) -> bool;

    /// Downloads, Desktop or another of the system's folders, by any of its names.
    fn known_folder(&self, name: &str) -> Option<PathBuf>;

    /// The one folder of this name in the places where people keep theirs.
    fn find_folder(&self, name: &str) -> Result<PathBuf, Problem>;

    /// The installed name of the program that `name` means.
    fn program(&self, name: &str) -> Result<String, Problem>;

    /// Opens a file or folder in the program called `with`, or else in its default one.
    fn open(&self, path: &Path, with: Option<&str>) -> Result<(), Problem>;

    /// Shows a file in the file manager.
    fn reveal(&self, path: &Path) -> Result<(), Problem>;
}

impl Files {
    pub fn new(index: Index, desk: Box<dyn Desk>, whereabouts: Whereabouts) -> Arc<Self> {
        Arc::new(Self { index, desk, whereabouts })
    }

    pub fn toolbox(self: &Arc<Self>) -> Toolbox {
        tools::builder("files", self.clone())
            .hint(HINT)
            .rules(files!("files.rules"))
            .fallback(sentences::fall_back)
            .check(Reach::ThisComputer, check::check)
            .build()
    }

    /// `path` with its links resolved, unless `read_file` would refuse it as hidden, ignored or
    /// secret. It need not be in an indexed folder.
    pub fn refuse_private(&self, path: &Path) -> Result<PathBuf, Problem> {
        self.index.refuse_private(path).map_err(problem)
    }

    /// Keeps the index current until the guard is dropped. Every long-lived process holds one.
    pub fn watch(&self) -> Result<Watch, Problem> {
        self.index.watch().map_err(problem)
    }

    /// Stops whichever process keeps the index current, until the guard is dropped.
    pub fn pause(&self) -> Result<Pause, Problem> {
        self.index.pause().map_err(problem)
    }
}
