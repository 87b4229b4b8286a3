//! Excel's workbooks. Each format fills a [`Sheet`], which shows values as Excel does.

mod biff;
mod dates;
mod numbers;
pub(super) mod spreadsheetml;
pub(super) mod xls;
mod xlsb;
pub(super) mod xlsx;

use self::numbers::NumberFormat;
use crate::draft::{Draft, Grid, Span, Style};
use crate::{Location, Skip};

/// How a cell shows its value.
#[derive(Clone, Default)]
struct CellFormat {
    number: NumberFormat,
    style: Style,
}

/// A cell's text, in which each run may have a style other than the cell's.
#[derive(Default)]
struct RichText {
    text: String,
    /// Where each run starts, in order.
    runs: Vec<(usize, Option<Style>)>,
}

/// The cells of one sheet.
struct Sheet<'a> {
    draft: &'a mut Draft,
    grid: Grid,
}

impl<'a> Sheet<'a> {
    fn begin(name: &str, draft: &'a mut Draft) -> Self {
        draft.begin(Some(Location::Sheet(name.to_owned())));
        Self { draft, grid: Grid::default() }
    }

    fn put(&mut self, (row, column): (u32, u32), text: &str, style: Style) -> Result<(), Skip> {
        if text.is_empty() {
            return Ok(());
        } else if style == Style::default() {
            self.grid.put(row, column, text);
        } else {
            let mut text = text.to_owned();
            style.show(&mut text, 0);
            self.grid.put(row, column, &text);
        }
        // One long string may be shared by any number of cells.
        if self.grid.text_size() > self.draft.room() { Err(self.draft.too_large()) } else { Ok(()) }
    }

    fn put_rich(&mut self, at: (u32, u32), rich: &RichText, style: Style) -> Result<(), Skip> {
        if rich.runs.is_empty() {
            return self.put(at, &rich.text, style);
        }
        let mut text = String::new();
        let mut runs = vec![(0, style)];
        runs.extend(rich.runs.iter().map(|&(start, own)| (start, own.unwrap_or(style))));
        runs.dedup_by_key(|(_, style)| *style);
        let ends = runs.iter().skip(1).map(|&(start, _)| start).chain([rich.text.len()]);
        for (&(start, style), end) in runs.iter().zip(ends) {
            let shown = text.len();
            text += rich.text.get(start..end).unwrap_or_default();
            style.show(&mut text, shown);
        }
        self.put(at, &text, Style::default())
    }

    fn put_number(&mut self, at: (u32, u32), value: f64, format: &CellFormat) -> Result<(), Skip> {
        self.put(at, &format.number.show(value), format.style)
    }

    /// Merges the cells from one corner to the other.
    fn merge(&mut self, first: (u32, u32), last: (u32, u32)) {
        let count = |first: u32, last: u32| last.checked_sub(first)?.checked_add(1);
        let span = Span::new(count(first.0, last.0), count(first.1, last.1));
        self.grid.merge(first.0, first.1, span);
    }

    fn end(self) -> Result<(), Skip> {
        self.draft.push_grid(self.grid)
    }
}

/// The row and column of a reference such as `B7`, counted from 0.
fn position(reference: &str) -> Option<(u32, u32)> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| c.is_ascii_digit())?);
    let column =
        letters.bytes().filter(u8::is_ascii_alphabetic).try_fold(0_u32, |column, letter| {
            column.checked_mul(26)?.checked_add((letter.to_ascii_uppercase() - b'A' + 1).into())
        });
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column?.checked_sub(1)?))
}

/// The corners of a range such as `A1:C2`.
fn corners(range: &str) -> Option<((u32, u32), (u32, u32))> {
    let (first, last) = range.split_once(':')?;
    position(first).zip(position(last))
}

fn boolean(value: bool) -> &'static str {
    if value { "TRUE" } else { "FALSE" }
}
