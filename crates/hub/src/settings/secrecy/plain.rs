//! Which values are plainly no secret. All others may be one, whatever they are called.

use serde_json::Value;

/// The last words of names whose values describe something.
const DESCRIPTIVE: [&str; 48] = [
    "name",
    "user",
    "username",
    "email",
    "author",
    "owner",
    "org",
    "host",
    "hostname",
    "server",
    "domain",
    "port",
    "region",
    "zone",
    "timezone",
    "tz",
    "lang",
    "language",
    "locale",
    "level",
    "mode",
    "env",
    "environment",
    "profile",
    "project",
    "model",
    "provider",
    "format",
    "encoding",
    "type",
    "transport",
    "version",
    "db",
    "database",
    "schema",
    "branch",
    "repo",
    "repository",
    "path",
    "dir",
    "directory",
    "file",
    "browser",
    "tools",
    "toolsets",
    "readonly",
    "accept",
    "agent",
];
/// Words that settings are full of.
const COMMON: [&str; 29] = [
    "true",
    "false",
    "none",
    "null",
    "auto",
    "default",
    "debug",
    "info",
    "warn",
    "warning",
    "error",
    "trace",
    "production",
    "development",
    "stdio",
    "http",
    "https",
    "streamable-http",
    "json",
    "text",
    "utf-8",
    "utf8",
    "localhost",
    "serve",
    "start",
    "exec",
    "tool",
    "latest",
    "local",
];
/// No password is this short.
const TINY: usize = 3;

/// `label` is the variable, flag or header that the value is given to.
pub(super) fn is_plain(label: &str, value: &str) -> bool {
    if let Some(rest) = value.split_once("://").filter(|_| !value.contains(' ')).map(|it| it.1) {
        return address_parts(rest).all(|(label, part)| is_plain_in_address(label, part));
    }
    if let Ok(json @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(value) {
        return is_plain_json(label, &json);
    }
    if let Some((flag, value)) = value.split_once('=').filter(|_| value.starts_with("--")) {
        return is_plain(flag, value);
    }
    let is_pair_or_word = |word: &str| match word.split_once('=') {
        Some((name, value)) => is_identifier(name) && !value.is_empty() && is_plain(name, value),
        None => is_plain_word(word),
    };
    is_path(value) && !value.contains('=')
        || is_descriptive(label) && !value.contains(['=', ';', '!', '#'])
        || value.split([' ', ',', ';']).all(is_pair_or_word)
}

/// The segments of an address's path and the values of its query, each with its label. `rest` is
/// what follows the scheme.
pub(super) fn address_parts(rest: &str) -> impl Iterator<Item = (&str, &str)> {
    rest.split(['/', '?', '&', '#']).skip(1).map(|part| part.split_once('=').unwrap_or(("", part)))
}

pub(super) fn is_plain_in_address(label: &str, part: &str) -> bool {
    let is_word = |word: &str| {
        word.len() <= TINY || word.len() <= 20 && word.bytes().all(|it| it.is_ascii_lowercase())
    };
    let is_words = part.split(['-', '_', '.', '@']).all(is_word);
    label.is_empty() && is_words || is_plain(label, part)
}

pub(super) fn is_descriptive(label: &str) -> bool {
    let last_word = label.rsplit(['_', '-', '.']).next().unwrap_or_default();
    DESCRIPTIVE.iter().any(|word| word.eq_ignore_ascii_case(last_word))
}

pub(super) fn is_path(text: &str) -> bool {
    ["/", "\\", "~/", "~\\", "./", "../", ".\\"].iter().any(|start| text.starts_with(start))
        || matches!(text.get(1..3), Some(":\\" | ":/"))
}

fn is_identifier(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn is_plain_json(label: &str, json: &Value) -> bool {
    match json {
        Value::Object(fields) => fields.iter().all(|(key, value)| is_plain_json(key, value)),
        Value::Array(items) => items.iter().all(|item| is_plain_json(label, item)),
        Value::String(text) => is_plain(label, text),
        other => is_plain(label, &other.to_string()),
    }
}

fn is_plain_word(word: &str) -> bool {
    let is_number = |text: &str| {
        let digits = text.trim_end_matches(|c| "smhdkKMGbB".contains(c));
        (1..=6).contains(&digits.len()) && digits.bytes().all(|it| it.is_ascii_digit())
    };
    let is_lower = |text: &str| text.chars().all(|c| c.is_ascii_lowercase() || "-_.".contains(c));
    let is_flag =
        word.starts_with("--") && is_identifier(word) || word.starts_with('-') && is_lower(word);
    let is_file = word.rsplit_once('.').is_some_and(|(_, ending)| {
        mime_guess::from_ext(ending).first().is_some() || ["py", "db", "sqlite"].contains(&ending)
    });
    let is_package = word.starts_with('@') && word.contains('/')
        || is_lower(word) && word.split(['-', '_', '.']).any(|it| ["mcp", "server"].contains(&it));
    word.chars().count() <= TINY
        || word.split(['.', ':']).all(is_number)
        || COMMON.iter().any(|common| common.eq_ignore_ascii_case(word))
        || is_flag
        || is_path(word)
        || is_file
        || is_package
}
