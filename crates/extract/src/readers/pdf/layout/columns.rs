//! The columns of a page, of which one is read to its end before the next.
//!
//! A table has blank strips between its columns too. What tells them apart is the text on either
//! side, and whether one side was drawn before the other.

use std::cmp::Reverse;
use std::ops::Range;

use super::prose::{flows, is_list, is_wordy};
use super::rows::{self, Kind, Phrase, Row};
use super::{Extent, bidi, most};

// Distances in ems.
/// The narrowest strip between columns.
const GUTTER: f64 = 0.6;
/// Columns end where the page is blank for the first of these, and may end at the second.
const BREAKS: [f64; 2] = [3.5, 2.0];
/// Lines of one paragraph are closer than this.
const LEADING: f64 = 1.6;

/// How many of the most used left edges, and of the right ones, are tried as a column's.
const EDGES: usize = 8;
/// How often a page is cut within its parts.
const MAX_DEPTH: u32 = 12;

/// The rows of each column, and of what stands above and below columns, in the order of reading.
pub(super) fn split(rows: Vec<Row>) -> Vec<Vec<Row>> {
    let mut parts = Vec::new();
    let mut waiting = vec![(rows, 0)];
    while let Some((mut rows, depth)) = waiting.pop() {
        let Some((span, middle)) = (depth < MAX_DEPTH).then(|| gutter(&rows)).flatten() else {
            parts.push(rows);
            continue;
        };
        let below = rows.split_off(span.end);
        let phrases: Vec<_> = rows.drain(span.start..).flat_map(|row| row.phrases).collect();
        let is_rtl = bidi::is_mostly_right_to_left(phrases.iter().map(|it| &*it.text));
        let (first, second) =
            phrases.into_iter().partition(|it| (it.across.start < middle) != is_rtl);
        let in_reverse = [below, rows::gather(second), rows::gather(first), rows];
        waiting.extend(in_reverse.map(|part| (part, depth + 1)));
    }
    parts
}

/// The tallest strip that parts two columns: its rows and its middle.
fn gutter(rows: &[Row]) -> Option<(Range<usize>, f64)> {
    let mut candidates = Vec::new();
    for strip in strips(rows) {
        let sides: Vec<_> = rows.iter().map(|row| sides(row, strip)).collect();
        for longest in BREAKS {
            let goes_on = |at: usize| {
                sides[at - 1].is_some()
                    && sides[at].is_some()
                    && !is_break(&rows[at - 1], &rows[at], longest)
            };
            let mut start = 0;
            for end in (1..=rows.len()).filter(|&at| at == rows.len() || !goes_on(at)) {
                let run = || sides[start..end].iter().flatten();
                if run().filter(|it| it.0).count().min(run().filter(|it| it.1).count()) > 1 {
                    let length = without_sequel(&rows[start..end], strip.middle());
                    candidates.push((start..start + length, strip.middle()));
                }
                start = end;
            }
        }
    }
    candidates.dedup();
    candidates.sort_by_key(|(span, _)| Reverse(span.len()));
    candidates.into_iter().find(|(span, middle)| parts_columns(&rows[span.clone()], *middle))
}

/// Whether the row has text to the left of the strip and to its right, unless it has some in it.
fn sides(row: &Row, strip: Extent) -> Option<(bool, bool)> {
    let before = row.phrases.partition_point(|it| it.across.start < strip.end);
    let is_free = row.phrases[..before].iter().all(|it| it.across.end <= strip.start);
    is_free.then_some((before > 0, before < row.phrases.len()))
}

fn is_break(above: &Row, below: &Row, longest: f64) -> bool {
    above.step_to(below) > longest && !above.holds_table()
}

