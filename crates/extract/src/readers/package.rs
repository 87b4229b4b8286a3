//! How the parts of a Word, Excel or PowerPoint package point at one another.

use super::archive::{self, Archive};
use super::xml::{self, Element};
use crate::Skip;

/// One relationship of a part.
pub(super) struct Link {
    pub(super) id: String,
    pub(super) kind: String,
    pub(super) part: String,
}

pub(super) struct Links(Vec<Link>);

impl Links {
    pub(super) fn of(archive: &mut Archive, part: &str) -> Result<Self, Skip> {
        let name = part.rsplit('/').next().unwrap_or(part);
        let list = archive::resolve(part, &format!("_rels/{name}.rels"));
        let list = archive.get(&list)?.unwrap_or_default();
        let link = |element: Element| {
            Some(Link {
                id: element.attribute("Id")?,
                kind: element.attribute("Type")?.rsplit('/').next()?.to_owned(),
                part: archive::resolve(part, &element.attribute("Target")?.replace('\\', "/")),
            })
        };
        Ok(Self(xml::elements(&list, "Relationship").filter_map(link).collect()))
    }

    /// The link that this attribute of `element` names.
    pub(super) fn named_by(&self, element: &Element, attribute: &str) -> Option<&Link> {
        let id = element.attribute(attribute)?;
        self.0.iter().find(|link| link.id == id)
    }

    pub(super) fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Link> {
        self.0.iter().filter(move |link| link.kind == kind)
    }

    /// The text of the first part of this kind, which is empty if there is none.
    pub(super) fn text(&self, kind: &str, archive: &mut Archive) -> Result<String, Skip> {
        let part = self.of_kind(kind).next().map(|link| archive.get(&link.part));
        Ok(part.transpose()?.flatten().unwrap_or_default())
    }
}

/// The name of the part that holds the document, which is `usual` unless the package names another.
pub(super) fn main_part(archive: &mut Archive, usual: &str) -> Result<String, Skip> {
    let links = Links::of(archive, "")?;
    Ok(links.of_kind("officeDocument").next().map_or(usual, |link| &link.part).to_owned())
}
