//! PNG, JPEG, TIFF, BMP and WebP files.

mod fax;
mod purpose;
mod tiff;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, GrayAlphaImage, ImageDecoder, ImageFormat, ImageReader};

pub use self::purpose::Purpose;
use self::tiff::Tiff;
use crate::{Error, Picture, Result};

/// An open file of one picture, or of several pages.
pub struct PictureFile(Decoder);

enum Decoder {
    Single(Box<dyn ImageDecoder>),
    Tiff(Box<Tiff>),
}

impl PictureFile {
    /// Opens a file of whichever format its first bytes show, and decodes no pixels yet.
    pub fn open(path: &Path) -> Result<Self> {
        let file = BufReader::new(File::open(path).map_err(Error::Io)?);
        let reader = ImageReader::new(file).with_guessed_format().map_err(Error::Io)?;
        Ok(Self(match reader.format() {
            Some(ImageFormat::Tiff) => Decoder::Tiff(Box::new(Tiff::new(reader.into_inner())?)),
            _ => Decoder::Single(Box::new(reader.into_decoder().map_err(Error::picture)?)),
        }))
    }

    /// The numbers of its pages, from 1.
    pub fn pages(&self) -> Vec<u32> {
        match &self.0 {
            Decoder::Single(_) => vec![1],
            Decoder::Tiff(tiff) => (1..).take(tiff.page_count()).collect(),
        }
    }

    /// A page as it is meant to be seen, unless it has more than `most_pixels`.
    pub fn page(mut self, number: u32, most_pixels: u64) -> Result<Picture> {
        let (width, height) = self.size(number)?;
        if u64::from(width) * u64::from(height) > most_pixels {
            return Err(Error::TooLarge(most_pixels));
        }
        let (image, orientation) = match self.0 {
            Decoder::Single(mut decoder) => {
                let orientation = decoder.orientation().ok();
                (DynamicImage::from_decoder(decoder).map_err(Error::picture)?, orientation)
            }
            Decoder::Tiff(mut tiff) => (tiff.decode()?, tiff.orientation()),
        };
        let mut grey = match image.has_alpha() {
            true => flatten(&image.into_luma_alpha8()),
            false => DynamicImage::from(image.into_luma8()),
        };
        grey.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
        Picture::new(grey.width() as usize, grey.into_bytes())
            .ok_or_else(|| Error::picture("the picture has no pixels"))
    }

    /// Turns to a page, and gives its width and height.
    fn size(&mut self, number: u32) -> Result<(u32, u32)> {
        match &mut self.0 {
            Decoder::Single(decoder) => Ok(decoder.dimensions()),
            Decoder::Tiff(tiff) => tiff.turn_to(number),
        }
    }
}

/// Puts a picture with transparent parts on black if it is light, and on white if it is dark.
fn flatten(image: &GrayAlphaImage) -> DynamicImage {
    let lightness = |&[tone, alpha]: &[u8; 2]| (i64::from(tone) - 160) * i64::from(alpha);
    let is_light = image.pixels().map(|it| lightness(&it.0)).sum::<i64>() > 0;
    let background = if is_light { 0 } else { 255 };
    let blend = |x, y| {
        let [tone, alpha] = image.get_pixel(x, y).0.map(u32::from);
        image::Luma([((tone * alpha + background * (255 - alpha)) / 255) as u8])
    };
    image::GrayImage::from_fn(image.width(), image.height(), blend).into()
}
