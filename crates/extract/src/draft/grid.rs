//! A table from any format, and the one place where a table becomes text.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use super::header::{self, Row};
use super::normalize::{is_plain, normalize};
use crate::Table;

/// A table of more columns has a stray cell far to the right, or a span that is meant as "all".
/// Its empty columns are left out and its rows aren't filled up, or it would be mostly tabs.
const WIDE: u32 = 256;

/// Cells by row and column, both counted from 0. Only those with text take room.
#[derive(Default)]
pub(crate) struct Grid {
    /// The texts of all cells, end to end.
    texts: String,
    cells: Vec<Cell>,
    merges: Vec<(u32, u32, Span)>,
    width: u32,
}

#[derive(Clone)]
struct Cell {
    row: u32,
    column: u32,
    /// How many rows it counts for.
    rows: u32,
    text: Range<usize>,
}

/// How many rows and columns a cell covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
}

impl Span {
    pub(crate) const ONE: Self = Self { rows: 1, columns: 1 };

    /// A span as a file gives it, where a count may be missing or zero.
    pub(crate) fn new(rows: Option<u32>, columns: Option<u32>) -> Self {
        Self { rows: rows.unwrap_or(1).max(1), columns: columns.unwrap_or(1).max(1) }
    }
}

impl Grid {
    /// Sets a cell. Cells may come in any order, and empty ones may be left out.
    pub(crate) fn put(&mut self, row: u32, column: u32, text: &str) {
        self.width = self.width.max(column.saturating_add(1));
        let start = self.texts.len();
        self.texts.push_str(one_line(text).trim());
        if self.texts.len() > start {
            self.cells.push(Cell { row, column, rows: 1, text: start..self.texts.len() });
        }
    }

    /// Merges a cell with its neighbours. Its text stands in its first column, in each of its rows.
    pub(crate) fn merge(&mut self, row: u32, column: u32, span: Span) {
        self.merges.extend((span.rows > 1).then_some((row, column, span)));
    }

    pub(crate) fn put_merged(&mut self, row: u32, column: u32, span: Span, text: &str) {
        self.put(row, column, text);
        self.merge(row, column, span);
    }

    /// Sets a whole block of cells to one text, unless they would take more than `room` bytes.
    pub(super) fn fill(
        &mut self,
        (row, column): (u32, u32),
        block: Span,
        text: &str,
        room: u64,
    ) -> Option<()> {
        let before = self.cells.len();
        self.put(row, column, text);
        if block == Span::ONE || self.cells.len() == before {
            return Some(());
        }
        let count =
            (u64::from(block.rows) * u64::from(block.columns)).saturating_add(before as u64);
        if count > room / size_of::<Cell>() as u64 {
            return None;
        }
        let first = self.cells.pop()?;
        let (row_end, column_end) =
            (row.checked_add(block.rows)?, column.checked_add(block.columns)?);
        for row in row..row_end {
            self.cells.extend((column..column_end).map(|column| Cell {
                row,
                column,
                ..first.clone()
            }));
        }
        self.width = self.width.max(column_end);
        Some(())
    }

    pub(crate) fn text_size(&self) -> u64 {
        self.texts.len() as u64
    }

    /// The text and the tables in it, unless that takes more than `room` bytes. Rows with no text
    /// of their own are left out.
    pub(super) fn write(mut self, room: u64) -> Option<(String, Vec<Table>)> {
        self.cells.sort_by_key(|cell| (cell.row, cell.column));
        for &(row, column, span) in &self.merges {
            let found = self.cells.binary_search_by_key(&(row, column), |it| (it.row, it.column));
            if let Ok(index) = found {
                self.cells[index].rows = span.rows;
            }
        }
        if self.width > WIDE {
            self.drop_empty_columns();
        }
        let mut text = String::with_capacity(self.texts.len() + self.cells.len());
        let mut rows = Vec::new();
        let mut shown: Vec<&Cell> = Vec::new();
        let mut filled_until = 0;
        for own in self.cells.chunk_by(|a, b| a.row == b.row) {
            let row = own[0].row;
            shown.retain(|above| row - above.row < above.rows);
            // Where cells overlap, the sort keeps the row's own first.
            shown.splice(..0, own);
            shown.sort_by_key(|cell| cell.column);
            shown.dedup_by_key(|cell| cell.column);

            text.extend((!rows.is_empty()).then_some('\n'));
            let start = text.len();
            let mut column = 0;
            for cell in &shown {
                text.extend(tabs(cell.column - column));
                text.push_str(&self.texts[cell.text.clone()]);
                column = cell.column;
            }
            if self.width <= WIDE {
                text.extend(tabs(self.width.saturating_sub(column).saturating_sub(1)));
            }
            if text.len() as u64 > room {
                return None;
            }
            rows.push(Row { span: start..text.len(), after_blank: row > filled_until });
            filled_until = row.saturating_add(own.iter().map(|cell| cell.rows).min().unwrap_or(1));
        }
        let tables = header::tables(&rows, |row| text[row.span.clone()].split('\t').collect());
        Some((text, tables))
    }

    fn drop_empty_columns(&mut self) {
        let mut columns: BTreeMap<u32, u32> = BTreeMap::new();
        columns.extend(self.cells.iter().map(|cell| (cell.column, 0)));
        self.width = 0;
        for place in columns.values_mut() {
            *place = self.width;
            self.width += 1;
        }
        for cell in &mut self.cells {
            cell.column = columns[&cell.column];
        }
    }
}

fn tabs(count: u32) -> impl Iterator<Item = char> {
    iter::repeat_n('\t', count as usize)
}

fn one_line(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    let text = normalize(text);
    let pieces = text.split(['\t', '\n']).map(str::trim).filter(|piece| !piece.is_empty());
    pieces.collect::<Vec<_>>().join(" ").into()
}
