//! Tables that have no lines between their columns, and show only in how their cells line up.

mod fit;
mod records;

use std::ops::Range;

use super::rows::{self, Kind, Phrase, Row, WIDE_GAP};
use super::{Extent, Table};
use crate::draft::Span;

// Distances in ems.
/// The next row is within this.
const STEP: f64 = 3.5;
/// Or within this, if it lines up with those above.
const LONG_STEP: f64 = 6.0;
/// Few cells are as wide as this.
const LONG_LINE: f64 = 25.0;

/// How many lines of one phrase each may stand between two fuller rows of a table.
const MAX_BETWEEN: usize = 8;
/// How many of the rows above a new one is compared with.
const MEMORY: usize = 12;

/// The tables among `rows`, each with the rows that it takes. `carried` are the columns of a table
/// on the page before.
pub(super) fn tables(rows: &[Row], carried: &[Extent]) -> Vec<(Range<usize>, Table)> {
    let mut tables = Vec::new();
    let (mut at, mut taken) = (0, 0);
    while at < rows.len() {
        if !is_tabular(rows, at) {
            at += 1;
            continue;
        }
        let mut end = at + 1;
        while let Some(next) = next_row(rows, at..end) {
            end = next + 1;
        }
        if let Some(columns) = fit::columns(&rows[at..end], carried)
            && !is_prose(&rows[at..end], columns.len())
        {
            let span = with_loose_cells(rows, at..end, taken, &columns);
            (end, taken) = (span.end, span.end);
            tables.push((span.clone(), table(&rows[span], columns)));
        }
        at = end;
    }
    tables
}

fn table(rows: &[Row], columns: Vec<Extent>) -> Table {
    let mut table = Table::default();
    for (row, record) in records::split(rows, &columns).into_iter().enumerate() {
        let mut texts = vec![String::new(); columns.len()];
        for line in record {
            let column = |phrase: &Phrase| fit::column_of(phrase, &columns);
            for phrases in line.phrases.chunk_by(|a, b| column(a) == column(b)) {
                let text = &mut texts[column(&phrases[0])];
                text.extend([if text.is_empty() { "" } else { "\n" }, &rows::line(phrases)]);
            }
        }
        for (column, text) in texts.into_iter().enumerate() {
            table.push(row, column, Span::ONE, text);
        }
    }
    Table { columns, ..table }
}

/// True for long lines that only have a heading before them, or wide gaps after sentences.
fn is_prose(rows: &[Row], columns: usize) -> bool {
    let mut phrases = rows.iter().filter(|row| row.phrases.len() > 1).flat_map(|row| &row.phrases);
    phrases.clone().any(|it| it.across.length() > LONG_LINE * it.em)
        && !phrases.any(Phrase::is_figure)
        && (columns == 2 || rows.iter().flat_map(Row::gaps).all(|gap| gap < WIDE_GAP))
}

/// True if the row has cells, and not just the wide spaces of justified text.
fn is_tabular(rows: &[Row], at: usize) -> bool {
    let row = &rows[at];
    let near = (at.saturating_sub(2)..rows.len().min(at + 3)).filter(|&other| other != at);
    let is_flush = |phrase: &Phrase| {
        let mut others = near.clone().flat_map(|other| &rows[other].phrases[1..]);
        others.any(|it| phrase.starts_like(it) || (phrase.is_figure() && phrase.ends_like(it)))
    };
    !row.holds_table()
        && (row.gaps().any(|gap| gap > WIDE_GAP) || row.phrases[1..].iter().any(is_flush))
}

/// The next row with cells after the table that has the rows of `span` so far, if it is part of it.
fn next_row(rows: &[Row], span: Range<usize>) -> Option<usize> {
    let next = (span.end..rows.len()).take(MAX_BETWEEN + 1).find(|&at| is_tabular(rows, at))?;
    let between = &rows[span.end..next];
    let above = &rows[span.start.max(span.end.saturating_sub(MEMORY))..span.end];
    let steps = rows[span.end - 1..=next].windows(2).map(|pair| pair[0].step_to(&pair[1]));
    let longest_step = steps.fold(0.0, f64::max);

    let covers_cells = |phrase: &Phrase| {
        let mut both = [&rows[span.end - 1], &rows[next]].into_iter();
        both.any(|row| {
            row.phrases.iter().filter(|it| it.across.overlaps(phrase.across)).count() > 1
        })
    };
    let crossing = between.iter().filter(|row| row.phrases.iter().any(covers_cells)).count();
    let lines_up = super::most(&rows[next].phrases, 0.75, |phrase| {
        let mut others = above.iter().flat_map(|row| &row.phrases);
        others
            .any(|it| phrase.starts_like(it) || phrase.ends_like(it) || phrase.is_centred_like(it))
    });
    let goes_on = if lines_up {
        let allowed = if rows[next].phrases.len() > 2 { 2 } else { 1 };
        longest_step <= LONG_STEP && crossing <= allowed
    } else {
        longest_step <= STEP
            && crossing == 0
            && between.len() <= 2
            && !starts_another(above, rows, next)
    };
    (goes_on && !between.iter().any(Row::holds_table)).then_some(next)
}

/// True for the header of a table that follows another, or a few lines about an account.
fn starts_another(above: &[Row], rows: &[Row], at: usize) -> bool {
    let row = &rows[at];
    let step = rows[at - 1].step_to(row);
    let is_set_off = matches!(above, [.., a, b] if step > 1.4 * a.step_to(b).max(1.2));
    let is_wider = (step > 1.8 || above.len() > 2)
        && above.iter().all(|it| it.phrases.len() < row.phrases.len());
    (is_set_off || is_wider) && !row.phrases.iter().any(Phrase::is_figure)
}

/// Adds the lines just above and below that lie within a column: the rest of a cell, or a total.
/// The rows before `free` are taken.
fn with_loose_cells(
    rows: &[Row],
    mut span: Range<usize>,
    free: usize,
    columns: &[Extent],
) -> Range<usize> {
    let is_cell = |row: &Row, beside: &Row, farthest: f64| {
        let is_within = |it: &Phrase| {
            // In the first column, it might as well be a heading.
            let is_meant = fit::column_of(it, columns) > 0
                || it.is_figure()
                || matches!(&beside.phrases[..], [first, .., last] if last.kind == Kind::Printed && (first.order..last.order).contains(&it.order));
            fit::covered(it, columns).len() == 1 && is_meant
        };
        row.step_to(beside).abs() < farthest
            && !row.holds_table()
            && row.phrases.iter().all(is_within)
    };
    while span.start > free && is_cell(&rows[span.start - 1], &rows[span.start], 1.3) {
        span.start -= 1;
    }
    while span.end < rows.len() && is_cell(&rows[span.end], &rows[span.end - 1], 2.2) {
        span.end += 1;
    }
    span
}
