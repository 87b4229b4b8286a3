//! Makes one ranking of words and meaning, and says where the matches end.

use std::cmp::Ordering;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::evidence::{Evidence, Verdict};
use super::meaning::{Affinity, Glance, Sense};
use super::windows::{Window, windows};
use super::words::{self, Words};
use super::{GUESSES, Query};
use crate::Result;
use crate::store::{File, Snapshot};
use crate::vectors::Extent;

/// How many of the best files get a closer look, at the least. Among many files the best score
/// more alike, so it grows with the root of their number.
const SHORTLIST: usize = 50;
/// A window with less of the query than this shows less than the closest passage does.
const TELLING_WINDOW: f32 = 0.25;

/// One query, put to some files.
pub(super) struct Ranker<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) query: &'a Query,
    pub(super) files: &'a [File<'a>],
    pub(super) is_offline: &'a (dyn Fn(&Path) -> bool + Sync),
    pub(super) limit: usize,
}

/// The files that match, or else the closest, best first. Those that are away come last.
pub(super) enum Ranking<'a> {
    Matches(Vec<Ranked<'a>>),
    Guesses(Vec<Ranked<'a>>),
}

/// A file's place in the ranking.
pub(super) struct Ranked<'a> {
    pub(super) file: File<'a>,
    pub(super) verdict: Verdict,
    pub(super) is_away: bool,
    /// The part of its text that matches best.
    pub(super) focus: Range<usize>,
}

struct Candidate<'a> {
    file: File<'a>,
    glance: Option<Glance>,
    evidence: Evidence,
    is_offline: bool,
}

impl<'a> Ranker<'a> {
    /// `glances` has a place for each file, or none at all.
    pub(super) fn rank(
        &self,
        words: &Words,
        sense: Option<&Sense<'_>>,
        glances: &[Option<Glance>],
    ) -> Result<Ranking<'a>> {
        let mut shortlist = self.shortlist(words, sense, glances);
        shortlist.sort_by_key(|candidate| candidate.file.number());
        let files: Vec<_> = shortlist.iter().map(|candidate| candidate.file).collect();
        let occurrences = words::occurrences(self.snapshot, self.query, &files)?;
        let mut ranked: Vec<_> = (shortlist.into_par_iter().zip(occurrences))
            .map(|(candidate, occurrences)| {
                let windows = windows(self.query, &words.shares, &occurrences);
                let best =
                    windows.reduce(|best, it| if it.merit() > best.merit() { it } else { best });
                let affinity =
                    sense.zip(candidate.glance).and_then(|(sense, it)| sense.affinity(it));
                candidate.reconsider(best.unwrap_or_default(), affinity)
            })
            .collect();
        ranked.sort_by(|a, b| {
            order((a.is_away, a.verdict.odds, a.file), (b.is_away, b.verdict.odds, b.file))
        });

        let best = ranked.iter().map(|it| it.verdict).find(|verdict| verdict.is_match());
        Ok(if let Some(best) = best {
            // What is ahead of the best match and is none itself would only look like one.
            let matches = ranked.into_iter().skip_while(|it| !it.verdict.is_match());
            let matches = matches.filter(|it| it.verdict.rivals(best));
            Ranking::Matches(matches.take(self.limit).collect())
        } else {
            let guesses = ranked.into_iter().filter(|it| it.verdict.is_guess());
            Ranking::Guesses(guesses.take(GUESSES.min(self.limit)).collect())
        })
    }

    fn shortlist(
        &self,
        words: &Words,
        sense: Option<&Sense<'_>>,
        glances: &[Option<Glance>],
    ) -> Vec<Candidate<'a>> {
        let small_talk = sense.map_or(0.0, Sense::small_talk);
        let candidate = |at: usize| {
            let file = self.files[at];
            let (tally, glance) =
                (words.tallies[file.number()], glances.get(at).copied().flatten());
            (tally.has_any || glance.is_some()).then_some(())?;
            let evidence = Evidence {
                tally,
                demand: words.demand,
                small_talk,
                length: file.length(),
                is_foreign: file.text().is_some_and(|text| text.is_korean != self.query.is_korean),
                is_understood: sense
                    .zip(file.text())
                    .is_some_and(|(it, text)| it.extent(text) == Extent::Whole),
                // Until the closer look, words are taken to stand together, and some in order.
                together: tally.terms.min(1.0),
                order: tally.terms.min(1.0) / 3.0,
                affinity: glance.map(|it| Affinity::estimated(it.closeness)),
            };
            Some(Candidate { file, glance, evidence, is_offline: (self.is_offline)(&file.path) })
        };
        let first_look = |at| candidate(at).map(|it| (it.is_offline, it.evidence.odds(), at));
        let mut best: Vec<_> =
            (0..self.files.len()).into_par_iter().filter_map(first_look).collect();
        let length = self.limit.max(SHORTLIST).max(3 * self.files.len().isqrt());
        if best.len() > length {
            best.select_nth_unstable_by(length, |a, b| {
                order((a.0, a.1, self.files[a.2]), (b.0, b.1, self.files[b.2]))
            });
            best.truncate(length);
        }
        best.into_iter().filter_map(|(.., at)| candidate(at)).collect()
    }
}

impl<'a> Candidate<'a> {
    fn reconsider(self, window: Window, affinity: Option<Affinity>) -> Ranked<'a> {
        let Self { file, evidence, is_offline, .. } = self;
        let evidence =
            Evidence { together: window.coverage, order: window.order, affinity, ..evidence };
        tracing::trace!(path = ?file.path, ?evidence, "weighed");
        let focus = match affinity {
            Some(Affinity { start, .. }) if window.coverage < TELLING_WINDOW => start..start,
            _ => window.span,
        };
        Ranked { file, verdict: evidence.verdict(), is_away: is_offline || file.is_gone(), focus }
    }
}

/// Those that are away last, then best first, and equals by path, so that the order owes nothing
/// to the order of indexing.
fn order(a: (bool, f32, File<'_>), b: (bool, f32, File<'_>)) -> Ordering {
    let by_path = || a.2.path.as_os_str().cmp(b.2.path.as_os_str());
    a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)).then_with(by_path)
}
