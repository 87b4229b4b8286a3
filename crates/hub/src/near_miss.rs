//! The tools that a mistyped restriction was probably meant for.

use jipsa_store::{Permission, Permissions};
use strsim::damerau_levenshtein;

/// Those of a server's `tools` that must ask until the restriction is corrected. An answer under a
/// tool's very name leaves no doubt.
pub(crate) fn doubted<'a>(
    server: &str,
    permissions: &Permissions,
    tools: &[&'a str],
) -> Vec<&'a str> {
    let strays: Vec<&str> = permissions.strays(tools).collect();
    let is_doubted = |tool: &&str| {
        strays.iter().any(|key| is_near(server, key, tool))
            && !permissions.names(tool)
            && permissions.of(tool) != Some(Permission::Deny)
    };
    tools.iter().copied().filter(is_doubted).collect()
}

fn is_near(server: &str, key: &str, tool: &str) -> bool {
    let (server, tool, name) = (letters(server), letters(tool), letters(key));
    // Other clients put the server's name first, as in `mcp__server__tool`.
    let unprefixed = name.strip_prefix(&server).or(name.strip_prefix(&format!("mcp{server}")));
    [&*name].into_iter().chain(unprefixed).any(|name| {
        let length = name.chars().count();
        let is_close = |text: &str| damerau_levenshtein(name, text) <= length.div_ceil(4).min(3);
        let start: String = tool.chars().take(length).collect();
        // `delete` for `delete_issue`, `post_message` for `post`, or `*delete*`.
        let overlaps = tool.contains(name) || name.contains(&tool);
        match key.contains('*') {
            true => overlaps || is_close(&start),
            false => is_close(&tool) || overlaps && length.min(tool.len()) > 3,
        }
    })
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
