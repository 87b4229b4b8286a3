//! The lists of a Word file.

use std::collections::HashMap;

use super::file::{File, Part};
use crate::readers::binary::{Fields, u32_at};
use crate::readers::numbering::{Level, List, Lists, Numerals};

const BULLET: u8 = 23;

pub(super) fn parse(file: &File) -> Option<Lists> {
    let definitions = definitions(Fields(file.from(Part::Lists)?))?;
    let mut fields = Fields(file.from(Part::ListUses)?);
    let count = fields.u32()? as usize;
    let uses = fields.take(count.checked_mul(16)?)?;

    let mut lists = Lists::default();
    for (id, entry) in (1..).zip(uses.chunks_exact(16)) {
        let mut list = definitions.get(&u32_at(entry, 0)?).cloned().unwrap_or_default();
        // The changes of each use follow the last use, and a position that only fields need.
        fields.u32();
        for _ in 0..entry[12] {
            change(&mut list, &mut fields);
        }
        lists.insert(id, list);
    }
    Some(lists)
}

fn definitions(mut fields: Fields) -> Option<HashMap<u32, List>> {
    let count = usize::from(fields.u16()?);
    let mut lists = HashMap::new();
    for entry in fields.take(28 * count)?.chunks_exact(28) {
        let mut list = List { counter: u32_at(entry, 0)?, ..List::default() };
        let level_count = if entry[26] & 1 == 0 { 9 } else { 1 };
        for slot in &mut list.levels[..level_count] {
            *slot = level(&mut fields)?;
        }
        lists.insert(list.counter, list);
    }
    Some(lists)
}

fn change(list: &mut List, fields: &mut Fields) -> Option<()> {
    let (start, flags) = (fields.u32()?, fields.u32()?);
    let (index, restarts) = (flags as usize & 0xf, flags & 0x10 != 0);
    let slot = list.levels.get_mut(index)?;
    if flags & 0x20 != 0 {
        *slot = level(fields)?;
    } else if restarts {
        slot.start = start;
    }
    list.restarts[index] = restarts;
    Some(())
}

fn level(fields: &mut Fields) -> Option<Level> {
    let fixed = fields.take(28)?;
    fields.take(usize::from(fixed[24]) + usize::from(fixed[25]))?;
    let (pattern, flags) = (fields.string()?, fixed[5]);
    Some(Level {
        start: u32_at(fixed, 0)?,
        numerals: numerals(fixed[4]),
        pattern: if fixed[4] == BULLET { String::new() } else { pattern },
        restarted_by: (flags & 8 != 0).then_some(fixed[26].into()),
        legal: flags & 4 != 0,
    })
}

fn numerals(code: u8) -> Numerals {
    match code {
        1 => Numerals::UpperRoman,
        2 => Numerals::LowerRoman,
        3 => Numerals::UPPER_LETTERS,
        4 => Numerals::LOWER_LETTERS,
        5 => Numerals::Ordinal,
        10 | 11 | 33 | 35 | 37 | 39 | 44 => Numerals::HANJA,
        18 | 28 => Numerals::CIRCLED_DIGITS,
        22 => Numerals::TwoDigits,
        24 => Numerals::SYLLABLES,
        25 => Numerals::JAMO,
        29 => Numerals::CIRCLED_HANJA,
        41 | 42 => Numerals::KOREAN,
        BULLET | 255 => Numerals::Blank,
        _ => Numerals::Digits,
    }
}
