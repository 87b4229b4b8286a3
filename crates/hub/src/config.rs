//! `mcp.json`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jipsa_messages::{Problem, problem};
use jipsa_platform::process::BASIC_VARIABLES;
use jipsa_store::{Permissions, file};
use jsonc_parser::ParseOptions;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::local::Local;
use crate::variables::expand;
use crate::{Standing, Variables};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// One enabled server. A fault in its settings is its own, and leaves the others working.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) launch: Result<Local, Problem>,
    pub(crate) standing: Standing,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    command: Option<String>,
    args: Vec<Value>,
    env: BTreeMap<String, Value>,
    cwd: Option<PathBuf>,
    url: Option<String>,
    trusted: bool,
    timeout: Option<f64>,
    permissions: Permissions,
}

pub(crate) fn read(path: &Path, variables: &Variables) -> Result<Vec<Entry>, Problem> {
    let text = file::read_text(path)?.unwrap_or_default();
    let root: Option<Map<String, Value>> =
        jsonc_parser::parse_to_serde_value(&text, &ParseOptions::default()).map_err(|error| {
            let (path, line) = (path.display(), error.line_display());
            problem!("file_invalid", path = path, line = line, cause = error.kind())
        })?;
    let root = root.unwrap_or_default();
    let servers = match root.get("mcpServers") {
        Some(Value::Object(servers)) => servers,
        None if root.is_empty() => return Ok(Vec::new()),
        _ => return Err(problem!("servers_key_missing", path = path.display())),
    };
    let enabled = servers.iter().filter(|(_, written)| written["disabled"] != true);
    Ok(enabled.map(|(name, written)| entry(name, written, variables)).collect())
}

fn entry(name: &str, written: &Value, variables: &Variables) -> Entry {
    let (written, fault) = match Written::deserialize(written) {
        Ok(written) => (written, None),
        Err(cause) => (
            Written::default(),
            Some(problem!("server_entry_invalid", server = name, cause = cause)),
        ),
    };
    let timeout = written.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Entry {
        name: name.to_owned(),
        launch: fault.map_or_else(|| launch(name, &written, variables), Err),
        standing: Standing {
            trusted: written.trusted,
            permissions: written.permissions,
            timeout: timeout.filter(|timeout| !timeout.is_zero()).unwrap_or(DEFAULT_TIMEOUT),
        },
    }
}

fn launch(server: &str, written: &Written, variables: &Variables) -> Result<Local, Problem> {
    let text = |text: &str| {
        expand(text, variables)
            .map_err(|name| problem!("variable_unset", server = server, variable = name))
    };
    // People write `"PORT": 8080`, and mean its digits.
    let scalar = |value: &Value| value.as_str().map_or_else(|| Ok(value.to_string()), text);
    let command = match (&written.command, &written.url) {
        (Some(command), _) => text(command)?,
        (None, Some(_)) => return Err(problem!("server_is_remote", server = server)),
        (None, None) => return Err(problem!("server_command_unset", server = server)),
    };
    let mut env = variables.clone();
    env.retain(|name, _| BASIC_VARIABLES.iter().any(|basic| basic.eq_ignore_ascii_case(name)));
    for (name, value) in &written.env {
        env.insert(name.clone(), scalar(value)?);
    }
    Ok(Local {
        command,
        args: written.args.iter().map(scalar).collect::<Result<_, _>>()?,
        env,
        own_env: written.env.keys().cloned().collect(),
        cwd: written.cwd.clone(),
    })
}
