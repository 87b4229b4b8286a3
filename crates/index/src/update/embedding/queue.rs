//! The order in which texts get their vectors.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::Wanted;
use crate::filters::has_extension;
use crate::store::{File, Snapshot};
use crate::vectors::{Extent, Vectors};

/// Files that programs write, and that people seldom ask about.
const EXPORTS: [&str; 7] = ["csv", "json", "jsonl", "log", "sql", "tsv", "xml"];
/// The terms of a few pages. Each time that a text is eight times as long, it waits for the rest.
const SHORT: u32 = 2_000;

/// One of the two rounds in which texts get their vectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// One for the name and opening of each, after which all can be found by meaning.
    Openings,
    /// One for every other passage.
    Rest,
}

/// The files whose texts are waiting.
pub(super) struct Queue<'a> {
    openings: Vec<File<'a>>,
    rest: Vec<File<'a>>,
}

/// How many files are waiting for each pass.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Left {
    pub(crate) openings: usize,
    pub(crate) rest: usize,
}

impl<'a> Queue<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, vectors: &Vectors, wanted: Wanted<'_>) -> Self {
        let mut queue = Self { openings: Vec::new(), rest: Vec::new() };
        for file in snapshot.visible() {
            let line = match file.text().map(|text| vectors.extent(text.id)) {
                Some(Extent::None) => &mut queue.openings,
                Some(Extent::Part) => &mut queue.rest,
                Some(Extent::Whole) | None => continue,
            };
            line.extend(wanted(&file.path).then_some(file));
        }
        queue
    }

    pub(super) fn left(&self) -> Left {
        Left { openings: self.openings.len(), rest: self.rest.len() }
    }

    /// The pass that is due and its files: documents before exports, short ones before long ones
    /// where that saves time, and then the newest first.
    pub(super) fn next_pass(self) -> (Pass, Vec<File<'a>>) {
        let (pass, mut files) = if self.openings.is_empty() {
            (Pass::Rest, self.rest)
        } else {
            (Pass::Openings, self.openings)
        };
        files.sort_by_cached_key(|file| {
            let size = (file.length() / SHORT).checked_ilog(8);
            let is_export =
                size.is_some() && EXPORTS.iter().any(|it| has_extension(&file.path, it));
            let size = size.filter(|_| pass == Pass::Rest);
            (is_export, size, Reverse(file.stamp.modified), &file.entry().path)
        });
        let mut seen = HashSet::default();
        files.retain(|file| seen.insert(file.text().map(|text| text.id)));
        (pass, files)
    }
}

impl Left {
    /// The pass that is due, and how many are waiting for it.
    pub(crate) fn next_pass(self) -> Option<(Pass, usize)> {
        [(Pass::Openings, self.openings), (Pass::Rest, self.rest)].into_iter().find(|it| it.1 > 0)
    }
}
