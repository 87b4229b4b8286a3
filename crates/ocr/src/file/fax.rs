//! TIFF pages in the codings of fax machines, which black-and-white scanners use too.

use std::io::{Read, Seek, SeekFrom};

use hayro_ccitt::{DecodeSettings, DecoderContext, EncodingMode};
use image::GrayImage;
use tiff::tags::Tag;

use super::tiff::{Reader, number};
use crate::{Error, Result};

const T4_OPTIONS: Tag = Tag::Unknown(292);

/// The page, or `None` if it is coded otherwise.
pub(super) fn decode(reader: &mut Reader) -> Result<Option<GrayImage>> {
    let Some(compression @ 2..=4) = number(reader, Tag::Compression) else { return Ok(None) };
    let Ok(offsets) = reader.get_tag_u64_vec(Tag::StripOffsets) else { return Ok(None) };
    let lengths = reader.get_tag_u64_vec(Tag::StripByteCounts).map_err(Error::picture)?;
    let (width, height) = reader.dimensions().map_err(Error::picture)?;
    let rows = number(reader, Tag::RowsPerStrip).unwrap_or(height).min(height);
    let is_reversed = number(reader, Tag::FillOrder) == Some(2);
    let mut context = DecoderContext::new(DecodeSettings {
        columns: width,
        rows,
        end_of_block: true,
        end_of_line: compression == 3,
        rows_are_byte_aligned: compression == 2,
        encoding: match compression {
            4 => EncodingMode::Group4,
            3 if number(reader, T4_OPTIONS).is_some_and(|it| it & 1 == 1) => {
                EncodingMode::Group3_2D
            }
            _ => EncodingMode::Group3_1D,
        },
        strict: false,
    });

    let is_negative = number(reader, Tag::PhotometricInterpretation) == Some(1);
    let paper = if is_negative { 0 } else { 255 };
    let mut page = Page { width, paper, tones: Vec::new() };
    let size = |rows: u32| width as usize * rows as usize;
    for (offset, length) in offsets.into_iter().zip(lengths) {
        let (file, mut strip) = (reader.inner(), Vec::new());
        file.seek(SeekFrom::Start(offset)).map_err(Error::Io)?;
        file.take(length).read_to_end(&mut strip).map_err(Error::Io)?;
        if is_reversed {
            strip.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        let end = size(height).min(page.tones.len() + size(rows));
        // A fax that came over a bad line keeps the rows before the damage.
        hayro_ccitt::decode(&strip, &mut page, &mut context).ok();
        page.tones.resize(end, paper);
    }
    page.tones.resize(size(height), paper);
    Ok(GrayImage::from_raw(width, height, page.tones))
}

struct Page {
    width: u32,
    paper: u8,
    tones: Vec<u8>,
}

impl hayro_ccitt::Decoder for Page {
    fn push_row(&mut self, changes: &[u32]) {
        let (start, mut tone) = (self.tones.len(), self.paper);
        for &end in changes.iter().chain([&self.width]) {
            self.tones.resize(start + end as usize, tone);
            tone = !tone;
        }
    }
}
