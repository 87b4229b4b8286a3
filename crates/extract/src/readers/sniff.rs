//! Files that aren't what their names say. Banks export web pages as `.xls`, programs save
//! RTF as `.doc`, and people rename `.hwpx` to `.hwp` to get past an upload form.

use std::io::Cursor;

use office_oxide::cfb::CfbReader;

use super::text;
use crate::{Format, Skip};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// The format of `bytes`, which is `named` unless they plainly show a relative of it.
pub(super) fn true_format(bytes: &[u8], named: Format) -> Result<Format, Skip> {
    let (binary, zipped) = match named {
        Format::Doc | Format::Docx | Format::Rtf => (Format::Doc, Format::Docx),
        Format::Xls | Format::Xlsx => (Format::Xls, Format::Xlsx),
        Format::Ppt | Format::Pptx => (Format::Ppt, Format::Pptx),
        Format::Hwp | Format::Hwpx => (Format::Hwp, Format::Hwpx),
        Format::Eml | Format::Msg => return Ok(mail_format(bytes, named)),
        _ => return Ok(named),
    };
    if bytes.starts_with(ZIP) {
        Ok(zipped)
    } else if bytes.starts_with(COMPOUND_FILE) {
        // Office wraps a locked package in a compound file.
        let file = CfbReader::new(Cursor::new(bytes)).map_err(Skip::unreadable)?;
        if file.has_root_entry("EncryptedPackage") { Err(Skip::locked()) } else { Ok(binary) }
    } else if bytes.starts_with(b"{\\rtf") {
        Ok(Format::Rtf)
    } else if matches!(named, Format::Doc | Format::Xls) {
        Ok(exported_text(bytes, named).unwrap_or(named))
    } else {
        Ok(named)
    }
}

/// Other programs than Outlook give `.msg` to mail as it travels, and to their own texts.
fn mail_format(bytes: &[u8], named: Format) -> Format {
    let is_mail = |text: &str| text.lines().any(|line| line.starts_with("Subject:"));
    if bytes.starts_with(COMPOUND_FILE) {
        Format::Msg
    } else if named == Format::Eml || text::decode(bytes, "").is_ok_and(|text| is_mail(&text)) {
        Format::Eml
    } else {
        Format::Text
    }
}

/// The text formats that Word and Excel open under their own extensions.
fn exported_text(bytes: &[u8], named: Format) -> Option<Format> {
    let text = text::decode(bytes, "").ok()?;
    match text.trim_start() {
        text if text.starts_with('<') => Some(Format::Html),
        text if text.contains("MIME-Version:") => Some(Format::Eml),
        text if named == Format::Xls && text.contains(['\t', ',']) => Some(Format::Csv),
        _ => None,
    }
}
