//! The elements that are open at a point of a page, and what they do to its text.

use super::css::{self, Classes};
use super::tokens::{Attribute, Tag};
use crate::Skip;
use crate::draft::{Draft, Gap, Script, Span, Style};
use crate::readers::numbering::{self, Numerals};

/// How far back a start tag is looked for. Pages leave many elements open.
const REACH: usize = 512;

pub(super) struct Page<'a> {
    draft: &'a mut Draft,
    pub(super) classes: Classes,
    /// How many `pre` elements are open.
    preformatted: u32,
    open: Vec<Open>,
    /// The number of a list item. It waits for the item's text, which may be in a paragraph.
    label: Option<String>,
}

struct Open {
    name: Vec<u8>,
    /// The style to go back to at its end.
    outer: Style,
    list: Option<List>,
}

struct List {
    numerals: Numerals,
    next: u32,
    step: i32,
}

impl<'a> Page<'a> {
    pub(super) fn new(classes: Classes, draft: &'a mut Draft) -> Self {
        Self { draft, classes, preformatted: 0, open: Vec::new(), label: None }
    }

    pub(super) fn text(&mut self, text: &str) -> Result<(), Skip> {
        if let Some(label) = self.label.take_if(|_| !text.trim().is_empty()) {
            numbering::push_label(&label, self.draft)?;
        }
        if self.preformatted > 0 { self.draft.push(text) } else { self.draft.push_collapsed(text) }
    }

    pub(super) fn start(&mut self, tag: Tag) -> Result<(), Skip> {
        let name = &tag.name[..];
        self.end_implied(name)?;
        self.draft.gap(gap_at(name));
        let mut list = None;
        match name {
            [b'h', b'1'..=b'6'] => self.draft.begin_heading(),
            b"pre" => self.preformatted += 1,
            b"table" => self.draft.begin_table(),
            b"tr" => self.draft.begin_row(),
            b"td" | b"th" => {
                // No number of rows means all the rest.
                let rows =
                    tag.number(Attribute::Rows).map(|rows| if rows == 0 { u32::MAX } else { rows });
                self.draft.begin_cell(Span::new(rows, tag.number(Attribute::Columns)));
            }
            b"ol" => list = List::of(&tag),
            b"li" => self.label = self.next_label(&tag),
            _ if is_void(name) => return Ok(()),
            _ => {}
        }
        let outer = self.draft.style();
        self.draft.set_style(self.style_of(&tag, outer));
        self.open.push(Open { name: tag.name, outer, list });
        // XHTML has `<td/>` and `<a/>`.
        if tag.self_closing { self.end_from(self.open.len() - 1) } else { Ok(()) }
    }

    pub(super) fn end(&mut self, name: &[u8]) -> Result<(), Skip> {
        let is_heading = |name: &[u8]| matches!(name, [b'h', b'1'..=b'6']);
        // A stray end tag in a cell leaves the table open.
        let found = self
            .find(|open| open == name || open == b"table" || is_heading(open) && is_heading(name));
        match found.filter(|&index| name == b"table" || self.open[index].name != b"table") {
            Some(index) => self.end_from(index)?,
            None => self.draft.gap(gap_at(name)),
        }
        Ok(())
    }

    /// Ends the open element at `index`, and those within it.
    pub(super) fn end_from(&mut self, index: usize) -> Result<(), Skip> {
        for Open { name, outer, .. } in self.open.drain(index..).rev() {
            self.draft.set_style(outer);
            match &name[..] {
                [b'h', b'1'..=b'6'] => self.draft.end_heading(),
                b"pre" => self.preformatted -= 1,
                b"li" => self.label = None,
                b"table" => self.draft.end_table()?,
                b"thead" | b"tbody" | b"tfoot" => self.draft.end_row_group(),
                _ => {}
            }
            self.draft.gap(gap_at(&name));
        }
        Ok(())
    }

