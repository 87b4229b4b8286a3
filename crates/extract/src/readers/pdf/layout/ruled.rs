//! Tables whose cells have lines around them.

use std::ops::Range;

use super::prose::flows;
use super::rows::{self, Kind, Phrase, Row, WIDE_GAP};
use super::rules::{Rule, Rules, TOUCH};
use super::{Extent, Table, phrases};
use crate::draft::Span;

/// A finer grid is graph paper.
const MAX_CELLS: usize = 50_000;
/// A cell with more lines of text is a frame around part of the page.
const MAX_LINES: usize = 25;

/// Makes tables of the pieces that lie in grids. One piece for each is left to hold its place.
pub(super) fn take_tables(pieces: &mut Vec<Phrase>, rules: Rules) -> Vec<Table> {
    let mut grids: Vec<Lattice> = rules.into_grids().into_iter().filter_map(Lattice::new).collect();
    // A table within another comes first, and then keeps the outer one from being taken for one.
    grids.sort_by(|a, b| a.size().total_cmp(&b.size()));
    let mut tables = Vec::new();
    for grid in grids {
        let inside = || pieces.iter().filter(|piece| grid.slot_of(piece).is_some());
        let Some(first) = inside().min_by_key(|piece| piece.order) else { continue };
        let holds_table = inside().any(|piece| matches!(piece.kind, Kind::Table(_)));
        let Some(table) = (!holds_table).then(|| grid.table(inside())).flatten() else { continue };

        let top = grid.ys[0] + first.em;
        let place = Phrase::new(String::new(), whole(&grid.xs), top, first.em);
        let place = Phrase { kind: Kind::Table(tables.len()), order: first.order, ..place };
        pieces.retain(|piece| grid.slot_of(piece).is_none());
        pieces.push(place);
        tables.push(table);
    }
    tables
}

/// Rules, and the places of all edges between the rows and columns that they make.
struct Lattice {
    rules: Rules,
    xs: Vec<f64>,
    ys: Vec<f64>,
}

/// A cell, which covers one slot of the lattice or several.
struct Frame {
    rows: Range<usize>,
    columns: Range<usize>,
    lines: Vec<Row>,
}

impl Lattice {
    fn new(rules: Rules) -> Option<Self> {
        let (xs, ys) = (edges(&rules.upright, &rules.level), edges(&rules.level, &rules.upright));
        (xs.len() > 2 && ys.len() > 1 && xs.len() * ys.len() <= MAX_CELLS).then_some(Self {
            rules,
            xs,
            ys,
        })
    }

    fn size(&self) -> f64 {
        whole(&self.xs).length() * whole(&self.ys).length()
    }

    /// The row and column that a piece is in.
    fn slot_of(&self, piece: &Phrase) -> Option<(usize, usize)> {
        let index = |edges: &[f64], at: f64| {
            edges
                .partition_point(|&edge| edge < at)
                .checked_sub(1)
                .filter(|it| it + 1 < edges.len())
        };
        let row = index(&self.ys, piece.baseline - 0.3 * piece.em)?;
        Some((row, index(&self.xs, piece.across.middle().min(piece.across.start + piece.em))?))
    }

