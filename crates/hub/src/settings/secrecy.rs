//! Finding the secrets that are written into an entry.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::variables::{self, Mention, Piece};
use super::{Entry, Place};
use crate::Variables;

pub(crate) const HIDDEN: &str = "***";
/// Hiding a shorter value wherever it turns up would blot out ordinary words.
const SHORTEST_SECRET: usize = 6;
const SECRET_WORDS: [&str; 10] =
    ["key", "token", "secret", "pass", "pwd", "auth", "credential", "cookie", "sig", "bearer"];
const SCHEMES: [&str; 3] = ["Bearer", "Basic", "Token"];

/// A password in an address, a labelled value, or a word that no person made up.
static TELLTALES: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(&format!(
        r#"(?x)
        ://[^/:@\s]*: (?<password>[^/\s]+) @
        | (?<label>(?i-u:[\w-]*(?:{words})[\w-]*)) ["']?\ ?[=:]\ ?["']?
            (?:(?:{schemes})\ )? (?<labelled>[^\s&"';]+)
        | (?<known>(?-u:\b(?:sk[-_]|gsk_|AIza|gh[pousr]_|github_pat_|xox[abp]-|hf_)[\w-]{{8,}}))
        | (?<opaque>(?-u:[\w+-]{{24,}})=*)
        "#,
        words = SECRET_WORDS.join("|"),
        schemes = SCHEMES.join("|"),
    ))
});

/// Puts `replace(label, secret)` in the place of each secret. Variables stay, being no secrets.
pub(crate) fn conceal(entry: &mut Entry, mut replace: impl FnMut(&str, &str) -> String) {
    let mut flag = String::new();
    for (place, text) in entry.texts_mut() {
        let (label, is_secret) = match place {
            Place::Command | Place::Cwd => continue,
            Place::Env(name) => (name, names_a_secret(name)),
            Place::Header(name) => (name, !is_plain_header(name)),
            Place::Argument if flag.starts_with('-') && !flag.contains('=') => {
                (flag.as_str(), names_a_secret(&flag) && !text.starts_with('-'))
            }
            Place::ClientSecret => ("client_secret", true),
            Place::Argument | Place::Url | Place::OAuth => ("secret", false),
        };
        let pieces = variables::pieces(text, &Variables::new());
        let is_whole = is_secret && pieces.len() == 1;
        let write = |piece| match piece {
            Piece::Literal(text) if is_whole => whole(label, text, &mut replace),
            Piece::Literal(text) => parts(label, text, &mut replace),
            Piece::Variable(mention) => {
                let is_secret = is_secret || names_a_secret(mention.name);
                let is_harmless =
                    |text: &&str| !is_secret && parts("", text, &mut |_, _| "".into()) == *text;
                Mention { default: mention.default.filter(is_harmless), ..mention }.to_string()
            }
        };
        let concealed = pieces.into_iter().map(write).collect();
        let original = std::mem::replace(text, concealed);
        flag = if place == Place::Argument { original } else { String::new() };
    }
}

/// The secrets of one server, to be kept out of whatever it says back.
pub(crate) struct Scrubber(Vec<String>);

impl Scrubber {
    pub(crate) fn new(written: &Entry, expanded: &Entry, variables: &Variables) -> Self {
        let mut secrets = Vec::new();
        conceal(&mut expanded.clone(), |_, secret| {
            secrets.push(secret.to_owned());
            String::new()
        });
        for (_, text) in written.clone().texts_mut() {
            let named = variables::mentions(text, variables).filter(|m| names_a_secret(m.name));
            secrets.extend(named.filter_map(|mention| mention.value(variables)).map(String::from));
        }
        secrets.retain(|secret| secret.len() >= SHORTEST_SECRET);
        Self(secrets)
    }

    pub(crate) fn scrub(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, secret| text.replace(secret, HIDDEN))
    }
}

fn whole(label: &str, text: &str, replace: &mut dyn FnMut(&str, &str) -> String) -> String {
    match text.split_once(' ') {
        _ if matches!(text, "" | "true" | "false") => text.to_owned(),
        Some((scheme, secret)) if SCHEMES.contains(&scheme) => {
            format!("{scheme} {}", replace(label, secret))
        }
        _ => replace(label, text),
    }
}

fn parts(label: &str, text: &str, replace: &mut dyn FnMut(&str, &str) -> String) -> String {
    let Ok(telltales) = &*TELLTALES else { return replace(label, text) };
    let is_path = text.starts_with(['/', '~', '.']) || text.get(1..3) == Some(":\\");
    let conceal = |found: &Captures<'_>| {
        let password = found.name("password").map(|secret| ("password", secret));
        let labelled = found.name("label").map(|label| label.as_str()).zip(found.name("labelled"));
        let labelled = labelled
            .filter(|(label, secret)| names_a_secret(label) && !SCHEMES.contains(&secret.as_str()));
        let opaque = found.name("opaque").filter(|word| !is_path && is_random(word.as_str()));
        let unlabelled = found.name("known").or(opaque).map(|secret| (label, secret));
        let all = found.get_match();
        match password.or(labelled).or(unlabelled) {
            Some((label, secret)) => {
                let before = &text[all.start()..secret.start()];
                let after = &text[secret.end()..all.end()];
                format!("{before}{}{after}", replace(label, secret.as_str()))
            }
            None => all.as_str().to_owned(),
        }
    };
    telltales.replace_all(text, conceal).into_owned()
}

/// It errs towards yes: a needless variable in an export costs less than a leaked key.
fn names_a_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    let says_where = ["file", "path", "dir", "url", "uri"].iter().any(|end| name.ends_with(end));
    name.ends_with("_pat") || !says_where && SECRET_WORDS.iter().any(|word| name.contains(word))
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
