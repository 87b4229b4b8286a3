//! Folders for a front end that stays: it adds one, and watches the watcher work.

use std::path::Path;

use jipsa_index::Depth;
use jipsa_messages::{Lang, Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::folders::State;
use crate::paths::spell;
use crate::{Files, Skipped, problem, wording};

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
    /// Files that gave no text.
    skipped: usize,
    /// When the most recent of its files was modified.
    newest: Option<String>,
}

impl FolderProgress {
    pub fn is_offline(&self) -> bool {
        matches!(self.state, State::Offline)
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready)
    }
}

impl Files {
    /// Puts a folder on the list, and leaves its indexing to whichever process watches.
    pub fn add_folder(&self, folder: &Path, depth: Depth) -> Result<(), Problem> {
        self.index.add_folder(folder, depth).map(drop).map_err(problem)
    }

    pub fn skipped(&self, folder: &Path, lang: Lang) -> Result<Vec<Skipped>, Problem> {
        let skipped = self.index.skipped(folder).map_err(problem)?;
        Ok(skipped.into_iter().map(|it| Skipped::new(it, lang)).collect())
    }

    pub fn progress(&self) -> Result<Vec<FolderProgress>, Problem> {
        let describe = |folder: jipsa_index::Folder| FolderProgress {
            path: spell(folder.path),
            state: folder.state.into(),
            files: folder.files,
            with_text: folder.with_text,
            with_vectors: folder.with_vectors,
            skipped: folder.skipped,
            newest: folder.newest.map(wording::local_time),
        };
        Ok(self.index.folders().map_err(problem)?.into_iter().map(describe).collect())
    }
}
