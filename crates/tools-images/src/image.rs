//! Bytes that are known to be an image.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use jipsa_messages::{Problem, problem};
use jipsa_store::file;

use crate::metadata;

/// In base64, that is within the 20 MB that Gemini takes in one request.
pub(crate) const LARGEST_UPLOAD_MB: u64 = 14;

pub struct Image {
    pub bytes: Vec<u8>,
    pub mime_type: &'static str,
    pub(crate) format: Format,
}

/// An image with no metadata, which is the only kind that a provider is sent.
pub(crate) struct Upload(Image);

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Png,
    Jpeg,
    WebP,
}

impl Image {
    fn new(bytes: Vec<u8>) -> Option<Self> {
        Format::of(&bytes).map(|format| Self { bytes, mime_type: format.mime_type(), format })
    }

    pub fn is_one(bytes: &[u8]) -> bool {
        Format::of(bytes).is_some()
    }

    pub(crate) fn from_base64(text: &str) -> Option<Self> {
        Self::new(BASE64_STANDARD.decode(text).ok()?)
    }

    pub(crate) fn to_base64(&self) -> String {
        BASE64_STANDARD.encode(&self.bytes)
    }

    /// A file of a kind and size that may be uploaded.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        const LARGEST: u64 = LARGEST_UPLOAD_MB * 1_000_000;
        let unreadable = |cause| file::unreadable(path, cause);
        let no_image = || problem!(Invalid: "image_file_invalid", path = path.display());
        // Opening a pipe would wait for ever.
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(no_image());
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
        if read.map_err(unreadable)? as u64 > LARGEST {
            return Err(problem!(
                Invalid: "image_file_large",
                path = path.display(),
                most = LARGEST_UPLOAD_MB
            ));
        }
        Self::new(bytes).ok_or_else(no_image)
    }
}

impl Upload {
    pub(crate) fn read(path: &Path) -> Result<Self, Problem> {
        let image = Image::read(path)?;
        let bytes = metadata::strip(image.bytes, image.format);
        let bytes =
            bytes.ok_or_else(|| problem!(Refused: "image_file_damaged", path = path.display()))?;
        Ok(Self(Image { bytes, ..image }))
    }

    pub(crate) fn image(&self) -> &Image {
        &self.0
    }
}

impl Format {
    /// Judges by the bytes, whatever a name or a reply claims.
    fn of(bytes: &[u8]) -> Option<Self> {
        let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(mark));
        if has(0, b"\x89PNG\r\n\x1a\n") && has(12, b"IHDR") {
            Some(Self::Png)
        } else if has(0, b"\xff\xd8\xff") {
            Some(Self::Jpeg)
        } else if has(0, b"RIFF") && has(8, b"WEBPVP8") {
            Some(Self::WebP)
        } else {
            None
        }
    }

    fn mime_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::WebP => "image/webp",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::WebP => "webp",
        }
    }
}
