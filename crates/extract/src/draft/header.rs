//! Which rows of a table name its columns. Few files say so, so it is told from the cells.

use std::ops::Range;

use jipsa_locales::{WordFile, Words, words};

use crate::Table;

static DOCUMENTS: WordFile = words!("documents.txt");
static CURRENCIES: Words = DOCUMENTS.list("currencies");

/// How far down a header is looked for. A bank puts a dozen rows about the account above it.
const DEPTH: usize = 30;

pub(super) struct Row {
    pub(super) span: Range<usize>,
    pub(super) after_blank: bool,
}

/// The tables that `rows` form. A sheet may hold several, with blank rows between them.
pub(super) fn tables<'a>(rows: &[Row], cells: impl Fn(&Row) -> Vec<&'a str>) -> Vec<Table> {
    let top = |rows: &[Row], count| rows.iter().take(count).map(&cells).collect::<Vec<_>>();
    let mut starts: Vec<usize> = (0..rows.len())
        .filter(|&at| at == 0 || rows[at].after_blank && starts_anew(&top(&rows[at - 1..], 4)))
        .collect();
    starts.push(rows.len());

    let span = |rows: &[Row]| rows[0].span.start..rows[rows.len() - 1].span.end;
    let table = |rows: &[Row]| {
        let header = header(&top(rows, DEPTH));
        Table { span: span(rows), header: span(&rows[header]) }
    };
    starts.windows(2).map(|pair| table(&rows[pair[0]..pair[1]])).collect()
}

/// True if labels follow the first row, perhaps under a title, with figures above and below them.
fn starts_anew(rows: &[Vec<&str>]) -> bool {
    let (last, labels, first) = match rows {
        [last, title, labels, first] if filled(title) == 1 => (last, labels, first),
        [last, labels, first, ..] => (last, labels, first),
        _ => return false,
    };
    let names_figures = |row: &[&str]| {
        labels.iter().zip(row).any(|(label, cell)| !label.is_empty() && is_figure(cell))
    };
    filled(labels) > 1 && is_labels(labels) && names_figures(last) && names_figures(first)
}

fn header(rows: &[Vec<&str>]) -> Range<usize> {
    let most = rows.iter().map(|row| filled(row)).max().unwrap_or(0);
    // A header may leave its corner empty, and a few columns unnamed.
    let is_full = |row: &[&str]| filled(row) >= (most - most.div_ceil(4)).max(most.min(2));
    let is_corner = |at: usize| most == 2 && at == 0 && matches!(rows[0][..], ["", _]);
    let first_full = (0..rows.len()).find(|&at| is_full(&rows[at]) || is_corner(at)).unwrap_or(0);
    let names = |at: &usize| is_labels(&rows[*at]) && filled(&rows[*at]) > 1;
    let is_wider = |at: &usize| rows[..*at].iter().all(|row| filled(row) < filled(&rows[*at]));
    let heads_figures =
        |at: &usize| rows.get(at + 1).is_some_and(|row| row.iter().any(|cell| is_figure(cell)));
    // Rows about the table may be nearly as full as its header, and its data fuller.
    let at = (first_full..rows.len())
        .find(|at| names(at) && is_wider(at) && heads_figures(at))
        .or_else(|| Some(first_full).filter(|at| is_labels(&rows[*at])))
        .or_else(|| first_full.checked_sub(1).filter(names))
        .unwrap_or(first_full);

    let mut header = at..at + 1;
    while header.start > 0 && groups(&rows[header.start - 1], &rows[header.start]) {
        header.start -= 1;
    }
    // Under a header of two rows, a row of words is data.
    if header.len() == 1 && at + 2 < rows.len() && groups(&rows[header.end - 1], &rows[header.end])
    {
        header.end += 1;
    }
    header
}

/// True if `upper` names groups of the columns that `lower` names.
fn groups(upper: &[&str], lower: &[&str]) -> bool {
    let cell = |row: &[&str], column: usize| row.get(column).is_some_and(|cell| !cell.is_empty());
    let is_group = |&at: &usize| {
        cell(upper, at) && !cell(upper, at + 1) && cell(lower, at) && cell(lower, at + 1)
    };
    let is_tall = |at: usize| cell(upper, at) && (!cell(lower, at) || upper[at] == lower[at]);
    let count = (0..upper.len()).filter(is_group).count();
    let has_corner = !cell(upper, 0);
    is_labels(upper)
        && is_labels(lower)
        && (count > 1 || count == 1 && (has_corner || (0..upper.len()).any(is_tall)))
}

fn filled(row: &[&str]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// True if the row has no figures, or only ones that count up, as years and days do.
fn is_labels(row: &[&str]) -> bool {
    let numbers = row.iter().filter(|cell| is_figure(cell)).map(|cell| cell.parse::<u32>().ok());
    numbers.collect::<Option<Vec<_>>>().is_some_and(|numbers| {
        numbers.len() != 1 && numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1)
    })
}

/// True for a number, an amount, a date or a time.
fn is_figure(cell: &str) -> bool {
    let cell = CURRENCIES.strip_end(cell).unwrap_or(cell);
    cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}
