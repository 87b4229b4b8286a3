//! Which lines make one row of a table whose cells wrap.
//!
//! Programs draw a table cell by cell, so the lines of one row are drawn in turns, while a new row
//! starts only when the last is complete.

use super::fit::column_of;
use crate::readers::pdf::layout::Extent;
use crate::readers::pdf::layout::rows::{Kind, Phrase, Row};

/// The lines of one cell are within so many ems of each other.
const LEADING: f64 = 1.65;

pub(super) fn split<'a>(lines: &'a [Row], columns: &[Extent]) -> Vec<&'a [Row]> {
    let mut records = Vec::new();
    let mut rest = lines;
    while !rest.is_empty() {
        let (record, after) = rest.split_at(length(rest, columns));
        // A table that is drawn column by column seems to be one row.
        if record.len() < lines.len() && is_one_row(record, lines.len(), columns) {
            records.push(record);
        } else {
            records.extend(record.chunks(1));
        }
        rest = after;
    }
    records
}

/// How many of the lines go with the first.
fn length(lines: &[Row], columns: &[Extent]) -> usize {
    let mut last_drawn = &lines[0].phrases[0];
    for (count, pair) in (1..).zip(lines.windows(2)) {
        last_drawn =
            printed(&pair[0]).chain([last_drawn]).max_by_key(|it| it.order).unwrap_or(last_drawn);
        let is_in_turns = printed(&pair[1]).any(|it| it.order < last_drawn.order);
        let ends_last_cell = match &pair[1].phrases[..] {
            [only] => {
                let column = column_of(only, columns);
                column > 0 && column == column_of(last_drawn, columns) && !only.is_figure()
            }
            _ => false,
        };
        if pair[0].step_to(&pair[1]) > LEADING || !(is_in_turns || ends_last_cell) {
            return count;
        }
    }
    lines.len()
}

/// True if some cell has one line only, and none has two figures. In a small part of the `whole`
/// table one may, as a date above a time does.
fn is_one_row(lines: &[Row], whole: usize, columns: &[Extent]) -> bool {
    let mut counts = vec![(0, 0); columns.len()];
    for phrase in lines.iter().flat_map(|line| &line.phrases) {
        let (phrases, figures) = &mut counts[column_of(phrase, columns)];
        *phrases += 1;
        *figures += u32::from(phrase.is_figure());
    }
    let stacked = counts.iter().filter(|&&(_, figures)| figures > 1).count();
    counts.iter().any(|&(phrases, _)| phrases == 1)
        && stacked <= usize::from(2 * lines.len() <= whole)
}

fn printed(line: &Row) -> impl Iterator<Item = &Phrase> {
    line.phrases.iter().filter(|phrase| phrase.kind == Kind::Printed)
}
