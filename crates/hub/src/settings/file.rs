//! Reading `mcp.json`, and changing it without disturbing the user's comments and other keys.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use jipsa_messages::{Cure, Problem, problem};
use jipsa_store::file;
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::errors::ParseError;
use serde_json::{Map, Value};

use super::{Entry, keys};

const ROOT: &str = "mcpServers";

pub struct SettingsFile(pub(crate) PathBuf);

/// An entry that may not make sense. Its fault is its own, and leaves the others working.
pub struct Written {
    pub name: String,
    pub json: Value,
}

impl Written {
    /// The entry, if it may be used. A misspelt restriction would protect nothing.
    pub fn entry(&self) -> Result<Entry, Problem> {
        let misspelt = keys::unknown(&self.json)
            .find_map(|(key, value)| Some((keys::meant_restriction(&key, value)?, key)));
        match misspelt {
            Some((meant, key)) => Err(
                problem!(Invalid: "server_key_misspelt", server = self.name, key = key, meant = meant),
            ),
            None => self.parse(),
        }
    }

    /// What its known keys say, even if it is held back.
    pub fn parse(&self) -> Result<Entry, Problem> {
        Entry::parse(&self.name, &self.json)
    }

    /// What works, but hardly as it was meant.
    pub fn warnings(&self) -> Vec<Problem> {
        let ignored = keys::unknown(&self.json)
            .filter(|(key, value)| keys::meant_restriction(key, value).is_none())
            .map(|(key, _)| problem!("server_key_unknown", server = self.name, key = key));
        ignored.chain(self.parse().iter().flat_map(|entry| entry.warnings(&self.name))).collect()
    }

    pub fn is_enabled(&self) -> bool {
        self.json["disabled"] != true
    }
}

impl SettingsFile {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn read(&self) -> Result<Vec<Written>, Problem> {
        let servers = self.servers(&file::read_text(&self.0)?.unwrap_or_default())?;
        Ok(servers.into_iter().map(|(name, json)| Written { name, json }).collect())
    }

    pub fn get(&self, name: &str) -> Result<Written, Problem> {
        let written = self.read()?.into_iter().find(|written| written.name == name);
        written.ok_or_else(|| unknown(name))
    }

    pub fn add(&self, Written { name, json }: Written) -> Result<(), Problem> {
        self.edit(|servers| match servers.contains_key(&name) {
            true => Err(problem!(Conflict: "server_exists", server = name)
                .with_cure(Cure::EditServer { server: name.clone() })),
            false => {
                servers.insert(name, json);
                Ok(())
            }
        })
    }

    /// Changes an entry, unless `change` fails.
    pub fn change(
        &self,
        name: &str,
        change: impl FnOnce(&mut Value) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.edit(|servers| change(servers.get_mut(name).ok_or_else(|| unknown(name))?))
    }

    pub fn remove(&self, name: &str) -> Result<(), Problem> {
        self.edit(|servers| servers.shift_remove(name).map(drop).ok_or_else(|| unknown(name)))
    }

