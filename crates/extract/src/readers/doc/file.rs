//! Where a Word file keeps its text, and the changes of format that apply to it.

use std::ops::Range;

use encoding_rs::WINDOWS_1252;

use super::properties::{Character, Paragraph, Styles};
use crate::readers::binary::{Fields, u16_at, u16s, u32_at, u32s};

/// The structures in the table stream, by their index in the main stream's header.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Styles = 1,
    CharacterPages = 12,
    ParagraphPages = 13,
    Pieces = 33,
    Lists = 73,
    ListUses = 74,
}

const PAGE: usize = 512;

pub(super) struct Streams {
    pub(super) main: Vec<u8>,
    pub(super) table: Vec<u8>,
    pub(super) data: Vec<u8>,
}

pub(super) struct File<'a> {
    streams: &'a Streams,
    styles: Styles,
    pieces: Vec<Piece<'a>>,
    characters: Vec<Stretch<'a>>,
    paragraphs: Vec<Stretch<'a>>,
}

/// Characters that follow one another in the main stream.
struct Piece<'a> {
    positions: Range<u32>,
    offset: usize,
    /// Bytes a character.
    width: usize,
    /// What a quick save changed in the format of the whole piece.
    changes: &'a [u8],
}

/// The changes of format for the bytes of the main stream up to `end`.
struct Stretch<'a> {
    end: usize,
    changes: &'a [u8],
}

/// Characters of one format, of which only the last may end a paragraph.
pub(super) struct Run<'a> {
    pub(super) units: Vec<u16>,
    character: &'a [u8],
    paragraph: &'a [u8],
    piece: &'a [u8],
}

impl<'a> File<'a> {
    pub(super) fn parse(streams: &'a Streams) -> Option<Self> {
        Some(Self {
            streams,
            styles: streams.part(Part::Styles).and_then(Styles::parse).unwrap_or_default(),
            pieces: pieces(streams.part(Part::Pieces)?)?,
            characters: streams.stretches(Part::CharacterPages),
            paragraphs: streams.stretches(Part::ParagraphPages),
        })
    }

    /// The table stream from the start of `part` on. What follows some parts belongs to them.
    pub(super) fn from(&self, part: Part) -> Option<&'a [u8]> {
        let range = self.streams.range(part).filter(|range| !range.is_empty())?;
        self.streams.table.get(range.start..)
    }

    /// The positions of the body, and of the footnotes, headers, comments, endnotes and text boxes.
    pub(super) fn stories(&self) -> impl Iterator<Item = Range<u32>> {
        u32s(self.streams.main.get(76..108).unwrap_or_default()).scan(0_u32, |end, length| {
            let start = *end;
            *end = start.saturating_add(length);
            Some(start..*end)
        })
    }

    /// The run at the start of `positions`.
    pub(super) fn run(&self, positions: Range<u32>) -> Option<Run<'a>> {
        let index = self.pieces.partition_point(|piece| piece.positions.end <= positions.start);
        let Piece { positions: own, offset, width, changes } = self.pieces.get(index)?;
        let start = offset + positions.start.checked_sub(own.start)? as usize * width;
        let at = |stretches: &[Stretch<'a>]| {
            let found = stretches.get(stretches.partition_point(|stretch| stretch.end <= start));
            found.map_or((usize::MAX, &[][..]), |stretch| (stretch.end, stretch.changes))
        };
        let ((character_end, character), (paragraph_end, paragraph)) =
            (at(&self.characters), at(&self.paragraphs));
        let left = positions.end.min(own.end).checked_sub(positions.start)? as usize;
        let count = left.min(character_end.min(paragraph_end).checked_sub(start)?.div_ceil(*width));

        let bytes = self.streams.main.get(start..)?;
        let mut characters = bytes.chunks_exact(*width).take(count);
        let mark = characters.position(|it| matches!(it, [7 | 13] | [7 | 13, 0]));
        let bytes = bytes.get(..mark.map_or(count, |index| index + 1) * width)?;
        let units: Vec<u16> = match width {
            1 => WINDOWS_1252.decode_without_bom_handling(bytes).0.encode_utf16().collect(),
            _ => u16s(bytes).collect(),
        };
        (!units.is_empty()).then_some(Run { units, character, paragraph, piece: changes })
    }

    /// The format of the paragraph that ends with `run`.
    pub(super) fn paragraph(&self, run: &Run) -> Paragraph {
        let mut fields = Fields(run.paragraph);
        let mut paragraph = self.styles.paragraph(fields.u16().unwrap_or(0));
        paragraph.apply(fields.0, &self.streams.data);
        paragraph.apply(run.piece, &self.streams.data);
        paragraph
    }

    pub(super) fn character(&self, run: &Run, paragraph: &Paragraph) -> Character {
        let mut character = paragraph.character;
        character.apply(run.character, &self.styles);
        character.apply(run.piece, &self.styles);
        character
    }
}

