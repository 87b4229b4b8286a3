use std::path::PathBuf;

use super::survey::Survey;
use crate::scope::Scope;
use crate::store::{File, Snapshot, State};
use crate::{Gaps, Lack, Pass};

/// What an update did. Each file is counted as one of indexed, unchanged, skipped and left out.
#[derive(Debug, Default)]
pub struct Report {
    /// Files that were new, changed or moved.
    pub indexed: usize,
    /// Files that were up to date.
    pub unchanged: usize,
    /// Files that can be found by their words, whenever they were read.
    pub with_text: usize,
    /// All that can't.
    pub gaps: Gaps,
    /// Files that left the index.
    pub removed: usize,
    /// Passages that were run through the model.
    pub embedded: usize,
    /// The tokens in those passages.
    pub tokens: usize,
    /// Pages that OCR has read.
    pub recognized: usize,
    /// Folders that are missing or unplugged, and whose files were left as they are.
    pub offline: Vec<PathBuf>,
    /// Why the vectors that were asked for are not all there.
    pub lacking: Option<Lack>,
    /// Why scans and pictures could not be read.
    pub ocr_lacking: Option<String>,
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
        /// Which of them.
        pass: Pass,
        /// Texts embedded.
        done: usize,
        /// Texts to embed.
        total: usize,
    },
    /// Fetching the model that reads scans. All other text can be found by meaning already.
    OcrModel(jipsa_embed::Progress),
    /// Reading scans and pictures, whose text is then embedded in its turn.
    Recognizing {
        /// Pages read.
        done: usize,
        /// Pages to read.
        total: usize,
    },
}

impl Report {
    /// Reports on the files in `scope`, once those that `survey` found changed have been read.
    pub(super) fn new(survey: Survey, snapshot: &Snapshot, scope: &Scope) -> Self {
        let files = || snapshot.within(scope).map(File::entry).filter(|it| survey.could_see(it));
        let mut report =
            Self { removed: survey.removed, gaps: files().collect(), ..Self::default() };
        for file in files() {
            report.with_text += usize::from(file.text().is_some());
            match &file.state {
                State::Secret | State::Skipped(_) | State::LeftOut(_) => {}
                _ if survey.changed.contains(file.path.as_os_str()) => report.indexed += 1,
                _ => report.unchanged += 1,
            }
        }
        Self { offline: survey.offline, ..report }
    }
}
