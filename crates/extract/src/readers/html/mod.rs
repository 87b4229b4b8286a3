//! The text that a browser would show for a page.

mod css;
mod encoding;
mod page;
mod tokens;

pub(super) use self::css::Classes;
pub(super) use self::encoding::decode;
use self::page::Page;
use self::tokens::{Token, tokens};
use crate::Skip;
use crate::draft::Draft;

pub(super) fn read(source: &str, draft: &mut Draft) -> Result<(), Skip> {
    read_styled(source, Classes::default(), draft)
}

/// Reads a page that has style sheets outside itself.
pub(super) fn read_styled(source: &str, classes: Classes, draft: &mut Draft) -> Result<(), Skip> {
    let mut page = Page::new(classes, draft);
    let mut hidden_by: Option<Vec<u8>> = None;
    for token in tokens(source) {
        match (token, hidden_by.as_deref()) {
            (Token::Start(tag), None) if is_hidden(&tag.name) && !tag.self_closing => {
                hidden_by = Some(tag.name);
            }
            (Token::Start(tag), None) => page.start(tag)?,
            (Token::End(name), None) => page.end(&name)?,
            (Token::Text(text), None) => page.text(&text)?,
            (Token::End(name), Some(hidden)) if name == hidden => hidden_by = None,
            (Token::Text(sheet), Some(b"style")) => page.classes.add(&sheet),
            _ => {}
        }
    }
    page.end_from(0)
}

fn is_hidden(name: &[u8]) -> bool {
    matches!(name, b"script" | b"style" | b"template" | b"noscript" | b"iframe" | b"noembed")
}
