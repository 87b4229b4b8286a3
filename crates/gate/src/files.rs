//! What a call does to the user's files, as far as its tool's name and its arguments tell.
//!
//! A server's own word is taken here, since it can only add a question or a refusal.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use jipsa_hub::{Arguments, Tool};
use jipsa_secrets::{HIDDEN, words_of_name};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

/// A tool with one of these in its name puts new content in the place of old.
const REPLACING: &str =
    "write overwrite replace save put update upload set create move rename copy";
/// A tool with one of these is made for a file that exists, and keeps the rest of it.
const AMENDING: &str = "edit patch append add insert delete remove";
/// With no file among its arguments, such a tool makes a new record and keeps the old ones.
const ADDING: &str = "create save copy add append insert";
const PLACES: &str =
    "path paths file files filename filepath destination dest target to output uri";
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
        (writes && !is_mail && !tool.is_built_in() && !tool.claims_read_only())
            .then_some(Self { tool, arguments })
    }

    /// Whether what a model wrote from an inexact text of these files would take that text's place.
    pub(crate) fn puts_back(&self, files: &BTreeSet<String>) -> bool {
        let name =
            |path: &str| Some(Path::new(path).file_name()?.to_str()?.nfc().collect::<String>());
        let is_source = |place: &&str| files.iter().any(|file| name(file) == name(place));
        match places(self.arguments).as_slice() {
            _ if has_word(self.tool.own_name(), "append add insert") => false,
            // A record of the server's own, whose secret would become the mark.
            [] => self.arguments.values().any(|value| value.to_string().contains(HIDDEN)),
            places => places.iter().any(is_source),
        }
    }

    /// The files that are there now, and whose content the call would replace.
    pub(crate) fn replaced(&self, folders: &[PathBuf]) -> Vec<PathBuf> {
        self.targets().flat_map(|(_, value)| named_in(value, folders)).collect()
    }

    /// The arguments that may name a file to replace.
    fn targets(&self) -> impl Iterator<Item = (&String, &Value)> {
        // With nothing else beside it, a path is what the tool uploads or uses.
        let has_source =
            self.arguments.keys().any(|it| has_word(it, CONTENTS) || has_word(it, SOURCES));
        let is_upload =
            !has_source && !has_word(self.tool.own_name(), "write overwrite save replace");
        let replaces = !is_upload && !has_word(self.tool.own_name(), AMENDING);
        self.arguments.iter().filter(move |(name, _)| {
            replaces
                && !has_word(name, SOURCES)
                && (has_word(name, PLACES) || !has_word(name, CONTENTS))
        })
    }
}

/// Whether a tool takes the path of a file that it would replace, were one there.
pub fn may_replace(tool: &Tool) -> bool {
    let declared = tool.spec.input_schema.get("properties").and_then(Value::as_object);
    let write = declared.and_then(|arguments| Write::of(tool, arguments));
    write.is_some_and(|it| it.targets().any(|(name, _)| has_word(name, PLACES)))
}

/// The paths and addresses among a call's arguments.
pub fn places(arguments: &Arguments) -> Vec<&str> {
    let named = arguments.iter().filter(|(name, _)| has_word(name, PLACES));
    let values =
        named.flat_map(|(_, it)| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
    values.filter_map(Value::as_str).collect()
}

/// The files on this computer that a value names. A relative path starts from one of `folders`.
pub(crate) fn named_in(value: &Value, folders: &[PathBuf]) -> Vec<PathBuf> {
    match value {
        Value::String(text) if text.len() <= 4096 => {
            let text = text.strip_prefix("file://").unwrap_or(text);
            let at_home = text.strip_prefix("~/").zip(std::env::home_dir());
            let path = at_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest));
            let starts = folders.iter().map(PathBuf::as_path).chain([Path::new("")]);
            let mut paths = starts.flat_map(|start| spellings(&start.join(&path)));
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

/// The path as it is, and as servers resolve it: without `..` or a last slash, and with its Hangul
/// composed or not.
fn spellings(path: &Path) -> [PathBuf; 4] {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    let name = plain.file_name().unwrap_or_default().to_string_lossy();
    let [composed, decomposed]: [String; 2] = [name.nfc().collect(), name.nfd().collect()];
    [path.to_owned(), plain.with_file_name(composed), plain.with_file_name(decomposed), plain]
}

fn has_word(name: &str, list: &str) -> bool {
    words_of_name(name).iter().any(|word| list.split(' ').any(|listed| listed == word))
}
