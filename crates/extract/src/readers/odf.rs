//! OpenDocument texts, spreadsheets and presentations.

use super::archive::Archive;
use super::xml::{self, Element, Role};
use crate::draft::{Draft, Gap};
use crate::{Format, Limits, Location, Skip};

pub(super) fn read(
    bytes: &[u8],
    format: Format,
    limits: Limits,
    draft: &mut Draft,
) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, limits)?;
    archive.require_unlocked()?;

    let mut slide = 0;
    xml::read(&archive.require("content.xml")?, draft, |element| match (format, element.name()) {
        (_, "body") => Role::Text,
        (Format::Odt, "h") => Role::Heading,
        (Format::Ods, "table") => {
            Role::Section(Location::Sheet(element.attribute("name").unwrap_or_default()))
        }
        (Format::Odp, "page") => {
            slide += 1;
            Role::Section(Location::Slide(slide))
        }
        _ => role(element),
    })?;

    // Headers and footers are part of the page styles. Those of sheets and slides are left out,
    // because every new file has placeholders there.
    if format == Format::Odt
        && let Some(styles) = archive.get("styles.xml")?
    {
        draft.begin(None);
        xml::read(&styles, draft, |element| match element.name() {
            "master-styles" => Role::Text,
            _ => role(element),
        })?;
    }
    Ok(())
}

fn role(element: &Element) -> Role {
    match element.name() {
        "p" | "h" | "line-break" | "desc" => Role::Block(Gap::Line),
        "s" | "tab" => Role::Block(Gap::Space),
        "table-cell" => Role::Block(Gap::Cell),
        "table-row" => Role::Block(Gap::Row),
        "note" | "annotation" | "frame" | "custom-shape" => Role::Aside,
        "tracked-changes" | "note-citation" | "binary-data" | "page-number" => Role::Hidden,
        "creator" | "creator-initials" => Role::Hidden,
        // A comment's time stamp, unlike a date field in the text, has no value.
        "date" if element.attribute("date-value").is_none() => Role::Hidden,
        // The patterns from which a table of contents or an index is made.
        name if name.ends_with("-source") => Role::Hidden,
        _ => Role::Transparent,
    }
}
