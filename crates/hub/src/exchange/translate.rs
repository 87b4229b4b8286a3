//! Another client's entry, in Jipsa's terms.

use std::path::{MAIN_SEPARATOR_STR, Path};
use std::sync::LazyLock;

use jipsa_messages::{Problem, problem};
use jipsa_store::Permissions;
use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Client, Found};
use crate::settings::keys::{is_known, meant_restriction};
use crate::settings::{self, Place};
use crate::{Entry, Transport};

/// Clients differ on the unit of `timeout`, and nobody means this many seconds.
const MILLISECONDS_FROM: f64 = 5000.0;
/// Keys that only Gemini CLI writes.
const GEMINI_KEYS: [&str; 4] = ["httpUrl", "trust", "includeTools", "excludeTools"];

static PLACEHOLDER: LazyLock<Result<Regex, regex::Error>> =
    LazyLock::new(|| Regex::new(r"\$\{(?<braced>[^{}]+)\}|\$(?<bare>[A-Z_a-z][0-9A-Z_a-z]*)"));

#[derive(Clone, Copy)]
pub(super) struct Translator<'a> {
    pub(super) client: Option<Client>,
    /// The folder that the entry's relative paths start from.
    pub(super) project: Option<&'a Path>,
    pub(super) cwd: &'a Path,
    pub(super) home: Option<&'a Path>,
    /// What VS Code would ask the user for.
    pub(super) inputs: &'a [Value],
}

/// An object whose keys are taken out as they are understood.
struct Keys(Map<String, Value>);

