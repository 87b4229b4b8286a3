//! Environment variables in settings, in the spellings that other clients use.

use std::fmt;
use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::Variables;

/// How many variables may stand one within the other's default. Those around them are plain text.
const DEEPEST: usize = 16;
const HIDDEN_START: &str = "${hidden:";
/// The signs that could start a variable or end one.
const SYNTAX: &AsciiSet = &CONTROLS.add(b'%').add(b'$').add(b'{').add(b'}');

/// A stretch of a setting's text.
pub(crate) enum Piece<'a> {
    Literal(&'a str),
    Variable(Mention<'a>),
    Hidden(Hidden<'a>),
}

/// `${hidden:TEXT}`: a secret that stands for itself, whatever it looks like.
#[derive(Clone, Copy)]
pub(crate) struct Hidden<'a> {
    pub(crate) written: &'a str,
}

impl Hidden<'_> {
    pub(crate) fn spell(value: &str) -> String {
        format!("{HIDDEN_START}{}}}", utf8_percent_encode(value, SYNTAX))
    }

    pub(crate) fn value(self) -> String {
        let inside = &self.written[HIDDEN_START.len()..self.written.len() - 1];
        percent_decode_str(inside).decode_utf8_lossy().into_owned()
    }
}

/// `%NAME%`, `${NAME}`, `${env:NAME}` or `${NAME:-default}`.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub(crate) name: &'a str,
    pub(crate) default: Option<&'a str>,
    /// All of it, as the user spelled it.
    pub(crate) written: &'a str,
}

impl<'a> Mention<'a> {
    /// The error is the name of a variable that is not set.
    pub(crate) fn value(self, variables: &Variables) -> Result<String, &'a str> {
        match (lookup(self.name, variables), self.default) {
            (None | Some(""), Some(default)) => expand(default, variables),
            (value, _) => value.map(String::from).ok_or(self.name),
        }
    }
}

/// The spelling that most clients read.
impl fmt::Display for Mention<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.default {
            Some(default) => write!(f, "${{{}:-{default}}}", self.name),
            None => write!(f, "${{{}}}", self.name),
        }
    }
}

/// Fills the variables in, once. The error is the name of one that is not set.
pub(crate) fn expand<'a>(text: &'a str, variables: &Variables) -> Result<String, &'a str> {
    let fill = |piece| match piece {
        Piece::Literal(text) => Ok(text.to_owned()),
        Piece::Variable(mention) => mention.value(variables),
        Piece::Hidden(hidden) => Ok(hidden.value()),
    };
    pieces(text, variables).into_iter().map(fill).collect()
}

/// Fills the variables in, with its own name for one that is not set.
pub(crate) fn expand_known(text: &str, variables: &Variables) -> String {
    let fill = |piece| match piece {
        Piece::Literal(text) => text.to_owned(),
        Piece::Variable(mention) => mention.value(variables).unwrap_or_else(String::from),
        Piece::Hidden(hidden) => hidden.value(),
    };
    pieces(text, variables).into_iter().map(fill).collect()
}

/// With each hidden value written out, since no other client reads that spelling.
pub(crate) fn revealed(text: &str) -> String {
    hidden(text).into_iter().fold(text.to_owned(), |text, it| text.replace(it.written, &it.value()))
}

/// Those within a default too.
pub(crate) fn hidden(text: &str) -> Vec<Hidden<'_>> {
    let within = |piece| match piece {
        Piece::Literal(_) => Vec::new(),
        Piece::Variable(mention) => hidden(mention.default.unwrap_or_default()),
        Piece::Hidden(hidden) => vec![hidden],
    };
    pieces(text, &Variables::new()).into_iter().flat_map(within).collect()
}

/// Puts something else in the place of each variable.
pub(crate) fn rewrite(
    text: &str,
    variables: &Variables,
    spell: impl Fn(Mention<'_>) -> String,
) -> String {
    let write = |piece| match piece {
        Piece::Literal(text) | Piece::Hidden(Hidden { written: text }) => text.to_owned(),
        Piece::Variable(mention) => spell(mention),
    };
    pieces(text, variables).into_iter().map(write).collect()
}

/// Those within a default too.
pub(crate) fn mentions<'a>(text: &'a str, variables: &Variables) -> Vec<Mention<'a>> {
    let mut found = Vec::new();
    for piece in pieces(text, variables) {
        if let Piece::Variable(mention) = piece {
            found.push(mention);
            found.extend(mentions(mention.default.unwrap_or_default(), variables));
        }
    }
    found
}

/// A placeholder that only an editor can fill in, such as `${input:key}`.
pub(crate) fn foreign(text: &str) -> Option<&str> {
    text.match_indices("${").find_map(|(at, _)| {
        let (inside, _) = braced(&text[at..])?;
        let (kind, id) = inside.split_once(':')?;
        let is_foreign = ["input", "config", "command"].contains(&kind);
        (is_foreign && id.starts_with(char::is_alphabetic)).then_some(inside)
    })
}

