//! `img-parts` stops reading a JPEG at its first scan, and phones put further pictures and whole
//! videos after the last, each with its own position. So this walks the file to its end.

use img_parts::jpeg::markers::{APP0, APP1, APP14, EOI, P, RST0, RST7, SOF0, SOI, SOS};

pub(super) const EXIF: &[u8] = b"Exif\0\0";

/// The last of the markers that frames, tables and scans have.
const LAST_OF_PICTURE: u8 = 0xDF;

pub(super) fn strip(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut rest) = (vec![P, SOI], bytes.get(2..)?);
    let (mut has_exif, mut has_scan) = (false, false);
    while let [P, marker, after @ ..] = &rest[until_marker(rest)..]
        && *marker != EOI
    {
        let (length, after) = after.split_first_chunk()?;
        let length = usize::from(u16::from_be_bytes(*length)).checked_sub(2)?;
        let (contents, after) = after.split_at_checked(length)?;
        rest = after;
        let own = match *marker {
            // These two say how the colours are coded. A thumbnail would follow the first.
            APP0 if contents.starts_with(b"JFIF\0") => {
                contents.get(..12).map(|header| [header, &[0, 0]].concat())
            }
            APP14 if contents.starts_with(b"Adobe") => contents.get(..12).map(<[u8]>::to_vec),
            APP1 if contents.starts_with(EXIF) && !has_exif => {
                has_exif = true;
                super::orientation(contents).map(|exif| [EXIF, &exif].concat())
            }
            SOI => return None,
            SOF0..=LAST_OF_PICTURE => Some(contents.to_vec()),
            _ => None,
        };
        if let Some(contents) = own {
            kept.extend([P, *marker]);
            kept.extend(u16::try_from(contents.len() + 2).ok()?.to_be_bytes());
            kept.extend(contents);
        }
        if *marker == SOS {
            has_scan = true;
            kept.extend_from_slice(&rest[..until_marker(rest)]);
        }
    }
    kept.extend([P, EOI]);
    has_scan.then_some(kept)
}

/// Within a scan, 0xFF may be followed by a zero, a restart or more of itself.
fn until_marker(bytes: &[u8]) -> usize {
    let is_marker = |pair: &[u8]| pair[0] == P && !matches!(pair[1], 0 | RST0..=RST7 | P);
    bytes.windows(2).position(is_marker).unwrap_or(bytes.len())
}
