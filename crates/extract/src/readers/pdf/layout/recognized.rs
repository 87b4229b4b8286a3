//! The lines that OCR has found, as pieces.
//!
//! Their sizes and edges are measured, and so are never quite alike, while a page's layout is told
//! by what lines up. What is nearly the same is therefore made the same.

use jipsa_ocr::Line;

use super::Extent;
use super::rows::Phrase;

/// The size in points that the page's usual print is taken to have.
const EM: f64 = 10.0;
/// Lines of one size differ by less than this factor, with the letters that they happen to have.
const SAME_SIZE: f64 = 1.5;
/// Edges within so many points of each other line up.
const FLUSH: f64 = 4.0;
/// How far below the middle of a line its baseline is, in ems.
const BASELINE: f64 = 0.3;

pub(super) fn pieces(lines: Vec<Line>) -> Vec<Phrase> {
    let mut heights: Vec<_> = lines.iter().map(|line| line.height).collect();
    heights.sort_by(f64::total_cmp);
    let scale = heights.get(heights.len() / 2).map_or(1.0, |usual| EM / usual);
    let piece = |line: Line| {
        let size = line.height * scale;
        let em = if (size / EM).max(EM / size) < SAME_SIZE { EM } else { size };
        let across = Extent { start: line.left * scale, end: line.right * scale };
        Phrase::new(line.text, across, line.middle * scale + BASELINE * em.min(EM), em)
    };
    let mut pieces: Vec<_> = lines.into_iter().map(piece).collect();
    line_up(pieces.iter_mut().map(|it| &mut it.across.start).collect());
    line_up(pieces.iter_mut().map(|it| &mut it.across.end).collect());

    // Nothing was drawn before anything else, so the order must not suggest columns.
    let rows = super::rows::gather(pieces).into_iter().flat_map(|row| row.phrases);
    rows.enumerate().map(|(order, piece)| Phrase { order, ..piece }).collect()
}

/// Moves each run of close edges to its middle one.
fn line_up(mut edges: Vec<&mut f64>) {
    edges.sort_by(|a, b| a.total_cmp(b));
    for run in edges.chunk_by_mut(|a, b| **b - **a < FLUSH / 2.0) {
        let middle = *run[run.len() / 2];
        run.iter_mut().filter(|it| (***it - middle).abs() < FLUSH).for_each(|it| **it = middle);
    }
}
