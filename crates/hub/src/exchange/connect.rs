//! Jipsa itself, as an entry in another client's settings.

use std::fs;
use std::path::{Path, PathBuf};

use jipsa_messages::{Problem, problem};
use jipsa_store::file;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item, Table};

use super::Client;
use crate::Variables;
use crate::settings::{parse, rewritten};

const NAME: &str = "jipsa";
/// Codex hands a server no variable that isn't named, and the desktop tools need these.
const SESSION: [&str; 8] = [
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
    "XDG_DATA_DIRS",
    "XDG_DATA_HOME",
    "XDG_CONFIG_HOME",
];

pub enum Way {
    /// With the value of `JIPSA_HOME`, if that is set.
    Stdio {
        program: String,
        home: Option<String>,
    },
    Http {
        url: String,
        token: String,
    },
}

pub struct Connection {
    client: Client,
    entry: Value,
    /// The user's own settings file of that client, which need not exist.
    pub file: PathBuf,
}

impl Connection {
    pub fn new(client: Client, way: &Way, variables: &Variables) -> Result<Self, Problem> {
        let file = client.own_file(variables).ok_or(problem!("no_home"))?;
        Ok(Self { client, entry: entry(client, way)?, file })
    }

    /// The settings of a client that has no other server.
    pub fn document(&self) -> Value {
        json!({self.root(): {NAME: self.entry}})
    }

    /// [`Self::document`], in the client's own syntax.
    pub fn block(&self) -> Result<String, Problem> {
        self.merged("")
    }

    /// Merges the entry into the file. Returns where the file's earlier contents were copied to,
    /// if it had any and has changed.
    pub fn write(&self) -> Result<Option<PathBuf>, Problem> {
        let before = file::read_text(&self.file)?;
        let after = self.merged(before.as_deref().unwrap_or_default())?;
        if before.as_ref() == Some(&after) {
            return Ok(None);
        }
        let backup = before.map(|_| back_up(&self.file)).transpose()?;
        file::write(&self.file, after.as_bytes()).map(|()| backup)
    }

    fn root(&self) -> &'static str {
        match self.client {
            Client::Vscode => "servers",
            Client::Codex => "mcp_servers",
            Client::Zed => "context_servers",
            _ => "mcpServers",
        }
    }

    fn merged(&self, text: &str) -> Result<String, Problem> {
        if self.client == Client::Codex { self.merged_toml(text) } else { self.merged_json(text) }
    }

    fn merged_json(&self, text: &str) -> Result<String, Problem> {
        let source = self.file.display();
        let mut document = parse(&source, text)?;
        let may_hold_keys = |value: &Value| value.is_null() || value.is_object();
        if !may_hold_keys(&document) || !may_hold_keys(&document[self.root()]) {
            return Err(self.misshapen());
        }
        let entry = &mut document[self.root()][NAME];
        let mut fields = entry.as_object().cloned().unwrap_or_default();
        fields.retain(|key, _| !describes_the_way(key));
        for (key, value) in self.entry.as_object().into_iter().flatten() {
            match (fields.get_mut(key).and_then(Value::as_object_mut), value) {
                (Some(own), Value::Object(more)) => own.extend(more.clone()),
                _ => drop(fields.insert(key.clone(), value.clone())),
            }
        }
        *entry = fields.into();
        rewritten(&source, text, &document)
    }

    fn merged_toml(&self, text: &str) -> Result<String, Problem> {
        let mut document = text.parse::<DocumentMut>().map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            problem!(
                "file_invalid",
                path = self.file.display(),
                line = line,
                cause = error.message()
            )
        })?;
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        let servers = document.entry(self.root()).or_insert(implicit.into()).as_table_like_mut();
        let entry =
            servers.ok_or_else(|| self.misshapen())?.entry(NAME).or_insert(toml_edit::table());
        let entry = entry.as_table_like_mut().ok_or_else(|| self.misshapen())?;

        // Codex refuses an `env` beside a `url`.
        let is_stale = |key: &str| {
            (describes_the_way(key) || key == "env" && self.entry["url"].is_string())
                && self.entry.get(key).is_none()
        };
        let keys: Vec<String> = entry.iter().map(|(key, _)| key.to_owned()).collect();
        keys.iter().filter(|key| is_stale(key)).for_each(|key| drop(entry.remove(key)));
        for (key, value) in self.entry.as_object().into_iter().flatten() {
            match (entry.get_mut(key).and_then(Item::as_table_like_mut), value) {
                (Some(own), Value::Object(more)) => {
                    more.iter().for_each(|(key, value)| drop(own.insert(key, toml(value).into())));
                }
                _ => drop(entry.insert(key, toml(value).into())),
            }
        }
        Ok(document.to_string())
    }

    fn misshapen(&self) -> Problem {
        problem!("connect_misshapen", path = self.file.display(), key = self.root())
    }
}

fn entry(client: Client, way: &Way) -> Result<Value, Problem> {
    let is_typed = matches!(client, Client::ClaudeCode | Client::Vscode);
    let (kind, mut entry) = match way {
        Way::Stdio { program, home } => {
            let mut entry = json!({"command": program, "args": ["mcp"]});
            home.iter().for_each(|home| entry["env"] = json!({"JIPSA_HOME": home}));
            if client == Client::Codex && cfg!(target_os = "linux") {
                entry["env_vars"] = json!(SESSION);
            }
            ("stdio", entry)
        }
        Way::Http { url, token } => {
            let (url_key, headers_key) = match client {
                Client::ClaudeDesktop => return Err(problem!("connect_stdio_only")),
                Client::Codex => ("url", "http_headers"),
                Client::Gemini => ("httpUrl", "headers"),
                Client::Windsurf => ("serverUrl", "headers"),
                _ => ("url", "headers"),
            };
            (
                "http",
                json!({url_key: url, headers_key: {"Authorization": format!("Bearer {token}")}}),
            )
        }
    };
    if is_typed {
        entry["type"] = kind.into();
    }
    Ok(entry)
}

/// An earlier entry's other keys, such as its time-out or its approvals, are the user's.
fn describes_the_way(key: &str) -> bool {
    const KEYS: &str = "type command args env_vars url httpUrl serverUrl headers http_headers";
    KEYS.split(' ').any(|own| own == key)
}

/// An entry holds only texts, lists and tables.
fn toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(toml).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key, toml(field))).collect(),
        text => text.as_str().unwrap_or_default().into(),
    }
}

/// Never over an earlier backup, which may be the only copy of the original.
fn back_up(path: &Path) -> Result<PathBuf, Problem> {
    let mut backup = path.with_added_extension("bak");
    for number in 2.. {
        if !backup.exists() {
            break;
        }
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    fs::copy(path, &backup).map_err(|cause| file::unwritable(&backup, cause))?;
    Ok(backup)
}
