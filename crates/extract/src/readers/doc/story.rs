//! The paragraphs and tables of one stretch of a Word file's text.

use std::ops::Range;

use super::file::{File, Run};
use crate::Skip;
use crate::draft::{Draft, Gap, Style};
use crate::readers::nesting::Nesting;
use crate::readers::numbering::{self, Lists};

// Characters with a meaning of their own.
const CELL_END: u16 = 7;
const PARAGRAPH_END: u16 = 13;
const FIELD_START: char = '\x13';
const FIELD_RESULT: char = '\x14';
const FIELD_END: char = '\x15';
const FIXED_HYPHEN: char = '\x1e';

pub(super) fn read(
    file: &File,
    mut positions: Range<u32>,
    lists: &mut Lists,
    draft: &mut Draft,
) -> Result<(), Skip> {
    let mut story = Story { file, lists, draft, tables: Nesting::default(), fields: Vec::new() };
    // A paragraph's format is with its last character.
    let mut runs = Vec::new();
    let mut waiting = 0;
    while let Some(run) = file.run(positions.clone()) {
        positions.start += run.units.len() as u32;
        // Any number of pieces may point at the same bytes.
        waiting += run.units.len() as u64;
        if waiting > story.draft.room() {
            return Err(story.draft.too_large());
        }
        let is_last = matches!(run.units.last(), Some(&(CELL_END | PARAGRAPH_END)));
        runs.push(run);
        if is_last {
            story.paragraph(&runs)?;
            runs.clear();
            waiting = 0;
        }
    }
    story.paragraph(&runs)?;
    story.tables.leave_to(0, story.draft)
}

struct Story<'a> {
    file: &'a File<'a>,
    lists: &'a mut Lists,
    draft: &'a mut Draft,
    tables: Nesting,
    /// For each open field, whether its instructions are over and its result has begun.
    fields: Vec<bool>,
}

impl Story<'_> {
    fn paragraph(&mut self, runs: &[Run]) -> Result<(), Skip> {
        let Some(last) = runs.last() else { return Ok(()) };
        let format = self.file.paragraph(last);
        let depth = format.table_depth;
        if format.ends_row {
            return self.tables.end_row(depth, &format.cells, self.draft);
        }
        self.tables.enter(depth, self.draft)?;
        if format.is_heading {
            self.draft.begin_heading();
        }
        if self.file.character(last, &format).style().is_some() {
            numbering::push_label(&self.lists.next(format.list, format.level), self.draft)?;
        }
        for run in runs {
            let text = self.shown(&run.units);
            if let Some(style) = self.file.character(run, &format).style() {
                self.draft.set_style(style);
                self.draft.push(&text)?;
            }
        }
        self.draft.set_style(Style::default());
        self.draft.gap(Gap::Line);
        if format.is_heading {
            self.draft.end_heading();
        }
        if format.ends_inner_cell || last.units.last() == Some(&CELL_END) {
            self.tables.end_cell(depth, self.draft)?;
        }
        Ok(())
    }

    /// The text without the instructions of fields, and without the anchors of notes and pictures.
    fn shown(&mut self, units: &[u16]) -> String {
        let mut text = String::with_capacity(units.len());
        for c in char::decode_utf16(units.iter().copied()).flatten() {
            match c {
                FIELD_START => self.fields.push(false),
                FIELD_RESULT => self.fields.last_mut().into_iter().for_each(|it| *it = true),
                FIELD_END => drop(self.fields.pop()),
                _ if self.fields.contains(&false) => {}
                FIXED_HYPHEN => text.push('-'),
                // The breaks of a line, a page and a column.
                '\x0b' | '\x0c' | '\x0e' => text.push('\n'),
                '\t' | ' '.. => text.push(c),
                _ => {}
            }
        }
        text
    }
}
