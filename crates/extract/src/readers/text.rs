//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::Skip;

/// How much of a file is looked at to judge it.
const SAMPLE: usize = 64 << 10;

/// Decodes text whose encoding nobody has declared.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Skip> {
    // The detector would say UTF-8 too, only far more slowly.
    decode_as(bytes, if str::from_utf8(bytes).is_ok() { UTF_8 } else { guess(bytes) })
}

/// Decodes text as `encoding`, or as its byte order mark says if it has one.
pub(super) fn decode_as<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<Cow<'a, str>, Skip> {
    let (text, ..) = encoding.decode(bytes);
    if is_binary(sample(text.as_bytes())) {
        return Err(Skip::unreadable("binary data, or UTF-16 without a byte order mark"));
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // ASCII tells the detector nothing, but the letter before the first other byte does.
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(2);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample(&bytes[start..]), false);
    // A hint of Korean would turn the apostrophes of Western text into Hangul.
    detector.guess(None, Utf8Detection::Allow)
}

/// Text has a stray control character at most. In random bytes, one in thirty is below tab.
fn is_binary(sample: &[u8]) -> bool {
    sample.iter().filter(|&&byte| byte < b'\t').count() > 2 + sample.len() / 200
}

fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE)]
}
