//! Takes all but the picture out of an image file: position, camera, dates, comments, colour
//! profile, thumbnails, and whatever follows its end. The pixels are not encoded again.
//!
//! Each format lists the parts that it keeps, so a kind of metadata that is new to us goes too.

mod jpeg;

use exif::{In, Tag};
use img_parts::png::Png;
use img_parts::riff::{RiffChunk, RiffContent};
use img_parts::webp::{
    CHUNK_ALPH, CHUNK_ANIM, CHUNK_ANMF, CHUNK_VP8, CHUNK_VP8L, CHUNK_VP8X, WebP,
};
use img_parts::{Bytes, ImageEXIF};

use crate::image::Format;

/// `None` if the file is too damaged to tell its parts apart.
pub(crate) fn strip(bytes: Vec<u8>, format: Format) -> Option<Vec<u8>> {
    match format {
        Format::Png => png(bytes.into()),
        Format::Jpeg => jpeg::strip(&bytes),
        Format::WebP => webp(bytes.into()),
    }
}

fn png(bytes: Bytes) -> Option<Vec<u8>> {
    const PICTURE: [&[u8; 4]; 9] =
        [b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"cICP", b"IDAT", b"IEND"];
    let mut png = Png::from_bytes(bytes).ok()?;
    let orientation = png.exif().and_then(|exif| orientation(&exif));
    png.chunks_mut().retain(|chunk| PICTURE.contains(&&chunk.kind()));
    png.set_exif(orientation);
    Some(png.encoder().bytes().into())
}

fn webp(bytes: Bytes) -> Option<Vec<u8>> {
    const PICTURE: [[u8; 4]; 6] =
        [CHUNK_VP8X, CHUNK_ALPH, CHUNK_VP8, CHUNK_VP8L, CHUNK_ANIM, CHUNK_ANMF];
    const HAS_XMP: u8 = 0b100;
    let mut webp = WebP::from_bytes(bytes).ok()?;
    let orientation = webp.exif().and_then(|exif| orientation(&exif));
    webp.chunks_mut().retain(|chunk| PICTURE.contains(&chunk.id()));
    // `set_exif` corrects the header's other flags.
    if let Some(header) = webp.chunks_mut().iter_mut().find(|chunk| chunk.id() == CHUNK_VP8X) {
        let mut fields = header.content().data()?.to_vec();
        *fields.first_mut()? &= !HAS_XMP;
        *header = RiffChunk::new(CHUNK_VP8X, RiffContent::Data(fields.into()));
    }
    webp.set_exif(orientation);
    Some(webp.encoder().bytes().into())
}

/// Exif data that says only how the picture is turned, if `exif` says that it is.
fn orientation(exif: &[u8]) -> Option<Bytes> {
    let exif = exif.strip_prefix(jpeg::EXIF).unwrap_or(exif);
    // A camera's own fields are often malformed, which is no reason to lay the picture on its side.
    let read = exif::Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let exif = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let turn = exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)?;
    let turn = u8::try_from(turn).ok().filter(|turn| (2..=8).contains(turn))?;
    // A big-endian TIFF header, and one directory whose only entry is tag 0x0112, of one short.
    let start = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    Some([&start[..], &[turn], &[0; 6]].concat().into())
}
