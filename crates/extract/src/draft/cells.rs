//! A table of a document while it is read. Its cells may hold paragraphs, headings and tables.

use std::collections::{BTreeMap, HashMap};
use std::mem;

use super::flow::{Block, Flow};
use super::grid::{Grid, Span};

/// A table within a cell stays there if it has at most so many rows, and no empty cell.
const SMALL: usize = 3;

/// Edges that are within two millimetres, in twips, were meant to be one.
const SLACK: i32 = 113;

#[derive(Default)]
pub(super) struct Cells {
    /// The content of the last cell, or the caption while there is no cell.
    pub(super) flow: Flow,
    is_sheet: bool,
    caption: Vec<Block>,
    places: Vec<Place>,
    contents: Vec<Vec<Block>>,
    /// The current row, the index of its first cell, and the columns to skip before its next.
    row: Option<u32>,
    row_start: usize,
    skipped: u32,
    /// The indexes of the cells that reach down into later rows, by their first column.
    tall: BTreeMap<u32, usize>,
}

/// Where a cell is in its table.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) row: u32,
    pub(crate) column: u32,
    pub(crate) span: Span,
    /// How many rows and columns of like cells it stands for.
    pub(crate) repeat: Span,
    /// True if it is the lower part of a merged cell.
    pub(crate) continues: bool,
    /// Its left edge in twips, where each row has widths of its own. It then decides the column.
    pub(crate) left: Option<i32>,
}

impl Place {
    pub(crate) fn new(row: u32, column: u32, span: Span) -> Self {
        Self { row, column, span, repeat: Span::ONE, continues: false, left: None }
    }

    fn end(&self) -> u32 {
        self.column.saturating_add(self.span.columns)
    }
}

/// The edges at which a table's columns or rows start.
pub(crate) struct Ruler(Vec<i32>);

impl Ruler {
    /// Edges within `slack` of one another count as one.
    pub(crate) fn new(mut edges: Vec<i32>, slack: i32) -> Self {
        edges.sort_unstable();
        edges.dedup_by(|edge, kept| edge.saturating_sub(*kept) <= slack);
        Self(edges)
    }

    /// The column or row that `position` lies in.
    pub(crate) fn index(&self, position: i32) -> u32 {
        self.0.partition_point(|&edge| edge <= position).saturating_sub(1) as u32
    }
}

impl Cells {
    pub(super) fn sheet() -> Self {
        Self { is_sheet: true, ..Self::default() }
    }

    pub(super) fn begin_row(&mut self) {
        for (index, place) in self.places.iter().enumerate().skip(self.row_start) {
            self.tall.extend((place.span.rows > 1).then_some((place.column, index)));
        }
        self.row = Some(self.row.map_or(0, |row| row.saturating_add(1)));
        (self.row_start, self.skipped) = (self.places.len(), 0);
    }

    pub(super) fn end_row_group(&mut self) {
        let last = self.row.unwrap_or(0);
        for index in
            mem::take(&mut self.tall).into_values().chain(self.row_start..self.places.len())
        {
            let place = &mut self.places[index];
            place.span.rows = place.span.rows.min(last.saturating_sub(place.row) + 1);
        }
    }

    pub(super) fn row(&mut self) -> &mut [Place] {
        self.places.get_mut(self.row_start..).unwrap_or_default()
    }

    pub(super) fn skip_columns(&mut self, count: u32) {
        self.skipped = count;
    }

    pub(super) fn begin_next(&mut self, span: Span) {
        let row = *self.row.get_or_insert(0);
        let mut column = self.row().last().map_or(0, Place::end).saturating_add(self.skipped);
        while let Some((&first, &index)) = self.tall.range(..=column).next_back() {
            let above = &self.places[index];
            if row.saturating_sub(above.row) >= above.span.rows {
                self.tall.remove(&first);
            } else if above.end() > column {
                column = above.end();
            } else {
                break;
            }
        }
        self.begin_at(Place::new(row, column, span));
    }

    pub(super) fn begin_at(&mut self, place: Place) {
        self.end_cell();
        self.places.push(place);
        self.skipped = 0;
    }

