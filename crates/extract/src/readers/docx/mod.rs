//! Word packages: the body, and then its notes, comments, headers and footers.

mod lists;
mod margins;
mod story;
mod styles;

use std::collections::HashSet;

use self::story::Story;
use self::styles::Styles;
use super::archive::Archive;
use super::package::{self, Links};
use super::{Context, xml};
use crate::Skip;
use crate::draft::Draft;

const NOTES: [&str; 3] = ["footnotes", "endnotes", "comments"];

pub(super) fn read(bytes: &[u8], context: Context, draft: &mut Draft) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, context.limits)?;
    let main = package::main_part(&mut archive, "word/document.xml")?;
    let body = archive.require(&main)?;
    let links = Links::of(&mut archive, &main)?;
    let styles = Styles::parse(&links.text("styles", &mut archive)?)?;
    let mut lists = lists::parse(&links.text("numbering", &mut archive)?, &styles)?;

    let mut story = Story::new(&mut archive, &links, &styles, &mut lists, context);
    xml::read(&body, draft, &mut story)?;
    let margins = story.margins;
    let settings = links.text("settings", &mut archive)?;
    let even_pages_differ = xml::elements(&settings, "evenAndOddHeaders").any(|it| it.is_on());

    draft.begin(None);
    let notes = NOTES.iter().flat_map(|kind| links.of_kind(kind));
    let margin_parts = links.of_kind("header").chain(links.of_kind("footer"));
    let mut written = HashSet::new();
    for link in notes.chain(margin_parts.filter(|link| margins.shows(&link.id, even_pages_differ)))
    {
        let part = archive.get(&link.part)?.unwrap_or_default();
        let links = Links::of(&mut archive, &link.part)?;
        let mut story = Story::new(&mut archive, &links, &styles, &mut lists, context);
        let mut aside = Draft::new(context.limits.text_size);
        xml::read(&part, &mut aside, &mut story)?;
        // A header mostly repeats that of the section before.
        let aside = aside.finish();
        if written.insert(aside.text()) {
            draft.push_document(aside)?;
        }
    }
    Ok(())
}
