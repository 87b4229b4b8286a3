//! The tables of an RTF file. A row is described before or after its cells, or by the row before.

use std::mem;

use crate::Skip;
use crate::draft::Draft;
use crate::readers::nesting::{CellShape, Nesting};

#[derive(Default)]
pub(super) struct Tables {
    nesting: Nesting,
    outer: Row,
    /// The row of a table within a cell, while it is being described.
    inner: Option<Row>,
    /// True if the file's paragraphs don't say that they are in a table, as simple writers' don't.
    is_unmarked: bool,
    /// True from the description of a row to its end.
    awaits_row: bool,
}

#[derive(Default)]
struct Row {
    cells: Vec<CellShape>,
    next: CellShape,
}

impl Tables {
    pub(super) fn new(file: &[u8]) -> Self {
        let is_unmarked = memchr::memmem::find(file, b"\\intbl").is_none();
        Self { is_unmarked, ..Self::default() }
    }

    /// The tables of another stretch of text in the same file.
    pub(super) fn fresh(&self) -> Self {
        Self { is_unmarked: self.is_unmarked, ..Self::default() }
    }

    pub(super) fn begin_inner_row(&mut self) {
        self.inner = Some(Row::default());
    }

    /// Takes a control word, if it is about the shape of a row.
    pub(super) fn describe(&mut self, name: &str, value: i32) {
        let row = self.inner.as_mut().unwrap_or(&mut self.outer);
        match name {
            "trowd" => (*row, self.awaits_row) = (Row::default(), true),
            "trleft" if row.cells.is_empty() => row.next.left = value,
            "clvmrg" => row.next.continues = true,
            // A cell's right edge ends its description.
            "cellx" => row
                .cells
                .push(mem::replace(&mut row.next, CellShape { left: value, continues: false })),
            _ => {}
        }
    }

    /// Makes ready for the text of a paragraph that says it is `depth` tables deep.
    pub(super) fn enter(&mut self, depth: usize, draft: &mut Draft) -> Result<(), Skip> {
        let is_in_row = self.nesting.is_in_row() || self.is_unmarked && self.awaits_row;
        self.nesting.enter(depth.max(is_in_row.into()), draft)
    }

    pub(super) fn end_cell(&mut self, depth: usize, draft: &mut Draft) -> Result<(), Skip> {
        self.nesting.end_cell(depth, draft)
    }

    pub(super) fn end_row(&mut self, depth: usize, draft: &mut Draft) -> Result<(), Skip> {
        self.awaits_row = false;
        let inner = self.inner.take();
        self.nesting.end_row(depth, &inner.as_ref().unwrap_or(&self.outer).cells, draft)
    }

    pub(super) fn end(&mut self, draft: &mut Draft) -> Result<(), Skip> {
        self.nesting.leave_to(0, draft)
    }
}
