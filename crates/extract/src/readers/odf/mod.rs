//! OpenDocument texts, spreadsheets and presentations.

mod content;
mod lists;
mod styles;

use self::content::Content;
use self::styles::Styles;
use super::archive::Archive;
use super::xml;
use crate::draft::Draft;
use crate::{Format, Limits, Skip};

pub(super) fn read(
    bytes: &[u8],
    format: Format,
    limits: Limits,
    draft: &mut Draft,
) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, limits)?;
    archive.require_unlocked()?;
    let body = archive.require("content.xml")?;
    let common = archive.get("styles.xml")?.unwrap_or_default();

    let mut styles = Styles::default();
    styles.add(&common)?;
    // Each of the two parts names its automatic styles without regard to the other.
    let margin_styles = (format == Format::Odt).then(|| styles.clone());
    styles.add(&body)?;
    xml::read(&body, draft, &mut Content::new(format, "body", &styles))?;

    // Headers and footers are part of the page styles. Those of sheets and slides are left out,
    // because every new file has placeholders there.
    let pages = common.find("master-styles").and_then(|name| common[..name].rfind('<'));
    if let (Some(styles), Some(start)) = (margin_styles, pages) {
        draft.begin(None);
        xml::read(&common[start..], draft, &mut Content::new(format, "master-styles", &styles))?;
    }
    Ok(())
}
