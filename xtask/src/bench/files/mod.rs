//! File search, through `jipsa index` and `jipsa search`, with one file for each document.

mod arrival;
mod crashes;
mod households;
mod indexing;
mod large;
mod memory;
mod ranking;
mod scans;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Suite {
    /// How often the right file is first in a home, and how often none is when none fits.
    Households {
        /// Folders with `files.jsonl` and `questions.jsonl`, in place of the usual ones.
        folders: Vec<PathBuf>,
        /// Search without vectors.
        #[arg(long)]
        words_only: bool,
    },
    /// How soon 2,000 documents can be found by meaning. All their passages take half an hour.
    Arrival {
        /// Stop once each document has its first vector.
        #[arg(long)]
        only_first: bool,
    },
    /// nDCG@10 on public sets. The first run embeds them, which takes about 20 CPU-minutes.
    Ranking {
        /// Only these trials, as the table names them.
        trials: Vec<String>,
    },
    /// The time to make SciFact searchable by word, to find no change, and to find a saved edit.
    Indexing,
    /// What a growing log costs, a page of a large export, and a search beside such exports.
    Large,
    /// Memory while embedding, after a search, and once the model has been let go.
    Memory,
    /// The words that OCR finds in scans and its processor time, beside Tesseract's.
    Scans,
    /// Kill indexing at random moments, and compare the hits after the next run.
    Crashes,
}

impl Suite {
    pub(super) fn run(self, jipsa: &Path) -> Result<()> {
        match self {
            Self::Households { folders, words_only } => {
                households::run(jipsa, folders, words_only.then_some("--words-only").as_slice())
            }
            Self::Arrival { only_first } => arrival::run(jipsa, only_first),
            Self::Ranking { trials } => ranking::run(jipsa, &trials),
            Self::Indexing => indexing::run(jipsa),
            Self::Large => large::run(jipsa),
            Self::Memory => memory::run(jipsa),
            Self::Scans => scans::run(jipsa),
            Self::Crashes => crashes::run(jipsa),
        }
    }
}
