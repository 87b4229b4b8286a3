//! Jipsa's servers, for another client.

use std::collections::{BTreeMap, BTreeSet};

use jipsa_messages::Problem;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::settings::{secrecy, variables};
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

pub struct Export {
    pub document: Value,
    /// The variables that stand in for secrets.
    pub variables: Vec<String>,
    /// What is wrong with each entry that was left out.
    pub skipped: Vec<Problem>,
}

/// Leaves out what only Jipsa reads, and `timeout`, which others take for milliseconds.
pub fn export(written: Vec<Written>, shape: Shape) -> Export {
    let mut stand_ins = StandIns::default();
    let mut servers = Map::new();
    let mut skipped = Vec::new();
    let mut variables = BTreeSet::new();
    for written in written {
        let Ok(ours) = written.entry().map_err(|problem| skipped.push(problem)) else { continue };
        let name = written.name;
        let mut entry = Entry { allow_private: false, ..ours.way() };
        let own_variables: Vec<String> = entry.env.keys().cloned().collect();
        let bared = secrecy::conceal(&mut entry, |label, secret| {
            let is_variable = own_variables.iter().any(|own| own == label);
            let label = label.trim_start_matches('-');
            let wanted = if is_variable { label.to_owned() } else { format!("{name}_{label}") };
            format!("${{{}}}", stand_ins.name(&variable_name(&wanted), secret))
        });
        variables.extend(bared);
        // Some clients skip an address that has no type.
        if entry.url.is_some() {
            entry.transport.get_or_insert(Transport::Http);
        }
        match shape {
            Shape::Common => entry.disabled = ours.disabled,
            Shape::Vscode => for_vscode(&mut entry),
        }
        servers.insert(name, json!(entry));
    }
    let document = match shape {
        Shape::Common => json!({"mcpServers": servers}),
        Shape::Vscode => json!({"servers": servers}),
    };
    variables.extend(stand_ins.0.into_keys());
    Export { document, variables: variables.into_iter().collect(), skipped }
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
