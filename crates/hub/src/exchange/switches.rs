//! The lists in which other clients switch servers off, apart from the servers' own entries.

use std::path::Path;

use jipsa_store::file;
use serde_json::Value;

use super::Client;
use crate::Variables;
use crate::settings::parse;
use crate::settings::variables::home;

const OFF: [&str; 4] =
    ["/disabledMcpServers", "/disabledMcpjsonServers", "/mcp/excluded", "/excludeMCPServers"];
/// Where there is such a list, any server that is not on it is off.
const ONLY: [&str; 2] = ["/mcp/allowed", "/allowMCPServers"];

pub(super) fn is_off(name: &str, settings: &Value) -> bool {
    let has = |at: &&str| Some(settings.pointer(at)?.as_array()?.iter().any(|it| it == name));
    OFF.iter().filter_map(has).any(|has| has) || ONLY.iter().filter_map(has).any(|has| !has)
}

/// The client's settings that have a say about the servers in a project's file.
pub(super) fn elsewhere(client: Client, project: &Path, variables: &Variables) -> Vec<Value> {
    let mut files = match client {
        Client::ClaudeCode | Client::Gemini => client.files(variables, project),
        _ => return Vec::new(),
    };
    if client == Client::ClaudeCode {
        let folders = [project].into_iter().chain(home(variables)).map(|it| it.join(".claude"));
        files.extend(
            folders.flat_map(|it| [it.join("settings.json"), it.join("settings.local.json")]),
        );
    }
    let read = |path: &Path| parse(&path.display(), &file::read_text(path).ok()??).ok();
    let with_project = |root: Value| [root["projects"][&*project.to_string_lossy()].clone(), root];
    files.iter().filter_map(|path| read(path)).flat_map(with_project).collect()
}
