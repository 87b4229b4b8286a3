use std::collections::BTreeMap;

use jipsa_messages::{Lang, Problem};
use serde::{Deserialize, Serialize};
use toml_edit::DocumentMut;

use crate::{Home, file};

/// The contents of `config.toml`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub lang: Option<Lang>,
    /// `PROVIDER:NAME`.
    pub model: Option<String>,
    pub model_url: Option<String>,
    /// Seconds.
    pub model_timeout: Option<u64>,
    /// For search by meaning: a Hugging Face repository, a folder, or `none`.
    pub embedding_model: Option<String>,
    /// For scans and pictures: a Hugging Face repository, a folder, or `none`.
    pub ocr_model: Option<String>,
    /// Whether the text in photos is indexed too.
    pub read_photos: Option<bool>,
    /// `gemini:NAME` or `openai:NAME`.
    pub image_model: Option<String>,
    pub image_url: Option<String>,
    pub image_dir: Option<String>,
    pub keep_drawings: Option<bool>,
    pub youtube_url: Option<String>,
    /// Changes to the identities that YouTube is asked under, and new ones, by name.
    pub youtube_clients: BTreeMap<String, serde_json::Map<String, serde_json::Value>>,
    /// The identities that ask about a video, in turn.
    pub youtube_players: Option<Vec<String>>,
    /// The program to fall back on, or `none`.
    pub ytdlp: Option<String>,
    /// Whether `read_url` may reach this computer and its network.
    pub allow_private_urls: bool,
    /// The address of an HTTP proxy, for every outside request.
    pub proxy: Option<String>,
    /// The place whose weather is meant when none is named.
    pub home_place: Option<String>,
    pub weather_url: Option<String>,
    pub rates_url: Option<String>,
    /// The keys that raise the app's widget, or `none`.
    pub hotkey: Option<String>,
    /// Standing answers for the built-in tools.
    pub permissions: Permissions,
    pub hooks: Vec<Hook>,
}

impl Settings {
    pub fn load(home: &Home) -> Result<Self, Problem> {
        let path = home.config_file();
        let text = file::read_text(&path)?.unwrap_or_default();
        file::parse_toml(&path.display(), &text)
    }

    /// Whether Gemini is asked to keep what it draws, so that an edit can continue it.
    pub fn keeps_drawings(&self) -> bool {
        self.keep_drawings.unwrap_or(true)
    }

    /// Sets or removes top-level keys.
    pub fn change(home: &Home, changes: &[(&str, Option<&str>)]) -> Result<(), Problem> {
        Self::edit(home, |document| {
            for &(key, value) in changes {
                match value {
                    Some(value) => document[key] = toml_edit::value(value),
                    None => drop(document.remove(key)),
                }
            }
        })
    }

    /// Sets a top-level key to `true` or `false`.
    pub fn switch(home: &Home, key: &str, on: bool) -> Result<(), Problem> {
        Self::edit(home, |document| document[key] = toml_edit::value(on))
    }

    /// Keeps the user's other lines and comments.
    fn edit(home: &Home, change: impl FnOnce(&mut DocumentMut)) -> Result<(), Problem> {
        let path = home.config_file();
        let _lock = file::lock(&path)?;
        let text = file::read_text(&path)?.unwrap_or_default();
        let mut document = text.parse::<DocumentMut>().map_err(|error| {
            file::invalid(&path.display(), &text, error.span(), error.message())
        })?;
        change(&mut document);
        file::write(&path, document.to_string().as_bytes())
    }
}

/// The user's standing answers, by a tool's name, or the start of one and `*`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Permissions(BTreeMap<String, Permission>);

impl Permissions {
    /// The most specific answer counts.
    pub fn of(&self, tool: &str) -> Option<Permission> {
        let fitting = self.0.iter().filter(|(key, _)| covers(key, tool));
        let closest = fitting.max_by_key(|(key, _)| (*key == tool, key.len()));
        closest.map(|(_, permission)| *permission)
    }

    /// The restrictions that cover none of `tools`, and so protect nothing.
    pub fn strays(&self, tools: &[&str]) -> impl Iterator<Item = &str> {
        let restricting =
            self.0.iter().filter(|(key, it)| **it != Permission::Allow && *key != "*");
        let keys = restricting.map(|(key, _)| key.as_str());
        keys.filter(|key| !tools.iter().any(|tool| covers(key, tool)))
    }

    /// Whether a tool has an answer under its very name.
    pub fn names(&self, tool: &str) -> bool {
        self.0.contains_key(tool)
    }

    pub fn set(&mut self, tool: &str, permission: Permission) {
        self.0.insert(tool.to_owned(), permission);
    }
}

fn covers(key: &str, tool: &str) -> bool {
    key == tool || key.strip_suffix('*').is_some_and(|start| tool.starts_with(start))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Permission {
    Allow,
    Ask,
    Deny,
}

/// A command of the user's that runs around tool calls.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    pub when: When,
    /// A glob over full tool names.
    pub tool: String,
    pub command: Vec<String>,
    /// Seconds.
    pub timeout: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    Before,
    After,
}