    fn table<'a>(&self, pieces: impl Iterator<Item = &'a Phrase>) -> Option<Table> {
        let frames = self.frames(pieces);
        if self.hides_columns(&frames) {
            return None;
        }
        let columns = self.xs.windows(2).map(whole).collect();
        let mut table = Table { cells: Vec::new(), columns };
        let mut row = 0;
        for frames in frames.chunk_by(|a, b| a.rows.start == b.rows.start) {
            if self.hides_rows(frames) {
                row += push_by_line(frames, row, &mut table);
                continue;
            }
            for frame in frames {
                if frame.lines.len() > MAX_LINES {
                    return None;
                }
                let lines: Vec<_> = frame.lines.iter().map(|it| rows::line(&it.phrases)).collect();
                table.push(row, frame.columns.start, frame.span(), lines.join("\n"));
            }
            row += 1;
        }
        // One boxed row may be the header of a table that has no lines.
        let filled = || table.cells.iter().filter(|cell| !cell.text.is_empty());
        let first = filled().next()?;
        (filled().any(|it| it.row != first.row) && filled().any(|it| it.column != first.column))
            .then_some(table)
    }

    /// The cells, row by row, with their text.
    fn frames<'a>(&self, pieces: impl Iterator<Item = &'a Phrase>) -> Vec<Frame> {
        let (height, width) = (self.ys.len() - 1, self.xs.len() - 1);
        let mut owners = vec![vec![None; width]; height];
        let mut frames = Vec::new();
        for (row, column) in (0..height).flat_map(|row| (0..width).map(move |it| (row, it))) {
            if owners[row][column].is_some() {
                continue;
            }
            let (x, y) =
                (whole(&self.xs[column..][..2]).middle(), whole(&self.ys[row..][..2]).middle());
            let ends_right = |&it: &usize| {
                owners[row][it].is_some() || is_ruled(&self.rules.upright, self.xs[it], y)
            };
            let columns = column..(column + 1..width).find(ends_right).unwrap_or(width);
            let ends_below = |&it: &usize| is_ruled(&self.rules.level, self.ys[it], x);
            let rows = row..(row + 1..height).find(ends_below).unwrap_or(height);
            owners[rows.clone()]
                .iter_mut()
                .for_each(|it| it[columns.clone()].fill(Some(frames.len())));
            frames.push(Frame { rows, columns, lines: Vec::new() });
        }
        let mut contents = vec![Vec::new(); frames.len()];
        for piece in pieces {
            if let Some(owner) = self.slot_of(piece).and_then(|(row, column)| owners[row][column]) {
                contents[owner].push(piece.clone());
            }
        }
        for (frame, pieces) in frames.iter_mut().zip(contents) {
            frame.lines = phrases::of_pieces(pieces);
        }
        frames
    }

    /// True if only some of the columns have lines between them, so that gaps tell more.
    fn hides_columns(&self, frames: &[Frame]) -> bool {
        let is_parted = |line: &&Row| {
            line.phrases.iter().any(Phrase::is_figure) && line.gaps().any(|gap| gap > WIDE_GAP)
        };
        let parted = frames.iter().flat_map(|frame| &frame.lines).filter(is_parted).count();
        parted >= 2 && 2 * parted >= self.ys.len() - 1
    }

    /// True if one row of cells holds many of the table's, as the body of a statement does.
    fn hides_rows(&self, frames: &[Frame]) -> bool {
        let phrases = |frame: &Frame| -> Vec<Phrase> {
            frame.lines.iter().flat_map(|line| line.phrases.clone()).collect()
        };
        let with_lines = |least: usize| frames.iter().filter(|it| it.lines.len() >= least).count();
        if with_lines(2) < 2 || frames.iter().any(|frame| frame.rows.len() > 1) {
            return false;
        }
        let figures = frames.iter().flat_map(phrases).filter(Phrase::is_figure).collect();
        let has_prose = frames.len() <= 3
            && frames.iter().any(|it| flows(&phrases(it).iter().collect::<Vec<_>>()));
        let has_few_rules = self.ys.len() <= 4;
        match rows::gather(figures).len() {
            0 | 1 => has_few_rules && (with_lines(4) > 1 || with_lines(3) > 2) && !has_prose,
            2 | 3 => has_few_rules && !has_prose,
            _ => true,
        }
    }
}

impl Frame {
    fn span(&self) -> Span {
        Span { rows: self.rows.len() as u32, columns: self.columns.len() as u32 }
    }
}

/// Adds a row for each line in a row of cells, and says how many those are.
fn push_by_line(frames: &[Frame], first_row: usize, table: &mut Table) -> usize {
    let phrases = frames.iter().flat_map(|it| &it.lines).flat_map(|it| it.phrases.clone());
    let lines = rows::gather(phrases.collect());
    for (row, line) in (first_row..).zip(&lines) {
        for frame in frames {
            let own = frame.lines.iter().flat_map(|it| &it.phrases);
            let here = own.filter(|it| line.phrases.iter().any(|other| other.order == it.order));
            table.push(row, frame.columns.start, frame.span(), rows::line(here));
        }
    }
    lines.len()
}

/// Where `rules` are, and where the `crossing` ones end: a table may be open at its sides.
fn edges(rules: &[Rule], crossing: &[Rule]) -> Vec<f64> {
    let reach = crossing.iter().map(|rule| rule.extent).reduce(Extent::union);
    let mut edges: Vec<f64> = rules.iter().map(|rule| rule.at).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    if let Some(Extent { start, end }) = reach {
        let ruled = whole(&edges);
        edges.splice(..0, Some(start).filter(|&it| it < ruled.start - 3.0 * TOUCH));
        edges.extend(Some(end).filter(|&it| it > ruled.end + 3.0 * TOUCH));
    }
    edges.dedup_by(|next, last| *next - *last < 2.0 * TOUCH);
    edges
}

fn is_ruled(rules: &[Rule], at: f64, place: f64) -> bool {
    rules
        .iter()
        .any(|rule| (0.0..2.0 * TOUCH).contains(&(rule.at - at)) && rule.extent.contains(place))
}

/// From the first of these edges to the last.
fn whole(edges: &[f64]) -> Extent {
    Extent { start: edges[0], end: edges[edges.len() - 1] }
}
