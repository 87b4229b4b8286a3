//! The notation of the `.rules` files.
//!
//! ```text
//! <name> = pattern     a word class; defining it again adds alternatives
//! <name> =             a class of which this language has no word
//! [intent tags…]       what the patterns on the following lines mean
//!   | more             an indented line continues the one above
//! ```
//!
//! A pattern is a sequence of words, `<name>`s, `{slot}`s and `(groups)`, with `|` between
//! alternatives and `?`, `*` or `+` after an item. Items written without a space between them
//! form one word, in which `?` after a letter makes that letter optional: `speakers?`,
//! `maximi(s | z)e`. `_` is a space that was really typed, which keeps a short Korean word from
//! being cut off a longer one, `,` a typed comma and `.` a typed dot. `\` takes the next character
//! literally. `!` before an item matches nothing, and only where that item does not come next.
//!
//! A slot takes any words, unless it is named for a kind of [`Span`](crate::Span), as `{number}` is.
//! A tag, `[slot=value]`, matches nothing and fills a slot, which is how a word says what it means.

use std::fmt;

use jipsa_locales::File;

use crate::patterns::{ClassId, Patterns, Rule};
use crate::spans::Kind;

const OPERATORS: [char; 3] = ['?', '*', '+'];

pub(crate) enum Pattern {
    Word(&'static str),
    /// The edge of a word, in a script that has spaces.
    Edge,
    /// An edge that the typist marked.
    Gap,
    Comma,
    Dot,
    Class(ClassId),
    Slot(&'static str),
    /// A slot that takes one word of a class.
    Span(Kind, ClassId),
    /// A slot, and the value that it gets.
    Tag(&'static str, &'static str),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Optional(Box<Pattern>),
    OneOrMore(Box<Pattern>),
    Not(Box<Pattern>),
}

/// A fault in a file of patterns. It reads `locales/ko/files.rules:12: …`.
#[derive(Debug, Clone)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// A byte of a file.
#[derive(Clone, Copy)]
pub(crate) struct Place(pub(crate) File, pub(crate) usize);

impl Place {
    pub(crate) fn error(self, fault: impl fmt::Display) -> Error {
        let Self(File { path, text, .. }, at) = self;
        Error(format!("{path}:{}: {fault}", text[..at].split('\n').count()))
    }
}

/// Adds a file's classes and rules to `patterns`.
pub(crate) fn parse(file: File, patterns: &mut Patterns) -> Result<(), Error> {
    let mut parser = Parser { file, patterns, rest: "", end: 0 };
    let mut header = None;
    while parser.next_statement() {
        let (place, statement) = (parser.place(), parser.rest);
        if statement.is_empty() || statement.starts_with('#') {
            continue;
        } else if let Some(words) = statement.strip_prefix('[') {
            let words = words.strip_suffix(']').ok_or_else(|| place.error("`[` is not closed"))?;
            header = Some((place, words.split_once(' ').unwrap_or((words, ""))));
        } else if let Some((name, body)) = definition(statement) {
            let class = parser.patterns.class_named(name, place)?;
            parser.rest = body;
            let pattern =
                if body.is_empty() { Pattern::Choice(Vec::new()) } else { parser.all()? };
            parser.patterns.define(class, place, pattern);
        } else {
            let (place, (intent, tags)) =
                header.ok_or_else(|| place.error("a pattern needs an `[intent]` above it"))?;
            let items = [parser.all()?].into_iter().chain(tags.split_whitespace().map(tag));
            let pattern = Pattern::Sequence(items.collect());
            parser.patterns.rules.push(Rule { intent, place, pattern });
        }
    }
    Ok(())
}

fn definition(statement: &str) -> Option<(&str, &str)> {
    let (name, rest) = statement.strip_prefix('<')?.split_once('>')?;
    Some((name, rest.strip_prefix(" =")?))
}

fn tag(text: &'static str) -> Pattern {
    let (slot, value) = text.split_once('=').unwrap_or((text, ""));
    Pattern::Tag(slot, value)
}

struct Parser<'a> {
    file: File,
    patterns: &'a mut Patterns,
    /// What is left of the statement, which ends at the byte `end` of the file.
    rest: &'static str,
    end: usize,
}

impl Parser<'_> {
    /// Moves on to the next line, with those that continue it.
    fn next_statement(&mut self) -> bool {
        let text = self.file.text[self.end..].trim_start();
        let mut breaks = text.match_indices('\n').map(|(at, _)| at);
        let end = breaks.find(|&at| !text[at + 1..].starts_with(' ')).unwrap_or(text.len());
        self.rest = text[..end].trim_end();
        self.end = self.file.text.len() - text.len() + self.rest.len();
        !text.is_empty()
    }

