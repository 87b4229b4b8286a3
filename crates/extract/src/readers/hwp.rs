//! HWP 5, the binary format of Hangul Word Processor, after Hancom's published specification.
//!
//! All text, be it in a table, box, note or header, is in records of one kind, so a flat walk
//! finds it. The `unhwp` crate can't read distribution copies, the usual form of public notices,
//! and needs C libraries.

use std::io::{Cursor, Read};
use std::iter;

use aes::Aes128;
use aes::cipher::{BlockCipherDecrypt, KeyInit};
use flate2::read::DeflateDecoder;
use office_oxide::cfb::CfbReader;

use crate::draft::{Draft, Gap};
use crate::{Limits, Skip};

/// The built-in styles of the top outline levels. Deeper levels serve as numbered lists.
pub(super) const HEADING_STYLES: [&str; 4] = ["개요 1", "개요 2", "Outline 1", "Outline 2"];

// Flags in the file header.
const COMPRESSED: u32 = 1;
const PASSWORD: u32 = 1 << 1;
const DISTRIBUTION: u32 = 1 << 2;
const RIGHTS_MANAGED: u32 = 1 << 4 | 1 << 8 | 1 << 10;

// Tags of records.
const STYLE: u32 = 26;
const PARAGRAPH: u32 = 66;
const PARAGRAPH_TEXT: u32 = 67;
const LIST: u32 = 72;
const TABLE: u32 = 77;

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    if bytes.starts_with(b"HWP Document File V") {
        return Err(Skip::unreadable("HWP 3 or older; save it again with a newer Hangul"));
    }
    let mut file = CfbReader::new(Cursor::new(bytes)).map_err(Skip::unreadable)?;
    let header = file.open_stream("FileHeader").map_err(Skip::unreadable)?;
    let flags = u32_at(&header, 36).ok_or_else(|| Skip::unreadable("the header is cut short"))?;
    if flags & PASSWORD != 0 {
        return Err(Skip::locked());
    }
    if flags & RIGHTS_MANAGED != 0 {
        return Err(Skip::Encrypted("the file is under rights management".into()));
    }

    let mut room = limits.unpacked_size;
    let mut unpack = |stream: Vec<u8>| {
        if flags & COMPRESSED == 0 {
            return Ok(stream);
        }
        let mut unpacked = Vec::new();
        let mut decoder = DeflateDecoder::new(&stream[..]).take(room.saturating_add(1));
        let size = decoder.read_to_end(&mut unpacked).map_err(Skip::unreadable)?;
        let left = room.checked_sub(size as u64);
        room = left.ok_or_else(|| Skip::exceeds("the unpacked content", limits.unpacked_size))?;
        Ok(unpacked)
    };

    let info = unpack(file.open_stream("DocInfo").map_err(Skip::unreadable)?)?;
    let styles = records(&info).filter(|record| record.tag == STYLE);
    let is_heading: Vec<bool> = styles.map(|style| is_heading_style(style.data)).collect();

    let folder = if flags & DISTRIBUTION == 0 { "BodyText" } else { "ViewText" };
    for index in 0_u32.. {
        let Some(entry) = file.find_entry_by_path(&format!("{folder}/Section{index}")) else {
            break;
        };
        let mut stream = file.read_stream_by_index(entry).map_err(Skip::unreadable)?;
        if flags & DISTRIBUTION != 0 {
            stream =
                unscramble(&stream).ok_or_else(|| Skip::unreadable("a section is cut short"))?;
        }
        read_section(&unpack(stream)?, &is_heading, draft)?;
    }
    Ok(())
}

fn read_section(stream: &[u8], is_heading: &[bool], draft: &mut Draft) -> Result<(), Skip> {
    let mut open_tables = Vec::new();
    let mut heading = false;
    for Record { tag, level, data } in records(stream) {
        while open_tables.pop_if(|table| level < *table).is_some() {
            draft.gap(Gap::Row);
        }
        match tag {
            TABLE => open_tables.push(level),
            // Each cell is a list of paragraphs, which gives its column.
            LIST if open_tables.last() == Some(&level) => {
                let starts_row = data.get(8..10) == Some(&[0, 0]);
                draft.gap(if starts_row { Gap::Row } else { Gap::Cell });
            }
            PARAGRAPH => {
                let style = data.get(10).and_then(|&id| is_heading.get(usize::from(id)));
                heading = level == 0 && style == Some(&true);
            }
            PARAGRAPH_TEXT if heading => {
                draft.begin_heading();
                draft.push_line(&paragraph_text(data))?;
                draft.end_heading();
            }
            PARAGRAPH_TEXT => draft.push_line(&paragraph_text(data))?,
            _ => {}
        }
    }
    Ok(())
}

fn paragraph_text(data: &[u8]) -> String {
    let mut text = Vec::new();
    let mut units = utf16(data);
    while let Some(unit) = units.next() {
        match unit {
            0 | 13 | 25..=29 => {}
            10 => text.push(b'\n'.into()),
            24 => text.push(b'-'.into()),
            30 | 31 => text.push(b' '.into()),
            // A tab or the anchor of an object, followed by seven units of data.
            1..=23 => {
                text.extend((unit == 9).then_some(unit));
                units.nth(6);
            }
            _ => text.push(unit),
        }
    }
    String::from_utf16_lossy(&text)
}

/// A style's record starts with the length of its name, and the name.
fn is_heading_style(data: &[u8]) -> bool {
    let mut units = utf16(data);
    let length = units.next().unwrap_or(0);
    let name: Vec<u16> = units.take(length.into()).collect();
    HEADING_STYLES.contains(&String::from_utf16_lossy(&name).as_str())
}

/// A distribution copy opens without a password and only restricts editing and printing. Its
/// sections are under AES, with the key in their first record, masked by Microsoft C's `rand`.
fn unscramble(stream: &[u8]) -> Option<Vec<u8>> {
    let (preamble, body) = stream.get(4..)?.split_first_chunk::<256>()?;
    let seed = u32_at(preamble, 0)?;
    let mut state = seed;
    let mut rand = move || {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        (state >> 16) as u8
    };
    let mask = iter::repeat_with(|| iter::repeat_n(rand(), usize::from(rand() & 0xf) + 1));
    let unmasked = preamble.iter().zip(mask.flatten()).map(|(byte, mask)| byte ^ mask);
    let key: Vec<u8> = unmasked.skip(4 + (seed & 0xf) as usize).take(16).collect();

    let cipher = Aes128::new_from_slice(&key).ok()?;
    let mut body = body.to_vec();
    for block in body.as_chunks_mut::<16>().0 {
        cipher.decrypt_block(block.into());
    }
    Some(body)
}

struct Record<'a> {
    tag: u32,
    /// The depth in the tree that the records form.
    level: u32,
    data: &'a [u8],
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    iter::from_fn(move || {
        let header = u32_at(stream, 0)?;
        let (size, start) = match header >> 20 {
            0xfff => (u32_at(stream, 4)?, 8),
            size => (size, 4),
        };
        let (data, rest) = stream.get(start..)?.split_at_checked(size.try_into().ok()?)?;
        stream = rest;
        Some(Record { tag: header & 0x3ff, level: (header >> 10) & 0x3ff, data })
    })
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

fn utf16(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair))
}
