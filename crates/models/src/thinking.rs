//! Tells a model's answer from the thinking that a server left in front of it.
//!
//! Thinking only ever comes first. Its opening tag may be missing, because many chat templates put
//! it at the end of the prompt.

use jipsa_locales::{WordFile, Words, korean, words};

/// What opens and closes thinking, in lowercase.
const TAGS: [(&str, &str); 13] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<seed:think>", "</seed:think>"),
    ("<mm:think>", "</mm:think>"),
    ("[think]", "[/think]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|start_thinking|>", "<|end_thinking|>"),
    ("<|think|>", "<|content|>"),
    ("<|channel>thought", "<channel|>"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
];

static THINKING: WordFile = words!("thinking.txt");
static OPENINGS: Words = THINKING.list("openings");
static BETWEEN_TAGS: Words = THINKING.list("between tags");
/// What may follow a tag which is spoken of.
static PARTICLES: Words = korean::PARTICLES.list("case + and + also + after a quotation");

/// How a text begins, as far as it has come.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Start {
    /// With an answer, or with thinking that has no opening tag and hasn't ended.
    Plain,
    /// With thinking that a tag opens at this offset, and none has closed.
    Thinking(usize),
    /// With thinking, which ends at this offset.
    Thought(usize),
}

pub(crate) fn start(text: &str) -> Start {
    let text = text.to_ascii_lowercase();
    let mut end = unmarked_end(&text);
    loop {
        let at = skip_blank(&text, end.unwrap_or(0));
        let Some((inside, close)) = opened(&text[at..]) else { break };
        let mut closings = inside.match_indices(close).map(|(length, _)| &inside[..length]);
        match closings.find(|thought| !thought.ends_with('`')) {
            None => return Start::Thinking(at),
            // A sentence about both tags.
            Some(word) if BETWEEN_TAGS.has(word.trim()) => break,
            Some(thought) => end = Some(text.len() - inside.len() + thought.len() + close.len()),
        }
    }
    end.map_or(Start::Plain, Start::Thought)
}

/// Whether a text starts with thinking that has only a closing tag.
pub(crate) fn is_unmarked(text: &str) -> bool {
    unmarked_end(&text.to_ascii_lowercase()).is_some()
}

/// Whether more is needed to tell that a text is not the start of a tag.
pub(crate) fn may_become_tag(text: &str) -> bool {
    let mut tags = TAGS.iter().flat_map(|&(open, close)| [open, close]);
    tags.any(|tag| text.len() < tag.len() && agree(text, tag))
}

/// Whether a piece of text could complete a closing tag.
pub(crate) fn may_close(piece: &str) -> bool {
    piece.chars().any(|letter| TAGS.iter().any(|(_, close)| close.ends_with(letter)))
}

/// Whether a text starts with words that models start to think with.
pub(crate) fn sounds_like_thinking(text: &str) -> bool {
    OPENINGS.iter().any(|opening| text.len() >= opening.len() && agree(text, opening))
}

/// Whether the tag that a text starts with, and never closes, is the subject of a sentence.
pub(crate) fn is_about_its_tag(text: &str) -> bool {
    opened(&text.to_ascii_lowercase()).is_some_and(|(rest, _)| {
        let word = rest.split(' ').next().unwrap_or_default();
        !rest.is_empty() && (["", ",", ":"].contains(&word) || PARTICLES.has(word))
    })
}

pub(crate) fn skip_blank(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start().len()
}

/// What follows the opening tag that a text starts with, and the tag that would close it.
fn opened(text: &str) -> Option<(&str, &'static str)> {
    TAGS.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))
}

fn unmarked_end(text: &str) -> Option<usize> {
    // In JSON, a tag is part of some string.
    if text.trim_start().starts_with('{') || opened(text.trim_start()).is_some() {
        return None;
    }
    let end = |&(open, close): &(&str, &str)| {
        let (before, after) = text.split_once(close)?;
        let is_markup = before.contains(open.trim_end_matches('>'));
        (!is_markup && !is_quoted(before, after)).then_some(text.len() - after.len())
    };
    TAGS.iter().filter_map(end).min()
}

/// Whether what stands between two texts is code, a quotation, or a word in a sentence.
fn is_quoted(before: &str, after: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let is_code = before.matches("```").count() % 2 == 1 || line.matches('`').count() % 2 == 1;
    let quotes = [("\"", "\""), ("'", "'"), ("(", ")"), ("“", "”"), ("‘", "’"), ("*", "*")];
    let is_enclosed =
        quotes.iter().any(|(left, right)| line.ends_with(left) && after.starts_with(right));
    let is_word = line.ends_with(' ')
        && line.trim_end().ends_with(|last| !matches!(last, '.' | '!' | '?' | '…'))
        && !after.trim_start().starts_with('{');
    is_code || is_enclosed || is_word
}

/// Whether two texts are the same as far as both go.
fn agree(one: &str, other: &str) -> bool {
    one.bytes().zip(other.bytes()).all(|(one, other)| one.eq_ignore_ascii_case(&other))
}
