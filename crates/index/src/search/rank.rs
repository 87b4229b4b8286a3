//! Makes one ranking of words and meaning.
//!
//! Both are on absolute scales and simply added, so a weak match stays weak even when it is the
//! best there is. The weights suit the default model; `cargo xtask bench ranking` measures
//! them.

use std::cmp::Ordering;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::Query;
use super::meaning::Affinity;
use super::windows::{Window, windows};
use super::words::{self, Words};
use crate::Result;
use crate::store::{File, Snapshot};

/// The part of the score that meaning has. The model is the weaker judge within one language.
const MEANING: f32 = 0.3;
/// Across languages words can't match, so this much of the cosine stands in for them...
const TRANSLATED: f32 = 0.7;
/// ...and this much of it is the opening's, lest a long text win by one lucky passage.
const OPENING: f32 = 0.3;
/// The part of the word score that comes from the best window's coverage, and from its order.
const COVERAGE: f32 = 0.3;
const ORDER: f32 = 0.25;
/// How many of the best files get a closer look at where their words stand, at the least. Among
/// many files the best score more alike, so it grows with the root of their number.
const SHORTLIST: usize = 50;
/// A window with less of the query than this shows less than the closest passage does.
const TELLING_WINDOW: f32 = 0.25;

/// A file's place in the ranking.
pub(super) struct Ranked<'a> {
    pub(super) file: File<'a>,
    pub(super) score: f32,
    pub(super) is_away: bool,
    /// The part of its text that matches best.
    pub(super) focus: Range<usize>,
}

struct Candidate<'a> {
    file: File<'a>,
    affinity: Option<Affinity>,
    score: f32,
    is_offline: bool,
}

/// The best of `files`, each of which has its affinity at the same place in `affinities`. Those
/// that are away come last.
pub(super) fn rank<'a>(
    snapshot: &Snapshot,
    query: &Query,
    words: &Words,
    files: &[File<'a>],
    affinities: &[Option<Affinity>],
    is_offline: impl Fn(&Path) -> bool,
    limit: usize,
) -> Result<Vec<Ranked<'a>>> {
    let matching = files.iter().zip(affinities).filter(|(file, affinity)| {
        words.matches[file.number()] || affinity.is_some_and(|it| it.is_close)
    });
    let mut shortlist: Vec<_> = matching
        .map(|(&file, &affinity)| {
            let score = fuse(query, file, words.scores[file.number()], affinity);
            Candidate { file, affinity, score, is_offline: is_offline(&file.path) }
        })
        .collect();
    let length = limit.max(SHORTLIST).max(files.len().isqrt());
    if shortlist.len() > length {
        shortlist.select_nth_unstable_by(length, |a, b| {
            a.is_offline
                .cmp(&b.is_offline)
                .then_with(|| order((a.score, a.file), (b.score, b.file)))
        });
        shortlist.truncate(length);
    }

    shortlist.sort_by_key(|candidate| candidate.file.number());
    let files: Vec<_> = shortlist.iter().map(|candidate| candidate.file).collect();
    let occurrences = words::occurrences(snapshot, query, &files)?;
    let mut ranked: Vec<_> = (shortlist.into_par_iter().zip(occurrences))
        .map(|(candidate, occurrences)| {
            let windows = windows(query, &words.shares, &occurrences);
            let best = windows.reduce(|best, it| if it.merit() > best.merit() { it } else { best });
            candidate.reconsider(query, words, best.unwrap_or_default())
        })
        .collect();
    ranked.sort_by(|a, b| {
        a.is_away.cmp(&b.is_away).then_with(|| order((a.score, a.file), (b.score, b.file)))
    });
    ranked.truncate(limit);
    Ok(ranked)
}

impl<'a> Candidate<'a> {
    fn reconsider(self, query: &Query, words: &Words, window: Window) -> Ranked<'a> {
        let Self { file, affinity, .. } = self;
        // A name is a window too.
        let coverage = window.coverage.max(words.named[file.number()]);
        let wording = (1.0 - COVERAGE - ORDER) * words.scores[file.number()]
            + COVERAGE * coverage
            + ORDER * window.order;
        let focus = match affinity {
            Some(Affinity { start, .. }) if window.coverage < TELLING_WINDOW => {
                start as usize..start as usize
            }
            _ => window.span,
        };
        let is_away = self.is_offline || file.is_gone();
        Ranked { file, score: fuse(query, file, wording, affinity), is_away, focus }
    }
}

fn fuse(query: &Query, file: File<'_>, wording: f32, affinity: Option<Affinity>) -> f32 {
    let is_foreign = file.text().is_some_and(|text| text.is_korean != query.is_korean);
    let (wording, cosine) = match affinity {
        Some(Affinity { best, opening, .. }) if is_foreign => {
            let cosine = (1.0 - OPENING) * best + OPENING * opening;
            (wording.max(TRANSLATED * cosine), cosine)
        }
        Some(Affinity { best, .. }) => (wording, best),
        // A file without vectors is taken to be about as close as its words suggest.
        None => (wording, wording.min(1.0) / 2.0),
    };
    (1.0 - MEANING) * wording + MEANING * cosine
}

/// Best first, and equals by path, so that the order owes nothing to the order of indexing.
fn order(a: (f32, File<'_>), b: (f32, File<'_>)) -> Ordering {
    b.0.total_cmp(&a.0).then_with(|| a.1.path.as_os_str().cmp(b.1.path.as_os_str()))
}
