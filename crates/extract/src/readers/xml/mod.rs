//! The text of an XML part, given what each of its elements means.

mod parser;

use std::iter;

pub(super) use self::parser::{Element, Node, Parser};
use super::text;
use crate::draft::{Draft, Gap, Style};
use crate::{Location, Skip};

/// What an element means for the text.
pub(super) enum Role {
    /// The characters within are text. Those outside any such element are settings.
    Text,
    /// Text whose white space counts as it is.
    Verbatim,
    /// Is set off by this gap on both sides.
    Block(Gap),
    /// Text on a line of its own.
    Line,
    Heading,
    /// A note, comment or box that is anchored within a sentence.
    Aside,
    Section(Location),
    /// A table, whose rows and cells the [`Markup`] begins.
    Table,
    Sheet,
    /// Nothing within counts.
    Hidden,
    /// Only what is within counts.
    Transparent,
}

/// The meaning of one format's elements.
pub(super) trait Markup {
    /// A style that this sets lasts until the element ends.
    fn open(&mut self, element: &Element, draft: &mut Draft) -> Result<Role, Skip>;

    /// Is called for each element but the hidden ones.
    fn close(&mut self, _element: &Element, _draft: &mut Draft) -> Result<(), Skip> {
        Ok(())
    }

    /// Is called when the element's role has taken effect, before its content.
    fn opened(&mut self, _draft: &mut Draft) -> Result<(), Skip> {
        Ok(())
    }

    /// False while text is to be left out, for formats that mark that with a pair of empty tags.
    fn shows_text(&self) -> bool {
        true
    }
}

/// Writes the text of `xml` to `draft`.
pub(super) fn read(xml: &str, draft: &mut Draft, markup: &mut impl Markup) -> Result<(), Skip> {
    draft.enclose(|draft| walk(Parser::new(xml), draft, markup))
}

fn walk(mut parser: Parser, draft: &mut Draft, markup: &mut impl Markup) -> Result<(), Skip> {
    let mut open: Vec<(Element, Role, Style)> = Vec::new();
    let mut text_depth = 0_u32;
    while let Some(node) = parser.node()? {
        match node {
            Node::Open(element) => {
                let style = draft.style();
                let role = markup.open(&element, draft)?;
                match &role {
                    Role::Text | Role::Verbatim => text_depth += 1,
                    Role::Line => {
                        text_depth += 1;
                        draft.gap(Gap::Line);
                    }
                    Role::Block(gap) => draft.gap(*gap),
                    Role::Heading => draft.begin_heading(),
                    Role::Aside => draft.begin_aside(),
                    Role::Section(location) => draft.begin(Some(location.clone())),
                    Role::Table => draft.begin_table(),
                    Role::Sheet => draft.begin_sheet(),
                    Role::Hidden => {
                        parser.skip(&element)?;
                        continue;
                    }
                    Role::Transparent => {}
                }
                markup.opened(draft)?;
                open.push((element, role, style));
            }
            Node::Close => {
                let Some((element, role, style)) = open.pop() else { continue };
                draft.set_style(style);
                match role {
                    Role::Text | Role::Verbatim | Role::Line => text_depth -= 1,
                    Role::Block(gap) => draft.gap(gap),
                    Role::Heading => draft.end_heading(),
                    Role::Aside => draft.end_aside()?,
                    Role::Table | Role::Sheet => draft.end_table()?,
                    _ => {}
                }
                markup.close(&element, draft)?;
            }
            Node::Text(_) if text_depth == 0 || !markup.shows_text() => {}
            Node::Text(text) => match open.last() {
                Some((_, Role::Verbatim, _)) => draft.push(&text)?,
                _ => draft.push_collapsed(&text)?,
            },
        }
    }
    Ok(())
}

/// The elements of `xml` that have this local name, as far as it is well formed.
pub(super) fn elements<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = Element<'a>> {
    let mut parser = Parser::new(xml);
    iter::from_fn(move || parser.element().ok()?).filter(move |element| element.name() == name)
}

/// The text of an XML file, which is nearly always in UTF-8.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, Skip> {
    String::from_utf8(bytes).or_else(|error| text::decode(error.as_bytes(), "").map(String::from))
}
