//! Which values are plainly no secret. All others may be one, whatever they are called.

use jipsa_secrets::looks_random;
use serde_json::Value;

use crate::settings::address::passwords;

/// The last words of names whose values describe something.
const DESCRIPTIVE: &str = "name user username u email author owner org host hostname h server domain \
    port region zone timezone tz lang language locale level mode env environment profile project \
    model provider format encoding type transport version db database schema branch repo \
    repository path dir directory file browser tools toolsets readonly accept agent";
/// Words in the names of amounts. Any other number may be a PIN.
const AMOUNTS: &str = "max min limit size length count timeout interval delay ttl ms seconds bytes \
    tokens width height dimensions";
/// Words that settings and the ends of addresses are full of.
const COMMON: &str = "true false none null auto default debug info warn warning error trace test \
    production development stdio http https streamable-http json text utf-8 utf8 localhost serve \
    start exec tool latest local messages stream graphql rest docs";
/// No password is this short.
const TINY: usize = 3;

/// `label` is the variable, flag or header that the value is given to.
pub(super) fn is_plain(label: &str, value: &str) -> bool {
    if is_address(value) {
        return doubtful_parts(value).is_empty();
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
    let is_login = value.contains(':') && value.contains('@');
    let is_amount = label.split(['_', '-']).any(|word| is_among(AMOUNTS, word)) && is_number(value);
    is_path(value)
        || is_amount
        || is_descriptive(label) && !is_login && !value.contains(['=', ';', '!', '#'])
        || value.split([' ', ',', ';']).all(is_pair_or_word)
}

/// Whether a value that was typed into a password's field may be shown all the same.
pub(crate) fn is_public(label: &str, value: &str) -> bool {
    let is_numeric = value.split(['.', ':']).all(is_number);
    let is_known = is_path(value) || is_address(value) || is_descriptive(label) || is_numeric;
    is_known && is_plain(label, value)
}

/// The segments of an address's path and the values of its query that may be a key, each with the
/// name that it has in the query.
pub(super) fn doubtful_parts(text: &str) -> Vec<(&str, &str)> {
    let Some((scheme, rest)) = text.split_once("://").filter(|_| is_address(text)) else {
        return Vec::new();
    };
    let rest = passwords(text).next().map_or(rest, |password| &text[password.end..]);
    let (path, query) = rest.split_once(['?', '#']).unwrap_or((rest, ""));
    let segments: Vec<&str> = path.trim_end_matches('/').split('/').skip(1).collect();
    // A web address often ends with its key, where a database's or a repository's has a name.
    let may_end_with_key = scheme.starts_with("http") && !path.starts_with("github.com/");
    let is_doubtful = |&(at, segment): &(usize, &&str)| {
        let is_word = |it: &str| {
            it.len() <= TINY || it.len() < 12 && it.bytes().all(|it| it.is_ascii_lowercase())
        };
        let is_words = segment.split(['-', '_', '.', '@']).all(is_word);
        !is_plain_word(segment) && (!is_words || may_end_with_key && at + 1 == segments.len())
    };
    let in_path =
        segments.iter().enumerate().filter(is_doubtful).map(|(_, segment)| ("", *segment));
    let in_query = query.split(['&', '#']).map(|part| part.split_once('=').unwrap_or(("", part)));
    in_path.chain(in_query.filter(|(name, value)| !is_plain(name, value))).collect()
}

pub(super) fn is_descriptive(label: &str) -> bool {
    is_among(DESCRIPTIVE, label.rsplit(['_', '-', '.']).next().unwrap_or_default())
}

pub(super) fn is_path(text: &str) -> bool {
    // A password or a key in Base64 may start with a slash too.
    let is_rooted = text.starts_with('/')
        && !text.contains(['!', '#', '+', '='])
        && !text.split('/').nth(1).is_some_and(looks_random);
    is_rooted
        || ["\\", "~/", "~\\", "./", "../", ".\\"].iter().any(|start| text.starts_with(start))
        || matches!(text.get(1..3), Some(":\\" | ":/"))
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
    let is_lower = word.chars().all(|c| c.is_ascii_lowercase() || "-_.".contains(c));
    let is_flag =
        word.starts_with("--") && is_identifier(word) || word.starts_with('-') && is_lower;
    let is_package = word.starts_with('@') && word.contains('/')
        || is_lower && word.split(['-', '_', '.']).any(|it| ["mcp", "server"].contains(&it));
    let is_file = word.rsplit_once('.').is_some_and(|(_, ending)| {
        is_among("py db sqlite", ending) || mime_guess::from_ext(ending).first().is_some()
    });
    let is_version_or_ports = word.contains(['.', ':']) && word.split(['.', ':']).all(is_number);
    word.chars().count() <= TINY
        || is_among(COMMON, word)
        || is_path(word)
        || is_flag
        || is_package
        || is_file
        || is_version_or_ports
}

/// Perhaps with a unit, as in `512mb`.
fn is_number(text: &str) -> bool {
    text.trim_end_matches(|c| "smhdkKMGgbB".contains(c)).parse::<u32>().is_ok()
}

fn is_address(text: &str) -> bool {
    text.contains("://") && !text.contains(' ')
}

fn is_identifier(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}
