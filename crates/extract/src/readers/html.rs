//! The text that a browser would show for a page.

use std::borrow::Cow;

use encoding_rs::Encoding;
use html5gum::{StartTag, Token, Tokenizer, naive_next_state};

use super::text;
use crate::Skip;
use crate::draft::{Draft, Gap, Script, Span, Style};

/// How far into a page its encoding is looked for.
const HEAD: usize = 4096;

pub(super) fn read(source: &str, draft: &mut Draft) -> Result<(), Skip> {
    draft.enclose(|draft| read_tokens(source, draft))
}

fn read_tokens(source: &str, draft: &mut Draft) -> Result<(), Skip> {
    let mut tokens = Tokenizer::new(source);
    let mut hidden_by = None;
    let mut preformatted = false;
    while let Some(Ok(token)) = tokens.next() {
        match token {
            Token::StartTag(tag) => {
                // XHTML has `<script/>`, which must not swallow the rest of the page.
                if !tag.self_closing
                    && let Some(state) = naive_next_state(&tag.name)
                {
                    tokens.set_state(state);
                }
                match &tag.name[..] {
                    _ if hidden_by.is_some() => {}
                    name if is_hidden(name) && !tag.self_closing => hidden_by = Some(tag.name),
                    [b'h', b'1'..=b'6'] => draft.begin_heading(),
                    b"table" => draft.begin_table(),
                    b"tr" | b"row" => draft.begin_row(),
                    b"td" | b"th" | b"cell" => {
                        let count = |name: &[u8]| {
                            str::from_utf8(tag.attributes.get(name)?).ok()?.parse().ok()
                        };
                        draft.begin_cell(Span::new(count(b"rowspan"), count(b"colspan")));
                    }
                    b"sup" => draft.set_style(Style { struck: false, script: Script::Super }),
                    b"sub" => draft.set_style(Style { struck: false, script: Script::Sub }),
                    name => {
                        preformatted |= name == b"pre";
                        draft.gap(gap_at(name));
                    }
                }
            }
            Token::EndTag(tag) if hidden_by.is_some() => {
                hidden_by.take_if(|name| *name == tag.name);
            }
            Token::EndTag(tag) => match &tag.name[..] {
                [b'h', b'1'..=b'6'] => draft.end_heading(),
                b"table" => draft.end_table()?,
                b"sup" | b"sub" => draft.set_style(Style::default()),
                name => {
                    preformatted &= name != b"pre";
                    draft.gap(gap_at(name));
                }
            },
            Token::String(text) if hidden_by.is_none() => {
                let text = String::from_utf8_lossy(&text);
                if preformatted { draft.push(&text) } else { draft.push_collapsed(&text) }?;
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn decode<'a>(bytes: &'a [u8], language: &str) -> Result<Cow<'a, str>, Skip> {
    // A page whose markup can be read as ASCII isn't UTF-16, whatever it declares.
    text::decode_declared(bytes, declared_encoding(bytes).map(Encoding::output_encoding), language)
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    Tokenizer::new(&bytes[..bytes.len().min(HEAD)]).flatten().find_map(|token| match token {
        Token::StartTag(tag) if &tag.name[..] == b"meta" => charset(&tag),
        _ => None,
    })
}

fn charset(meta: &StartTag<()>) -> Option<&'static Encoding> {
    let attribute = |name: &[u8]| meta.attributes.get(name).map(|value| &value[..]);
    // The older form is `content="text/html; charset=euc-kr"`.
    let in_content = || attribute(b"content")?.rsplit(|&byte| byte == b'=').next();
    text::for_label(attribute(b"charset").or_else(in_content)?)
}

fn is_hidden(name: &[u8]) -> bool {
    matches!(name, b"script" | b"style" | b"template" | b"noscript" | b"iframe" | b"noembed")
}

/// The gap at either end of an element.
fn gap_at(name: &[u8]) -> Gap {
    match name {
        b"address" | b"article" | b"aside" | b"blockquote" | b"br" | b"caption" | b"center"
        | b"dd" | b"details" | b"div" | b"dl" | b"dt" | b"fieldset" | b"figcaption" | b"figure"
        | b"footer" | b"form" | b"header" | b"hr" | b"legend" | b"li" | b"main" | b"nav"
        | b"ol" | b"p" | b"pre" | b"section" | b"summary" | b"title" | b"ul" => Gap::Line,
        b"button" | b"img" | b"input" | b"label" | b"option" | b"rt" | b"text" | b"textarea" => {
            Gap::Space
        }
        _ => Gap::None,
    }
}
