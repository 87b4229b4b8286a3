//! The records of an `.xls` file that say how its cells look, after [MS-XLS].

use std::collections::HashMap;
use std::{iter, vec};

use encoding_rs::WINDOWS_1252;

use super::numbers::NumberFormats;
use super::{CellFormat, RichText};
use crate::draft::{Script, Style};
use crate::readers::binary::{self, Fields, u16_at, u32_at};

// Kinds of records.
const END: u16 = 0x0a;
const FROM_1904: u16 = 0x22;
const FONT: u16 = 0x31;
const CONTINUE: u16 = 0x3c;
const CODE_PAGE: u16 = 0x42;
const SHEET: u16 = 0x85;
const CELL_FORMAT: u16 = 0xe0;
const STRINGS: u16 = 0xfc;
const STRING_CELL: u16 = 0xfd;
const NUMBER_FORMAT: u16 = 0x41e;

/// The version of Excel 97, from which on texts are in Unicode.
const BIFF8: u16 = 0x600;

#[derive(Default)]
pub(super) struct Looks {
    /// The formats that cells refer to by index.
    pub(super) formats: Vec<CellFormat>,
    /// The shared strings that have runs, by index.
    rich: HashMap<u32, RichText>,
    /// Where each sheet's records start in `stream`.
    sheets: HashMap<String, usize>,
    stream: Vec<u8>,
}

impl Looks {
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let mut file = binary::open(bytes).ok()?;
        let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).ok()?;
        let globals: Vec<_> = records(&stream).collect();
        let all = |wanted| globals.iter().filter(move |(kind, _)| *kind == wanted).map(|it| it.1);
        let is_unicode = u16_at(globals.first()?.1, 0)? >= BIFF8;
        let code_page = all(CODE_PAGE).find_map(|data| codepage::to_encoding(u16_at(data, 0)?));

        let mut numbers = NumberFormats::new(all(FROM_1904).any(|data| data.first() == Some(&1)));
        for data in all(NUMBER_FORMAT) {
            let code = match is_unicode {
                true => Pieces::of(data.get(4..)?).string(u16_at(data, 2)?.into())?,
                false => code_page.unwrap_or(WINDOWS_1252).decode(data.get(3..)?).0.into_owned(),
            };
            numbers.define(u16_at(data, 0)?.into(), &code);
        }
        let mut fonts: Vec<Style> = all(FONT).map(|data| font(data).unwrap_or_default()).collect();
        // No font has the index 4.
        fonts.insert(fonts.len().min(4), Style::default());

        let mut looks = Self::default();
        for data in all(CELL_FORMAT) {
            let style = fonts.get(usize::from(u16_at(data, 0)?)).copied().unwrap_or_default();
            looks.formats.push(CellFormat { number: numbers.get(u16_at(data, 2)?.into()), style });
        }
        if is_unicode && fonts.iter().any(|font| *font != Style::default()) {
            let mut strings = globals.iter().skip_while(|(kind, _)| *kind != STRINGS);
            let first = strings.next().and_then(|(_, data)| data.get(8..)).unwrap_or_default();
            let rest = strings.take_while(|(kind, _)| *kind == CONTINUE).map(|(_, data)| *data);
            let mut pieces =
                Pieces { fields: Fields(first), rest: Vec::from_iter(rest).into_iter() };
            let texts = (0..).zip(iter::from_fn(|| pieces.rich_text(&fonts)));
            looks.rich = texts.filter(|(_, text)| !text.runs.is_empty()).collect();
            looks.sheets = all(SHEET).filter_map(sheet).collect();
        }
        Some(Self { stream, ..looks })
    }

    /// The cells of a sheet whose text has runs.
    pub(super) fn rich_cells(&self, sheet: &str) -> HashMap<(u32, u32), &RichText> {
        let stream = self.sheets.get(sheet).and_then(|&start| self.stream.get(start..));
        let cell = |(kind, data)| {
            let text = self.rich.get(&u32_at(data, 6).filter(|_| kind == STRING_CELL)?)?;
            Some(((u16_at(data, 0)?.into(), u16_at(data, 2)?.into()), text))
        };
        records(stream.unwrap_or_default()).filter_map(cell).collect()
    }
}

/// The kinds and contents of the records up to the end of the workbook's or a sheet's own.
fn records(stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut fields = Fields(stream);
    iter::from_fn(move || fields.u16().zip(fields.sized())).take_while(|(kind, _)| *kind != END)
}

fn font(data: &[u8]) -> Option<Style> {
    let script = match u16_at(data, 8)? {
        1 => Script::Super,
        2 => Script::Sub,
        _ => Script::Normal,
    };
    Some(Style { struck: u16_at(data, 2)? & 8 != 0, script })
}

fn sheet(data: &[u8]) -> Option<(String, usize)> {
    let name = Pieces::of(data.get(7..)?).string((*data.get(6)?).into())?;
    Some((name, u32_at(data, 0)? as usize))
}

/// The content of a record and of those that continue it.
struct Pieces<'a> {
    fields: Fields<'a>,
    rest: vec::IntoIter<&'a [u8]>,
}

impl<'a> Pieces<'a> {
    fn of(data: &'a [u8]) -> Self {
        Self { fields: Fields(data), rest: <_>::default() }
    }

    fn fields(&mut self) -> Option<&mut Fields<'a>> {
        while self.fields.0.is_empty() {
            self.fields = Fields(self.rest.next()?);
        }
        Some(&mut self.fields)
    }

    fn string(&mut self, length: usize) -> Option<String> {
        let flags = self.fields.u8()?;
        Some(String::from_utf16_lossy(&self.units(length, flags)?))
    }

    /// Where a string goes on in the next record, a byte there says anew how wide its units are.
    fn units(&mut self, length: usize, mut flags: u8) -> Option<Vec<u16>> {
        let mut units = Vec::with_capacity(length);
        while units.len() < length {
            if self.fields.0.is_empty() {
                flags = self.fields()?.u8()?;
            }
            units.push(if flags & 1 == 0 {
                self.fields.u8()?.into()
            } else {
                self.fields.u16()?
            });
        }
        Some(units)
    }

    fn rich_text(&mut self, fonts: &[Style]) -> Option<RichText> {
        let (length, flags) = (self.fields()?.u16()?, self.fields.u8()?);
        let run_count = if flags & 8 == 0 { 0 } else { self.fields.u16()? };
        let phonetic_size = if flags & 4 == 0 { 0 } else { self.fields.u32()? };
        let units = self.units(length.into(), flags)?;

        let (mut rich, mut done) = (RichText::default(), 0);
        for _ in 0..run_count {
            let start = usize::from(self.fields()?.u16()?).clamp(done, units.len());
            rich.text += &String::from_utf16_lossy(&units[done..start]);
            rich.runs
                .push((rich.text.len(), fonts.get(usize::from(self.fields()?.u16()?)).copied()));
            done = start;
        }
        rich.text += &String::from_utf16_lossy(&units[done..]);
        for _ in 0..phonetic_size {
            self.fields()?.u8();
        }
        Some(rich)
    }
}
