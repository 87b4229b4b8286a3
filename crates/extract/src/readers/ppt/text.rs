//! The text of a shape, with its raised and lowered runs and the numbers of its paragraphs.
//!
//! A format here is a mask, and then a field for each of the mask's bits that is set.

use std::iter;

use super::records::Record;
use crate::Skip;
use crate::draft::{Draft, Gap, Script, Style};
use crate::readers::binary::{Fields, u16_at, u16s};
use crate::readers::drawing::{AutoNumbers, Scheme};
use crate::readers::numbering;

// Kinds of records.
const START: u16 = 3999;
const WIDE_TEXT: u16 = 4000;
const FORMATS: u16 = 4001;
const NARROW_TEXT: u16 = 4008;
/// Where a slide's number, a date, a header or a footer stands in for an asterisk.
const FIELDS: [u16; 5] = [4056, 4087, 4088, 4089, 4090];

/// The names that later versions give the schemes of numbers.
const SCHEMES: [&str; 20] = [
    "alphaLcPeriod",
    "alphaUcPeriod",
    "arabicParenR",
    "arabicPeriod",
    "romanLcParenBoth",
    "romanLcParenR",
    "romanLcPeriod",
    "romanUcPeriod",
    "alphaLcParenBoth",
    "alphaLcParenR",
    "alphaUcParenBoth",
    "alphaUcParenR",
    "arabicParenBoth",
    "arabicPlain",
    "romanUcParenBoth",
    "romanUcParenR",
    "ea1ChsPlain",
    "ea1ChsPeriod",
    "circleNumDbPlain",
    "circleNumWdWhitePlain",
];

#[derive(Default)]
pub(super) struct Text<'a> {
    units: Vec<u16>,
    formats: &'a [u8],
}

#[derive(Clone, Copy, Default)]
struct Paragraph {
    level: usize,
    /// True if it says that it has neither a bullet nor a number.
    is_bare: bool,
}

#[derive(Clone, Copy, Default)]
struct Run {
    script: Script,
    /// The index of its scheme of numbers.
    scheme: usize,
}

impl<'a> Text<'a> {
    pub(super) fn all_in(records: impl Iterator<Item = Record<'a>>) -> Vec<Self> {
        let mut texts: Vec<Self> = Vec::new();
        for Record { kind, data, .. } in records {
            match (kind, texts.last_mut()) {
                (START, _) => texts.push(Self::default()),
                (WIDE_TEXT, Some(text)) => text.units = u16s(data).collect(),
                (NARROW_TEXT, Some(text)) => {
                    text.units = data.iter().map(|&it| it.into()).collect()
                }
                (FORMATS, Some(text)) => text.formats = data,
                (_, Some(text)) if FIELDS.contains(&kind) => {
                    if let Some(unit) =
                        u16_at(data, 0).and_then(|at| text.units.get_mut(usize::from(at)))
                    {
                        *unit = b' '.into();
                    }
                }
                _ => {}
            }
        }
        texts
    }

    pub(super) fn write(&self, schemes: &[Option<Scheme>], draft: &mut Draft) -> Result<(), Skip> {
        // The formats cover one unit more than there is: the last paragraph's end.
        let (mut fields, length) = (Fields(self.formats), self.units.len() + 1);
        let paragraphs = by_unit(length, &mut fields, paragraph);
        let runs = by_unit(length, &mut fields, run);

        let (mut numbers, mut start) = (AutoNumbers::default(), 0);
        for line in self.units.split(|&unit| unit == u16::from(b'\r')) {
            draft.gap(Gap::Line);
            if !line.is_empty() {
                let Paragraph { level, is_bare } = paragraphs[start];
                let scheme =
                    schemes.get(runs[start].scheme).copied().flatten().filter(|_| !is_bare);
                numbering::push_label(&numbers.next(level, scheme), draft)?;
            }
            for same in runs[start..][..line.len()].chunk_by(|a, b| a.script == b.script) {
                draft.set_style(Style { struck: false, script: same[0].script });
                draft.push(&String::from_utf16_lossy(&self.units[start..][..same.len()]))?;
                start += same.len();
            }
            draft.set_style(Style::default());
            start += 1;
        }
        Ok(())
    }
}