    fn edit(
        &self,
        edit: impl FnOnce(&mut Map<String, Value>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let _lock = file::lock(&self.0)?;
        let text = file::read_text(&self.0)?.unwrap_or_default();
        let before = self.servers(&text)?;
        let mut after = before.clone();
        edit(&mut after)?;
        let root = CstRootNode::parse(&text, &ParseOptions::default())
            .map_err(|error| invalid(&self.0.display(), &error))?;
        let top = root.object_value_or_set();
        let servers = properties(&top, ROOT).pop().and_then(|servers| servers.object_value());
        update(&servers.unwrap_or_else(|| top.object_value_or_set(ROOT)), &before, &after);
        file::write(&self.0, root.to_string().as_bytes())
    }

    fn servers(&self, text: &str) -> Result<Map<String, Value>, Problem> {
        let mut root = parse(&self.0.display(), text)?;
        match root.get_mut(ROOT).map(Value::take) {
            Some(Value::Object(servers)) => Ok(servers),
            None | Some(Value::Null) if root.is_null() || has_no_servers(&root) => Ok(Map::new()),
            _ => Err(problem!(Invalid: "servers_key_missing", path = self.0.display())),
        }
    }
}

/// Whether nothing in it could be a server that was put in the wrong place.
fn has_no_servers(root: &Value) -> bool {
    let is_filled = |value: &Value| value.as_object().is_some_and(|it| !it.is_empty());
    let could_be_one =
        |(key, value): (&String, &Value)| key == "command" || key == "url" || is_filled(value);
    root.as_object().is_some_and(|fields| !fields.iter().any(could_be_one))
}

/// JSON as people write it, with comments and trailing commas. An empty text is null.
pub(crate) fn parse(source: &dyn Display, text: &str) -> Result<Value, Problem> {
    jsonc_parser::parse_to_serde_value(text, &ParseOptions::default())
        .map_err(|error| invalid(source, &error))
}

/// A text that reads as the object `wanted`, and is otherwise `text`, comments and all.
pub(crate) fn rewritten(
    source: &dyn Display,
    text: &str,
    wanted: &Value,
) -> Result<String, Problem> {
    let root = CstRootNode::parse(text, &ParseOptions::default());
    let root = root.map_err(|error| invalid(source, &error))?;
    let fields = |value: &Value| value.as_object().cloned().unwrap_or_default();
    update(&root.object_value_or_set(), &fields(&parse(source, text)?), &fields(wanted));
    Ok(root.to_string())
}

fn invalid(source: &dyn Display, error: &ParseError) -> Problem {
    problem!(Invalid: "file_invalid", path = source, line = error.line_display(), cause = error.kind())
}

fn unknown(name: &str) -> Problem {
    problem!(UnknownServer: "server_not_configured", server = name).with_cure(Cure::ListServers)
}

/// Makes `object`, which reads as `before`, read as `after`, touching only what differs.
fn update(object: &CstObject, before: &Map<String, Value>, after: &Map<String, Value>) {
    for gone in before.keys().filter(|key| !after.contains_key(*key)) {
        properties(object, gone).into_iter().for_each(|it| remove(it, &before[gone]));
    }
    for (key, new) in after.iter().filter(|(key, new)| before.get(*key) != Some(new)) {
        let Some(property) = properties(object, key).pop() else {
            object.append(key, input(new));
            continue;
        };
        match (property.object_value(), before.get(key), new) {
            (Some(inner), Some(Value::Object(old)), Value::Object(new)) => update(&inner, old, new),
            _ => property.set_value(input(new)),
        }
    }
}

/// An object takes the remarks above it along. A flag with a remark beside it is only switched off.
fn remove(property: CstObjectProp, value: &Value) {
    let has_remark =
        property.next_siblings().take_while(|it| !it.is_newline()).any(|it| it.is_comment());
    if *value == true && has_remark {
        return property.set_value(CstInputValue::Bool(false));
    }
    let earlier: Vec<CstNode> = property.previous_siblings().collect();
    let bare_lines = earlier.split(CstNode::is_newline);
    let above = bare_lines.take_while(|line| line.iter().all(CstNode::is_trivia)).skip(1);
    // Settings that were commented out are no remark.
    let is_remark = |it: &&CstNode| it.is_comment() && !it.to_string().contains(['"', '{', '}']);
    if value.is_object() {
        above.map_while(|line| line.iter().find(is_remark)).for_each(|it| it.clone().remove());
    }
    property.remove();
}

/// A key may be written twice, and then the last counts.
fn properties(object: &CstObject, key: &str) -> Vec<CstObjectProp> {
    let mut properties = object.properties();
    properties.retain(|property| property.decoded_name().as_deref() == Some(key));
    properties
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(key, v)| (key.clone(), input(v))).collect())
        }
    }
}
