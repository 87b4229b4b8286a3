//! The formats of Hangul Word Processor, after Hancom's published specifications: the binary
//! HWP 5, the zipped HWPX, and the single XML file HWPML, which is often named `.hwp` too.

mod binary;
mod body;
mod markup;
mod records;
mod shapes;

use super::archive::Archive;
use super::xml::{self, Parser};
use crate::draft::Draft;
use crate::{Limits, Skip};

use self::markup::Hangul;

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    if bytes.starts_with(b"HWP Document File V") {
        return Err(Skip::unreadable("HWP 3 or older; save it again with a newer Hangul"));
    }
    // The first tag may follow a byte order mark, and be in UTF-16.
    if bytes.iter().find(|byte| byte.is_ascii_graphic() || **byte == 0xd0) != Some(&b'<') {
        return binary::read(bytes, limits, draft);
    }
    let xml = xml::decode(bytes.to_vec())?;
    if Parser::new(&xml).element()?.is_none_or(|root| root.name() != "HWPML") {
        return Err(Skip::unreadable("markup that is no Hangul document"));
    }
    xml::read(&xml, draft, &mut Hangul::new(&xml)?)
}

pub(super) fn read_package(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    if !bytes.starts_with(b"PK") {
        return read(bytes, limits, draft);
    }
    let mut archive = Archive::open(bytes, limits)?;
    archive.require_unlocked()?;
    let mut hangul = Hangul::new(&archive.get("Contents/header.xml")?.unwrap_or_default())?;

    let mut section = Some(archive.require("Contents/section0.xml")?);
    let mut index = 0;
    while let Some(xml) = section {
        hangul.begin_section(&xml);
        xml::read(&xml, draft, &mut hangul)?;
        index += 1;
        section = archive.get(&format!("Contents/section{index}.xml"))?;
    }
    Ok(())
}
