//! Jipsa itself, as an entry in another client's settings.

use std::fs;
use std::path::{Path, PathBuf};

use jipsa_messages::{Problem, problem};
use jipsa_store::file;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item, Table, TableLike};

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
        let source = self.file.display();
        let is_toml = self.client == Client::Codex;
        let before = if is_toml { file::parse_toml(&source, text) } else { parse(&source, text) }?;
        let may_hold_keys = |value: &Value| value.is_null() || value.is_object();
        if !may_hold_keys(&before) || !may_hold_keys(&before[self.root()]) {
            return Err(self.misshapen());
        }
        let mut after = before.clone();
        after[self.root()][NAME] = self.over(&before[self.root()][NAME]);
        if !is_toml {
            return rewritten(&source, text, &after);
        }
        let mut document = text.parse::<DocumentMut>().map_err(|_| self.misshapen())?;
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        let servers = document.entry(self.root()).or_insert(implicit.into()).as_table_like_mut();
        servers.ok_or_else(|| self.misshapen())?.entry(NAME).or_insert(toml_edit::table());
        update_toml(document.as_table_mut(), &before, &after);
        Ok(document.to_string())
    }

    /// Our entry over an earlier one, of which all stays that the user may have added: a time-out,
    /// a header, a narrower `--toolbox`. Clients refuse the keys of the other transport.
    fn over(&self, earlier: &Value) -> Value {
        const STDIO: &str = "args env env_vars envFile cwd";
        const HTTP: &str = "headers http_headers env_http_headers";
        const NEITHER: &str = "type command url httpUrl serverUrl bearer_token_env_var";
        let other = if self.entry["command"].is_string() { HTTP } else { STDIO };
        let is_stale = |key: &str| other.split(' ').chain(NEITHER.split(' ')).any(|it| it == key);
        let mut fields = earlier.as_object().cloned().unwrap_or_default();
        fields.retain(|key, _| !is_stale(key) || self.entry.get(key).is_some());
        for (key, ours) in self.entry.as_object().into_iter().flatten() {
            match (key.as_str(), fields.entry(key).or_insert(Value::Null), ours) {
                (_, Value::Object(own), Value::Object(ours)) => own.extend(ours.clone()),
                ("args", own, ours) if own[0] == ours[0] => {}
                ("env_vars", Value::Array(own), Value::Array(ours)) => {
                    let new: Vec<_> = ours.iter().filter(|it| !own.contains(it)).cloned().collect();
                    own.extend(new);
                }
                (_, own, ours) => own.clone_from(ours),
            }
        }
        fields.into()
    }

    fn misshapen(&self) -> Problem {
        problem!(Invalid: "connect_misshapen", path = self.file.display(), key = self.root())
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
                Client::ClaudeDesktop => return Err(problem!(Invalid: "connect_stdio_only")),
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

/// Makes `table`, which reads as `before`, read as `after`, touching only what differs.
fn update_toml(table: &mut dyn TableLike, before: &Value, after: &Value) {
    let keys = before.as_object().into_iter().flat_map(|fields| fields.keys());
    keys.filter(|key| after.get(key).is_none()).for_each(|gone| drop(table.remove(gone)));
    for (key, new) in
        after.as_object().into_iter().flatten().filter(|(key, new)| before[key] != **new)
    {
        let item = table.entry(key).or_insert(Item::None);
        if let Some(inner) = item.as_table_like_mut().filter(|_| new.is_object()) {
            update_toml(inner, &before[key], new);
            continue;
        }
        let mut value = toml(new);
        item.as_value().iter().for_each(|old| value.decor_mut().clone_from(old.decor()));
        *item = value.into();
    }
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
