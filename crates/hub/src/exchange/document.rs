//! Finding the servers in another client's file, or in a fragment from a README.

use std::path::Path;

use jipsa_messages::{Problem, problem};
use jipsa_store::file::parse_toml;
use serde_json::{Map, Value};

use super::translate::Translator;
use super::{Client, switches};
use crate::settings::parse;
use crate::settings::variables::home;
use crate::{Entry, Variables};

/// Where clients put their servers, as JSON pointers.
const ROOTS: [&str; 6] =
    ["/mcpServers", "/servers", "/mcp/servers", "/mcp.servers", "/context_servers", "/mcp_servers"];
const TARGETS: [&str; 4] = ["command", "url", "serverUrl", "httpUrl"];

/// Where a text came from.
pub struct Origin<'a> {
    /// What errors call it.
    pub label: String,
    pub file: Option<&'a Path>,
    pub cwd: &'a Path,
    pub variables: &'a Variables,
}

/// Another client's server, in Jipsa's terms.
pub struct Found {
    pub name: String,
    pub entry: Result<Entry, Problem>,
    /// The keys that look like restrictions, and that Jipsa can't read.
    pub unread: Map<String, Value>,
    /// The keys that were left out: approvals, and whatever Jipsa has no use for.
    pub dropped: Vec<String>,
}

pub fn read(text: &str, origin: &Origin<'_>) -> Result<Vec<Found>, Problem> {
    let root = decode(text, origin)?;
    let home = home(origin.variables);
    let (client, project) = origin.file.and_then(Client::of_project_file).unzip();
    let inputs = root.get("inputs").or(root.pointer("/mcp/inputs")).and_then(Value::as_array);
    let translator = Translator {
        client,
        // The user's own file has the same name as a project's.
        project: project.filter(|project| Some(*project) != home),
        cwd: origin.cwd,
        home,
        inputs: inputs.map_or(&[], Vec::as_slice),
    };

    let mut found = Vec::new();
    let mut take = |servers: &Value, translator: Translator<'_>, settings: &[&Value]| {
        for (name, written) in servers.as_object().into_iter().flatten() {
            let mut one = translator.translate(name, written);
            if let Ok(entry) = &mut one.entry {
                entry.disabled |= settings.iter().any(|settings| switches::is_off(name, settings));
            }
            found.push(one);
        }
    };
    // Claude Code keeps the servers and switches of each project in the user's file.
    let projects = || root["projects"].as_object().into_iter().flatten();
    let elsewhere = client.zip(project).map(|(c, p)| switches::elsewhere(c, p, origin.variables));
    let mut settings = vec![&root];
    settings.extend(projects().map(|(_, settings)| settings).chain(elsewhere.iter().flatten()));
    for servers in ROOTS.iter().filter_map(|at| root.pointer(at)) {
        take(servers, translator, &settings);
    }
    for (folder, settings) in projects() {
        let project = Some(Path::new(folder));
        take(&settings["mcpServers"], Translator { project, ..translator }, &[&root, settings]);
    }
    if found.is_empty() && is_entry(&root) {
        let name = root["name"].as_str().map_or_else(|| guess_name(&root), String::from);
        found.push(translator.translate(&name, &root));
    } else if found.is_empty() {
        let named = root.as_object().into_iter().flat_map(Map::iter).filter(|(_, v)| is_entry(v));
        found.extend(named.map(|(name, written)| translator.translate(name, written)));
    }
    Ok(found)
}

fn decode(text: &str, origin: &Origin<'_>) -> Result<Value, Problem> {
    // Blanked rather than removed, so that an error still names the right line.
    let unfenced = |line| if str::trim(line).starts_with("```") { "" } else { line };
    let lines: Vec<&str> = text.trim_start_matches('\u{FEFF}').lines().map(unfenced).collect();
    let text = lines.join("\n");

    let is_toml = origin.file.and_then(Path::extension).is_some_and(|ending| ending == "toml")
        || lines.iter().any(|line| line.trim_start().starts_with("[mcp_servers"));
    if is_toml {
        return parse_toml(&origin.label, &text);
    }
    let text = text.trim_end().trim_end_matches(',');
    let first = lines.iter().map(|l| l.trim()).find(|l| !l.is_empty() && !l.starts_with("//"));
    let parsed = match first {
        // READMEs often show only what goes between the braces.
        Some(first) if first.starts_with('"') => parse(&origin.label, &format!("{{{text}\n}}")),
        _ => parse(&origin.label, text),
    };
    parsed.map_err(|problem| match lines.iter().position(|line| has_ellipsis(line)) {
        Some(at) => problem!(Invalid: "import_ellipsis", path = origin.label, line = at + 1),
        None => problem,
    })
}

/// Whether a README has left something out here, outside any string or comment.
fn has_ellipsis(line: &str) -> bool {
    let unquoted: String = line.replace("\\\"", "").split('"').step_by(2).collect();
    let code = unquoted.split('/').next().unwrap_or_default();
    code.contains("...") || code.contains('…')
}

fn is_entry(value: &Value) -> bool {
    let is_target = |key: &&str| value[*key].is_string() || value[*key].is_array();
    TARGETS.iter().any(is_target) || value["command"]["path"].is_string()
}

/// `https://mcp.linear.app/mcp` is "linear", and `npx -y @scope/server-memory@1` is "memory".
fn guess_name(entry: &Value) -> String {
    let url = TARGETS[1..].iter().find_map(|key| url::Url::parse(entry[*key].as_str()?).ok());
    let site = url
        .as_ref()
        .and_then(url::Url::domain)
        .and_then(|domain| domain.split('.').find(|label| !["www", "mcp", "api"].contains(label)));
    let words = entry["args"].as_array().into_iter().flatten().chain([&entry["command"]]);
    let mut words = words.filter_map(Value::as_str);
    let package = words.find(|word| word.contains("mcp") || word.contains("server"));
    let package =
        package.and_then(|word| word.rsplit(['/', '\\']).next()?.split(['@', '.']).next());
    let parts = site.or(package).unwrap_or_default().split(['-', '_']);
    let parts: Vec<_> = parts.filter(|part| !["mcp", "server", ""].contains(part)).collect();
    if parts.is_empty() { "server".to_owned() } else { parts.join("-") }
}
