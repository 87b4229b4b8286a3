//! What a call does to the user's files, as far as its tool's name and its arguments tell.
//!
//! A server's own word is taken here, since it can only add a question or a refusal.

use std::path::{Path, PathBuf};

use jipsa_hub::{Arguments, Tool};
use serde_json::Value;

/// A tool with one of these in its name puts new content in the place of old.
const REPLACING: &str =
    "write overwrite replace save put update upload set create move rename copy";
/// A tool with one of these is made for a file that exists, and keeps the rest of it.
const AMENDING: &str = "edit patch append add insert delete remove";
/// With no file among its arguments, such a tool makes a new record and keeps the old ones.
const ADDING: &str = "create save copy add append insert";
const PLACES: &str = "path paths file files filename filepath destination dest target to output";
const CONTENTS: &str = "content contents text data body";
const SOURCES: &str = "source src from old input";

/// One call of another server's tool that stores what it is given.
pub(crate) struct Write<'a> {
    tool: &'a Tool,
    arguments: &'a Arguments,
}

impl<'a> Write<'a> {
    pub(crate) fn of(tool: &'a Tool, arguments: &'a Arguments) -> Option<Self> {
        let has = |list| arguments.keys().any(|name| has_word(name, list));
        let is_named = |list| has_word(tool.own_name(), list);
        let changes = is_named(REPLACING) || is_named(AMENDING);
        let writes =
            if has(PLACES) { changes || has(CONTENTS) } else { changes && !is_named(ADDING) };
        let is_mail = arguments.contains_key("to") && !changes;
        (writes && !is_mail && tool.effect.is_none() && !tool.claims_read_only())
            .then_some(Self { tool, arguments })
    }

    /// The files that are there now, and whose content the call would replace.
    pub(crate) fn replaced(&self, folders: &[PathBuf]) -> Vec<PathBuf> {
        if has_word(self.tool.own_name(), AMENDING) {
            return Vec::new();
        }
        let targets = self.arguments.iter().filter(|(name, _)| {
            !has_word(name, SOURCES) && (has_word(name, PLACES) || !has_word(name, CONTENTS))
        });
        targets.flat_map(|(_, value)| named_in(value, folders)).collect()
    }
}

/// The files on this computer that a value names. A relative path starts from one of `folders`.
pub(crate) fn named_in(value: &Value, folders: &[PathBuf]) -> Vec<PathBuf> {
    match value {
        Value::String(text) if text.len() <= 4096 => {
            let text = text.strip_prefix("file://").unwrap_or(text);
            let at_home = text.strip_prefix("~/").zip(std::env::home_dir());
            let path = at_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest));
            let starts = folders.iter().map(PathBuf::as_path).chain([Path::new("")]);
            let mut paths = starts.map(|start| start.join(&path));
            Vec::from_iter(paths.find(|path| path.is_absolute() && path.is_file()))
        }
        Value::Array(items) => items.iter().flat_map(|item| named_in(item, folders)).collect(),
        Value::Object(fields) => {
            let places = fields.iter().filter(|(name, _)| has_word(name, PLACES));
            places.flat_map(|(_, field)| named_in(field, folders)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether `write_file`, `write-file` or `writeFile` has one of the words of a list.
fn has_word(name: &str, list: &str) -> bool {
    let spaced: String = name
        .chars()
        .zip(name.chars().skip(1).chain([' ']))
        .flat_map(|(c, next)| [Some(c), (c.is_lowercase() && next.is_uppercase()).then_some(' ')])
        .flatten()
        .collect();
    let mut words = spaced.split(|c: char| !c.is_alphabetic());
    words.any(|word| list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word)))
}
