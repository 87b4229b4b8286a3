//! The texts of cells, headers and footers.

use std::borrow::Cow;

use super::styles;
use crate::Skip;
use crate::draft::Style;
use crate::readers::sheets::RichText;
use crate::readers::xml::Parser;

/// The texts that cells refer to by index.
pub(super) fn parse(xml: &str) -> Result<Vec<RichText>, Skip> {
    let mut parser = Parser::new(xml);
    let mut strings = Vec::new();
    while let Some(element) = parser.element()? {
        if element.name() == "si" {
            strings.push(rich_text(&mut parser)?);
        }
    }
    Ok(strings)
}

/// Reads to the end of the open element, which holds plain text or runs.
pub(super) fn rich_text(parser: &mut Parser) -> Result<RichText, Skip> {
    let mut rich = RichText::default();
    while let Some(child) = parser.child()? {
        match child.name() {
            "t" => rich.text += &unescape(parser.text()?),
            "r" => {
                let (start, mut style): (_, Option<Style>) = (rich.text.len(), None);
                while let Some(part) = parser.child()? {
                    match part.name() {
                        "t" => rich.text += &unescape(parser.text()?),
                        "rPr" => style = Some(styles::font(parser)?),
                        _ => parser.skip(&part)?,
                    }
                }
                rich.runs.push((start, style));
            }
            _ => parser.skip(&child)?,
        }
    }
    Ok(rich)
}

/// Decodes the form `_x000D_`, in which Excel writes what XML can't hold.
pub(super) fn unescape(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("_x") {
        return text;
    }
    let (mut plain, mut rest) = (String::new(), &*text);
    while let Some((before, after)) = rest.split_once("_x") {
        plain += before;
        let digits = after.get(..5).and_then(|code| code.strip_suffix('_'));
        match digits.and_then(|it| char::from_u32(u32::from_str_radix(it, 16).ok()?)) {
            Some(c) => {
                plain.push(c);
                rest = &after[5..];
            }
            None => {
                plain += "_x";
                rest = after;
            }
        }
    }
    (plain + rest).into()
}

/// The words of a header or footer, without the codes for its fonts, parts and page numbers.
pub(super) fn margin(written: &str) -> String {
    let mut text = String::new();
    let mut chars = written.chars().peekable();
    while let Some(c) = chars.next() {
        if c != '&' {
            text.push(c);
            continue;
        }
        match chars.next() {
            Some('&') => text.push('&'),
            Some('L' | 'C' | 'R') => text.push('\n'),
            Some('"') => drop(chars.find(|&c| c == '"')),
            Some('K') => drop(chars.nth(5)),
            Some('0'..='9') => drop(chars.next_if(char::is_ascii_digit)),
            _ => {}
        }
    }
    text.trim().to_owned()
}
