//! Tables as DOC and RTF have them: as paragraphs that each say how many tables deep they are,
//! with marks that end a cell or a row.

use std::mem;

use crate::Skip;
use crate::draft::{Draft, Span};

/// Word itself allows fewer tables within one another.
const MAX_DEPTH: usize = 32;

/// The open tables, outermost first.
#[derive(Default)]
pub(super) struct Nesting(Vec<Progress>);

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    BetweenRows,
    BetweenCells,
    InCell,
}

/// What the end of a row says about one of its cells.
#[derive(Clone, Copy, Default)]
pub(super) struct CellShape {
    /// In twips.
    pub(super) left: i32,
    pub(super) continues: bool,
}

impl Nesting {
    /// Makes ready for text that is `depth` tables deep.
    pub(super) fn enter(&mut self, depth: usize, draft: &mut Draft) -> Result<(), Skip> {
        self.leave_to(depth, draft)?;
        for level in 0..depth.min(MAX_DEPTH) {
            if level == self.0.len() {
                draft.begin_table();
                self.0.push(Progress::BetweenRows);
            }
            let before = mem::replace(&mut self.0[level], Progress::InCell);
            if before == Progress::BetweenRows {
                draft.begin_row();
            }
            if before != Progress::InCell {
                draft.begin_cell(Span::ONE);
            }
        }
        Ok(())
    }

    pub(super) fn end_cell(&mut self, depth: usize, draft: &mut Draft) -> Result<(), Skip> {
        self.enter(depth, draft)?;
        if let Some(progress) = self.0.last_mut() {
            *progress = Progress::BetweenCells;
        }
        Ok(())
    }

    pub(super) fn end_row(
        &mut self,
        depth: usize,
        shapes: &[CellShape],
        draft: &mut Draft,
    ) -> Result<(), Skip> {
        self.leave_to(depth, draft)?;
        if let Some(progress) = self.0.get_mut(depth.saturating_sub(1)) {
            *progress = Progress::BetweenRows;
            for (place, shape) in draft.row().iter_mut().zip(shapes) {
                (place.left, place.continues) = (Some(shape.left), shape.continues);
            }
        }
        Ok(())
    }

    /// True if a row of the outermost table has begun and not ended.
    pub(super) fn is_in_row(&self) -> bool {
        self.0.first().is_some_and(|progress| *progress != Progress::BetweenRows)
    }

    /// Ends the tables that are deeper than `depth`.
    pub(super) fn leave_to(&mut self, depth: usize, draft: &mut Draft) -> Result<(), Skip> {
        self.0.drain(depth.min(self.0.len())..).try_for_each(|_| draft.end_table())
    }
}