/// The strips just outside the edges that several phrases share.
fn strips(rows: &[Row]) -> Vec<Extent> {
    if rows.iter().all(|row| row.phrases.len() == 1)
        && rows.windows(2).all(|it| it[0].step_to(&it[1]) > 0.9)
    {
        return Vec::new();
    }
    let phrases = || rows.iter().flat_map(|row| &row.phrases);
    let lefts = shared(phrases().map(|it| (it.across.start, it.em)).collect());
    let rights = shared(phrases().map(|it| (-it.across.end, it.em)).collect());
    let before = lefts.map(|(at, em)| Extent { start: at - GUTTER * em, end: at - 1.0 });
    let after = rights.map(|(at, em)| Extent { start: 1.0 - at, end: GUTTER * em - at });
    before.chain(after).collect()
}

/// The most frequent of these places, each with the size of its text.
fn shared(mut edges: Vec<(f64, f64)>) -> impl Iterator<Item = (f64, f64)> {
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let groups = edges.chunk_by(|a, b| b.0 - a.0 < 0.5).filter(|group| group.len() > 1);
    let smallest = |group: &[(f64, f64)]| group.iter().map(|it| it.1).fold(f64::MAX, f64::min);
    let mut counted: Vec<_> = groups.map(|it| (it.len(), (it[0].0, smallest(it)))).collect();
    counted.sort_by_key(|&(count, _)| Reverse(count));
    counted.into_iter().take(EDGES).map(|(_, edge)| edge)
}

/// How many of the rows are left without short lines at their end that come after both columns.
fn without_sequel(rows: &[Row], middle: f64) -> usize {
    let is_right = |phrase: &&Phrase| phrase.across.start > middle;
    let last_right = rows.iter().rposition(|row| row.phrases.iter().any(|it| is_right(&it)));
    let drawn = rows.iter().flat_map(|row| &row.phrases).filter(is_right).map(|it| it.order).max();
    let starts_sequel = |&at: &usize| {
        rows[at - 1].step_to(&rows[at]) > LEADING && Some(rows[at].phrases[0].order) > drawn
    };
    (last_right.unwrap_or(0) + 1..rows.len()).find(starts_sequel).unwrap_or(rows.len())
}

fn parts_columns(rows: &[Row], middle: f64) -> bool {
    let is_left = |phrase: &Phrase| phrase.across.start < middle;
    let mut all: Vec<&Phrase> = rows.iter().flat_map(|row| &row.phrases).collect();
    let (left, right): (Vec<&Phrase>, Vec<&Phrase>) = all.iter().partition(|it| is_left(it));
    if left.len().min(right.len()) < 2 {
        return false;
    }
    let (left_flows, right_flows) = (flows(&left), flows(&right));
    if left_flows && right_flows {
        return true;
    }

    all.sort_by_key(|phrase| phrase.order);
    let crossings = all.windows(2).filter(|it| is_left(it[0]) != is_left(it[1])).count();
    let is_drawn_apart = crossings <= 1 + rows.len() / 10;
    // A form is often drawn before its values.
    let is_form = most(&left, 0.5, |it| it.text.ends_with(':'))
        || most(&right, 0.5, |it| it.kind == Kind::Field);
    if !is_drawn_apart || is_form {
        return false;
    }
    let has_figures = |side: &[&Phrase]| most(side, 0.5, |it| it.is_figure());
    let has_prose = left_flows || right_flows;
    let is_level = is_level(rows, middle, if has_prose { 0.15 } else { rows::ASKEW });
    (left_flows && is_wordy(&right))
        || (is_list(&right) && (left_flows || is_list(&left)))
        || (right_flows && !has_figures(&left))
        || (!is_level && (has_prose || !(has_figures(&left) || has_figures(&right))))
}

/// True if the lines of the emptier side are within so many ems of a line of the other.
fn is_level(rows: &[Row], middle: f64, tolerance: f64) -> bool {
    let (mut left, mut right, mut level) = (0, 0, 0);
    for row in rows {
        let sides =
            row.phrases.split_at(row.phrases.partition_point(|it| it.across.start < middle));
        left += usize::from(!sides.0.is_empty());
        right += usize::from(!sides.1.is_empty());
        if let ([.., a], [b, ..]) = sides {
            level += usize::from((a.baseline - b.baseline).abs() <= tolerance * a.em);
        }
    }
    10 * level >= 7 * left.min(right)
}
