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
//! being cut off a longer one, and `,`, `.` and `~` are those marks as typed. `\` takes the next
//! character literally. `!` before an item matches nothing, and only where that item does not come
//! next.
//!
//! A slot takes any words, unless it is named for a kind of [`Span`](crate::Span), as `{number}` is.
//! A tag, `[slot=value]`, matches nothing and fills a slot, which is how a word says what it means.

use std::fmt;

use crate::spans::Kind;

const OPERATORS: [char; 3] = ['?', '*', '+'];

pub(crate) type ClassId = usize;

pub(crate) enum Pattern {
    Word(&'static str),
    /// The edge of a word, in a script that has spaces.
    Edge,
    /// An edge that the typist marked.
    Gap,
    Comma,
    Dot,
    Tilde,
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

/// A line of a file.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) path: &'static str,
    pub(crate) line: usize,
    pub(crate) section: usize,
}

impl Place {
    pub(crate) fn error(self, fault: impl fmt::Display) -> Error {
        Error(format!("{}:{}: {fault}", self.path, self.line))
    }
}

/// A pattern as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub(crate) text: &'static str,
    pub(crate) place: Place,
}

/// Tells the parser which words and classes can match at all. It skips the rest unread.
pub(crate) trait Sieve {
    fn has_word(&self, word: &str) -> bool;

    /// The class that a section names, or why it may not.
    fn class(&self, name: &str, section: usize) -> Result<Option<ClassId>, String>;
}

/// With no pattern, nothing that the sieve lets through can match.
type Parsed = Result<Option<Pattern>, Error>;

impl Source {
    pub(crate) fn parse(self, sieve: &impl Sieve) -> Parsed {
        if self.text.is_empty() {
            return Ok(None);
        }
        let mut parser = Parser { source: self, sieve, rest: self.text };
        let pattern = parser.choice()?;
        match parser.rest {
            "" => Ok(pattern),
            rest => Err(parser.error(rest, "`)` closes nothing")),
        }
    }
}

impl Pattern {
    pub(crate) fn any_of(mut alternatives: Vec<Self>) -> Option<Self> {
        if alternatives.len() > 1 { Some(Self::Choice(alternatives)) } else { alternatives.pop() }
    }

    pub(crate) fn tag(text: &'static str) -> Self {
        let (slot, value) = text.split_once('=').unwrap_or((text, ""));
        Self::Tag(slot, value)
    }

    /// It matches everywhere, and takes no letter.
    const fn empty() -> Self {
        Self::Sequence(Vec::new())
    }

    fn optional(item: Option<Self>) -> Self {
        item.map_or(Self::empty(), |item| Self::Optional(item.into()))
    }
}

struct Parser<'a, S> {
    source: Source,
    sieve: &'a S,
    rest: &'static str,
}

