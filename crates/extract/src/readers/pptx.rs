//! PowerPoint packages: each slide with its notes, comments, charts and diagrams.
//!
//! `office_oxide` leaves out all of a notes page but its body, and loads every picture.

use super::archive::{self, Archive};
use super::numbered;
use super::xml::{self, Element, Role};
use crate::draft::{Draft, Gap};
use crate::{Limits, Location, Skip};

/// The kinds of parts whose text belongs to the slide that links to them.
const SLIDE_PARTS: [&str; 4] = ["diagramData", "chart", "notesSlide", "comments"];

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, limits)?;
    let main = links(&mut archive, "")?
        .into_iter()
        .find(|link| link.kind == "officeDocument")
        .ok_or_else(|| Skip::unreadable("the package holds no presentation"))?;
    let presentation = archive.require(&main.part)?;
    let parts = links(&mut archive, &main.part)?;

    for (number, slide) in numbered(xml::elements(&presentation, "sldId")) {
        let id = slide.attribute("id");
        let Some(slide) = parts.iter().find(|link| Some(&link.id) == id.as_ref()) else { continue };
        draft.begin(Some(Location::Slide(number)));
        let mut related = links(&mut archive, &slide.part)?;
        related.retain(|link| SLIDE_PARTS.contains(&link.kind.as_str()));
        for link in [slide].into_iter().chain(&related) {
            xml::read(&archive.get(&link.part)?.unwrap_or_default(), draft, role)?;
        }
    }
    Ok(())
}

fn role(element: &Element) -> Role {
    match element.name() {
        "t" => Role::Text,
        // A comment in the older form, and a chart's label or value.
        "text" | "v" => Role::Line,
        "p" | "br" => Role::Block(Gap::Line),
        "tc" => Role::Block(Gap::Cell),
        "tr" => Role::Block(Gap::Row),
        "fld" if element.attribute("type").is_some_and(|it| it == "slidenum") => Role::Hidden,
        // The same content again, for older programs.
        "Fallback" => Role::Hidden,
        _ => Role::Transparent,
    }
}

/// One relationship of a part.
struct Link {
    id: String,
    kind: String,
    part: String,
}

fn links(archive: &mut Archive, part: &str) -> Result<Vec<Link>, Skip> {
    let name = part.rsplit('/').next().unwrap_or(part);
    let list = archive::resolve(part, &format!("_rels/{name}.rels"));
    let list = archive.get(&list)?.unwrap_or_default();
    let link = |element: Element| {
        Some(Link {
            id: element.attribute("Id")?,
            kind: element.attribute("Type")?.rsplit('/').next()?.to_owned(),
            part: archive::resolve(part, &element.attribute("Target")?),
        })
    };
    Ok(xml::elements(&list, "Relationship").filter_map(link).collect())
}
