//! Where the columns of a table without lines are.

use std::cmp::Reverse;
use std::ops::Range;

use crate::readers::pdf::layout::Extent;
use crate::readers::pdf::layout::rows::{Phrase, Row};

/// The columns of `rows` from left to right, unless they make no table.
pub(super) fn columns(rows: &[Row], carried: &[Extent]) -> Option<Vec<Extent>> {
    let mut full: Vec<&Row> = rows.iter().filter(|row| row.phrases.len() > 1).collect();
    let header = *full.first()?;
    // The fullest rows show the columns. A cell of another row may then cover several.
    full.sort_by_key(|row| Reverse(row.phrases.len()));
    let mut columns: Vec<Extent> = Vec::new();
    for phrase in full.iter().flat_map(|row| &row.phrases) {
        let covered = covered(phrase, &columns);
        match covered.len() {
            0 => columns.insert(covered.start, phrase.across),
            1 => columns[covered.start] = columns[covered.start].union(phrase.across),
            _ => {}
        }
    }
    join_split_cells(&mut columns, &full);
    join_labels_to_cells(&mut columns, &full, header);
    match continued(&columns, carried) {
        Some(columns) => Some(columns),
        None => (columns.len() > 1 && full.len() > 1).then_some(columns),
    }
}

/// The columns that a phrase overlaps. If there are none, the range is where its own would go.
pub(super) fn covered(phrase: &Phrase, columns: &[Extent]) -> Range<usize> {
    let start = columns.partition_point(|column| column.end <= phrase.across.start);
    start..start + columns[start..].partition_point(|column| column.start < phrase.across.end)
}

/// Text that covers several columns stands in the first, and a figure where most of it is.
pub(super) fn column_of(phrase: &Phrase, columns: &[Extent]) -> usize {
    let covered = covered(phrase, columns);
    if covered.len() == 1 || (covered.len() > 1 && !phrase.is_figure()) {
        return covered.start;
    }
    let distance = |&at: &usize| columns[at].distance(phrase.across);
    (0..columns.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

/// Joins neighbours that more cells cover than keep apart, as when a label is spaced out.
fn join_split_cells(columns: &mut Vec<Extent>, rows: &[&Row]) {
    for at in (1..columns.len()).rev() {
        let (mut left, mut right, mut both) = (0, 0, 0);
        for phrase in rows.iter().flat_map(|row| &row.phrases) {
            let overlaps = |column: usize| columns[column].overlaps(phrase.across);
            match (overlaps(at - 1), overlaps(at)) {
                (true, true) => both += 1,
                (true, false) => left += 1,
                (false, true) => right += 1,
                (false, false) => {}
            }
        }
        if both > left.min(right) {
            join(columns, at - 1);
        }
    }
}

/// Joins a column that has no label to the one whose label is meant for it: a label may be at the
/// left or in the middle, while the amounts below it are at the right.
fn join_labels_to_cells(columns: &mut Vec<Extent>, rows: &[&Row], header: &Row) {
    let fills = |row: &Row, column: Extent, but: Extent| {
        row.phrases.iter().any(|it| it.across.overlaps(column) && !it.across.overlaps(but))
    };
    let mut at = 0;
    while let Some(&column) = columns.get(at) {
        let is_its_label = |&other: &usize| {
            columns.get(other).is_some_and(|&other| {
                fills(header, other, column)
                    && rows.iter().filter(|row| fills(row, other, column)).count() == 1
            })
        };
        let has_label = header.phrases.iter().any(|it| it.across.overlaps(column));
        let label = [at.wrapping_sub(1), at + 1].into_iter().find(is_its_label);
        match label.filter(|_| !has_label) {
            Some(label) => join(columns, label.min(at)),
            None => at += 1,
        }
    }
}

fn join(columns: &mut Vec<Extent>, first: usize) {
    let second = columns.remove(first + 1);
    columns[first] = columns[first].union(second);
}

/// The columns of the page before, if these are most of them: on this page, some may be empty.
fn continued(columns: &[Extent], carried: &[Extent]) -> Option<Vec<Extent>> {
    let mut all = carried.to_vec();
    let mut free = 0;
    for &column in columns {
        let mut overlapped = (0..carried.len()).filter(|&at| carried[at].overlaps(column));
        let at = overlapped.next().filter(|&at| at >= free && overlapped.next().is_none())?;
        all[at] = all[at].union(column);
        free = at + 1;
    }
    let is_sound = all.windows(2).all(|pair| !pair[0].overlaps(pair[1]));
    (is_sound && columns.len() > 2 && 2 * columns.len() > carried.len()).then_some(all)
}
