//! One reader a format.

use std::fs;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::{Document, Format, Limits, Section, Skip};

pub(crate) fn read_file(path: &Path, format: Format, limits: Limits) -> Result<Document, Skip> {
    if !matches!(format, Format::Text | Format::Source | Format::Csv | Format::Markdown) {
        return Err(Skip::unreadable("there is no reader for this kind of file"));
    }
    let bytes = fs::read(path).map_err(Skip::unavailable)?;
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, ..) = detector.guess(None, chardetng::Utf8Detection::Allow).decode(&bytes);
    let text: String = text.replace("\r\n", "\n").trim().nfc().collect();
    if text.len() as u64 > limits.text_size {
        return Err(Skip::exceeds("the text", limits.text_size));
    }
    if text.is_empty() {
        return Err(Skip::NoText("the file is empty".into()));
    }
    Ok(Document { sections: vec![Section { location: None, text }] })
}
