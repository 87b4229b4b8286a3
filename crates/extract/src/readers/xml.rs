//! The text of an XML part, given what each of its elements means.

use std::iter;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::draft::{Draft, Gap};
use crate::{Location, Skip};

/// What an element means for the text.
pub(super) enum Role {
    /// The characters within are text. Those outside any such element are settings.
    Text,
    /// Is set off by this gap on both sides.
    Block(Gap),
    /// Text on a line of its own.
    Line,
    Heading,
    /// A note, comment or box that is anchored within a sentence.
    Aside,
    Section(Location),
    /// Nothing within counts.
    Hidden,
    /// Only what is within counts.
    Transparent,
}

/// Writes the text of `xml` to `draft`.
pub(super) fn read(
    xml: &str,
    draft: &mut Draft,
    mut role_of: impl FnMut(&Element) -> Role,
) -> Result<(), Skip> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::new();
    let mut text_depth = 0_u32;
    loop {
        match reader.read_event().map_err(Skip::unreadable)? {
            Event::Start(start) => {
                let element = Element(start);
                let role = role_of(&element);
                match &role {
                    Role::Text => text_depth += 1,
                    Role::Line => {
                        text_depth += 1;
                        draft.gap(Gap::Line);
                    }
                    Role::Block(gap) => draft.gap(*gap),
                    Role::Heading => draft.begin_heading(),
                    Role::Aside => draft.begin_aside(),
                    Role::Section(location) => draft.begin(Some(location.clone())),
                    Role::Hidden => {
                        reader.read_to_end(element.0.name()).map_err(Skip::unreadable)?;
                        continue;
                    }
                    Role::Transparent => {}
                }
                open.push(role);
            }
            Event::End(_) => match open.pop() {
                Some(Role::Text | Role::Line) => text_depth -= 1,
                Some(Role::Block(gap)) => draft.gap(gap),
                Some(Role::Heading) => draft.end_heading(),
                Some(Role::Aside) => draft.end_aside()?,
                _ => {}
            },
            Event::Eof => return Ok(()),
            _ if text_depth == 0 => {}
            Event::Text(text) => draft.push_collapsed(&text)?,
            Event::CData(text) => draft.push_collapsed(&text)?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(c)) => draft.push_collapsed(c.encode_utf8(&mut [0; 4]))?,
                _ => draft.push(resolve_predefined_entity(&entity).unwrap_or_default())?,
            },
            _ => {}
        }
    }
}

/// The elements of `xml` that have this local name, as far as it is well formed.
pub(super) fn elements<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = Element<'a>> {
    let mut reader = Reader::from_str(xml);
    iter::from_fn(move || reader.read_event().ok().filter(|event| *event != Event::Eof))
        .filter_map(|event| match event {
            Event::Start(start) | Event::Empty(start) => Some(Element(start)),
            _ => None,
        })
        .filter(move |element| element.name() == name)
}

/// An opening tag. Names are local, since writers choose their prefixes.
pub(super) struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    pub(super) fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// The attribute of this local name. One with a prefix wins: a slide has `id` and `r:id`.
    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        let attributes = self.0.attributes().flatten();
        let named = attributes.filter(|it| it.key.local_name().into_inner() == name);
        let found = named.max_by_key(|it| it.key.prefix().is_some())?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }
}
