//! From the marks on a page to its text and tables, in the order of reading.
//!
//! Glyphs become pieces. Those within a grid of lines become a table; the others become rows of
//! phrases, which are cut into the page's columns. In each column, phrases that stand below one
//! another are a table too, and the rest is text.

mod aligned;
mod bidi;
mod columns;
mod phrases;
mod pieces;
mod prose;
mod recognized;
mod rows;
mod ruled;
mod rules;
mod scripts;

use std::cmp::Reverse;
use std::mem;

use hayro_interpret::kurbo::Vec2;
use jipsa_ocr::Line;

pub(super) use self::bidi::is_right_to_left;
use self::rows::{Kind, Row};
use self::rules::Rules;
use super::marks::{Layer, Marks};
use crate::draft::Span;

/// A line that is more ems further down doesn't go on with the last one's words.
const NEXT_LINE: f64 = 2.6;

pub(super) enum Block {
    /// Lines that follow one another.
    Text(String),
    Table(Table),
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) cells: Vec<Cell>,
    columns: Vec<Extent>,
}

pub(super) struct Cell {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) span: Span,
    pub(super) text: String,
}

/// A stretch from left to right, or from top to bottom.
#[derive(Clone, Copy)]
struct Extent {
    start: f64,
    end: f64,
}

/// Lays out the pages of one document, in their order.
#[derive(Default)]
pub(super) struct Layout {
    /// The columns of the last page's widest table, which may go on without its header.
    carried: Vec<Extent>,
}

impl Layout {
    pub(super) fn page(&mut self, marks: Marks) -> Vec<Block> {
        let Marks { text, mut layers, strokes, mut fields, .. } = marks;
        layers.sort_by_key(|layer| Reverse(layer.glyphs.len()));
        if layers.is_empty() {
            layers.push(Layer::new(Vec2::new(1.0, 0.0)));
        }
        let mut page = Page::default();
        for mut layer in layers {
            let rules = Rules::new(&strokes, layer.turn);
            rules.strike(&mut layer.glyphs);
            let mut pieces = pieces::of_glyphs(&layer.glyphs, &text);
            pieces::add_fields(&mut pieces, mem::take(&mut fields), layer.turn);
            page.ruled = ruled::take_tables(&mut pieces, rules);
            page.last_baseline = f64::NEG_INFINITY;
            for column in columns::split(phrases::of_pieces(pieces)) {
                page.push_column(&column, &self.carried);
            }
        }
        self.carried = page.widest;
        page.blocks
    }
}

/// Lays out the lines that OCR has found on a page.
pub(super) fn of_recognized(lines: Vec<Line>) -> Vec<Block> {
    let (askew, level): (Vec<_>, _) = lines.into_iter().partition(|line| line.is_askew);
    let mut page = Page::default();
    for column in columns::split(phrases::of_pieces(recognized::pieces(level))) {
        page.push_column(&column, &[]);
    }
    page.blocks.extend(askew.into_iter().map(|line| Block::Text(line.text)));
    page.blocks
}

/// A page whose blocks are being put in order.
#[derive(Default)]
struct Page {
    blocks: Vec<Block>,
    /// The tables that rows hold places for.
    ruled: Vec<Table>,
    last_baseline: f64,
    /// The columns of the table that has the most.
    widest: Vec<Extent>,
}

impl Page {
    fn push_column(&mut self, rows: &[Row], carried: &[Extent]) {
        let mut done = 0;
        for (span, table) in aligned::tables(rows, carried) {
            rows[done..span.start].iter().for_each(|row| self.push_line(row));
            self.push_table(table);
            done = span.end;
        }
        rows[done..].iter().for_each(|row| self.push_line(row));
    }

    fn push_line(&mut self, row: &Row) {
        let line = rows::line(&row.phrases);
        let drop = row.baseline() - mem::replace(&mut self.last_baseline, row.baseline());
        match self.blocks.last_mut() {
            _ if line.is_empty() => {}
            Some(Block::Text(text)) if drop < NEXT_LINE * row.em() => text.extend(["\n", &line]),
            _ => self.blocks.push(Block::Text(line)),
        }
        for phrase in &row.phrases {
            if let Kind::Table(index) = phrase.kind {
                let table = mem::take(&mut self.ruled[index]);
                self.push_table(table);
            }
        }
    }

    fn push_table(&mut self, table: Table) {
        if table.columns.len() >= self.widest.len() {
            self.widest.clone_from(&table.columns);
        }
        self.blocks.push(Block::Table(table.in_reading_order()));
    }
}

impl Block {
    pub(super) fn texts(&self) -> Vec<&str> {
        match self {
            Self::Text(text) => vec![text],
            Self::Table(table) => table.cells.iter().map(|cell| &*cell.text).collect(),
        }
    }
}

impl Table {
    fn push(&mut self, row: usize, column: usize, span: Span, text: String) {
        self.cells.push(Cell { row: row as u32, column: column as u32, span, text });
    }

    fn in_reading_order(mut self) -> Self {
        if bidi::is_mostly_right_to_left(self.cells.iter().map(|cell| &*cell.text)) {
            let width = self.columns.len() as u32;
            for cell in &mut self.cells {
                cell.column = width.saturating_sub(cell.column + cell.span.columns);
            }
        }
        self
    }
}

impl Extent {
    fn length(self) -> f64 {
        self.end - self.start
    }

    fn middle(self) -> f64 {
        self.start.midpoint(self.end)
    }

    fn contains(self, place: f64) -> bool {
        (self.start..=self.end).contains(&place)
    }

    /// The room between the two, which is negative if they overlap.
    fn distance(self, other: Self) -> f64 {
        self.start.max(other.start) - self.end.min(other.end)
    }

    fn overlaps(self, other: Self) -> bool {
        self.distance(other) < 0.0
    }

    fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// True if at least `share` of the items pass the test, and there are any.
fn most<T>(items: impl IntoIterator<Item = T>, share: f64, test: impl Fn(T) -> bool) -> bool {
    let count = |(passed, all), item| (passed + u32::from(test(item)), all + 1);
    let (passed, all) = items.into_iter().fold((0, 0), count);
    all > 0 && f64::from(passed) >= share * f64::from(all)
}
