//! PowerPoint packages: each slide with its notes, comments, charts and diagrams.

use super::archive::Archive;
use super::package::{self, Links};
use super::{drawing, numbered, xml};
use crate::draft::Draft;
use crate::{Limits, Location, Skip};

/// The kinds of parts whose text belongs to the slide that links to them.
const SLIDE_PARTS: [&str; 4] = ["diagramData", "chart", "notesSlide", "comments"];

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, limits)?;
    let main = package::main_part(&mut archive, "ppt/presentation.xml")?;
    let presentation = archive.require(&main)?;
    let parts = Links::of(&mut archive, &main)?;

    for (number, slide) in numbered(xml::elements(&presentation, "sldId")) {
        let Some(slide) = parts.named_by(&slide, "id") else { continue };
        draft.begin(Some(Location::Slide(number)));
        drawing::read(slide, &mut archive, draft)?;
        let related = Links::of(&mut archive, &slide.part)?;
        for link in SLIDE_PARTS.iter().flat_map(|kind| related.of_kind(kind)) {
            drawing::read(link, &mut archive, draft)?;
        }
    }
    Ok(())
}
