//! Finds where in a text the terms of a query come together.

use std::ops::Range;

use super::Query;

/// The bytes of a window: a long sentence or two.
const WIDTH: usize = 240;
/// By how many bytes the gap between neighbours may differ from the query's: another ending, a
/// Korean particle, a space more or less.
const SLACK: usize = 3;
/// How far back to look for a neighbour. A syllable may start several terms.
const LOOK_BACK: usize = 4;

/// A term of the query at a byte offset in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Occurrence {
    pub(crate) at: usize,
    pub(crate) term: usize,
}

/// A stretch of text in which terms occur.
#[derive(Debug, Clone, Default)]
pub(crate) struct Window {
    /// From the start of its first term to the start of its last.
    pub(crate) span: Range<usize>,
    /// The summed shares of its distinct terms.
    pub(crate) coverage: f32,
    /// The part of the query's neighbours that are neighbours here too.
    pub(crate) order: f32,
}

impl Window {
    pub(crate) fn merit(&self) -> f32 {
        self.coverage + self.order / 2.0
    }
}

/// The window that ends at each occurrence. `shares` weighs the query's terms.
pub(crate) fn windows(
    query: &Query,
    shares: &[f32],
    occurrences: &[Occurrence],
) -> impl Iterator<Item = Window> {
    let mut pairs_ending = vec![Vec::new(); query.terms.len()];
    for (number, pair) in query.pairs.iter().enumerate() {
        pairs_ending[pair.second].push((number, pair));
    }
    let pair_at = |end: usize| {
        let Occurrence { at, term } = occurrences[end];
        let before = &occurrences[end.saturating_sub(LOOK_BACK)..end];
        let completed = pairs_ending[term].iter().find(|(_, pair)| {
            before
                .iter()
                .any(|it| it.term == pair.first && pair.distance.abs_diff(at - it.at) <= SLACK)
        });
        completed.map(|(number, _)| *number)
    };
    let completed: Vec<Option<usize>> = (0..occurrences.len()).map(pair_at).collect();

    let mut terms = Tally::new(shares.to_vec());
    let mut pairs = Tally::new(vec![1.0 / query.pairs.len() as f32; query.pairs.len()]);
    let mut start = 0;
    occurrences.iter().enumerate().map(move |(end, last)| {
        terms.enter(last.term);
        completed[end].inspect(|&pair| pairs.enter(pair));
        // Drop what is too far back, and what the rest of the window has anyway.
        while start < end {
            let first = occurrences[start];
            let starts_pair =
                completed[start + 1..=end].iter().take(LOOK_BACK).any(Option::is_some);
            let is_spare = (terms.counts[first.term] > 1 || shares[first.term] == 0.0)
                && completed[start].is_none()
                && !starts_pair;
            if last.at - first.at <= WIDTH && !is_spare {
                break;
            }
            terms.leave(first.term);
            completed[start].inspect(|&pair| pairs.leave(pair));
            start += 1;
        }
        Window { span: occurrences[start].at..last.at, coverage: terms.sum(), order: pairs.sum() }
    })
}

/// The summed worth of the distinct things in a sliding window.
struct Tally {
    /// In fixed point, so that equal windows have equal sums however they were reached.
    worths: Vec<u32>,
    counts: Vec<u32>,
    sum: u32,
}

impl Tally {
    const ONE: f32 = (1 << 20) as f32;

    fn new(worths: Vec<f32>) -> Self {
        let worths: Vec<u32> = worths.into_iter().map(|it| (it * Self::ONE) as u32).collect();
        Self { counts: vec![0; worths.len()], worths, sum: 0 }
    }

    fn enter(&mut self, thing: usize) {
        self.counts[thing] += 1;
        if self.counts[thing] == 1 {
            self.sum += self.worths[thing];
        }
    }

    fn leave(&mut self, thing: usize) {
        self.counts[thing] -= 1;
        if self.counts[thing] == 0 {
            self.sum -= self.worths[thing];
        }
    }

    fn sum(&self) -> f32 {
        self.sum as f32 / Self::ONE
    }
}
