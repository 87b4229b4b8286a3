//! What an excerpt is put together from.

use std::ops::Range;

use super::{Landmark, Mark, TablePart};
use crate::store::{Content, Table};

/// The pieces of an excerpt, in the order of the text.
#[derive(Default)]
pub(super) struct Selection {
    pub(super) pieces: Vec<Piece>,
    pub(super) next: Option<super::Cursor>,
    pub(super) more_rows: Option<usize>,
}

/// A stretch of one section, and what goes before it.
pub(super) struct Piece {
    pub(super) lead: String,
    pub(super) span: Range<usize>,
}

impl Piece {
    pub(super) fn chars(&self, content: &Content) -> usize {
        self.lead.chars().count() + content.text[self.span.clone()].chars().count()
    }

    /// Cuts it down to `room` characters, after a word if that gives up little. A lead that would
    /// leave no room for text is dropped.
    pub(super) fn shorten(&mut self, content: &Content, room: usize) {
        if self.lead.chars().count() >= room {
            self.lead.clear();
        }
        let text = &content.text[self.span.clone()];
        if let Some((limit, _)) = text.char_indices().nth(room - self.lead.chars().count()) {
            let space = text[..limit].rfind([' ', '\n']).filter(|&space| space > limit / 4 * 3);
            self.span.end = self.span.start + space.map_or(limit, |space| space + 1);
        }
    }
}

/// The characters of the mark and header above some of the `rows` of a table, at the most.
pub(super) fn overhead(content: &Content, table: &Table, rows: usize, mark: Mark<'_>) -> usize {
    let widest = [
        TablePart::Rows { first: rows, last: rows, all: rows },
        TablePart::Matches { here: rows, all: rows, more: rows },
    ];
    let marks = widest.map(|part| mark(Landmark::TablePart(part)).chars().count());
    marks[0].max(marks[1]) + table.heading(&content.text).chars().count()
}
