//! The tags and text of an XML part, one at a time.

use std::borrow::Cow;
use std::mem;
use std::str::FromStr;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::Skip;

pub(crate) struct Parser<'a> {
    reader: Reader<&'a [u8]>,
    /// True if the last tag was of the form `<a/>`, and its end is still to be told.
    in_empty: bool,
}

pub(crate) enum Node<'a> {
    Open(Element<'a>),
    Close,
    Text(Cow<'a, str>),
}

impl<'a> Parser<'a> {
    pub(crate) fn new(xml: &'a str) -> Self {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().allow_unmatched_ends = true;
        Self { reader, in_empty: false }
    }

    pub(crate) fn node(&mut self) -> Result<Option<Node<'a>>, Skip> {
        if mem::take(&mut self.in_empty) {
            return Ok(Some(Node::Close));
        }
        loop {
            return Ok(Some(match self.reader.read_event().map_err(Skip::unreadable)? {
                Event::Start(start) => Node::Open(Element::new(start)),
                Event::Empty(start) => {
                    self.in_empty = true;
                    Node::Open(Element::new(start))
                }
                Event::End(_) => Node::Close,
                Event::Text(text) => Node::Text(text.into_inner()),
                Event::CData(text) => Node::Text(text.into_inner()),
                Event::GeneralRef(entity) => Node::Text(resolve(&entity)),
                Event::Eof => return Ok(None),
                _ => continue,
            }));
        }
    }

    /// The next opening tag, at any depth.
    pub(crate) fn element(&mut self) -> Result<Option<Element<'a>>, Skip> {
        while let Some(node) = self.node()? {
            if let Node::Open(element) = node {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The next child of the open element, or `None` at its end. The child must be read to its end.
    pub(crate) fn child(&mut self) -> Result<Option<Element<'a>>, Skip> {
        loop {
            match self.node()? {
                Some(Node::Open(element)) => return Ok(Some(element)),
                Some(Node::Text(_)) => {}
                Some(Node::Close) | None => return Ok(None),
            }
        }
    }

    /// Reads to the end of the open element, and gives all the text within.
    pub(crate) fn text(&mut self) -> Result<Cow<'a, str>, Skip> {
        let (mut text, mut depth) = (Cow::Borrowed(""), 1_usize);
        while depth > 0 {
            match self.node()? {
                Some(Node::Open(_)) => depth += 1,
                Some(Node::Text(more)) => text += more,
                Some(Node::Close) => depth -= 1,
                None => break,
            }
        }
        Ok(text)
    }

    /// Reads to the end of `element`, which has just been opened.
    pub(crate) fn skip(&mut self, element: &Element) -> Result<(), Skip> {
        if !mem::take(&mut self.in_empty) {
            self.reader.read_to_end(element.start.name()).map_err(Skip::unreadable)?;
        }
        Ok(())
    }
}

fn resolve(entity: &BytesRef) -> Cow<'static, str> {
    match entity.resolve_char_ref() {
        Ok(Some(c)) => c.to_string().into(),
        // HWPML declares this one for itself.
        _ if &**entity == "nbsp" => "\u{a0}".into(),
        _ => resolve_predefined_entity(entity).unwrap_or_default().into(),
    }
}

/// An opening tag. Names are local, since writers choose their prefixes.
pub(crate) struct Element<'a> {
    start: BytesStart<'a>,
    prefix_length: usize,
}

impl<'a> Element<'a> {
    fn new(start: BytesStart<'a>) -> Self {
        let prefix_length = prefix_length(start.name().into_inner());
        Self { start, prefix_length }
    }

    pub(crate) fn name(&self) -> &str {
        &self.start.name().into_inner()[self.prefix_length..]
    }

    /// The attribute of this local name. One with a prefix wins: a slide has `id` and `r:id`.
    pub(crate) fn attribute(&self, name: &str) -> Option<String> {
        let named = self.all().filter(|it| it.key.local_name().into_inner() == name);
        let found = named.max_by_key(|it| it.key.prefix().is_some())?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    /// The first attribute of this local name, with its escapes left as they are.
    pub(crate) fn raw(&self, name: &str) -> Option<&str> {
        self.attributes().find_map(|(key, value)| (key == name).then_some(value))
    }

    /// True if `word` is anywhere in the attributes, which is quicker to tell than what they are.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.start.attributes_raw().contains(word)
    }

    pub(crate) fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.raw(name)?.parse().ok()
    }

    /// True if the attribute is there and says yes.
    pub(crate) fn is(&self, name: &str) -> bool {
        matches!(self.raw(name), Some("1" | "true"))
    }

    /// True unless this switch of Office's, such as `<strike/>`, is turned off by its `val`.
    pub(crate) fn is_on(&self) -> bool {
        !matches!(self.raw("val"), Some("0" | "false" | "off"))
    }

    /// The local names of the attributes, and their values with escapes left as they are.
    pub(crate) fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.all().filter_map(|Attribute { key, value }| {
            let (key, Cow::Borrowed(value)) = (key.into_inner(), value) else { return None };
            Some((&key[prefix_length(key)..], value))
        })
    }

    fn all(&self) -> impl Iterator<Item = Attribute<'_>> {
        let mut attributes = self.start.attributes();
        attributes.with_checks(false);
        attributes.map_while(Result::ok)
    }
}

fn prefix_length(name: &str) -> usize {
    name.bytes().position(|byte| byte == b':').map_or(0, |colon| colon + 1)
}