    fn place(&self) -> Place {
        Place(self.file, self.end - self.rest.len())
    }

    fn take(&mut self, length: usize) -> &'static str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn all(&mut self) -> Result<Pattern, Error> {
        let pattern = self.choice()?;
        if self.rest.is_empty() {
            Ok(pattern)
        } else {
            Err(self.place().error("`)` closes nothing"))
        }
    }

    fn choice(&mut self) -> Result<Pattern, Error> {
        let first = self.sequence()?;
        if !self.rest.starts_with('|') {
            return Ok(first);
        }
        let mut alternatives = vec![first];
        while self.eat('|') {
            alternatives.push(self.sequence()?);
        }
        Ok(Pattern::Choice(alternatives))
    }

    /// Spaces beside a bar or a parenthesis are only layout.
    fn sequence(&mut self) -> Result<Pattern, Error> {
        self.rest = self.rest.trim_start();
        let mut items = vec![self.repeated()?];
        loop {
            let has_space = self.rest.starts_with(char::is_whitespace);
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Ok(if items.len() == 1 {
                    items.remove(0)
                } else {
                    Pattern::Sequence(items)
                });
            }
            items.extend(has_space.then_some(Pattern::Edge));
            items.push(self.repeated()?);
        }
    }

    fn repeated(&mut self) -> Result<Pattern, Error> {
        let item = self.item()?;
        Ok(match OPERATORS.into_iter().find(|&operator| self.eat(operator)) {
            None => item,
            Some('?') => Pattern::Optional(item.into()),
            Some('+') => Pattern::OneOrMore(item.into()),
            Some(_) => Pattern::Optional(Pattern::OneOrMore(item.into()).into()),
        })
    }

    fn item(&mut self) -> Result<Pattern, Error> {
        let place = self.place();
        let sign = self.rest.chars().next().ok_or_else(|| place.error("a word is missing"))?;
        if !is_sign(sign) {
            return Ok(self.word());
        }
        self.eat(sign);
        let unclosed = || place.error(format_args!("`{sign}` is not closed"));
        Ok(match sign {
            '_' => Pattern::Gap,
            ',' => Pattern::Comma,
            '.' => Pattern::Dot,
            '!' => Pattern::Not(self.item()?.into()),
            '\\' if !self.rest.is_empty() => {
                Pattern::Word(self.take(self.rest.ceil_char_boundary(1)))
            }
            '(' => Some(self.choice()?).filter(|_| self.eat(')')).ok_or_else(unclosed)?,
            '[' => tag(self.name(']').ok_or_else(unclosed)?),
            '<' => {
                let name = self.name('>').ok_or_else(unclosed)?;
                Pattern::Class(self.patterns.class_named(name, place)?)
            }
            '{' => {
                let name = self.name('}').ok_or_else(unclosed)?;
                match Kind::named(name) {
                    Some(kind) => Pattern::Span(kind, self.patterns.class_named(name, place)?),
                    None => Pattern::Slot(name),
                }
            }
            '>' | '}' | ']' => return Err(place.error(format_args!("`{sign}` closes nothing"))),
            _ => return Err(place.error(format_args!("`{sign}` follows no word"))),
        })
    }

    /// An operator is about the last letter alone, which is therefore a word of its own.
    fn word(&mut self) -> Pattern {
        let end = self.rest.find(|c| is_sign(c) || c.is_whitespace()).unwrap_or(self.rest.len());
        let last = self.rest.floor_char_boundary(end - 1);
        let is_split = last > 0 && self.rest[end..].starts_with(OPERATORS);
        Pattern::Word(self.take(if is_split { last } else { end }))
    }

    /// What stands before a closing bracket.
    fn name(&mut self, bracket: char) -> Option<&'static str> {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && !"-_=.".contains(c))?;
        Some(self.take(end)).filter(|_| self.eat(bracket))
    }
}

fn is_sign(c: char) -> bool {
    c.is_ascii_punctuation() && "()<>{}[]|?*+_,.!\\".contains(c)
}
