//! The words, sentences and lines of a text.

use std::ops::Range;

use jipsa_locales::Words;
use memchr::{memchr, memmem, memrchr};

use crate::shape::{COUNTERS, NUMERALS, SYMBOLS, Shape, is_year};
use crate::vocabulary::{
    EXAMPLE, GRAMMAR, NAMED, NUMBERED, ORDINARY, SECRETS, SENTENCES, UNITS, WELL_KNOWN, is_in,
};

static AFTER_NUMERALS: Words = SECRETS.list("after numerals");
static HONORIFICS: Words = SECRETS.list("honorifics");
static DESCRIBING: Words = SENTENCES.list("describing");
static PREDICATES: Words = SENTENCES.list("predicates");
static CLAUSE_ENDS: Words = SENTENCES.list("clause ends");

/// No label speaks for a value further away than this many bytes.
const NEAR: usize = 400;

/// The words of a text, without the punctuation around them.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let parts = text.split(|c: char| c.is_whitespace() || "|\"“”=;".contains(c));
    let parts = parts.flat_map(|part| {
        let is_amount = part.rsplit_once(',').is_some_and(|it| !it.0.contains(char::is_alphabetic));
        part.split(move |c| "()".contains(c) || c == ',' && !is_amount)
    });
    parts.map(bare).filter(|word| !word.is_empty())
}

/// A word without quotes, emphasis, a sentence's stop, or the Korean ending after a value.
pub(crate) fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(['\'', '‘', '`', '(', ':']).trim_start_matches("**");
    let word = word.trim_end_matches(['.', ',', ';', ':', '?', ')', '\'', '’', '`', '~']);
    let word = word.strip_suffix("**").filter(|it| !it.ends_with('*')).unwrap_or(word);
    let bracketed = word.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let word = bracketed.filter(|it| it.contains(char::is_numeric)).unwrap_or(word);
    let spelled = word.trim_end_matches(is_in(&AFTER_NUMERALS));
    if spelled.len() >= 12 && spelled.chars().all(is_in(&NUMERALS)) {
        return spelled;
    }
    let stem = word.trim_end_matches(|c: char| !c.is_ascii());
    let ending = &word[stem.len()..];
    let is_ending = stem.len() >= 4 && !ending.is_empty() && !UNITS.has_stem_of(ending);
    if is_ending && !COUNTERS.has_start_of(ending) { bare(stem) } else { word }
}

/// The words of a text that look like a password, or with `digits` like a PIN.
pub(crate) fn suspects(text: &str, digits: bool) -> Vec<&str> {
    let all: Vec<_> = words(text).collect();
    let is_talk = is_sentence(text);
    if is_talk && all.iter().any(|word| EXAMPLE.has_stem_of(word)) {
        return Vec::new();
    }
    let is_suspect = |at: usize, word: &str| match Shape::of(word) {
        _ if WELL_KNOWN.has(word) && all.len() > 2 => false,
        Shape::Digits => {
            let is_numbered = at > 0 && NUMBERED.has(all[at - 1]) || word.starts_with('#');
            // A telephone number may be written in groups.
            let is_group = |it: Option<&&str>| {
                it.is_some_and(|it| it.len() >= 3 && it.parse::<u16>().is_ok())
                    && !text.contains('\t')
            };
            let is_counted = all.get(at + 1).is_some_and(|next| UNITS.has(next))
                || is_group(all.get(at + 1))
                || is_group(all[..at].last());
            digits && (word.ends_with(['*', '#']) || !is_year(word) && !is_numbered && !is_counted)
        }
        Shape::Mixed => {
            let before = all[..at].iter().rfind(|it| !["is", "-"].contains(it));
            let is_name = before.is_some_and(|it| NAMED.has_stem_of(it))
                || all.get(at + 1).is_some_and(|next| HONORIFICS.has_start_of(next));
            !is_name || word.contains(SYMBOLS)
        }
        _ => false,
    };
    all.iter().enumerate().filter(|&(at, word)| is_suspect(at, word)).map(|it| *it.1).collect()
}

/// Whether a word is one that people write about a password, and so no password itself.
pub(crate) fn is_ordinary(word: &str) -> bool {
    let is_source = word.contains(['(', '[', '=']) || word.contains('.') && word.is_ascii();
    word.chars().count() < 2
        || GRAMMAR.has(word)
        || ORDINARY.has_stem_of(word)
        || is_source
        || is_predicate(word)
}

/// Whether a word can follow "the password is" without being it.
pub(crate) fn describes(word: &str) -> bool {
    is_ordinary(word) || word.len() <= 12 && DESCRIBING.has_end_of(word)
}

/// Whether a word ends a sentence or clause.
fn is_predicate(word: &str) -> bool {
    PREDICATES.has_end_of(word.trim_end_matches(['.', '!', '?'])) || CLAUSE_ENDS.has_end_of(word)
}

pub(crate) fn is_sentence(line: &str) -> bool {
    words(line).count() >= 3 && words(line).any(|word| GRAMMAR.has(word) || is_predicate(word))
}

/// What is near `at` of the rest of its line.
pub(crate) fn line_from(text: &str, at: usize) -> &str {
    let near = &text[at..text.floor_char_boundary(at + NEAR)];
    let length = near.find(['\n', '\r']).unwrap_or_else(|| {
        // A long key is not cut in two.
        let rest = &text[at + near.len()..];
        near.len()
            + rest
                .bytes()
                .take(1 << 14)
                .take_while(|it| it.is_ascii_alphanumeric() || b"+/".contains(it))
                .count()
    });
    &text[at..at + length]
}

/// What is near `at` of its line so far.
pub(crate) fn line_to(text: &str, at: usize) -> &str {
    let near = &text[text.ceil_char_boundary(at.saturating_sub(NEAR))..at];
    near.rsplit('\n').next().unwrap_or(near)
}

pub(crate) fn line_around(text: &str, at: usize) -> &str {
    &text[at - line_to(text, at).len()..at + line_from(text, at).len()]
}

/// The whole line that `at` is in, unless it is longer than a heading or a table's header can be.
pub(crate) fn whole_line(text: &str, at: usize) -> Option<&str> {
    const LONGEST: usize = 4_000;
    let (from, to) = (at.saturating_sub(LONGEST), text.len().min(at + LONGEST));
    let start = memrchr(b'\n', &text.as_bytes()[from..at]).map_or(0, |it| from + it + 1);
    let end = memchr(b'\n', &text.as_bytes()[at..to]).map_or(text.len(), |it| at + it);
    (end - start <= LONGEST).then(|| text[start..end].trim_end_matches('\r'))
}

/// The sentence of its line that `at` is in.
pub(crate) fn sentence_at(text: &str, at: usize) -> &str {
    let (before, after) = (line_to(text, at), line_from(text, at));
    let start =
        at - before.len() + memmem::rfind(before.as_bytes(), b". ").map_or(0, |stop| stop + 2);
    &text[start..at + after.find(". ").unwrap_or(after.len())]
}

/// Where in `text` a slice of it is.
pub fn span(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}