impl Streams {
    fn range(&self, part: Part) -> Option<Range<usize>> {
        let mut fields = Fields(self.main.get(154 + 8 * part as usize..)?);
        let (start, length) = (fields.u32()? as usize, fields.u32()? as usize);
        Some(start..start.checked_add(length)?)
    }

    fn part(&self, part: Part) -> Option<&[u8]> {
        self.table.get(self.range(part)?)
    }

    fn stretches(&self, part: Part) -> Vec<Stretch<'_>> {
        let (_, numbers) = split_index(self.part(part).unwrap_or_default(), 4);
        let page = |number: u32| self.main.get(number as usize * PAGE..)?.get(..PAGE);
        let pages = u32s(numbers).take(self.main.len() / PAGE).filter_map(page);
        let of_page = |page| {
            let count = usize::from(<[u8]>::last(page).copied().unwrap_or(0));
            (0..count).filter_map(move |index| stretch(page, count, index, part))
        };
        pages.flat_map(of_page).collect()
    }
}

/// A page has the limits of its stretches, then where the changes of each are, then the changes.
fn stretch(page: &[u8], count: usize, index: usize, part: Part) -> Option<Stretch<'_>> {
    let is_paragraph = matches!(part, Part::ParagraphPages);
    let entry = 4 * (count + 1) + index * if is_paragraph { 13 } else { 1 };
    let changes = || {
        let offset = page.get(entry).filter(|&&offset| offset != 0)?;
        let mut fields = Fields(page.get(2 * usize::from(*offset)..)?);
        let length = match usize::from(fields.u8()?) {
            bytes if !is_paragraph => bytes,
            0 => 2 * usize::from(fields.u8()?),
            words => 2 * words - 1,
        };
        fields.take(length)
    };
    let end = u32_at(page, 4 * (index + 1))? as usize;
    Some(Stretch { end, changes: changes().unwrap_or_default() })
}

fn pieces(part: &[u8]) -> Option<Vec<Piece<'_>>> {
    const NARROW: u32 = 1 << 30;
    let mut fields = Fields(part);
    let mut all_changes = Vec::new();
    while fields.u8()? == 1 {
        all_changes.push(fields.sized()?);
    }
    let length = fields.u32()?;
    let (limits, entries) = split_index(fields.take(length as usize)?, 8);
    let ranges = u32s(limits).zip(u32s(limits).skip(1));
    let piece = |((start, end), entry)| {
        let (offset, width) = match u32_at(entry, 2)? {
            offset if offset & NARROW == 0 => (offset, 2),
            offset => ((offset & !NARROW) / 2, 1),
        };
        let index = u16_at(entry, 6).filter(|index| index & 1 == 1);
        let changes = index.and_then(|index| all_changes.get(usize::from(index >> 1)).copied());
        let changes = changes.unwrap_or_default();
        Some(Piece { positions: start..end, offset: offset as usize, width, changes })
    };
    ranges.zip(entries.chunks_exact(8)).map(piece).collect()
}

/// Splits an index into its limits and the entries of this size that lie between them.
fn split_index(index: &[u8], entry_size: usize) -> (&[u8], &[u8]) {
    let count = index.len().saturating_sub(4) / (4 + entry_size);
    index.split_at_checked(4 * (count + 1)).unwrap_or_default()
}
