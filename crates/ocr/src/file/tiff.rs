//! TIFF, of which `image` reads only the first page, and not what colour scanners and faxes write.

use std::fs::File;
use std::io::BufReader;

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, GrayAlphaImage, GrayImage, RgbImage, RgbaImage};
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::fax;
use crate::picture::tone;
use crate::{Error, Result};

pub(super) type Reader = Decoder<BufReader<File>>;

pub(super) struct Tiff {
    reader: Reader,
    /// Which of the file's pictures are pages, and not their thumbnails.
    pages: Vec<usize>,
}

impl Tiff {
    pub(super) fn new(file: BufReader<File>) -> Result<Self> {
        // The caller limits the pixels, and its worker the memory.
        let mut reader =
            Decoder::new(file).map_err(Error::picture)?.with_limits(Limits::unlimited());
        let mut pages = vec![0];
        for index in 1.. {
            if !reader.more_images() || reader.next_image().is_err() {
                break;
            }
            let is_thumbnail =
                number(&mut reader, Tag::NewSubfileType).is_some_and(|it| it & 1 == 1);
            pages.extend((!is_thumbnail).then_some(index));
        }
        Ok(Self { reader, pages })
    }

    pub(super) fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Gives the page's width and height.
    pub(super) fn turn_to(&mut self, page: u32) -> Result<(u32, u32)> {
        let index = self.pages.get((page as usize).wrapping_sub(1));
        let index = *index.ok_or_else(|| Error::picture("there is no such page"))?;
        self.reader
            .seek_to_image(index)
            .and_then(|()| self.reader.dimensions())
            .map_err(Error::picture)
    }

    pub(super) fn orientation(&mut self) -> Option<Orientation> {
        Orientation::from_exif(number(&mut self.reader, Tag::Orientation)?.try_into().ok()?)
    }

    pub(super) fn decode(&mut self) -> Result<DynamicImage> {
        let image = match fax::decode(&mut self.reader)? {
            Some(image) => image.into(),
            None => self.decode_samples()?,
        };
        // A fax has half as many rows to the inch as columns.
        let mut density = |tag| match self.reader.get_tag_u32_vec(tag).ok()?[..] {
            [dots, inches] => dots.checked_div(inches),
            _ => None,
        };
        let ratio = density(Tag::XResolution).zip(density(Tag::YResolution));
        Ok(match ratio.and_then(|(across, down)| across.checked_div(down)) {
            Some(2) => image.resize_exact(image.width(), 2 * image.height(), FilterType::Triangle),
            _ => image,
        })
    }

    fn decode_samples(&mut self) -> Result<DynamicImage> {
        let (width, height) = self.reader.dimensions().map_err(Error::picture)?;
        let colours = self.reader.colortype().map_err(Error::picture)?;
        let unsupported = || Error::Picture(format!("a TIFF of {colours:?} can't be decoded"));
        let samples = match self.reader.read_image().map_err(Error::picture)? {
            DecodingResult::U8(samples) => samples,
            DecodingResult::U16(samples) => samples.iter().map(|it| (it >> 8) as u8).collect(),
            _ => return Err(unsupported()),
        };
        let grey = |tones| GrayImage::from_raw(width, height, tones).map(DynamicImage::from);
        let image = match colours {
            ColorType::Gray(bits @ (1 | 2 | 4)) => grey(unpack(&samples, width, bits)),
            ColorType::Gray(_) => grey(samples),
            ColorType::GrayA(_) => GrayAlphaImage::from_raw(width, height, samples).map(Into::into),
            ColorType::RGB(_) => RgbImage::from_raw(width, height, samples).map(Into::into),
            ColorType::RGBA(_) => RgbaImage::from_raw(width, height, samples).map(Into::into),
            ColorType::YCbCr(_) => grey(samples.into_iter().step_by(3).collect()),
            ColorType::CMYK(_) => {
                let paper = |&[c, m, y, k]: &[u8; 4]| (!tone([c, m, y])).saturating_sub(k);
                grey(samples.as_chunks().0.iter().map(paper).collect())
            }
            _ => None,
        };
        image.ok_or_else(unsupported)
    }
}

pub(super) fn number(reader: &mut Reader, tag: Tag) -> Option<u32> {
    reader.find_tag_unsigned(tag).ok().flatten()
}

/// Gives each sample of so few bits a byte. Every row starts on a new byte.
fn unpack(packed: &[u8], width: u32, bits: u8) -> Vec<u8> {
    let (white, bits) = ((1 << bits) - 1, usize::from(bits));
    let rows = packed.chunks_exact((width as usize * bits).div_ceil(8).max(1));
    let tone =
        |row: &[u8], bit: usize| (row[bit / 8] >> (8 - bits - bit % 8) & white) * (255 / white);
    rows.flat_map(|row| (0..width as usize).map(move |x| tone(row, x * bits))).collect()
}
