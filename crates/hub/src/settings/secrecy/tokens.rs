//! The keys that stand in a web address with nothing to label them.

use std::sync::LazyLock;

use regex::Regex;

use crate::settings::address::is_web;

const SHORTEST: usize = 8;
/// Letters and digits this few may be an abbreviation.
const ABBREVIATION: usize = 4;
/// Their addresses name the program that would run, which must be seen.
const FORGES: [&str; 3] = ["github.com/", "gitlab.com/", "raw.githubusercontent.com/"];

/// Words in one case or in camel case, perhaps with a number after them. Or a date, or a version.
static NAME: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?x)^(
        ( ( [A-Z]{0,4} [a-z] | [A-Z] ) [a-z]{2,} ( [A-Z][a-z]{2,} )* (AI|API|MCP|DB)? | [A-Z]+ ) [0-9]{0,4}
        | [0-9]{1,8} | v[0-9]+ (alpha|beta) [0-9]*
        )$",
    )
});

/// The segments of paths and the values of queries that don't read as words.
pub(super) fn in_addresses(text: &str) -> impl Iterator<Item = &str> {
    let addresses = text.split([' ', '"', '\'']).filter_map(|word| word.split_once("://"));
    let addresses = addresses
        .filter(|(scheme, rest)| is_web(scheme) && !FORGES.iter().any(|it| rest.starts_with(it)));
    let parts = addresses.flat_map(|(_, rest)| {
        let (path, query) = rest.split_once(['?', '#']).unwrap_or((rest, ""));
        let values = query.split(['&', '#']).map(|it| it.split_once('=').map_or(it, |it| it.1));
        path.split('/').skip(1).chain(values)
    });
    parts.filter(|part| is_token(part))
}

fn is_token(part: &str) -> bool {
    let runs = || part.split(|c: char| !c.is_ascii_alphanumeric());
    let is_mixed = |run: &&str| {
        run.len() == ABBREVIATION
            && run.contains(|c: char| c.is_ascii_digit())
            && run.contains(|c: char| c.is_ascii_alphabetic())
    };
    let is_odd = |run: &str| run.len() > ABBREVIATION && !is_name(run);
    // An escape such as `%20` would run into the word after it.
    let has_odd_run = part.split('%').enumerate().any(|(at, text)| {
        let text = if at == 0 { text } else { text.get(2..).unwrap_or_default() };
        text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_odd)
    });
    part.len() >= SHORTEST && (has_odd_run || runs().filter(is_mixed).count() > 1)
}

fn is_name(run: &str) -> bool {
    let lower = run.to_lowercase().replace("http", "a").replace("mcp", "a");
    let mut consonants = lower.split(|c: char| "aeiouy".contains(c) || c.is_ascii_digit());
    NAME.as_ref().is_ok_and(|name| name.is_match(run)) && consonants.all(|it| it.len() < 5)
}
