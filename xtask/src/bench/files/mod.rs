//! File search, through `jipsa index` and `jipsa search`, with one file for each document.

mod crashes;
mod indexing;
mod large;
mod memory;
mod ranking;
mod scans;

use std::path::Path;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Suite {
    /// nDCG@10 on public sets. The first run embeds them, which takes about 22 CPU-minutes.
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
            Self::Ranking { trials } => ranking::run(jipsa, &trials),
            Self::Indexing => indexing::run(jipsa),
            Self::Large => large::run(jipsa),
            Self::Memory => memory::run(jipsa),
            Self::Scans => scans::run(jipsa),
            Self::Crashes => crashes::run(jipsa),
        }
    }
}
