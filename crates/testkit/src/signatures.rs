//! Tools for scripted servers, each from one line.

use serde_json::{Value, json};

/// The MCP description of `name(argument, optional?:integer, mode?:a|b) What it does.`
pub fn described(signature: &str) -> Value {
    let (name, rest) = signature.split_once('(').unwrap();
    let (arguments, description) = rest.split_once(')').unwrap();
    let (mut properties, mut required) = (json!({}), Vec::new());
    for argument in arguments.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        let (name, kind) = argument.split_once(':').unwrap_or((argument, "string"));
        required.extend(Some(name).filter(|name| !name.ends_with('?')));
        properties[name.trim_end_matches('?')] = match kind.contains('|') {
            true => json!({"enum": kind.split('|').collect::<Vec<_>>()}),
            false => json!({"type": kind}),
        };
    }
    let input = json!({"type": "object", "properties": properties, "required": required});
    json!({"name": name, "description": description.trim(), "inputSchema": input})
}