pub(crate) fn pieces<'a>(text: &'a str, variables: &Variables) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some((at, (piece, after))) = rest
        .match_indices(['$', '%'])
        .find_map(|(at, _)| Some((at, placeholder(&rest[at..], variables)?)))
    {
        pieces.extend([Piece::Literal(&rest[..at]), piece]);
        rest = after;
    }
    pieces.push(Piece::Literal(rest));
    pieces
}

/// The user's home folder.
pub(crate) fn home(variables: &Variables) -> Option<&Path> {
    variables.get("HOME").or(variables.get("USERPROFILE")).map(Path::new)
}

/// The hidden value or the variable that `text` starts with, and what follows it.
fn placeholder<'a>(text: &'a str, variables: &Variables) -> Option<(Piece<'a>, &'a str)> {
    if text.starts_with(HIDDEN_START) {
        let (_, after) = braced(text)?;
        return Some((Piece::Hidden(Hidden { written: &text[..text.len() - after.len()] }), after));
    }
    mention(text, variables).map(|(mention, after)| (Piece::Variable(mention), after))
}

/// The variable that `text` starts with, and what follows it.
fn mention<'a>(text: &'a str, variables: &Variables) -> Option<(Mention<'a>, &'a str)> {
    if let Some((inside, after)) = braced(text) {
        let inside = inside.strip_prefix("env:").unwrap_or(inside);
        let (name, default) = inside.split_once(":-").map_or((inside, None), |(n, d)| (n, Some(d)));
        let written = &text[..text.len() - after.len()];
        return is_name(name).then_some((Mention { name, default, written }, after));
    }
    let (name, after) = text.strip_prefix('%')?.split_once('%')?;
    // `%ED%95%9C` is an escaped letter, and `%Y%m` a date format, unless such a variable is set.
    let is_escape = name.len() < 3 || is_hex_pair(name) && is_hex_pair(after);
    let is_variable = is_name(name) && (!is_escape || lookup(name, variables).is_some());
    let written = &text[..text.len() - after.len()];
    is_variable.then_some((Mention { name, default: None, written }, after))
}

/// What is inside the `${…}` that `text` starts with, and what follows it.
fn braced(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix("${")?;
    let mut open = 1;
    for (at, sign) in text.match_indices(['$', '}']) {
        match sign {
            "}" if open == 1 => return Some((&text[..at], &text[at + 1..])),
            "}" => open -= 1,
            _ if !text[at..].starts_with("${") => {}
            _ if open == DEEPEST => break,
            _ => open += 1,
        }
    }
    None
}

fn lookup<'v>(name: &str, variables: &'v Variables) -> Option<&'v str> {
    let same = |own: &str| own == name || cfg!(windows) && own.eq_ignore_ascii_case(name);
    variables.iter().find(|(own, _)| same(own)).map(|(_, value)| value.as_str())
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_()".contains(c))
}

fn is_hex_pair(text: &str) -> bool {
    text.as_bytes().get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, String> {
        let variables = [("KEY", "k"), ("EMPTY", ""), ("NESTED", "${KEY}")];
        expand(text, &variables.map(|(name, value)| (name.into(), value.into())).into())
            .map_err(String::from)
    }

    #[test]
    fn every_spelling_expands() {
        let text = "%KEY% ${KEY} ${env:KEY} ${KEY:-x} ${NONE:-x} ${EMPTY:-y} ${NESTED}";
        assert_eq!(expanded(text).unwrap(), "k k k k x y ${KEY}");
    }

    #[test]
    fn a_default_may_hold_variables() {
        assert_eq!(expanded("${KEY:-${NONE}} ${NONE:-a${EMPTY:-${KEY}}}}").unwrap(), "k ak}");
        assert_eq!(expanded("${NONE:-${OTHER}}"), Err("OTHER".into()));
    }

    #[test]
    fn endless_nesting_is_plain_text() {
        let nested = |depth| format!("{}x{}", "${NONE:-".repeat(depth), "}".repeat(depth));
        assert_eq!(expanded(&nested(DEEPEST)).unwrap(), "x");
        assert_eq!(expanded(&nested(DEEPEST + 20_000)).unwrap(), nested(20_000));
    }

    #[test]
    fn an_unset_variable_is_named() {
        assert_eq!(expanded("Bearer %TOKEN%"), Err("TOKEN".into()));
        assert_eq!(expanded("%DB_PASSWORD%"), Err("DB_PASSWORD".into()));
        assert_eq!(expanded("a${env:TOKEN}"), Err("TOKEN".into()));
    }

    #[test]
    fn other_signs_stay() {
        for text in ["/%ED%95%9C%EA%B8%80?q=%20a%20", "caf%C3%A9s%20x", "100% $5 $KEY", "%Y%m%d"] {
            assert_eq!(expanded(text).unwrap(), text);
        }
    }
}
