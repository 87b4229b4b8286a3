//! A table of a document while it is read. Its cells may hold paragraphs, headings and tables.

use std::collections::BTreeMap;

use super::flow::{Block, Flow};
use super::grid::{Grid, Span};

/// A table within a cell stays there if it has at most so many rows, and no empty cell.
const SMALL: usize = 3;

#[derive(Default)]
pub(super) struct Cells {
    /// The content of the last cell, or the caption while there is no cell.
    pub(super) flow: Flow,
    caption: Vec<Block>,
    cells: Vec<Cell>,
    /// Where the next cell goes.
    row: Option<u32>,
    column: u32,
    /// The cells that reach down into later rows, by their first column.
    tall: BTreeMap<u32, usize>,
}

struct Cell {
    row: u32,
    column: u32,
    span: Span,
    content: Vec<Block>,
}

impl Cells {
    pub(super) fn begin_row(&mut self) {
        self.row = Some(self.row.map_or(0, |row| row.saturating_add(1)));
        self.column = 0;
    }

    pub(super) fn begin_next(&mut self, span: Span) {
        let row = self.row.unwrap_or(0);
        while let Some((_, &index)) = self.tall.range(..=self.column).next_back() {
            let above = &self.cells[index];
            let end = above.column.saturating_add(above.span.columns);
            if row.saturating_sub(above.row) >= above.span.rows {
                self.tall.remove(&above.column);
            } else if end > self.column {
                self.column = end;
            } else {
                break;
            }
        }
        self.begin_at(row, self.column, span);
    }

    pub(super) fn begin_at(&mut self, row: u32, column: u32, span: Span) {
        self.end_cell();
        if span.rows > 1 {
            self.tall.insert(column, self.cells.len());
        }
        self.cells.push(Cell { row, column, span, content: Vec::new() });
        (self.row, self.column) = (Some(row), column.saturating_add(span.columns));
    }

    /// What stands before the table, the table, and what stands after it: the tables from its
    /// cells that would lose their columns there.
    pub(super) fn finish(mut self) -> (Vec<Block>, Grid, Vec<Block>) {
        self.end_cell();
        let (mut grid, mut after) = (Grid::default(), Vec::new());
        if self.is_frame() {
            self.caption.extend(self.cells.into_iter().flat_map(|cell| cell.content));
            return (self.caption, grid, after);
        }
        let mut text = String::new();
        for cell in self.cells {
            text.clear();
            for block in cell.content {
                match block {
                    block if needs_own_lines(&block) => after.push(block),
                    Block::Text(part) | Block::Heading(part) | Block::Tables(part, _) => {
                        text.extend((!text.is_empty()).then_some('\n'));
                        text.push_str(&part);
                    }
                }
            }
            grid.put_merged(cell.row, cell.column, cell.span, &text);
        }
        (self.caption, grid, after)
    }

    fn end_cell(&mut self) {
        let content = self.cells.last_mut().map_or(&mut self.caption, |cell| &mut cell.content);
        *content = self.flow.take();
    }

    /// True if the table only lays out a page, as in a newsletter or a boxed notice.
    fn is_frame(&self) -> bool {
        let filled = || self.cells.iter().filter(|cell| !cell.content.is_empty());
        let pairs = || filled().zip(filled().skip(1));
        let mut blocks = self.cells.iter().flat_map(|cell| &cell.content);
        self.cells.iter().all(|cell| cell.column == 0)
            || blocks.any(|block| matches!(block, Block::Heading(_)) || needs_own_lines(block))
                && (pairs().all(|(a, b)| a.row != b.row) || pairs().all(|(a, b)| a.row == b.row))
    }
}

fn needs_own_lines(block: &Block) -> bool {
    let Block::Tables(text, _) = block else { return false };
    let rows = text.lines().take(SMALL + 1).count();
    rows > SMALL || rows > 1 && text.split(['\t', '\n']).any(str::is_empty)
}
