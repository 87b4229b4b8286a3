//! The tags and text of a page. Of the attributes, only those that bear on the text are kept.

use std::{iter, mem};

use html5gum::emitters::callback::{Callback, CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer, naive_next_state};

pub(super) enum Token {
    Start(Tag),
    End(Vec<u8>),
    Text(String),
}

#[derive(Default)]
pub(super) struct Tag {
    pub(super) name: Vec<u8>,
    pub(super) self_closing: bool,
    attributes: Vec<(Attribute, String)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attribute {
    Class,
    Style,
    Rows,
    Columns,
    Type,
    Start,
    Value,
    Reversed,
}

impl Tag {
    pub(super) fn named(name: &[u8]) -> Self {
        Self { name: name.to_vec(), ..Self::default() }
    }

    pub(super) fn get(&self, wanted: Attribute) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| *name == wanted).map(|(_, value)| &**value)
    }

    /// A browser reads the digits that a value starts with.
    pub(super) fn number(&self, name: Attribute) -> Option<u32> {
        self.get(name)?.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }
}

pub(super) fn tokens(source: &str) -> impl Iterator<Item = Token> {
    let mut tokens = Tokenizer::new_with_emitter(source, CallbackEmitter::new(Builder::default()));
    iter::from_fn(move || {
        let Ok(token) = tokens.next()?;
        // XHTML has `<script/>`, which must not swallow the rest of the page.
        if let Token::Start(Tag { name, self_closing: false, .. }) = &token
            && let Some(state) = naive_next_state(name)
        {
            tokens.set_state(state);
        }
        Some(token)
    })
}

#[derive(Default)]
struct Builder {
    tag: Tag,
    keeps_value: bool,
}

impl Callback<Token, ()> for Builder {
    fn handle_event(&mut self, event: CallbackEvent<'_>, _: Span<()>) -> Option<Token> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        match event {
            CallbackEvent::OpenStartTag { name } => self.tag = Tag::named(name),
            CallbackEvent::AttributeName { name } => {
                self.keeps_value = false;
                self.tag.attributes.push((attribute(name)?, String::new()));
                self.keeps_value = true;
            }
            CallbackEvent::AttributeValue { value } if self.keeps_value => {
                self.tag.attributes.last_mut()?.1 = text(value);
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                self.tag.self_closing = self_closing;
                return Some(Token::Start(mem::take(&mut self.tag)));
            }
            CallbackEvent::EndTag { name } => return Some(Token::End(name.to_vec())),
            CallbackEvent::String { value } => return Some(Token::Text(text(value))),
            _ => {}
        }
        None
    }
}

fn attribute(name: &[u8]) -> Option<Attribute> {
    Some(match name {
        b"class" => Attribute::Class,
        b"style" => Attribute::Style,
        b"rowspan" => Attribute::Rows,
        b"colspan" => Attribute::Columns,
        b"type" => Attribute::Type,
        b"start" => Attribute::Start,
        b"value" => Attribute::Value,
        b"reversed" => Attribute::Reversed,
        _ => return None,
    })
}
