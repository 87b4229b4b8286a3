//! Folders for a front end that stays: it adds one, and watches the watcher work.

use std::path::Path;

use jipsa_index::Depth;
use jipsa_messages::{Message, Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::paths::spell;
use crate::problems::blocked;
use crate::problems::folder_problem;
use crate::state::{State, hindrance, is_all_ignored};
use crate::{Files, problem, wording};

/// How far the indexing of a folder has come.
#[derive(Debug, Serialize, JsonSchema)]
pub struct FolderProgress {
    pub path: String,
    state: State,
    /// Files that can be found by name.
    pub files: usize,
    /// Those of them that can be found by their words.
    with_text: usize,
    /// Those of them that can be found by meaning.
    with_vectors: usize,
    /// Those of them that can be found by the meaning of any passage, and not just the opening.
    with_all_vectors: usize,
    /// Files that gave no text.
    skipped: usize,
    /// Files of a kind whose text can't be read.
    without_reader: usize,
    /// Files and whole folders that are not indexed.
    left_out: usize,
    /// Those of them that can't be looked into.
    unreachable: usize,
    /// Whether it has no files because an ignore file leaves them all out.
    is_all_ignored: bool,
    /// With the state `model_failed`: what went wrong.
    cause: Option<String>,
    #[serde(skip)]
    hindrance: Option<Message>,
    /// When the most recent of its files was modified.
    newest: Option<String>,
}

impl FolderProgress {
    pub fn is_offline(&self) -> bool {
        matches!(self.state, State::Offline)
    }

    /// Why nothing can be indexed.
    pub fn blockage(&self) -> Option<Problem> {
        self.state.blockage().map(blocked)
    }

    /// What keeps its files out of the index, or from being found by meaning.
    pub fn warning(&self) -> Option<Message> {
        self.hindrance.clone().or_else(|| self.cause.as_deref().map(wording::setback))
    }

    /// Whether indexing goes on, or would if Jipsa were running.
    pub fn is_under_way(&self) -> bool {
        !matches!(
            self.state,
            State::Offline | State::Unreadable | State::ModelFailed | State::Ready
        )
    }
}

impl Files {
    /// Puts folders on the list, all or none, and leaves their indexing to whichever process watches.
    pub fn add_folders(&self, folders: &[impl AsRef<Path>], depth: Depth) -> Result<(), Problem> {
        self.index.add_folders(folders, depth).map_err(folder_problem)
    }

    pub fn progress(&self) -> Result<Vec<FolderProgress>, Problem> {
        let failure = self.index.model_failure();
        let state = |folder: &jipsa_index::Folder| State::of(folder, failure.is_some());
        let describe = |folder: jipsa_index::Folder| FolderProgress {
            path: spell(&folder.path),
            state: state(&folder),
            cause: failure.clone().filter(|_| state(&folder) == State::ModelFailed),
            hindrance: hindrance(&folder),
            is_all_ignored: is_all_ignored(&folder),
            unreachable: folder.unreachable,
            with_all_vectors: folder.with_all_vectors,
            files: folder.files,
            with_text: folder.with_text,
            with_vectors: folder.with_vectors,
            skipped: folder.skipped,
            without_reader: folder.without_reader,
            left_out: folder.left_out,
            newest: folder.newest.map(wording::local_time),
        };
        Ok(self.index.folders().map_err(problem)?.into_iter().map(describe).collect())
    }
}
