//! BM25 over names and texts.
//!
//! tantivy's own scores count deleted documents until a merge happens to drop them. These depend
//! on the files alone, so an index ranks the same whatever its history.

use super::Query;
use super::windows::Occurrence;
use crate::store::{FIELDS, File, Snapshot};

/// How soon repeating a term stops adding to the score.
const K1: f32 = 1.2;
/// How much a text's length counts against it.
const B: f32 = 0.75;
/// A term in the name counts as this many in a text of average length.
const NAME_WEIGHT: f32 = 2.5;
/// The places that are looked at in one text: all that the commonest words have in a novel.
const MOST_OCCURRENCES: usize = 20_000;

/// How well each file's words match a query.
pub(super) struct Words {
    /// By [`File::number`]: 1 for a text of average length that has each term once.
    pub(super) scores: Vec<f32>,
    /// By [`File::number`]: whether it has a telling term.
    pub(super) matches: Vec<bool>,
    /// By [`File::number`]: the summed shares of the terms in its name.
    pub(super) named: Vec<f32>,
    /// Each term's share of the query. Terms that no file has keep theirs, so that matching only
    /// the common words of a query scores low.
    pub(super) shares: Vec<f32>,
}

impl Words {
    pub(super) fn score(snapshot: &Snapshot, query: &Query) -> tantivy::Result<Self> {
        let (mut files, mut texts, mut length) = (0_u32, 0_u32, 0_u64);
        for file in snapshot.visible() {
            files += 1;
            texts += u32::from(file.length() > 0);
            length += u64::from(file.length());
        }
        let average_length = (length as f32 / texts.max(1) as f32).max(1.0);

        let numbers = snapshot.numbers();
        let mut words = Self {
            scores: vec![0.0; numbers],
            matches: vec![false; numbers],
            named: vec![0.0; numbers],
            shares: Vec::new(),
        };
        let mut frequencies = vec![0.0_f32; numbers];
        let mut holders = Vec::new();
        for term in &query.terms {
            if term.weight == 0.0 {
                words.shares.push(0.0);
                continue;
            }
            let mut note = |file: File<'_>, frequency: f32| {
                if frequencies[file.number()] == 0.0 {
                    holders.push(file.number());
                }
                frequencies[file.number()] += frequency;
            };
            let mut in_name = 0;
            snapshot.for_each_holder(FIELDS.name, &term.text, |file, _| {
                note(file, NAME_WEIGHT);
                in_name += 1;
            })?;
            snapshot.for_each_holder(FIELDS.body, &term.text, |file, count| {
                note(file, count as f32 / (1.0 - B + B * file.length() as f32 / average_length));
            })?;

            let holding = holders.len() as f32;
            let share = term.weight * ((files as f32 - holding + 0.5) / (holding + 0.5)).ln_1p();
            holders[..in_name].iter().for_each(|&number| words.named[number] += share);
            for number in holders.drain(..) {
                let frequency = std::mem::take(&mut frequencies[number]);
                words.scores[number] += share * frequency * (K1 + 1.0) / (frequency + K1);
                words.matches[number] |= term.is_telling;
            }
            words.shares.push(share);
        }

        let total = words.shares.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let values = [&mut words.scores, &mut words.named, &mut words.shares];
        values.into_iter().flatten().for_each(|value| *value /= total);
        Ok(words)
    }
}

/// Where the query's terms stand in each of `files`: in a long text, in its likeliest parts.
pub(super) fn occurrences(
    snapshot: &Snapshot,
    query: &Query,
    files: &[File<'_>],
) -> crate::Result<Vec<Vec<Occurrence>>> {
    let terms: Vec<_> = query.terms.iter().map(|term| term.text.as_str()).collect();
    snapshot.occurrences(files, &terms, MOST_OCCURRENCES)
}
