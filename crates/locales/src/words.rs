//! The word lists in `locales/<lang>/words/`.
//!
//! ```text
//! # A comment.
//! key: a word, another, "within quotes, a comma or a space at the edge counts ",
//!   and an indented line goes on
//! ```
//!
//! Every language's copy of a file has the same keys in the same order, and only its own words. A
//! list may be empty. Nothing is read until it is first used.

use std::ops::Deref;
use std::sync::OnceLock;

use crate::{File, Lang};

/// The [`WordFile`] of this name: `static SEARCH: WordFile = words!("search.txt");`.
#[macro_export]
macro_rules! words {
    ($name:literal) => {
        $crate::WordFile($crate::files!(concat!("words/", $name)))
    };
}

/// A file of word lists, in every language.
pub struct WordFile(pub [File; Lang::ALL.len()]);

impl WordFile {
    /// The words under `keys`, which is one key or several: `"case + place"`.
    pub const fn list(&'static self, keys: &'static str) -> Words {
        Words { file: self, keys, all: OnceLock::new() }
    }

    /// Every list in order, for a file whose keys are data, as the synonyms' are.
    pub fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        let mut languages = self.0.map(|file| lists(file.text));
        std::iter::from_fn(move || {
            let lists = languages.each_mut().map(Iterator::next);
            Some(Row { key: lists[0]?.0, texts: lists.map(|list| list.unwrap_or_default().1) })
        })
    }

    /// The key of the first list that has `word`.
    pub fn key_of(&self, word: &str) -> Option<&'static str> {
        self.rows().find(|row| row.words().any(|own| own == word)).map(|row| row.key)
    }
}

/// One key, and each language's words for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Row {
    pub key: &'static str,
    texts: [&'static str; Lang::ALL.len()],
}

impl Row {
    /// Those of every language, in the order of [`Lang::ALL`].
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.texts.into_iter().flat_map(words)
    }

    pub fn words_in(self, lang: Lang) -> impl Iterator<Item = &'static str> {
        words(self.texts[lang as usize])
    }
}

/// A list that the code names. It is a slice of every language's words.
pub struct Words {
    file: &'static WordFile,
    keys: &'static str,
    all: OnceLock<Vec<&'static str>>,
}

impl Words {
    /// One language's alone, which are read anew each time.
    pub fn of(&self, lang: Lang) -> impl Iterator<Item = &'static str> {
        self.rows().flat_map(move |row| row.words_in(lang))
    }

    pub fn has(&self, word: &str) -> bool {
        self.contains(&word)
    }

    pub fn has_ignoring_case(&self, word: &str) -> bool {
        self.iter().any(|own| own.eq_ignore_ascii_case(word))
    }

    pub fn has_start_of(&self, text: &str) -> bool {
        self.strip_start(text).is_some()
    }

    pub fn has_end_of(&self, text: &str) -> bool {
        self.strip_end(text).is_some()
    }

    pub fn has_part_of(&self, text: &str) -> bool {
        self.iter().any(|word| text.contains(word))
    }

    /// `text` without the first of the words that it starts with.
    pub fn strip_start<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.iter().find_map(|word| text.strip_prefix(word))
    }

    /// `text` without the first of the words that it ends with.
    pub fn strip_end<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.iter().find_map(|word| text.strip_suffix(word))
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        self.keys.split(" + ").filter_map(|key| {
            let row = self.file.rows().find(|row| row.key == key);
            debug_assert!(row.is_some(), "{} has no list `{key}`", self.file.0[0].path);
            row
        })
    }
}

impl Deref for Words {
    type Target = [&'static str];

    fn deref(&self) -> &Self::Target {
        self.all.get_or_init(|| self.rows().flat_map(Row::words).collect())
    }
}

/// Each key, with the text of its words.
fn lists(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    let entries = std::iter::from_fn(move || {
        let mut ends = rest.match_indices('\n').map(|(at, _)| at + 1);
        let end = ends.find(|&end| !rest[end..].starts_with(' ')).unwrap_or(rest.len());
        let entry;
        (entry, rest) = rest.split_at(end);
        (end > 0).then_some(entry)
    });
    entries.filter(|entry| !entry.starts_with('#')).filter_map(|entry| entry.split_once(':'))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    split(text).filter(|word| !word.is_empty()).map(|word| word.trim_matches('"'))
}

/// The parts between the commas that are outside quotes.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_a_word = move |c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    };
    text.split_terminator(ends_a_word).map(str::trim_ascii)
}

#[cfg(test)]
mod tests;
