//! Finding the secrets that are written into an entry.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::variables::{self, Mention, Piece};
use super::{Entry, Place};
use crate::Variables;

pub(crate) const HIDDEN: &str = "***";
const SECRET_WORDS: [&str; 10] =
    ["key", "token", "secret", "pass", "pwd", "auth", "credential", "cookie", "sig", "bearer"];
const SCHEMES: [&str; 4] = ["Bearer", "Basic", "Token", "ApiKey"];
/// The flags with which a bridge such as `mcp-remote` takes a header.
const HEADER_FLAGS: [&str; 3] = ["--header", "--headers", "-H"];
/// The flags with which a shell takes a script.
const SCRIPT_FLAGS: [&str; 4] = ["-c", "-lc", "/c", "-Command"];

/// A credential in an address, a labelled value, or a word that no person made up.
static TELLTALES: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(&format!(
        r#"(?x)
        https?:// (?<user>[^/:@\s]+) :? @
        | ://[^/:@\s]*: (?<password>[^/\s]+) @
        | (?<label>(?i-u:[\w-]*(?:{words}|pw)[\w-]*)) ["']?\ ?[=:]\ ?(?<quote>["'])?
            (?:(?i-u:{schemes})\ )? (?<labelled>[^\s&"';]+)
        | (?<known>(?-u:\b(?:sk[-_]|gsk_|AIza|gh[pousr]_|github_pat_|xox[abp]-|hf_)[\w-]{{8,}}))
        | (?<opaque>(?-u:[\w+-]{{24,}})=*)
        "#,
        words = SECRET_WORDS.join("|"),
        schemes = SCHEMES.join("|"),
    ))
});

type Replace<'a> = &'a mut dyn FnMut(&str, &str) -> String;

/// Puts `replace(label, secret)` in the place of each secret. Variables stay, being no secrets, but
/// lose a default that may be one. Gives the names of those.
pub(crate) fn conceal(
    entry: &mut Entry,
    mut replace: impl FnMut(&str, &str) -> String,
) -> Vec<String> {
    let (mut flag, mut bared) = (String::new(), Vec::new());
    for (place, text) in entry.texts_mut() {
        let header = header_in(&flag, text).filter(|_| place == Place::Argument);
        let (head, value) = text.split_at(header.map_or(0, |(_, at)| at));
        let (label, is_secret) = match (place, header) {
            (Place::Command | Place::Cwd, _) => continue,
            (_, Some((name, _))) | (Place::Header(name), _) => (name, !is_plain_header(name)),
            (Place::Env(name), _) => (name, names_a_secret(name)),
            (Place::Argument, _) if flag.starts_with('-') && !flag.contains('=') => {
                (flag.as_str(), names_a_secret(&flag) && !text.starts_with('-'))
            }
            (Place::ClientSecret, _) => ("client_secret", true),
            (Place::Argument | Place::Url | Place::OAuth, _) => ("secret", false),
        };
        let pieces = variables::pieces(value, &Variables::new());
        let is_whole = is_secret && pieces.len() == 1;
        let write = |piece| match piece {
            Piece::Literal(text) if is_whole => whole(label, text, &mut replace),
            Piece::Literal(text) => parts(label, text, &mut replace),
            Piece::Variable(mut mention) => {
                let is_secret = is_secret || names_a_secret(mention.name);
                if mention.default.take_if(|default| !is_harmless(default, is_secret)).is_some() {
                    bared.push(mention.name.to_owned());
                }
                mention.to_string()
            }
        };
        let concealed =
            [head.to_owned()].into_iter().chain(pieces.into_iter().map(write)).collect();
        let original = std::mem::replace(text, concealed);
        flag = if place == Place::Argument { original } else { String::new() };
    }
    bared
}

/// The name of the header that an argument gives, and where its value starts.
fn header_in<'a>(flag: &str, argument: &'a str) -> Option<(&'a str, usize)> {
    let attached = argument.split_once('=').filter(|(flag, _)| HEADER_FLAGS.contains(flag));
    let header = attached.map(|(_, it)| it).or(HEADER_FLAGS.contains(&flag).then_some(argument))?;
    let (name, value) = header.split_once([':', '='])?;
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    is_name.then_some((name, argument.len() - value.trim_start().len()))
}

fn is_harmless(default: &str, is_secret: bool) -> bool {
    variables::pieces(default, &Variables::new()).into_iter().all(|piece| match piece {
        Piece::Literal(text) if is_secret => text.is_empty(),
        Piece::Literal(text) => parts("", text, &mut |_, _| String::new()) == text,
        Piece::Variable(Mention { name, default }) => {
            default.is_none_or(|it| is_harmless(it, is_secret || names_a_secret(name)))
        }
    })
}