    /// What stands before the table, the table, and what stands after it: the tables from its
    /// cells that would lose their columns there. `None` if its repeats take more than `room`.
    pub(super) fn finish(mut self, room: u64) -> Option<(Vec<Block>, Grid, Vec<Block>)> {
        self.end_cell();
        self.align_by_edges();
        let (mut grid, mut after) = (Grid::default(), Vec::new());
        if !self.is_sheet && self.is_frame() {
            self.caption.extend(self.contents.into_iter().flatten());
            return Some((self.caption, grid, after));
        }
        self.join_continued();
        let mut text = String::new();
        for (Place { row, column, span, repeat, .. }, content) in
            self.places.into_iter().zip(self.contents)
        {
            text.clear();
            for block in content {
                match block {
                    block if needs_own_lines(&block) => after.push(block),
                    Block::Text(part) | Block::Heading(part) | Block::Tables(part, _) => {
                        text.extend((!text.is_empty()).then_some('\n'));
                        text.push_str(&part);
                    }
                }
            }
            if !(self.is_sheet && text.is_empty()) {
                grid.fill((row, column), repeat, &text, room)?;
                grid.merge(row, column, span);
            }
        }
        Some((self.caption, grid, after))
    }

    fn end_cell(&mut self) {
        let content = self.flow.take();
        if self.places.is_empty() { self.caption = content } else { self.contents.push(content) }
    }

    fn align_by_edges(&mut self) {
        if self.places.iter().all(|place| place.left.is_none()) {
            return;
        }
        // LibreOffice fills rows up with empty cells that the row's description doesn't have.
        let cells = self.places.drain(..).zip(self.contents.drain(..));
        (self.places, self.contents) =
            cells.filter(|(place, content)| place.left.is_some() || !content.is_empty()).unzip();
        let lefts = self.places.iter().map(|place| place.left).collect::<Option<Vec<_>>>();
        let Some(lefts) = lefts else { return };
        // Columns that are narrower than the slack must still be told apart.
        let aligned = [SLACK, 0].into_iter().find_map(|slack| {
            let ruler = Ruler::new(lefts.clone(), slack);
            let columns: Vec<u32> = lefts.iter().map(|&left| ruler.index(left)).collect();
            let rows = self.places.iter().map(|place| place.row);
            rows.zip(&columns).is_sorted_by(|a, b| a < b).then_some(columns)
        });
        for (place, column) in self.places.iter_mut().zip(aligned.into_iter().flatten()) {
            place.column = column;
        }
    }

    /// Stretches each cell over those that continue it, whose own text it hides.
    fn join_continued(&mut self) {
        if !self.places.iter().any(|place| place.continues) {
            return;
        }
        let mut tops: HashMap<u32, usize> = HashMap::new();
        for index in 0..self.places.len() {
            let Place { row, column, continues, .. } = self.places[index];
            match tops.get(&column).map(|&top| &mut self.places[top]) {
                Some(top) if continues => {
                    self.contents[index].clear();
                    top.span.rows = row.saturating_sub(top.row).saturating_add(1);
                }
                _ => drop(tops.insert(column, index)),
            }
        }
    }

    /// True if the table only lays out a page, as in a newsletter or a boxed notice.
    fn is_frame(&self) -> bool {
        let cells = || self.places.iter().zip(&self.contents);
        let rows =
            || cells().filter(|(_, content)| !content.is_empty()).map(|(place, _)| place.row);
        let pairs = || rows().zip(rows().skip(1));
        let mut blocks = self.contents.iter().flatten();
        self.places.iter().all(|place| place.column == 0 && place.repeat == Span::ONE)
            || blocks.any(|block| matches!(block, Block::Heading(_)) || needs_own_lines(block))
                && (pairs().all(|(a, b)| a != b) || pairs().all(|(a, b)| a == b))
    }
}

fn needs_own_lines(block: &Block) -> bool {
    let Block::Tables(text, _) = block else { return false };
    let rows = text.lines().take(SMALL + 1).count();
    rows > SMALL || rows > 1 && text.split(['\t', '\n']).any(str::is_empty)
}
