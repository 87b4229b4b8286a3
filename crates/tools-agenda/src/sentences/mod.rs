//! What the intents share. Their patterns take free words cheaply, which are only read here.

pub(crate) mod answers;
pub(crate) mod draft;
pub(crate) mod lists;
pub(crate) mod pointer;
pub(crate) mod undo;
pub(crate) mod wanted;

use std::ops::Range;

use jipsa_language::{Grain, Slots, When};
use jipsa_messages::{Lang, Message};
use jipsa_secrets::span;
use jipsa_toolbox::{Calls, Context, Miss, Planned, Seen, Tool};
use serde::de::DeserializeOwned;

use crate::query::Query;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// Refuses a reading in which the last of the user's words were taken for a filler, as in "remind
/// me to try again".
pub(crate) fn check_end(slots: &Slots<'_>, slot: &str, context: &Context<'_>) -> Result<(), Miss> {
    let Some(words) = slots.all(slot).last() else { return Ok(()) };
    let sentence = context.sentence.as_str();
    let after = &sentence[span(sentence, words).end..];
    let rest = context.sentence.part(after);
    let is_cut = rest.is("agenda-fillers")
        && !rest.is("agenda-courtesy")
        && !after.starts_with([',', '.', '!']);
    if is_cut { Err(Miss::Unsure) } else { Ok(()) }
}

/// A slot's words with the marks that cling to them, which may be part of a password. Words that
/// only point elsewhere, as "that" does, are for a model to fill in.
pub(crate) fn own_words<'a>(words: &str, context: &Context<'a>) -> Result<&'a str, Miss> {
    if !has_words(words) || context.sentence.part(words).is("agenda-vague") {
        return Err(Miss::Unsure);
    }
    let sentence = context.sentence.as_str();
    let Range { start, end } = span(sentence, words);
    let start = sentence[..start].trim_end_matches(QUOTES).len();
    let after = sentence[end..].trim_start_matches(|c| QUOTES.contains(&c) || "!?".contains(c));
    let words = sentence[start..sentence.len() - after.len()].trim_start_matches([':', ' ']);
    let quoted = words.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    Ok(quoted.filter(|inner| !inner.contains(['"', '“'])).unwrap_or(words))
}

/// The shortest `{text}` that a class finds in some words, with the ending that its `[add]` tag gives.
pub(crate) fn trimmed(words: &str, class: &str, context: &Context<'_>) -> String {
    let text = |parse: &Slots<'_>| parse.get("text").unwrap_or_default().to_owned();
    let mut parses = context.sentence.part(words).parses(class);
    parses
        .retain(|it| !it.has("verb") || context.sentence.part(&text(it)).ends_with("agenda-stem"));
    let best = parses.iter().min_by_key(|parse| (text(parse).len(), !parse.has("add")));
    best.map_or(words.to_owned(), |it| text(it) + it.get("add").unwrap_or_default())
}

/// `[hinted]` marks words that may well mean something else.
pub(crate) fn offered_if_hinted(slots: &Slots<'_>, calls: Vec<Planned>, label: Message) -> Calls {
    if slots.has("hinted") { Err(Miss::Near(calls, label)) } else { Ok(calls) }
}

/// What the previous turn's calls of a tool gave.
pub(crate) fn results<T: Tool<Output: DeserializeOwned>>(
    context: &Context<'_>,
) -> impl Iterator<Item = T::Output> {
    context.all_last::<T>().into_iter().filter_map(|(_, result)| result)
}

/// The conversation before its last turns that called nothing but these tools.
pub(crate) fn before<'a>(tools: &[&str], context: &Context<'a>) -> Context<'a> {
    let is_other = |turn: &Seen<'_>| {
        turn.calls.is_empty() || turn.calls.iter().any(|call| !tools.contains(&call.tool))
    };
    let end = context.seen.iter().rposition(is_other).map_or(0, |last| last + 1);
    Context { seen: &context.seen[..end], ..*context }
}

/// Whether words that match nothing are surely a name, so that the reply can say there is none.
pub(crate) fn is_name(words: &str, context: &Context<'_>) -> bool {
    (1..=3).contains(&Query::new(words).len())
        && !context.sentence.part(words).contains("agenda-no-name")
}

/// The `id` and the `others` of a call.
pub(crate) fn split_ids(ids: impl IntoIterator<Item = i64>) -> Option<(i64, Vec<i64>)> {
    let mut ids = ids.into_iter();
    Some((ids.next()?, ids.collect()))
}

/// The language of the sentence, for the words that go into a question.
pub(crate) fn lang(context: &Context<'_>) -> Lang {
    let is_written = |lang: &Lang| context.sentence.as_str().contains(|letter| lang.writes(letter));
    Lang::ALL.into_iter().rfind(is_written).unwrap_or_default()
}

/// Whether it is a time on the clock, unlike "Friday" or "the morning".
fn is_point(when: &When) -> bool {
    !when.is_interval && when.grain <= Grain::Hour
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// The words of a class in a text, with their places. Korean words may run together, so a short one
/// that is part of a longer word is passed over: 국내일정 holds no 내일.
fn mentions<'a>(
    words: &'a str,
    class: &str,
    context: &Context<'a>,
) -> Vec<(Range<usize>, Vec<Slots<'a>>)> {
    let runs_on = |at: usize| {
        words[..at].ends_with(char::is_alphabetic) && words[at..].starts_with(char::is_alphabetic)
    };
    let mut found = context.sentence.part(words).find_all(class);
    found.retain_mut(|(place, parses)| {
        // "7시 반찬" is not half past seven.
        if let Some((head, last)) = words[place.clone()].rsplit_once(' ')
            && runs_on(place.end)
            && last.chars().count() == 1
        {
            place.end = place.start + head.len();
            *parses = context.sentence.part(head).parses(class);
        }
        let own = &words[place.clone()];
        let is_sure = own.contains(|c: char| c.is_ascii_digit())
            || parses.iter().any(|parse| parse.has("sure"))
            || own.chars().count() > 2 && !(runs_on(place.start) && words.contains(' '));
        !parses.is_empty() && (is_sure || !runs_on(place.start) && !runs_on(place.end))
    });
    found
}
