//! The secrets within a longer value: an address, a connection string or a script.

use std::ops::Range;
use std::sync::LazyLock;

use jipsa_secrets::{looks_random, may_name_a_secret, span, telltales};
use regex::{Captures, Regex};

use super::plain::{doubtful_parts, is_path};
use super::slot::Slot;
use super::{Replace, tokens};
use crate::Entry;
use crate::settings::address::passwords;
use crate::settings::destination::launch_length;

const SCHEMES: [&str; 4] = ["Bearer", "Basic", "Token", "ApiKey"];
/// The flags with which a shell takes a script.
const SCRIPT_FLAGS: [&str; 4] = ["-c", "-lc", "/c", "-Command"];

/// The places in a setting that may hold one: an address's lone user, or a labelled value.
static PLACES: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(&format!(
        r#"(?x)
        https?:// (?<user>[^/:@\s]+) :? @
        | (?<label>(?-u:[\w-]+)) ["']?\ ?[=:]\ ?(?<quote>["'])?
            (?:(?i-u:{schemes})\ )? (?<start>[^\s&"';])
        "#,
        schemes = SCHEMES.join("|"),
    ))
});

/// Replaces what looks like a secret. `label` names the text as a whole. With `is_wary`, any part
/// of an address counts that is not plainly harmless.
pub(super) fn conceal_parts(
    label: &str,
    text: &str,
    is_wary: bool,
    replace: Replace<'_>,
) -> String {
    let Ok(places) = &*PLACES else { return replace(label, text) };
    let mut secrets = Vec::from_iter(passwords(text).map(|span| ("password", span)));
    let mut from = 0;
    while let Some(found) = places.captures_at(text, from) {
        let named = |group, label| Some((label, found.name(group)?.range()));
        secrets.extend(
            named("user", "key").or_else(|| labelled(text, &found, SCRIPT_FLAGS.contains(&label))),
        );
        from = found.name("label").unwrap_or(found.get_match()).end();
    }
    let unlabelled = telltales(text).chain(random_words(text)).chain(flag_values(text));
    let unlabelled = unlabelled.chain(tokens::in_addresses(text).map(|it| span(text, it)));
    secrets.extend(unlabelled.map(|span| (label, span)));
    for (name, part) in doubtful_parts(text).into_iter().filter(|_| is_wary) {
        secrets.push((if name.is_empty() { label } else { name }, span(text, part)));
    }
    replace_each(text, secrets, replace)
}

/// A text may be a whole command line, whose words are then judged as arguments are.
fn flag_values(text: &str) -> Vec<Range<usize>> {
    let words: Vec<&str> = text.split_whitespace().map(|it| it.trim_matches(['"', '\''])).collect();
    let [command, words @ ..] = &words[..] else { return Vec::new() };
    let args: Vec<String> = words.iter().map(ToString::to_string).collect();
    let line = Entry { command: Some(command.to_string()), args, ..Entry::default() };
    let launch = launch_length(&line);
    let secret = |(at, word): (usize, &&str)| {
        let slot = Slot::of_argument(&line.args, at, launch);
        (slot.is_secret && slot.head < word.len()).then(|| span(text, &word[slot.head..]))
    };
    words.iter().enumerate().filter_map(secret).collect()
}

/// `Bearer KEY` is "Bearer " and the key. Any other text has an empty scheme.
pub(super) fn split_scheme(text: &str) -> (&str, &str) {
    let scheme = text.split_once(' ').filter(|(word, _)| is_scheme(word));
    text.split_at(scheme.map_or(0, |(word, _)| word.len() + 1))
}

/// Secrets that overlap become one, with the label of the first.
fn replace_each(
    text: &str,
    mut secrets: Vec<(&str, Range<usize>)>,
    replace: Replace<'_>,
) -> String {
    secrets.sort_by_key(|(_, span)| span.start);
    secrets.dedup_by(|(_, next), (_, last)| {
        let overlaps = next.start <= last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    let (mut concealed, mut copied) = (String::new(), 0);
    for (label, span) in secrets {
        concealed += &text[copied..span.start];
        copied = span.end;
        concealed += &replace(label, &text[span]);
    }
    concealed + &text[copied..]
}

fn random_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_+-".contains(c));
    let random = words.filter(|word| word.len() >= 24 && looks_random(word) && !is_path(text));
    random.map(|word| span(text, word))
}

/// The label that was found and the place of its value, which may have several words.
fn labelled<'a>(
    text: &str,
    found: &Captures<'a>,
    is_script: bool,
) -> Option<(&'a str, Range<usize>)> {
    let label = found.name("label").filter(|label| may_name_a_secret(label.as_str()))?;
    // Only now is the word's end sought, since one long word can hold thousands of other labels.
    let start = found.name("start")?.start();
    let word = text[start..].split(|c: char| c.is_whitespace() || "&\"';".contains(c)).next();
    let end = start + word.filter(|word| !is_scheme(word))?.len();
    let (before, after, rest) = (&text[..label.start()], &text[label.end()..], &text[end..]);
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
    Some((label.as_str(), start..end + rest[..more].trim_end().len()))
}

fn is_scheme(word: &str) -> bool {
    SCHEMES.iter().any(|scheme| scheme.eq_ignore_ascii_case(word))
}
