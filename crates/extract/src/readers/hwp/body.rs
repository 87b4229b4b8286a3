//! The paragraphs and tables of a section of HWP 5.
//!
//! All text, be it in a table, box, note or header, is in records of one kind, so a flat walk
//! finds it.

use std::iter;

use super::records::{Record, records};
use super::shapes::Shapes;
use crate::Skip;
use crate::draft::{Draft, Gap, Place, Span, Style};
use crate::readers::binary::{u16_at, u16s, u32_at};
use crate::readers::numbering;

// Tags of records.
const PARAGRAPH: u32 = 66;
const TEXT: u32 = 67;
const RUNS: u32 = 68;
const CONTROL: u32 = 71;
const LIST: u32 = 72;
const TABLE: u32 = 77;

/// Stands in the text for an automatic number.
const NUMBER_ANCHOR: u16 = 18;

/// What a record has begun, which lasts while the records are at least this deep.
enum Open {
    Table(u32),
    Aside(u32),
}

pub(super) fn read(stream: &[u8], shapes: &mut Shapes, draft: &mut Draft) -> Result<(), Skip> {
    // A section's settings stand within its first paragraph, which may need them already.
    let settings = records(stream).find(|record| control(record) == Some(*b"secd"));
    shapes.outline = settings.and_then(|it| u16_at(it.data, 18)).map_or(shapes.outline, u32::from);

    let mut open = Vec::new();
    let mut records = records(stream).peekable();
    while let Some(record @ Record { tag, level, data }) = records.next() {
        while let Some(ended) = open.pop_if(|(Open::Table(own) | Open::Aside(own))| level < *own) {
            match ended {
                Open::Table(_) => draft.end_table(),
                Open::Aside(_) => draft.end_aside(),
            }?;
        }
        match (tag, open.last()) {
            (TABLE, _) => {
                draft.begin_table();
                open.push(Open::Table(level));
            }
            // Each cell is a list of paragraphs.
            (LIST, Some(&Open::Table(table))) if table == level => {
                let number = |offset| u16_at(data, offset).map(u32::from);
                let (row, column) = (number(10).unwrap_or(0), number(8).unwrap_or(0));
                draft.begin_cell_at(Place::new(row, column, Span::new(number(14), number(12))));
            }
            (PARAGRAPH, _) => {
                let mut part =
                    |tag| records.next_if(|it| it.tag == tag).map_or(&[][..], |it| it.data);
                let (text, runs) = (part(TEXT), part(RUNS));
                let own = records.clone().take_while(|it| it.level > level);
                let numbers =
                    own.filter(|it| it.level == level + 1 && control(it) == Some(*b"atno"));
                write_paragraph(&record, text, runs, numbers, shapes, draft)?;
            }
            _ => {
                if let Some(b"fn  " | b"en  " | b"head" | b"foot" | b"tcmt") =
                    control(&record).as_ref()
                {
                    draft.begin_aside();
                    open.push(Open::Aside(level + 1));
                }
            }
        }
    }
    Ok(())
}

/// The name of the control that a record starts, if it starts one.
fn control(record: &Record) -> Option<[u8; 4]> {
    u32_at(record.data, 0).filter(|_| record.tag == CONTROL).map(u32::to_be_bytes)
}

/// The number of a picture, table or equation. Those of pages and notes are left out.
fn caption_number(control: Record) -> Option<String> {
    let number = u16_at(control.data, 8)?;
    matches!(control.data[4] & 0xf, 3..=5).then(|| number.to_string())
}

/// `numbers` are the controls that the paragraph's anchors of automatic numbers stand for.
fn write_paragraph<'a>(
    paragraph: &Record,
    text: &[u8],
    runs: &[u8],
    mut numbers: impl Iterator<Item = Record<'a>>,
    shapes: &mut Shapes,
    draft: &mut Draft,
) -> Result<(), Skip> {
    let style = paragraph.data.get(10).filter(|_| paragraph.level == 0 && !text.is_empty());
    let is_heading = style.is_some_and(|&style| shapes.is_heading(style.into()));
    if is_heading {
        draft.begin_heading();
    }
    draft.gap(Gap::Line);
    if let Some(shape) = u16_at(paragraph.data, 8) {
        numbering::push_label(&shapes.next_label(shape.into()), draft)?;
    }

    // Each run is its first unit's index and its shape.
    let runs = runs.chunks_exact(8).filter_map(|run| Some((u32_at(run, 0)?, u32_at(run, 4)?)));
    let mut runs = runs.peekable();
    let mut styled = Vec::new();
    let mut style = Style::default();
    for (index, unit) in shown_units(text) {
        while let Some((_, shape)) = runs.next_if(|&(start, _)| start as usize <= index) {
            if shapes.style(shape) != style {
                draft.push(&String::from_utf16_lossy(&styled))?;
                styled.clear();
                style = shapes.style(shape);
                draft.set_style(style);
            }
        }
        match unit {
            NUMBER_ANCHOR => styled
                .extend(numbers.next().and_then(caption_number).unwrap_or_default().encode_utf16()),
            _ => styled.push(unit),
        }
    }
    draft.push(String::from_utf16_lossy(&styled).trim_end())?;
    draft.set_style(Style::default());
    draft.gap(Gap::Line);
    if is_heading {
        draft.end_heading();
    }
    Ok(())
}

/// The units of a paragraph that are text, each with its index.
fn shown_units(text: &[u8]) -> impl Iterator<Item = (usize, u16)> {
    let mut units = u16s(text).enumerate();
    iter::from_fn(move || {
        loop {
            let (index, unit) = units.next()?;
            let shown = match unit {
                0 | 13 | 25..=29 => continue,
                10 => b'\n'.into(),
                24 => b'-'.into(),
                30 | 31 => b' '.into(),
                // A tab or the anchor of an object, followed by seven units of data.
                1..=23 => {
                    units.nth(6);
                    if matches!(unit, 9 | NUMBER_ANCHOR) { unit } else { continue }
                }
                _ => unit,
            };
            return Some((index, shown));
        }
    })
}
