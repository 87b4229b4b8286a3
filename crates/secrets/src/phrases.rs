//! A wallet's recovery phrase: twelve words or more that make no sentence.

use jipsa_locales::Words;
use jipsa_locales::korean::is_hangul;

use crate::vocabulary::{GRAMMAR, SENTENCES, WALLET_WORDS};
use crate::words::span;

const SHORTEST: usize = 12;
const LENGTHS: [usize; 6] = [12, 15, 18, 21, 24, 25];

static IN_NO_WALLET: Words = SENTENCES.list("in no wallet");

/// Every such run of words in the text that follows a label.
pub(crate) fn labelled(text: &str) -> Vec<&str> {
    let is_word = |word: &str| {
        let is_korean = word.chars().all(is_hangul) && word.len() <= 12;
        is_korean && !IN_NO_WALLET.has_end_of(word) || is_listed(&word.to_lowercase())
    };
    runs(text, is_word, |length| length >= SHORTEST)
}

/// With no label, only a line or a numbered list that holds nothing else, and as many words as a wallet gives.
pub(crate) fn unlabelled(text: &str) -> Vec<&str> {
    let is_plain = |line: &&str| {
        line.len() >= SHORTEST * 4 && line.bytes().all(|it| it.is_ascii_lowercase() || it == b' ')
    };
    let lines = text.lines().map(|line| line.rsplit(": ").next().unwrap_or(line).trim());
    let phrases = |line| runs(line, is_listed, |length| LENGTHS.contains(&length)) == [line];
    let lists = memchr::memmem::find_iter(text.as_bytes(), "\n12. ").flat_map(|at| {
        let near = &text
            [text.ceil_char_boundary(at.saturating_sub(200))..text.floor_char_boundary(at + 250)];
        let list = near.find("1. ").map_or("", |start| &near[start..]);
        runs(list, is_listed, |length| LENGTHS.contains(&length))
    });
    lines.filter(is_plain).filter(|line| phrases(*line)).chain(lists).collect()
}

/// Whether a word could be on a wallet's list.
fn is_listed(word: &str) -> bool {
    (3..=9).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_lowercase())
        && (!GRAMMAR.has(word) || WALLET_WORDS.has(word))
}

/// The words may be numbered, and stand in lines or columns.
fn runs(text: &str, is_word: impl Fn(&str) -> bool, fits: impl Fn(usize) -> bool) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_digit() || ".,)(|-#\"`*".contains(c);
    let words: Vec<&str> =
        text.split(is_gap).filter(|it| it.contains(char::is_alphabetic)).collect();
    let runs = words.split(|word| !is_word(word)).filter(|run| fits(run.len()));
    runs.filter_map(|run| Some(&text[span(text, run.first()?).start..span(text, run.last()?).end]))
        .collect()
}
