//! HWP 5. The `unhwp` crate can't read distribution copies, the usual form of public notices, and
//! needs C libraries.

use std::io::Read;
use std::iter;

use aes::Aes128;
use aes::cipher::{BlockCipherDecrypt, KeyInit};
use flate2::read::DeflateDecoder;

use super::body;
use super::records::records;
use super::shapes::{self, Numbered, Shapes};
use crate::draft::{Draft, Script, Style};
use crate::readers::binary::{self, Fields, u16_at, u32_at};
use crate::readers::numbering::Level;
use crate::{Limits, Skip};

// Flags in the file header.
const COMPRESSED: u32 = 1;
const PASSWORD: u32 = 1 << 1;
const DISTRIBUTION: u32 = 1 << 2;
const RIGHTS_MANAGED: u32 = 1 << 4 | 1 << 8 | 1 << 10;

// Tags of records.
const CHARACTER_SHAPE: u32 = 21;
const NUMBERING: u32 = 23;
const PARAGRAPH_SHAPE: u32 = 25;
const STYLE: u32 = 26;

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    let mut file = binary::open(bytes)?;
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
    let mut shapes = read_shapes(&info);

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
        let stream = unpack(stream)?;
        draft.enclose(|draft| body::read(&stream, &mut shapes, draft))?;
    }
    Ok(())
}

/// Each kind of shape is numbered in the order of its records.
fn read_shapes(info: &[u8]) -> Shapes {
    let all = |tag| (0..).zip(records(info).filter(move |it| it.tag == tag).map(|it| it.data));
    let mut shapes = Shapes::default();
    shapes
        .characters
        .extend(all(CHARACTER_SHAPE).filter_map(|(id, data)| Some((id, style(data)?))));
    shapes
        .paragraphs
        .extend(all(PARAGRAPH_SHAPE).filter_map(|(id, data)| Some((id, numbered(data)?))));
    for (index, data) in all(NUMBERING) {
        shapes.add_numbering(index + 1, levels(data).unwrap_or_default());
    }
    for (id, data) in all(STYLE) {
        shapes.add_style(id, &Fields(data).string().unwrap_or_default());
    }
    shapes
}

fn style(shape: &[u8]) -> Option<Style> {
    /// Hangul gives a later kind of line to text that has no line through it.
    const LAST_LINE: u32 = 12;
    let flags = u32_at(shape, 46)?;
    let script = match (flags >> 15) & 3 {
        1 => Script::Super,
        2 => Script::Sub,
        _ => Script::Normal,
    };
    Some(Style { struck: (flags >> 18) & 7 != 0 && (flags >> 26) & 0xf <= LAST_LINE, script })
}

fn numbered(shape: &[u8]) -> Option<Numbered> {
    let flags = u32_at(shape, 0)?;
    let numbering = match (flags >> 23) & 3 {
        1 => None,
        2 => Some(u16_at(shape, 30)?.into()),
        _ => return None,
    };
    Some(Numbered { numbering, level: (flags >> 25) as usize & 7 })
}

/// A numbering has seven levels, and then the number that each starts at.
fn levels(numbering: &[u8]) -> Option<Vec<Level>> {
    let mut fields = Fields(numbering);
    let mut head = || Some((u32_at(fields.take(12)?, 0)?, fields.string()?));
    let heads = (0..7).map(|_| head()).collect::<Option<Vec<_>>>()?;
    fields.u16();
    let level = |(index, (flags, label)): (usize, (u32, String))| {
        let numerals = shapes::numerals_of_code((flags >> 5) as usize & 0xf);
        shapes::level(index, &label, numerals, fields.u32().unwrap_or(1))
    };
    Some(heads.into_iter().enumerate().map(level).collect())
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
