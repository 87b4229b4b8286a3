//! EPUB books: the chapters, in reading order.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;

use super::archive::{self, Archive};
use super::{html, xml};
use crate::draft::Draft;
use crate::{Limits, Skip};

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, limits)?;
    let package_name = xml::elements(&archive.require("META-INF/container.xml")?, "rootfile")
        .find_map(|root| root.attribute("full-path"))
        .ok_or_else(|| Skip::unreadable("the book names no package"))?;
    let package = archive.require(&package_name)?;
    let links: HashMap<String, String> = xml::elements(&package, "item")
        .filter_map(|item| item.attribute("id").zip(item.attribute("href")))
        .collect();

    // Free books list their fonts here, so only an encrypted chapter counts.
    let encryption = archive.get("META-INF/encryption.xml")?.unwrap_or_default();
    let encrypted: HashSet<String> = xml::elements(&encryption, "CipherReference")
        .filter_map(|reference| Some(resolve("", &reference.attribute("URI")?)))
        .collect();

    let mut classes = html::Classes::default();
    for sheet in
        xml::elements(&package, "item").filter(|it| it.raw("media-type") == Some("text/css"))
    {
        let name = resolve(&package_name, &sheet.attribute("href").unwrap_or_default());
        // The text is worth having even if its style sheet is broken or encrypted.
        classes.add(&archive.get(&name).ok().flatten().unwrap_or_default());
    }

    let spine = xml::elements(&package, "itemref");
    for link in spine.filter_map(|item| links.get(&item.attribute("idref")?)) {
        let name = resolve(&package_name, link);
        if encrypted.contains(&name) {
            return Err(Skip::Encrypted("the book is under rights management".into()));
        }
        if let Some(chapter) = archive.get(&name)? {
            draft.begin(None);
            html::read_styled(&chapter, classes.clone(), draft)?;
        }
    }
    Ok(())
}

fn resolve(base: &str, url: &str) -> String {
    archive::resolve(base, &percent_decode_str(url).decode_utf8_lossy())
}
