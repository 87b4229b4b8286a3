//! The syntax of references: `$.s1.hits[0].path`, alone or as `{{…}}` within a text.

use std::ops::Range;

use serde_json_path::JsonPath;

const LONGEST_PATH: usize = 1_000;
/// The parser's time doubles with each bracket that is open, and a query's with each selector.
const MOST_SELECTORS: usize = 12;

/// A JSONPath that starts at a named root.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Reference<'a> {
    pub(crate) path: &'a str,
    pub(crate) root: Root<'a>,
    /// What follows the root.
    pub(crate) rest: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Root<'a> {
    /// A step's id, `ctx`, `params` or `item`.
    Name(&'a str),
    /// `t3` or `last`, and then a step's id, `reply` or `attachments`.
    Turn(&'a str, &'a str),
}

/// A string argument, taken apart.
pub(crate) enum Template<'a> {
    /// Stands for a value of any type.
    Whole(Reference<'a>),
    /// Stays a text, with these stretches replaced. There may be none.
    Text(Vec<(Range<usize>, Reference<'a>)>),
}

impl<'a> Template<'a> {
    /// `is_step` tells a step's id from a text that merely starts with `$.`.
    pub(crate) fn parse(text: &'a str, is_step: &dyn Fn(&str) -> bool) -> Self {
        let known = |path| Reference::parse(path).filter(|found| found.is_known(is_step));
        if let Some(reference) = known(text) {
            return Self::Whole(reference);
        }
        let (mut parts, mut from) = (Vec::new(), 0);
        for (end, _) in text.match_indices("}}") {
            let start = text[from..end].rfind("{{").map(|at| from + at);
            parts
                .extend(start.and_then(|at| Some((at..end + 2, known(text[at + 2..end].trim())?))));
            from = end + 2;
        }
        Self::Text(parts)
    }

    pub(crate) fn references(&self) -> Vec<Reference<'a>> {
        match self {
            Self::Whole(reference) => vec![*reference],
            Self::Text(parts) => parts.iter().map(|(_, reference)| *reference).collect(),
        }
    }
}

impl<'a> Reference<'a> {
    pub(crate) fn parse(path: &'a str) -> Option<Self> {
        let (first, rest) = name(path.strip_prefix('$')?)?;
        let (root, rest) = match name(rest) {
            Some((second, rest)) if is_turn(first) => (Root::Turn(first, second), rest),
            _ => (Root::Name(first), rest),
        };
        Some(Self { path, root, rest })
    }

    /// The error is for the planner to read.
    pub(crate) fn compile(&self) -> Result<JsonPath, String> {
        let path = self.path;
        let selectors = path.matches(['[', '(', ',']).count() + path.matches("..").count();
        if path.len() > LONGEST_PATH || selectors > MOST_SELECTORS {
            return Err(format!(
                "a reference may have {LONGEST_PATH} bytes and {MOST_SELECTORS} selectors at most"
            ));
        }
        JsonPath::parse(path).map_err(|error| {
            format!("`{path}` is not a JSONPath ({error}); within a text, write {{{{$.…}}}}")
        })
    }

    /// Itself, and those that its filters compare with.
    pub(crate) fn with_nested(self) -> impl Iterator<Item = Reference<'a>> {
        self.path.match_indices("$.").filter_map(move |(at, _)| Self::parse(&self.path[at..]))
    }

    /// Whether it can select no more than one value.
    pub(crate) fn is_singular(&self) -> bool {
        let mut unquoted = self.rest.split(['\'', '"']).step_by(2);
        !unquoted.any(|part| part.contains(['*', '?', ':', ',']) || part.contains(".."))
    }

    /// A mistaken `$.s9` must be an error, not a text that is passed on.
    fn is_known(&self, is_step: &dyn Fn(&str) -> bool) -> bool {
        match self.root {
            Root::Name(name) => is_reserved(name) || is_numbered('s', name) || is_step(name),
            Root::Turn(..) => true,
        }
    }
}

/// Whether a root of this name can't be a step's.
pub(crate) fn is_reserved(name: &str) -> bool {
    matches!(name, "ctx" | "params" | "item") || is_turn(name)
}

pub(crate) fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && text.chars().all(is_name_char)
}

fn is_turn(name: &str) -> bool {
    name == "last" || is_numbered('t', name)
}

fn is_numbered(letter: char, name: &str) -> bool {
    name.strip_prefix(letter).is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Splits `.name` from the front.
fn name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('.')?;
    let end = text.find(|c| !is_name_char(c)).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}
