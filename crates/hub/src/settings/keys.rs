//! The keys of an entry that Jipsa does not read.

use serde_json::{Value, json};
use strsim::damerau_levenshtein;

const KEYS: [&str; 15] = [
    "type",
    "command",
    "args",
    "env",
    "cwd",
    "url",
    "serverUrl",
    "httpUrl",
    "headers",
    "oauth",
    "allowPrivate",
    "disabled",
    "trusted",
    "timeout",
    "permissions",
];
const OAUTH_KEYS: [&str; 7] =
    ["clientId", "clientSecret", "tokenUrl", "scope", "grant", "redirectUri", "clientMetadataUrl"];
/// What other clients, or people who guess, write where Jipsa has `permissions`.
const TOOL_LISTS: [&str; 9] = [
    "permissions",
    "disabledtools",
    "excludetools",
    "includetools",
    "enabledtools",
    "allowedtools",
    "blockedtools",
    "deniedtools",
    "denylist",
];

pub(crate) fn is_known(key: &str) -> bool {
    KEYS.contains(&key)
}

/// Each with its value. One within `oauth` is named `oauth.KEY`.
pub(crate) fn unknown(entry: &Value) -> impl Iterator<Item = (String, &Value)> {
    let strays = |prefix: &'static str, object, known: &'static [&str]| {
        let fields = Value::as_object(object).into_iter().flatten();
        let fields = fields.filter(|(key, _)| !known.contains(&key.as_str()));
        fields.map(move |(key, value)| (format!("{prefix}{key}"), value))
    };
    strays("", entry, &KEYS).chain(strays("oauth.", &entry["oauth"], &OAUTH_KEYS))
}

/// The restriction that an unknown key was probably meant to be, if its value restricts anything.
pub(crate) fn meant_restriction(key: &str, value: &Value) -> Option<&'static str> {
    let key =
        key.rsplit('.').next().unwrap_or_default().to_lowercase().replace(['_', '-', ' '], "");
    let is_near = |word: &str| damerau_levenshtein(&key, word) <= word.len().div_ceil(4);
    let says =
        |value: &Value, word: &str| value.to_string().trim_matches('"').eq_ignore_ascii_case(word);
    let is_off = ["false", "0", "no", "off"].iter().any(|word| says(value, word));
    let is_empty = is_off || [json!(null), json!([]), json!({}), json!("")].contains(value);
    let denies = |value: &Value| says(value, "deny") || says(value, "ask");
    let has_denial = denies(value)
        || value.as_object().is_some_and(|it| it.values().any(denies) || it.contains_key("deny"));

    // "enabled" is only a few letters from "disabled", and means the opposite.
    let switches_off =
        match key.starts_with('e') && is_near("enabled") || key == "active" || key == "isactive" {
            true => is_off,
            false => !is_empty && (is_near("disabled") || key.ends_with("disabled")),
        };
    let only_allows = value.as_object().is_some_and(|it| it.values().all(|it| says(it, "allow")));
    let lists_tools =
        !is_empty && !only_allows && (key == "deny" || TOOL_LISTS.into_iter().any(is_near));
    (has_denial || lists_tools).then_some("permissions").or(switches_off.then_some("disabled"))
}