/// The format of each of `length` units, from formats that each follow the count that they cover.
fn by_unit<T: Copy + Default>(
    length: usize,
    fields: &mut Fields,
    format: fn(&mut Fields) -> Option<T>,
) -> Vec<T> {
    let mut formats = Vec::new();
    while formats.len() < length
        && let (Some(count), Some(format)) = (fields.u32(), format(fields))
    {
        formats.extend(iter::repeat_n(format, length.min(count as usize)));
    }
    formats.resize(length, T::default());
    formats
}

fn paragraph(fields: &mut Fields) -> Option<Paragraph> {
    let (level, mask) = (fields.u16()?, fields.u32()?);
    let bullet = field(fields, mask & 0xf, 2)?;
    // The bullet's font, size and sign, the alignment, the spacings, the indents and the tab size.
    skip(fields, mask & 0xfdd0, 2)?;
    skip(fields, mask & 1 << 5, 4)?;
    let tab_stops = field(fields, mask & 1 << 20, 2)?;
    fields.take(4 * usize::from(u16_at(tab_stops, 0).unwrap_or(0)))?;
    // The alignment of fonts, the direction and the rules of wrapping.
    skip(fields, mask & (1 << 16 | 1 << 21), 2)?;
    field(fields, mask & 7 << 17, 2)?;
    let is_bare = mask & 1 == 1 && bullet.first().is_some_and(|flags| flags & 1 == 0);
    Some(Paragraph { level: level.into(), is_bare })
}

fn run(fields: &mut Fields) -> Option<Run> {
    let mask = fields.u32()?;
    let style = u16_at(field(fields, mask & 0xffff, 2)?, 0).unwrap_or(0);
    // Four fonts, the size and the colour.
    skip(fields, mask & (7 << 21 | 3 << 16), 2)?;
    skip(fields, mask & 1 << 18, 4)?;
    let offset = u16_at(field(fields, mask & 1 << 19, 2)?, 0).unwrap_or(0) as i16;
    Some(Run { script: Script::of_offset(offset.into()), scheme: usize::from(style >> 10) & 0xf })
}

/// The schemes of numbers that a shape's runs refer to by index.
pub(super) fn schemes(record: &[u8]) -> Vec<Option<Scheme>> {
    let mut fields = Fields(record);
    let next = || {
        let mask = fields.u32()?;
        skip(&mut fields, mask & 1 << 23, 2)?;
        let is_numbered = u16_at(field(&mut fields, mask & 1 << 25, 2)?, 0) == Some(1);
        let scheme = field(&mut fields, mask & 1 << 24, 4)?;
        // What follows is about characters and their language.
        let mask = fields.u32()?;
        skip(&mut fields, mask & 1 << 20, 4)?;
        let mask = fields.u32()?;
        skip(&mut fields, mask & 0x47, 2)?;
        skip(&mut fields, mask & 1 << 5, 4)?;

        let name = u16_at(scheme, 0).and_then(|index| SCHEMES.get(usize::from(index)));
        let start = u16_at(scheme, 2).unwrap_or(1).into();
        Some(is_numbered.then(|| Scheme::named(name.unwrap_or(&"arabicPeriod"), start)))
    };
    iter::from_fn(next).collect()
}

/// The field that is there if any of `bits` is set, or else no bytes.
fn field<'a>(fields: &mut Fields<'a>, bits: u32, size: usize) -> Option<&'a [u8]> {
    fields.take(if bits == 0 { 0 } else { size })
}

/// Passes one field for each of `bits`.
fn skip(fields: &mut Fields, bits: u32, size: usize) -> Option<()> {
    fields.take(bits.count_ones() as usize * size).map(drop)
}