fn whole(label: &str, text: &str, replace: Replace<'_>) -> String {
    match text.split_once(' ') {
        _ if matches!(text, "" | "true" | "false") => text.to_owned(),
        Some((scheme, secret)) if is_scheme(scheme) => {
            format!("{scheme} {}", replace(label, secret))
        }
        _ => replace(label, text),
    }
}

/// `label` names the text as a whole.
fn parts(label: &str, text: &str, replace: Replace<'_>) -> String {
    let Ok(telltales) = &*TELLTALES else { return replace(label, text) };
    let is_path =
        text.starts_with(['/', '\\', '~', '.']) || matches!(text.get(1..3), Some(":\\" | ":/"));
    let (mut concealed, mut copied, mut from) = (String::new(), 0, 0);
    while let Some(found) = telltales.captures_at(text, from) {
        let named = |group, label| Some((label, found.name(group)?.range()));
        let is_opaque = !is_path && found.name("opaque").is_some_and(|it| is_random(it.as_str()));
        let secret = named("password", "password")
            .or(named("user", "key"))
            .or_else(|| labelled(text, &found, SCRIPT_FLAGS.contains(&label)))
            .or(named("known", label))
            .or(named("opaque", label).filter(|_| is_opaque));
        from = found.name("label").unwrap_or(found.get_match()).end();
        if let Some((label, secret)) = secret {
            concealed += &text[copied..secret.start];
            (copied, from) = (secret.end, secret.end);
            concealed += &replace(label, &text[secret]);
        }
    }
    concealed + &text[copied..]
}

/// The label that was found and the place of its value, which may have several words.
fn labelled<'a>(
    text: &str,
    found: &Captures<'a>,
    is_script: bool,
) -> Option<(&'a str, Range<usize>)> {
    let (label, word) = found.name("label").zip(found.name("labelled"))?;
    if !names_a_secret(label.as_str()) || is_scheme(word.as_str()) {
        return None;
    }
    let (before, after, rest) = (&text[..label.start()], &text[label.end()..], &text[word.end()..]);
    let opening =
        before.get(before.len().saturating_sub(1)..).filter(|it| ["\"", "'"].contains(it));
    let is_json_key = after.starts_with(['"', '\'']);
    let quote = found.name("quote").map(|it| it.as_str()).or(opening.filter(|_| !is_json_key));
    let more = match (quote, rest.find(';')) {
        (Some(quote), _) => rest.find(quote).unwrap_or(rest.len()),
        _ if is_script || is_json_key || before.ends_with(['?', '&']) => 0,
        // A connection string.
        (None, Some(end)) => end,
        // A header.
        _ if after.starts_with(':') => rest.len(),
        // Up to the next flag or setting.
        _ => {
            let words = rest.split_inclusive(' ').enumerate();
            let own =
                words.take_while(|(n, it)| *n == 0 || !it.starts_with('-') && !it.contains('='));
            own.map(|(_, word)| word.len()).sum()
        }
    };
    Some((label.as_str(), word.start()..word.end() + rest[..more].trim_end().len()))
}

fn is_scheme(word: &str) -> bool {
    SCHEMES.iter().any(|scheme| scheme.eq_ignore_ascii_case(word))
}

/// It errs towards yes: a needless variable in an export costs less than a leaked key.
pub(crate) fn names_a_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    let last_word = name.rsplit(['_', '-']).next().unwrap_or_default();
    let says_where = ["file", "path", "dir", "url", "uri"].iter().any(|end| name.ends_with(end))
        || ["port", "host", "domain"].contains(&last_word);
    name.ends_with("pw")
        || ["pat", "pin", "salt"].contains(&last_word)
        || !says_where && SECRET_WORDS.iter().any(|word| name.contains(word))
}

/// Nearly every header in a server's settings is there to carry a credential.
fn is_plain_header(name: &str) -> bool {
    let name = name.to_lowercase();
    ["accept", "content-type", "user-agent", "version", "region", "toolsets", "readonly"]
        .iter()
        .any(|plain| name.ends_with(plain))
}

fn is_random(word: &str) -> bool {
    let has_long_run = word.split(['-', '_']).any(|run| run.len() >= 12);
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let is_mixed_case = count(u8::is_ascii_uppercase) >= 6 && count(u8::is_ascii_lowercase) >= 6;
    has_long_run && (count(u8::is_ascii_digit) >= 3 || is_mixed_case)
}