impl Translator<'_> {
    pub(super) fn translate(mut self, name: &str, written: &Value) -> Found {
        if GEMINI_KEYS.iter().any(|key| written.get(key).is_some()) {
            self.client = Some(Client::Gemini);
        }
        let mut keys = Keys::of(written.clone());
        let mut entry = self.entry(name, &mut keys);
        // A restriction that wasn't understood must not be lost.
        let mut unread = keys.take_restrictions();
        if let Some(key) = unread.keys().find(|key| is_known(key)) {
            entry = Err(problem!(Invalid: "server_entry_invalid", server = name, key = key));
        }
        // Correcting a key must not bring approvals to life.
        for answers in unread.values_mut().filter_map(Value::as_object_mut) {
            answers.retain(|_, answer| *answer != "allow");
        }
        Found { name: name.trim().to_owned(), entry, unread, dropped: keys.rest().collect() }
    }

    fn entry(self, name: &str, keys: &mut Keys) -> Result<Entry, Problem> {
        let is_extension = keys.take(&["source"]) == "extension" || keys.0.contains_key("settings");
        keys.take(&["name"]);
        let mut ours = Map::new();
        ours.extend(command(keys));
        ours.extend(address(keys));
        ours.insert("oauth".into(), self.oauth(keys));
        ours.insert("timeout".into(), self.timeout(keys));
        ours.insert("permissions".into(), restrictions(keys));
        let is_off = (keys.scalar("disabled") == true) | (keys.scalar("enabled") == false);
        ours.insert("disabled".into(), is_off.into());
        ours.retain(|_, value| !value.is_null());
        if is_extension && !ours.contains_key("command") && !ours.contains_key("url") {
            return Err(problem!("import_extension", server = name));
        }

        let mut entry = Entry::parse(name, &ours.into())?;
        entry.transport.take_if(|transport| *transport == Transport::Stdio);
        if entry.command.is_some() && entry.cwd.is_none() {
            entry.cwd = self.project.map(|folder| folder.display().to_string());
        }
        for (place, text) in entry.texts_mut() {
            *text = self.respell(place, text);
        }
        forward_variables(keys, &mut entry);
        Ok(entry)
    }

    fn oauth(self, keys: &mut Keys) -> Value {
        let is_cursors = keys.0.contains_key("auth");
        let mut theirs = Keys::of(keys.take(&["oauth", "auth"]));
        let port = theirs.take(&["callbackPort"]).as_u64();
        let callback = port.map(|port| format!("http://localhost:{port}/callback"));
        // In these clients a secret belongs to a sign-in with the browser.
        let is_browser = is_cursors
            | port.is_some()
            | !theirs.take(&["authorizationUrl", "enabled"]).is_null()
            | (self.client == Some(Client::Gemini));
        let secret = theirs.take(&["clientSecret", "CLIENT_SECRET", "client_secret"]);
        let grant = (is_browser && !secret.is_null()).then_some("authorization_code");
        let scope = match theirs.take(&["scope", "scopes"]) {
            Value::Array(scopes) if scopes.is_empty() => Value::Null,
            Value::Array(scopes) => {
                scopes.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ").into()
            }
            scope => scope,
        };
        let ours = json!({
            "clientId": theirs.take(&["clientId", "CLIENT_ID", "client_id"]),
            "clientSecret": secret,
            "tokenUrl": theirs.take(&["tokenUrl", "token_url"]),
            "scope": scope,
            "grant": theirs.take(&["grant"]).as_str().or(grant),
            "redirectUri": theirs.take(&["redirectUri"]).as_str().or(callback.as_deref()),
            "clientMetadataUrl": theirs.take(&["clientMetadataUrl"]),
        });
        keys.0.extend(theirs.rest().map(|key| (format!("oauth.{key}"), true.into())));
        ours
    }

    fn timeout(self, keys: &mut Keys) -> Value {
        let is_in_milliseconds =
            |timeout: f64| self.client == Some(Client::Gemini) || timeout >= MILLISECONDS_FROM;
        let general = keys.scalar("timeout").as_f64();
        let general = general.map(|t| if is_in_milliseconds(t) { t / 1000.0 } else { t });
        let seconds = keys.scalar("tool_timeout_sec").as_f64().or(general);
        json!(seconds.map(|seconds| seconds.ceil() as u64))
    }

    /// Fills in the placeholders that only an editor knows, and respells the other variables.
    fn respell(self, place: Place<'_>, text: &str) -> String {
        let Ok(placeholder) = &*PLACEHOLDER else { return text.to_owned() };
        let workspace = self.project.unwrap_or(self.cwd);
        let bare = |name: &str| {
            // Elsewhere a `$` is itself, or is meant for the shell that the entry starts.
            let is_all_of_a_value = matches!(place, Place::Env(_) | Place::Header(_))
                && text.trim_start_matches("Bearer ").len() == name.len() + 1
                && name == name.to_uppercase();
            let expands = self.client.map_or(is_all_of_a_value, |client| client == Client::Gemini);
            expands.then(|| format!("${{{name}}}"))
        };
        let braced = |inside: &str| match inside {
            "userHome" => Some(self.home?.display().to_string()),
            "workspaceFolder" | "workspaceRoot" => Some(workspace.display().to_string()),
            "workspaceFolderBasename" => Some(workspace.file_name()?.display().to_string()),
            "/" | "pathSeparator" => Some(MAIN_SEPARATOR_STR.to_owned()),
            _ => Some(self.input(inside.strip_prefix("input:")?)),
        };
        let respell = |found: &Captures<'_>| {
            let respelled = match found.name("bare") {
                Some(name) => bare(name.as_str()),
                None => braced(&found["braced"]),
            };
            respelled.unwrap_or_else(|| found[0].to_owned())
        };
        placeholder.replace_all(text, respell).into_owned()
    }

    /// What VS Code would ask for comes from a variable of the same name.
    fn input(self, id: &str) -> String {
        let name = super::export::variable_name(id);
        let input = self.inputs.iter().find(|input| input["id"] == id);
        match input.and_then(|input| input["default"].as_str()) {
            Some(default) => format!("${{{name}:-{default}}}"),
            None => format!("${{{name}}}"),
        }
    }
}

fn command(keys: &mut Keys) -> [(String, Value); 4] {
    let (mut args, mut env) = (keys.take(&["args"]), keys.take(&["env", "environment"]));
    let mut command = keys.take(&["command"]);
    // Older Zed files nest everything in the command.
    if let Value::Object(_) = command {
        let mut nested = Keys::of(command);
        (command, args, env) =
            (nested.take(&["path"]), nested.take(&["args"]), nested.take(&["env"]));
    }
    // Some clients take a whole command line. A path with a space in it is not one.
    if let Some(line) = command.as_str()
        && args.as_array().map_or(args.is_null(), Vec::is_empty)
        && !line.contains(['"', '\''])
        && line
            .trim()
            .split_once(char::is_whitespace)
            .is_some_and(|(program, _)| !program.contains(['/', '\\', '$', '%']))
    {
        command = line.split_whitespace().collect();
    }
    if let Some([program, rest @ ..]) = command.as_array().map(Vec::as_slice) {
        args = rest.iter().chain(args.as_array().into_iter().flatten()).cloned().collect();
        command = program.clone();
    }
    [("command", command), ("args", args), ("env", env), ("cwd", keys.take(&["cwd"]))]
        .map(|(key, value)| (key.to_owned(), value))
}

