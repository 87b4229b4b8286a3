//! The values in a column that a label heads.

use std::collections::HashMap;

use jipsa_locales::Words;

use crate::labels::{self, Kind, Label};
use crate::sentences::is_value;
use crate::shape::Shape;
use crate::vocabulary::SECRETS;
use crate::words::{line_to, span, suspects, whole_line, words};

static ADDRESS_COLUMNS: Words = SECRETS.list("address columns");

const SEPARATORS: [&str; 6] = ["\t", "|", ",", ";", " / ", "  "];
/// A header's cell is a name, not a sentence.
const LONGEST_NAME: usize = 4;
const LONGEST_ROW: usize = 4_000;

/// How far each column has been read, by its number, so that a label in every row costs one reading.
pub(crate) type Reach = HashMap<usize, usize>;

pub(crate) fn column<'a>(text: &'a str, label: &Label, reach: &mut Reach) -> Vec<&'a str> {
    let Some(header) = whole_line(text, label.span.start) else { return Vec::new() };
    let column = SEPARATORS.iter().filter(|it| header.contains(**it)).find_map(|&separator| {
        let names = cells(header, separator);
        let at = names.iter().position(|it| span(text, it).contains(&label.span.start))?;
        let is_name = |cell: &&str| {
            cell.matches('(').count() == cell.matches(')').count()
                && words(cell).count() <= LONGEST_NAME
                && words(cell).all(|it| Shape::of(it) < Shape::Digits)
        };
        let is_postal =
            names.iter().any(|it| ADDRESS_COLUMNS.has(it)) && label.kind == Kind::Number;
        // A first cell that has a full row above it names its row.
        let above = text[..span(text, header).start]
            .strip_suffix('\n')
            .map_or("", |it| line_to(it, it.len()));
        let is_row =
            at == 0 && cells(above, separator).iter().filter(|it| !it.is_empty()).count() > 1;
        let is_header = names.len() > 1 && names.iter().all(is_name) && !is_postal && !is_row;
        (is_header && labels::ending(names[at]).is_some()).then_some((separator, at, names.len()))
    });
    let Some((separator, at, width)) = column else { return Vec::new() };
    let reached = reach.entry(at).or_default();
    if label.span.start < *reached {
        return Vec::new();
    }

    let mut found = Vec::new();
    let mut others = 0;
    for row in text[span(text, header).end..].lines().skip(1) {
        *reached = span(text, row).start;
        let cells = cells(&row[..row.floor_char_boundary(LONGEST_ROW)], separator);
        // A note in a cell may run over a few lines, and a blank one may part two groups of rows.
        others = if cells.len() > at.max(1) { 0 } else { others + 1 };
        if others > 3 || row == header {
            break;
        } else if others == 0 && row.contains(char::is_alphanumeric) {
            let is_secret = |cell: &&str| {
                let is_count = label.kind == Kind::Key && Shape::of(cell) == Shape::Digits;
                // `admin/x`, under "ID/PW".
                let last = cell.rsplit_once('/').filter(|_| !cell.contains("//")).map(|it| it.1);
                !is_count
                    && [Some(*cell), last]
                        .iter()
                        .flatten()
                        .any(|it| is_value(label.kind, it.trim()))
            };
            found.extend(Some(cells[at]).filter(is_secret));
            if label.kind != Kind::Doubtful {
                // It may have a remark beside it, or a separator within it. Notes hold more.
                found.extend(suspects(cells[at], label.kind != Kind::Key));
                let moved = if cells.len() == width { at } else { at.saturating_sub(1) };
                found.extend(cells[moved..].iter().flat_map(|cell| suspects(cell, false)));
            }
        }
    }
    found
}

fn cells<'a>(row: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut cells, mut start) = (Vec::new(), 0);
    for (at, _) in row.match_indices(separator) {
        let cell = row[start..at].trim();
        let is_open = cell.starts_with('"') && cell.matches('"').count() % 2 == 1;
        if !is_open {
            cells.push(cell);
            start = at + separator.len();
        }
    }
    cells.push(row[start..].trim());
    // Spaces only line the columns up.
    cells.retain(|cell| !cell.is_empty() || separator != "  ");
    cells.into_iter().map(|cell| cell.trim_matches(['"', '`'])).collect()
}
