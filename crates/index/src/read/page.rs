//! The text from some place on, as much as fits in so many characters.

use std::ops::Range;

use super::piece::{Piece, Selection, overhead};
use super::{Cursor, Landmark, Mark, TablePart};
use crate::store::{Content, Table};

/// A page being filled.
struct Page<'a> {
    content: &'a Content,
    mark: Mark<'a>,
    max_chars: usize,
    room: usize,
    selection: Selection,
}

/// The page that begins at `start`, or at the beginning of the row there.
pub(super) fn page(content: &Content, start: usize, max_chars: usize, mark: Mark<'_>) -> Selection {
    let row = content.table_from(start).and_then(|table| table.row_at(&content.text, start));
    let mut start = row.filter(|row| row.contains(&start)).map_or(start, |row| row.start);
    let mut page =
        Page { content, mark, max_chars, room: max_chars, selection: Selection::default() };
    let mut goes_on = true;
    while goes_on && start < content.text.len() {
        goes_on = page.add(start);
        start = page.selection.pieces.last().map_or(start, |piece| piece.span.end);
    }
    Selection { next: (start < content.text.len()).then(|| Cursor::at(start)), ..page.selection }
}

impl Page<'_> {
    /// Adds the table or running text at `start`. Returns whether it found room whole.
    fn add(&mut self, start: usize) -> bool {
        let content = self.content;
        let (section, location) = content.section(start);
        let before = start.checked_sub(1).and_then(|before| content.section(before).1);
        let lead =
            if location == before { String::new() } else { (self.mark)(Landmark::Place(location)) };
        match content.table_from(start) {
            Some(table) if table.span.start <= start => self.add_table(table, lead, start),
            table => {
                let end = table.map_or(section.end, |table| table.span.start.min(section.end));
                self.add_text(Piece { lead, span: start..end })
            }
        }
    }

    fn add_text(&mut self, mut piece: Piece) -> bool {
        let end = piece.span.end;
        if piece.chars(self.content) > self.room && self.is_cramped(piece.lead.chars().count()) {
            return false;
        }
        piece.shorten(self.content, self.room);
        self.push(piece) == end
    }

    fn add_table(&mut self, table: &Table, lead: String, start: usize) -> bool {
        let Self { content, mark, .. } = *self;
        let whole = Piece { lead, span: start..self.past(&table.span) };
        if start == table.span.start && whole.chars(content) <= self.room {
            return self.add_text(whole);
        }
        let Piece { mut lead, .. } = whole;
        let rows: Vec<_> = table.rows(&content.text).collect();
        let first = rows.partition_point(|row| self.past(row) <= start);
        let is_top = start <= table.header.end;
        let top = if is_top { start..self.past(&table.header) } else { start..start };
        let short = rows[first..].iter().take_while(|row| Table::is_short(row));
        if short.clone().next().is_none() || !Table::is_short(&top) {
            let end = rows.get(first).filter(|_| !is_top).map_or(top.end, |row| self.past(row));
            return self.add_text(Piece { lead, span: start..end });
        }

        let (before, all) = (table.rows_before, table.rows_before + rows.len() + table.rows_after);
        let title = content.text[start..table.header.start.max(start)].chars().count();
        let mut chars = lead.chars().count() + title + overhead(content, table, all, mark);
        let fits = |row: &&Range<usize>| {
            chars += content.text[row.start..self.past(row)].chars().count();
            chars <= self.room
        };
        let count = short.clone().take_while(fits).count();
        let is_cut = count < short.count();
        if is_cut && self.is_cramped(if count == 0 { self.room } else { 0 }) {
            return false;
        }
        // A row is never cut, so the smallest page is a header and one row.
        let last = first + count.max(1);
        let part = TablePart::Rows { first: before + first + 1, last: before + last, all };
        lead += &mark(Landmark::TablePart(part));
        if !is_top {
            lead += &table.heading(&content.text);
        }
        self.selection.more_rows = Some(all - before - last);
        self.push(Piece { lead, span: start..self.past(&rows[last - 1]) });
        !is_cut
    }

    /// Whether the next page is a better place for something that needs more than `least`
    /// characters, and doesn't fit whole, than the last few of this one.
    fn is_cramped(&self, least: usize) -> bool {
        !self.selection.pieces.is_empty() && (self.room < self.max_chars / 4 || self.room <= least)
    }

    /// Where the line after these starts.
    fn past(&self, lines: &Range<usize>) -> usize {
        (lines.end + 1).min(self.content.text.len())
    }

    /// Returns where the piece ends.
    fn push(&mut self, piece: Piece) -> usize {
        let end = piece.span.end;
        self.room = self.room.saturating_sub(piece.chars(self.content));
        self.selection.pieces.push(piece);
        end
    }
}