fn address(keys: &mut Keys) -> [(String, Value); 3] {
    let mut transport = keys.take(&["type", "transport", "transportType"]);
    if let Some(word) = transport.as_str().map(|word| word.trim().to_lowercase()) {
        transport = json!(Some(word).filter(|word| !word.is_empty()));
    }
    [
        ("type", transport),
        ("url", keys.take(&["httpUrl", "url", "serverUrl"])),
        ("headers", keys.take(&["headers", "http_headers"])),
    ]
    .map(|(key, value)| (key.to_owned(), value))
}

/// The tools that were blocked stay so, as do all that are missing from a list of usable ones.
fn restrictions(keys: &mut Keys) -> Value {
    let mut names = |spellings: &[&str]| -> Vec<String> {
        let lists = spellings.iter().filter_map(|key| {
            let names = Vec::<String>::deserialize(keys.0.get(*key)?).ok()?;
            keys.take(&[key]);
            Some(names)
        });
        lists.flatten().collect()
    };
    let usable = names(&["includeTools", "enabled_tools", "enabledTools"]);
    let mut blocked = names(&["disabledTools", "excludeTools", "disabled_tools"]);
    blocked.extend(usable.first().map(|_| "*".to_owned()));
    let usable = usable.into_iter().map(|tool| (tool, "ask"));
    let mut all = own_restrictions(keys);
    let listed = usable.chain(blocked.into_iter().map(|tool| (tool, "deny")));
    all.extend(listed.map(|(tool, answer)| (tool, answer.into())));
    all.into()
}

/// Those of Jipsa's own `permissions`. Any approval in it is left, to be reported.
fn own_restrictions(keys: &mut Keys) -> Map<String, Value> {
    let Some(Value::Object(written)) = keys.0.get_mut("permissions") else { return Map::new() };
    let Ok(permissions) = Permissions::deserialize(json!(written)) else { return Map::new() };
    written.retain(|_, answer| *answer == "allow");
    Keys::of(json!(settings::restrictions(&permissions))).0
}

/// Codex expands nothing, and names the variables that it passes on if they are set.
fn forward_variables(keys: &mut Keys, entry: &mut Entry) {
    if let Some(name) = keys.take(&["bearer_token_env_var"]).as_str().filter(|it| !it.is_empty()) {
        entry.headers.insert("Authorization".into(), format!("Bearer ${{{name}}}"));
    }
    for (header, name) in Keys::of(keys.take(&["env_http_headers"])).0 {
        entry.headers.extend(name.as_str().map(|name| (header, format!("${{{name}:-}}"))));
    }
    for name in keys.take(&["env_vars"]).as_array().into_iter().flatten() {
        let name = name.as_str().or(name["name"].as_str());
        entry.env.extend(name.map(|name| (name.to_owned(), format!("${{{name}:-}}"))));
    }
}

impl Keys {
    fn of(value: Value) -> Self {
        Self(if let Value::Object(keys) = value { keys } else { Map::new() })
    }

    /// The value under the first of these spellings that is there.
    fn take(&mut self, spellings: &[&str]) -> Value {
        spellings.iter().find_map(|key| self.0.shift_remove(*key)).unwrap_or_default()
    }

    /// A number or a flag, even one in quotes. Anything else is left, to be reported.
    fn scalar(&mut self, key: &str) -> Value {
        let unquoted = |text: &str| serde_json::from_str(&text.to_lowercase()).ok();
        let value = self.0.get(key).and_then(|it| it.as_str().map_or(Some(it.clone()), unquoted));
        let value = value.filter(|it| it.is_number() || it.is_boolean());
        value.inspect(|_| drop(self.0.shift_remove(key))).unwrap_or_default()
    }

    fn take_restrictions(&mut self) -> Map<String, Value> {
        let all = std::mem::take(&mut self.0).into_iter();
        let (restrictions, rest) = all.partition(|(key, it)| meant_restriction(key, it).is_some());
        self.0 = rest;
        restrictions
    }

    /// The keys that nothing took, unless they said nothing.
    fn rest(self) -> impl Iterator<Item = String> {
        let nothing = [json!(null), json!(false), json!([]), json!({}), json!("")];
        self.0.into_iter().filter(move |(_, value)| !nothing.contains(value)).map(|(key, _)| key)
    }
}
