use std::path::PathBuf;

use super::survey::Survey;
use crate::scope::Scope;
use crate::store::{Snapshot, State};
use crate::{Lack, Skip};

/// What an update did. Each file is counted as one of indexed, unchanged and skipped.
#[derive(Debug, Default)]
pub struct Report {
    /// Files that were new, changed or moved.
    pub indexed: usize,
    /// Files that were up to date.
    pub unchanged: usize,
    /// Files that have a reader but gave no text, now or earlier, and folders that couldn't be
    /// entered, sorted by path. Such files are still found by name.
    pub skipped: Vec<Skipped>,
    /// Files that left the index.
    pub removed: usize,
    /// Passages that were run through the model.
    pub embedded: usize,
    /// The tokens in those passages.
    pub tokens: usize,
    /// Folders that are missing or unplugged, and whose files were left as they are.
    pub offline: Vec<PathBuf>,
    /// Why the vectors that were asked for are not all there.
    pub lacking: Option<Lack>,
}

/// A file that gave no text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skipped {
    /// The file.
    pub path: PathBuf,
    /// Why it gave none.
    pub reason: Skip,
}

/// What an update is doing, in the order of these variants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Looking through the folders.
    Crawling {
        /// Files seen so far.
        found: usize,
    },
    /// Reading new and changed files. All can be found by name already.
    Reading {
        /// Files read.
        done: usize,
        /// Files to read.
        total: usize,
    },
    /// Fetching the model. All files can be found by word already.
    Model(jipsa_embed::Progress),
    /// Making vectors.
    Embedding {
        /// Texts embedded.
        done: usize,
        /// Texts to embed.
        total: usize,
    },
}

impl Report {
    /// Reports on the files in `scope`, once those that `survey` found changed have been read.
    pub(super) fn new(survey: Survey, snapshot: &Snapshot, scope: &Scope) -> Self {
        let mut report = Self { removed: survey.removed, ..Self::default() };
        for file in snapshot.within(scope).filter(|file| !survey.could_not_see(&file.path)) {
            match &file.state {
                State::Secret => {}
                State::Skipped(reason) => {
                    let reason = Skip::clone(reason);
                    report.skipped.push(Skipped { path: file.path.clone(), reason });
                }
                _ if survey.changed.contains(file.path.as_os_str()) => report.indexed += 1,
                _ => report.unchanged += 1,
            }
        }
        report.offline = survey.offline;
        report.skipped.extend(survey.obstacles);
        report.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        report
    }
}
