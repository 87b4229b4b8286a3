//! The notation of the `.rules` files.
//!
//! ```text
//! <name> = pattern     a word class; defining it again adds alternatives
//! [intent words…]      what the patterns on the following lines mean
//!   | more             an indented line continues the one above
//! ```
//!
//! A pattern is a sequence of words, `<name>`s, `{slot}`s and `(groups)`, with `|` between
//! alternatives and `?`, `*` or `+` after an item. Items written without a space between them
//! form one word, in which `?` after a letter makes that letter optional: `speakers?`,
//! `maximi(s | z)e`. `_` is a space that was really typed, which keeps a short Korean word from
//! being cut off a longer one, and `,` a typed comma. `[slot=value]` matches nothing and fills a slot, which is how a
//! word says what it means. `\` takes the next character literally.

use std::collections::HashMap;
use std::iter::Peekable;
use std::str::Chars;

#[derive(Debug, Default)]
pub(super) struct Grammar {
    pub(super) classes: HashMap<String, Vec<Pattern>>,
    pub(super) rules: Vec<Rule>,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub(super) intent: Vec<&'static str>,
    pub(super) pattern: Pattern,
}

#[derive(Debug)]
pub(super) enum Pattern {
    Letter(char),
    /// The edge of a word, in a script that has spaces.
    Edge,
    /// An edge that the typist marked.
    Gap,
    /// A comma that the typist put there.
    Comma,
    Class(String),
    Slot(String),
    /// A slot, and the value that it gets.
    Tag(String, String),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Optional(Box<Pattern>),
    OneOrMore(Box<Pattern>),
}

impl Grammar {
    pub(super) fn parse(sources: &[&'static str]) -> Self {
        let mut grammar = Self::default();
        let mut intent = Vec::new();
        for mut rest in sources.iter().copied() {
            while !rest.is_empty() {
                let mut ends = rest.match_indices('\n').map(|(at, _)| at + 1);
                let end = ends.find(|&at| !rest[at..].starts_with(' ')).unwrap_or(rest.len());
                let line = rest[..end].trim();
                rest = &rest[end..];

                let definition = line.strip_prefix('<').and_then(|line| line.split_once("> = "));
                if line.is_empty() || line.starts_with('#') {
                    continue;
                } else if let Some(header) = line.strip_prefix('[') {
                    intent = header.trim_end_matches(']').split(' ').collect();
                } else if let Some((name, body)) = definition {
                    grammar.classes.entry(name.to_owned()).or_default().push(pattern(body));
                } else {
                    grammar.rules.push(Rule { intent: intent.clone(), pattern: pattern(line) });
                }
            }
        }
        grammar
    }
}

fn pattern(text: &str) -> Pattern {
    choice(&mut text.chars().peekable())
}

/// Reads alternatives, up to and including a closing parenthesis.
fn choice(text: &mut Peekable<Chars<'_>>) -> Pattern {
    let mut alternatives = Vec::new();
    let mut items = Vec::new();
    while let Some(c) = text.next() {
        let mut until = |end| text.by_ref().take_while(|c| *c != end).collect::<String>();
        let item = match c {
            ')' => break,
            '|' => {
                alternatives.push(sequence(std::mem::take(&mut items)));
                continue;
            }
            '(' => choice(text),
            '_' => Pattern::Gap,
            ',' => Pattern::Comma,
            '<' => Pattern::Class(until('>')),
            '{' => Pattern::Slot(until('}')),
            '[' => {
                let tag = until(']');
                let (slot, value) = tag.split_once('=').unwrap_or((&tag, ""));
                Pattern::Tag(slot.to_owned(), value.to_owned())
            }
            '?' | '*' | '+' => {
                let item = Box::new(items.pop().unwrap_or(Pattern::Edge));
                match c {
                    '?' => Pattern::Optional(item),
                    '+' => Pattern::OneOrMore(item),
                    _ => Pattern::Optional(Box::new(Pattern::OneOrMore(item))),
                }
            }
            '\\' => Pattern::Letter(text.next().unwrap_or(c)),
            c if c.is_whitespace() => Pattern::Edge,
            c => Pattern::Letter(c),
        };
        items.push(item);
    }
    alternatives.push(sequence(items));
    Pattern::Choice(alternatives)
}

/// Spaces beside a bar are only layout.
fn sequence(mut items: Vec<Pattern>) -> Pattern {
    let is_edge = |item: &Pattern| matches!(item, Pattern::Edge);
    items.dedup_by(|a, b| is_edge(a) && is_edge(b));
    items.pop_if(|item| is_edge(item));
    items.drain(..usize::from(items.first().is_some_and(is_edge)));
    Pattern::Sequence(items)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::GRAMMAR;

    fn classes<'a>(pattern: &'a Pattern, found: &mut Vec<&'a String>) {
        match pattern {
            Pattern::Class(name) => found.push(name),
            Pattern::Sequence(items) | Pattern::Choice(items) => {
                items.iter().for_each(|item| classes(item, found));
            }
            Pattern::Optional(item) | Pattern::OneOrMore(item) => classes(item, found),
            _ => {}
        }
    }

    #[test]
    fn every_class_that_is_used_is_defined() {
        let mut used = Vec::new();
        let rules = GRAMMAR.rules.iter().map(|rule| &rule.pattern);
        rules.chain(GRAMMAR.classes.values().flatten()).for_each(|p| classes(p, &mut used));
        used.retain(|name| !GRAMMAR.classes.contains_key(*name));
        assert_eq!(used, [""; 0]);
    }
}
