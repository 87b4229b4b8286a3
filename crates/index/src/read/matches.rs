//! The places in a text that match a query.

use std::ops::Range;

use crate::search::{Occurrence, Query, confine, windows};
use crate::store::{Content, Table};
use crate::{Index, Result};

/// A passage must be this good, compared with the best.
const FLOOR: f32 = 0.4;
/// What a row gains by having all that was asked for, as a passage does by having it in order.
const WHOLE: f32 = 0.5;

/// A place that matches.
pub(super) struct Match {
    /// A row, or the matching words of a passage.
    pub(super) span: Range<usize>,
    /// The place of the row's table in [`Content::tables`].
    pub(super) table: Option<usize>,
    merit: f32,
}

impl Index {
    /// The matches, best first and then in their order: by words, or by meaning if no word does.
    ///
    /// The query's terms are sought in the text unless they have been `found`.
    pub(super) fn matches(
        &self,
        content: &Content,
        query: &Query,
        found: Option<Vec<Occurrence>>,
    ) -> Result<Vec<Match>> {
        let found = found.unwrap_or_else(|| {
            let occurrences = query.occurrences(&content.text);
            occurrences.map(|(span, term)| Occurrence { at: span.start, term }).collect()
        });
        let shares = shares(query, &found);
        let places: Vec<_> = if found.iter().any(|it| query.terms[it.term].is_telling) {
            let windows = windows(query, &shares, &found).filter(|window| window.coverage > 0.0);
            windows.map(|window| (window.merit(), window.span)).collect()
        } else {
            let passages = self.close_passages(query, content.summary())?;
            passages.into_iter().map(|(start, cosine)| (cosine, start..start)).collect()
        };
        let floor = places.iter().map(|(merit, _)| merit * FLOOR).fold(0.0, f32::max);

        let rows = rows(content);
        let mut matches = matching_rows(&rows, query, &shares, &found);
        let has_rows = !matches.is_empty();
        for (merit, span) in places.into_iter().filter(|(merit, _)| *merit >= floor) {
            let span = confine(content, query, span);
            let next = rows.get(rows.partition_point(|(row, _)| row.end < span.end));
            match next.filter(|(row, _)| row.start <= span.end) {
                Some(_) if has_rows => {}
                Some((row, table)) => {
                    matches.push(Match { span: row.clone(), table: Some(*table), merit });
                }
                // Above rows that match, the header is shown anyway.
                None if has_rows && is_in_header(content, span.end) => {}
                None => matches.push(Match { span, table: None, merit }),
            }
        }
        matches.sort_by(|a, b| b.merit.total_cmp(&a.merit).then(a.span.start.cmp(&b.span.start)));
        Ok(matches)
    }
}

/// The rows that are kept whole, each with the place of its table.
fn rows(content: &Content) -> Vec<(Range<usize>, usize)> {
    let tables = content.tables.iter().enumerate();
    let rows = tables.flat_map(|(place, it)| it.rows(&content.text).map(move |row| (row, place)));
    rows.filter(|(row, _)| Table::is_short(row)).collect()
}

fn is_in_header(content: &Content, offset: usize) -> bool {
    content.table_from(offset).is_some_and(|table| table.header.contains(&offset))
}

/// The rows that have every word which any row has, or else those that have one. Rows get counted
/// and summed, so part of a word is not enough: 교통카드 is no 교통비.
fn matching_rows(
    rows: &[(Range<usize>, usize)],
    query: &Query,
    shares: &[f32],
    found: &[Occurrence],
) -> Vec<Match> {
    let has = |row: &Range<usize>, terms: &[usize]| {
        let own = &found[found.partition_point(|it| it.at < row.start)..];
        let own = &own[..own.partition_point(|it| it.at < row.end)];
        terms.iter().all(|&term| own.iter().any(|it| it.term == term))
    };
    let is_in_rows = |terms: &Vec<usize>| rows.iter().any(|(row, _)| has(row, terms));
    let words = query.words().filter_map(|forms| forms.into_iter().find(is_in_rows));
    let words: Vec<Vec<usize>> = words.collect();

    let judge = |(row, table): &(Range<usize>, usize)| {
        let own: Vec<_> = words.iter().filter(|terms| has(row, terms)).collect();
        let is_whole = own.len() == words.len();
        let coverage: f32 = own.iter().copied().flatten().map(|&term| shares[term]).sum();
        let merit = if is_whole { coverage + WHOLE } else { coverage };
        (!own.is_empty())
            .then(|| (is_whole, Match { span: row.clone(), table: Some(*table), merit }))
    };
    let (whole, partial): (Vec<_>, Vec<_>) = rows.iter().filter_map(judge).partition(|it| it.0);
    let chosen = if whole.is_empty() { partial } else { whole };
    chosen.into_iter().map(|(_, row)| row).collect()
}

/// Each term's share of the query. Within one text, the rarer it is there the more it tells.
fn shares(query: &Query, found: &[Occurrence]) -> Vec<f32> {
    let mut counts = vec![0.0_f32; query.terms.len()];
    found.iter().for_each(|occurrence| counts[occurrence.term] += 1.0);
    let terms = query.terms.iter().zip(counts);
    let worths: Vec<f32> = terms.map(|(term, count)| term.weight / (count + 2.0).ln()).collect();
    let total: f32 = worths.iter().sum();
    worths.into_iter().map(|worth| worth / total).collect()
}
