//! The shapes on a page. A table is a group of rectangles, whose places give its rows and columns.

use super::records::Record;
use super::text::{self, Text};
use crate::Skip;
use crate::draft::{Draft, Place, Ruler, Span};
use crate::readers::binary::{u16_at, u32_at, utf16};

// Kinds of records.
const DRAWINGS: u16 = 1036;
const OUTLINE_INDEX: u16 = 3998;
const NUMBERING: u16 = 4012;
const DRAWING: u16 = 0xf002;
const GROUP: u16 = 0xf003;
const SHAPE: u16 = 0xf004;
const OPTIONS: u16 = 0xf00b;
const TEXT_BOX: u16 = 0xf00d;
const BOUNDS: u16 = 0xf00f;
const CLIENT_DATA: u16 = 0xf011;
const MORE_OPTIONS: u16 = 0xf122;

// Options of a shape.
const WORD_ART: u16 = 0xc0;
const IS_TABLE: u16 = 0x39f;

/// Edges that are this close, in 576ths of an inch, are one.
const SLACK: i32 = 8;

pub(super) fn write(page: Record, outline: &[Text], draft: &mut Draft) -> Result<(), Skip> {
    let drawing = page.child(DRAWINGS).and_then(|it| it.child(DRAWING));
    let mut groups = Vec::from_iter(drawing.map(Record::children));
    while let Some(group) = groups.last_mut() {
        match group.next() {
            Some(shape) if shape.kind == SHAPE => write_shape(shape, outline, draft)?,
            Some(group) if is_table(group) => write_table(group, outline, draft)?,
            Some(group) if group.kind == GROUP => groups.push(group.children()),
            Some(_) => {}
            None => drop(groups.pop()),
        }
    }
    Ok(())
}

fn write_shape(shape: Record, outline: &[Text], draft: &mut Draft) -> Result<(), Skip> {
    let Some(text_box) = shape.child(TEXT_BOX) else {
        let word_art = shape.child(OPTIONS).and_then(|options| option(options, WORD_ART));
        return draft.push_line(&utf16(word_art.unwrap_or_default()));
    };
    let numbering = shape.child(CLIENT_DATA).and_then(|data| data.additions(NUMBERING).next());
    let schemes = text::schemes(numbering.map(|record| record.data).unwrap_or_default());
    let listed =
        text_box.child(OUTLINE_INDEX).and_then(|it| outline.get(u32_at(it.data, 0)? as usize));
    let own = Text::all_in(text_box.children());
    listed.into_iter().chain(&own).try_for_each(|text| text.write(&schemes, draft))
}

/// A group's first shape stands for the group itself.
fn is_table(group: Record) -> bool {
    let flags = || option(group.child(SHAPE)?.child(MORE_OPTIONS)?, IS_TABLE)?.first();
    group.kind == GROUP && flags().is_some_and(|flags| flags & 1 == 1)
}

fn write_table(group: Record, outline: &[Text], draft: &mut Draft) -> Result<(), Skip> {
    let mut cells: Vec<Cell> = group.all(SHAPE).skip(1).filter_map(Cell::of).collect();
    // Edges may be off by a rounding, and a row may be no higher than that.
    let least = cells.iter().map(|cell| cell.bottom.abs_diff(cell.top)).min().unwrap_or(0);
    let slack = (least / 4) as i32;
    let columns = Ruler::new(cells.iter().map(|cell| cell.left).collect(), slack.min(SLACK));
    let rows = Ruler::new(cells.iter().map(|cell| cell.top).collect(), slack.min(SLACK));
    cells.sort_by_key(|cell| (rows.index(cell.top), cell.left));

    draft.begin_table();
    for Cell { shape, left, top, bottom } in cells {
        let (row, last_row) = (rows.index(top), rows.index(bottom.saturating_sub(slack + 1)));
        let span = Span::new(last_row.checked_sub(row).map(|more| more + 1), None);
        draft.begin_cell_at(Place::new(row, columns.index(left), span));
        write_shape(shape, outline, draft)?;
    }
    draft.end_table()
}

struct Cell<'a> {
    shape: Record<'a>,
    left: i32,
    top: i32,
    bottom: i32,
}

impl<'a> Cell<'a> {
    /// `None` for a border, which is a shape of no width or no height.
    fn of(shape: Record<'a>) -> Option<Self> {
        let bounds = shape.child(BOUNDS)?.data;
        let [left, top, right, bottom] =
            [0, 4, 8, 12].map(|at| u32_at(bounds, at).unwrap_or(0) as i32);
        let is_cell = left != right && top != bottom || shape.child(TEXT_BOX).is_some();
        is_cell.then_some(Self { shape, left, top, bottom })
    }
}

/// The value of an option. Those longer than four bytes follow the list, which gives their sizes.
fn option(options: Record<'_>, wanted: u16) -> Option<&[u8]> {
    const IS_LONG: u16 = 0x8000;
    let (list, mut long_values) =
        options.data.split_at_checked(6 * usize::from(options.instance))?;
    for entry in list.chunks_exact(6) {
        let value = match u16_at(entry, 0)? & IS_LONG {
            0 => &entry[2..],
            _ => long_values.split_off(..u32_at(entry, 2)? as usize).unwrap_or_default(),
        };
        if u16_at(entry, 0)? & 0x3fff == wanted {
            return Some(value);
        }
    }
    None
}