    /// Does what a browser does for the tags that may be left out before a start tag.
    fn end_implied(&mut self, name: &[u8]) -> Result<(), Skip> {
        let is_group = |name: &[u8]| matches!(name, b"table" | b"thead" | b"tbody" | b"tfoot");
        match name {
            b"td" | b"th" => match self.find(|open| open == b"tr" || is_group(open)) {
                Some(row) if self.open[row].name == b"tr" => self.end_from(row + 1),
                _ => self.start(Tag::named(b"tr")),
            },
            // Excel opens rows that have no table around them.
            b"tr" => match self.find(is_group) {
                Some(group) => self.end_from(group + 1),
                None => self.start(Tag::named(b"table")),
            },
            b"thead" | b"tbody" | b"tfoot" => {
                self.find(|open| open == b"table").map_or(Ok(()), |table| self.end_from(table + 1))
            }
            b"table" => {
                match self.find(|open| matches!(open, b"table" | b"td" | b"th" | b"caption")) {
                    Some(table) if self.open[table].name == b"table" => self.end_from(table),
                    _ => Ok(()),
                }
            }
            b"li" | b"p" | b"dd" | b"dt" | b"option" => {
                match self.find(|open| open == name || gap_at(open) == Gap::Line && open != b"p") {
                    Some(same) if self.open[same].name == name => self.end_from(same),
                    _ => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    /// The index of the innermost open element whose name `accept` is true of.
    fn find(&self, accept: impl Fn(&[u8]) -> bool) -> Option<usize> {
        (0..self.open.len()).rev().take(REACH).find(|&index| accept(&self.open[index].name))
    }

    fn next_label(&mut self, item: &Tag) -> Option<String> {
        let index = self.find(|open| matches!(open, b"ol" | b"ul" | b"menu"))?;
        let list = self.open[index].list.as_mut()?;
        let own = item.number(Attribute::Value).unwrap_or(list.next);
        list.next = own.saturating_add_signed(list.step);
        Some(format!("{}.", list.numerals.write(own)))
    }

    fn style_of(&self, tag: &Tag, outer: Style) -> Style {
        let style = match &tag.name[..] {
            b"s" | b"strike" | b"del" => Style { struck: true, ..outer },
            b"sup" => Style { script: Script::Super, ..outer },
            b"sub" => Style { script: Script::Sub, ..outer },
            _ => outer,
        };
        let style =
            tag.get(Attribute::Class).map_or(style, |names| self.classes.apply(names, style));
        let style = tag.get(Attribute::Style).map_or(style, |own| css::apply(own, style));
        // In a cell, `vertical-align` only places the text.
        if matches!(&tag.name[..], b"td" | b"th" | b"tr") {
            Style { script: outer.script, ..style }
        } else {
            style
        }
    }
}

impl List {
    /// `None` if the list shows no numbers, or if they can't be known before its end.
    fn of(tag: &Tag) -> Option<Self> {
        let mut declarations = tag
            .get(Attribute::Style)
            .unwrap_or_default()
            .split(';')
            .filter_map(|it| it.split_once(':'));
        let styled =
            declarations.find(|(name, _)| matches!(name.trim(), "list-style" | "list-style-type"));
        let first = match styled
            .map_or(tag.get(Attribute::Type).unwrap_or_default(), |(_, value)| value.trim())
        {
            "none" | "disc" | "circle" | "square" => return None,
            "a" | "lower-alpha" | "lower-latin" => 'a',
            "A" | "upper-alpha" | "upper-latin" => 'A',
            "i" | "lower-roman" => 'i',
            "I" | "upper-roman" => 'I',
            "hangul" => '가',
            "hangul-consonant" => 'ㄱ',
            _ => '1',
        };
        let (numerals, start) = (Numerals::starting_with(first), tag.number(Attribute::Start));
        match tag.get(Attribute::Reversed).is_some() {
            true => Some(Self { numerals, next: start?, step: -1 }),
            false => Some(Self { numerals, next: start.unwrap_or(1), step: 1 }),
        }
    }
}

fn is_void(name: &[u8]) -> bool {
    matches!(
        name,
        b"area"
            | b"base"
            | b"br"
            | b"col"
            | b"embed"
            | b"hr"
            | b"img"
            | b"input"
            | b"link"
            | b"meta"
            | b"source"
            | b"wbr"
    )
}

/// The gap at either end of an element.
fn gap_at(name: &[u8]) -> Gap {
    match name {
        b"address" | b"article" | b"aside" | b"blockquote" | b"br" | b"caption" | b"center"
        | b"dd" | b"details" | b"div" | b"dl" | b"dt" | b"fieldset" | b"figcaption" | b"figure"
        | b"footer" | b"form" | b"header" | b"hr" | b"legend" | b"li" | b"main" | b"nav"
        | b"ol" | b"p" | b"pre" | b"section" | b"summary" | b"table" | b"title" | b"ul" => {
            Gap::Line
        }
        b"button" | b"img" | b"input" | b"label" | b"option" | b"rt" | b"text" | b"textarea" => {
            Gap::Space
        }
        _ => Gap::None,
    }
}
