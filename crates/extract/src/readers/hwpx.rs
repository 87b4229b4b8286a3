//! HWPX, the XML format of Hangul Word Processor.

use std::collections::HashSet;

use super::archive::Archive;
use super::hwp::HEADING_STYLES;
use super::xml::{self, Element, Role};
use crate::draft::{Draft, Gap};
use crate::{Limits, Skip};

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, limits)?;
    archive.require_unlocked()?;

    let header = archive.get("Contents/header.xml")?.unwrap_or_default();
    let headings: HashSet<String> = xml::elements(&header, "style")
        .filter(|style| style.attribute("name").is_some_and(|it| HEADING_STYLES.contains(&&*it)))
        .filter_map(|style| style.attribute("id"))
        .collect();

    let mut section = Some(archive.require("Contents/section0.xml")?);
    let mut index = 0;
    while let Some(xml) = section {
        xml::read(&xml, draft, |element| role(element, &headings))?;
        index += 1;
        section = archive.get(&format!("Contents/section{index}.xml"))?;
    }
    Ok(())
}

fn role(element: &Element, headings: &HashSet<String>) -> Role {
    match element.name() {
        "t" | "mainText" => Role::Text,
        "p" if element.attribute("styleIDRef").is_some_and(|id| headings.contains(&id)) => {
            Role::Heading
        }
        "p" | "lineBreak" => Role::Block(Gap::Line),
        "tab" | "nbSpace" | "fwSpace" => Role::Block(Gap::Space),
        "tc" => Role::Block(Gap::Cell),
        "tr" => Role::Block(Gap::Row),
        // A memo's text lies within the start of its field.
        "header" | "footer" | "footNote" | "endNote" | "drawText" | "fieldBegin"
        | "hiddenComment" => Role::Aside,
        _ => Role::Transparent,
    }
}