impl<S: Sieve> Parser<'_, S> {
    /// A fault that was met when `rest` was left of the text.
    fn error(&self, rest: &str, fault: impl fmt::Display) -> Error {
        let Source { text, place } = self.source;
        let line = place.line + text[..text.len() - rest.len()].matches('\n').count();
        Place { line, ..place }.error(fault)
    }

    fn take(&mut self, length: usize) -> &'static str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn choice(&mut self) -> Parsed {
        let mut alternatives = Vec::new();
        loop {
            alternatives.extend(self.sequence()?);
            if !self.eat('|') {
                return Ok(Pattern::any_of(alternatives));
            }
        }
    }

    /// Spaces beside a bar or a parenthesis are only layout.
    fn sequence(&mut self) -> Parsed {
        self.rest = self.rest.trim_ascii_start();
        let mut items = Vec::new();
        while let Some(item) = self.repeated()? {
            items.push(item);
            let has_space = self.rest.starts_with(|c: char| c.is_ascii_whitespace());
            self.rest = self.rest.trim_ascii_start();
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Ok(if items.len() > 1 {
                    Some(Pattern::Sequence(items))
                } else {
                    items.pop()
                });
            }
            items.extend(has_space.then_some(Pattern::Edge));
        }
        self.skip_alternative();
        Ok(None)
    }

    fn skip_alternative(&mut self) {
        let (mut depth, mut is_escaped) = (0_usize, false);
        let end = self.rest.bytes().position(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'|' | b')' if depth == 0 => return true,
                b'(' => depth += 1,
                b')' => depth -= 1,
                b'\\' => is_escaped = true,
                _ => {}
            }
            false
        });
        self.take(end.unwrap_or(self.rest.len()));
    }

    fn repeated(&mut self) -> Parsed {
        let item = self.item()?;
        let several = |item: Pattern| Pattern::OneOrMore(item.into());
        Ok(match OPERATORS.into_iter().find(|&operator| self.eat(operator)) {
            None => item,
            Some('?') => Some(Pattern::optional(item)),
            Some('+') => item.map(several),
            Some(_) => Some(Pattern::optional(item.map(several))),
        })
    }

    fn item(&mut self) -> Parsed {
        let start = self.rest;
        let sign = match start.bytes().next() {
            None => return Err(self.error(start, "a word is missing")),
            Some(byte) if is_sign(byte) => char::from(byte),
            Some(_) => return Ok(self.word(self.word_length())),
        };
        self.eat(sign);
        let item = match sign {
            '_' => Some(Some(Pattern::Gap)),
            ',' => Some(Some(Pattern::Comma)),
            '.' => Some(Some(Pattern::Dot)),
            '~' => Some(Some(Pattern::Tilde)),
            '!' => Some(Some(self.item()?.map_or(Pattern::empty(), |it| Pattern::Not(it.into())))),
            '\\' if !self.rest.is_empty() => Some(self.word(self.rest.ceil_char_boundary(1))),
            '(' => Some(self.choice()?).filter(|_| self.eat(')')),
            '[' => self.name(']').map(|text| Some(Pattern::tag(text))),
            '<' => self.name('>').map(|name| self.class(name, Pattern::Class)).transpose()?,
            '{' => self.name('}').map(|name| self.slot(name)).transpose()?,
            '>' | '}' | ']' => {
                return Err(self.error(start, format_args!("`{sign}` closes nothing")));
            }
            _ => return Err(self.error(start, format_args!("`{sign}` follows no word"))),
        };
        item.ok_or_else(|| self.error(start, format_args!("`{sign}` is not closed")))
    }

    fn word(&mut self, length: usize) -> Option<Pattern> {
        let word = self.take(length);
        self.sieve.has_word(word).then_some(Pattern::Word(word))
    }

    /// An operator is about the last letter alone, which is therefore a word of its own.
    fn word_length(&self) -> usize {
        let end = self.rest.bytes().position(|byte| is_sign(byte) || byte.is_ascii_whitespace());
        let end = end.unwrap_or(self.rest.len());
        let last = self.rest.floor_char_boundary(end.saturating_sub(1));
        if last > 0 && self.rest[end..].starts_with(OPERATORS) { last } else { end }
    }

    fn slot(&self, name: &'static str) -> Parsed {
        match Kind::named(name) {
            Some(kind) => self.class(name, |class| Pattern::Span(kind, class)),
            None => Ok(Some(Pattern::Slot(name))),
        }
    }

    fn class(&self, name: &str, pattern: impl FnOnce(ClassId) -> Pattern) -> Parsed {
        let class = self.sieve.class(name, self.source.place.section);
        Ok(class.map_err(|fault| self.error(self.rest, fault))?.map(pattern))
    }

    /// What stands before a closing bracket.
    fn name(&mut self, bracket: char) -> Option<&'static str> {
        let end = self
            .rest
            .find(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_' | '=' | '.'))?;
        Some(self.take(end)).filter(|_| self.eat(bracket))
    }
}

fn is_sign(byte: u8) -> bool {
    matches!(
        byte,
        b'(' | b')'
            | b'<'
            | b'>'
            | b'{'
            | b'}'
            | b'['
            | b']'
            | b'|'
            | b'?'
            | b'*'
            | b'+'
            | b'_'
            | b','
            | b'.'
            | b'~'
            | b'!'
            | b'\\'
    )
}
