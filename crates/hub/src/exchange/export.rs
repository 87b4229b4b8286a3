//! Jipsa's servers, for another client.

use std::collections::{BTreeMap, BTreeSet};

use any_ascii::any_ascii;
use jipsa_messages::Problem;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::settings::secrecy::{self, Purpose};
use crate::settings::variables::{self, Piece};
use crate::settings::{Place, restrictions};
use crate::{Entry, Transport, Variables, Written};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// `mcpServers`, with `${NAME}`.
    #[default]
    Common,
    /// `servers`, with `${env:NAME}`.
    Vscode,
}

/// Which of the values in the entries are written out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Values {
    /// Those that are plainly no secret. A variable stands in for each of the others.
    #[default]
    Plain,
    All,
}

pub struct Export {
    pub document: Value,
    /// The variables that stand in for what may be secret.
    pub variables: Vec<String>,
    pub kept: Vec<Kept>,
    /// What is wrong with each entry that was left out.
    pub skipped: Vec<Problem>,
}

/// What an export tells of one server.
#[derive(Serialize, JsonSchema)]
pub struct Kept {
    pub server: String,
    /// Its command line or address, and each other value that is written out, as `NAME=VALUE`.
    pub values: Vec<String>,
}

/// Keeps the restrictions. Leaves out approvals, and `timeout`, which others take for milliseconds.
pub fn export(written: Vec<Written>, shape: Shape, values: Values) -> Export {
    let mut stand_ins = StandIns::default();
    let mut servers = Map::new();
    let (mut kept, mut skipped) = (Vec::new(), Vec::new());
    let mut variables = BTreeSet::new();
    for written in written {
        let Ok(ours) = written.entry().map_err(|problem| skipped.push(problem)) else { continue };
        let name = written.name;
        let mut entry = Entry { allow_private: false, ..ours.way() };
        if values == Values::Plain {
            variables.extend(secrecy::conceal(&mut entry, Purpose::Sharing, |label, secret| {
                let is_variable = ours.env.contains_key(label);
                let label = label.trim_start_matches('-');
                let wanted = if is_variable { label.to_owned() } else { format!("{name}_{label}") };
                format!("${{{}}}", stand_ins.name(&variable_name(&wanted), secret))
            }));
        }
        // Some clients skip an address that has no type.
        if entry.url.is_some() {
            entry.transport.get_or_insert(Transport::Http);
        }
        match shape {
            Shape::Common => entry.disabled = ours.disabled,
            Shape::Vscode => for_vscode(&mut entry),
        }
        entry.texts_mut().for_each(|(_, text)| *text = variables::revealed(text));
        entry.permissions = restrictions(&ours.permissions);
        kept.push(Kept { server: name.clone(), values: written_out(&entry) });
        servers.insert(name, json!(entry));
    }
    let document = match shape {
        Shape::Common => json!({"mcpServers": servers}),
        Shape::Vscode => json!({"servers": servers}),
    };
    variables.extend(stand_ins.0.into_keys());
    Export { document, variables: variables.into_iter().collect(), kept, skipped }
}

/// Whether `found` is the server `own`, perhaps with variables in the place of some of its values.
pub fn is_same_server(own: &Entry, found: &Entry) -> bool {
    // An import never brings `allowPrivate`, and many clients need no `type`.
    let essence = |it: &Entry| Entry { allow_private: false, transport: None, ..it.way() };
    let (mut own, mut found) = (essence(own), essence(found));
    for ((own_place, own), (place, found)) in own.texts_mut().zip(found.texts_mut()) {
        let fits = || {
            let spellings = [own.clone(), variables::revealed(own), without_defaults(own)];
            spellings.iter().any(|own| could_expand_to(found, own))
        };
        if place == own_place && place != Place::Command && fits() {
            found.clone_from(own);
        }
    }
    own == found
}

fn could_expand_to(pattern: &str, text: &str) -> bool {
    let piece = |piece| match piece {
        Piece::Literal(text) => regex::escape(text),
        Piece::Hidden(hidden) => regex::escape(hidden.written),
        Piece::Variable(_) => ".*".to_owned(),
    };
    let pieces = variables::pieces(pattern, &Variables::new());
    if pieces.len() == 1 {
        return pattern == text;
    }
    let pattern: String = pieces.into_iter().map(piece).collect();
    Regex::new(&format!("(?s)^{pattern}$")).is_ok_and(|pattern| pattern.is_match(text))
}

fn written_out(entry: &Entry) -> Vec<String> {
    let oauth: Variables = serde_json::from_value(json!(entry.oauth)).unwrap_or_default();
    let cwd = Variables::from_iter(entry.cwd.clone().map(|cwd| ("cwd".to_owned(), cwd)));
    let is_variable = |text: &str| {
        let pieces = variables::pieces(text, &Variables::new());
        matches!(pieces[..], [Piece::Literal(""), Piece::Variable(it), Piece::Literal("")] if it.default.is_none())
    };
    let named = [&cwd, &entry.env, &entry.headers, &oauth].into_iter().flatten();
    let named = named.filter(|(_, value)| !is_variable(value));
    [entry.target()]
        .into_iter()
        .chain(named.map(|(name, value)| format!("{name}={value}")))
        .collect()
}

fn for_vscode(entry: &mut Entry) {
    entry.transport.get_or_insert(Transport::Stdio);
    entry.texts_mut().for_each(|(_, text)| *text = without_defaults(text));
}

/// VS Code knows no defaults, so one stands in for its variable.
fn without_defaults(text: &str) -> String {
    variables::rewrite(text, &Variables::new(), |mention| match mention.default {
        None | Some("") => format!("${{env:{}}}", mention.name),
        Some(default) => without_defaults(default),
    })
}

/// The nearest name that every shell accepts for a variable.
pub(super) fn variable_name(text: &str) -> String {
    let text = any_ascii(text);
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_").to_uppercase();
    if name.starts_with(char::is_alphabetic) { name } else { format!("MCP_{name}") }
}

/// Each variable, with the secret that it stands for.
#[derive(Default)]
struct StandIns(BTreeMap<String, String>);

impl StandIns {
    /// Two servers may each have an `API_KEY` of their own.
    fn name(&mut self, wanted: &str, secret: &str) -> String {
        let mut name = wanted.to_owned();
        for number in 2.. {
            if self.0.entry(name.clone()).or_insert_with(|| secret.to_owned()) == secret {
                break;
            }
            name = format!("{wanted}_{number}");
        }
        name
    }
}
