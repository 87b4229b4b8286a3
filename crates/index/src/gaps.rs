//! What a folder holds that can't be found by its words, and why.

use std::path::{Path, PathBuf};

use crate::scope::{Scope, resolve};
use crate::store::{Entry, State};
use crate::{Exclusion, Index, Result, Skip};

/// Everything in a folder whose text is not in the index. Each list is sorted by path.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Gaps {
    /// Files that have a reader but gave no text. They are found by name.
    pub skipped: Vec<Skipped>,
    /// Files of a kind that has no reader. They are found by name.
    pub without_reader: Vec<PathBuf>,
    /// What isn't found at all.
    pub left_out: Vec<LeftOut>,
}

/// A file that gave no text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skipped {
    /// The file.
    pub path: PathBuf,
    /// Why it gave none.
    pub reason: Skip,
}

/// A file, or a folder with all that is in it, that is not indexed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LeftOut {
    /// The file or folder.
    pub path: PathBuf,
    /// Why it is not.
    pub reason: Exclusion,
}

impl Index {
    /// The gaps below `folder`.
    pub fn gaps(&self, folder: &Path) -> Result<Gaps> {
        let scope = Scope::below([resolve(folder)]);
        self.consult(|snapshot| Ok(snapshot.within(&scope).map(|file| file.entry()).collect()))
    }
}

impl<'a> FromIterator<&'a Entry> for Gaps {
    fn from_iter<I: IntoIterator<Item = &'a Entry>>(entries: I) -> Self {
        let mut gaps = Self::default();
        for Entry { path, state, .. } in entries {
            let left_out = |reason| LeftOut { path: path.clone(), reason };
            match state {
                State::Unread | State::Text(_) => {}
                State::NameOnly => gaps.without_reader.push(path.clone()),
                State::Skipped(reason) => {
                    gaps.skipped.push(Skipped { path: path.clone(), reason: Skip::clone(reason) });
                }
                State::Secret => gaps.left_out.push(left_out(Exclusion::Secret)),
                State::LeftOut(reason) => gaps.left_out.push(left_out(*reason)),
            }
        }
        gaps.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        gaps.without_reader.sort();
        gaps.left_out.sort_by(|a, b| a.path.cmp(&b.path));
        gaps
    }
}
