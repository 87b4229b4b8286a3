use serde::{Deserialize, Serialize};
use unicode_categories::UnicodeCategories;
use unicode_normalization::UnicodeNormalization;

use super::vocabulary::Vocabulary;

/// BERT's algorithm: a word is split by taking the longest token again and again.
#[derive(Serialize, Deserialize)]
pub(super) struct WordPiece {
    pub(super) normalizer: Normalizer,
    pub(super) unknown: u32,
    /// Marks the tokens that continue a word.
    pub(super) continuation: String,
    pub(super) max_word_chars: usize,
}

/// The settings of a `BertNormalizer`, under its names.
#[derive(Serialize, Deserialize)]
pub(super) struct Normalizer {
    clean_text: bool,
    handle_chinese_chars: bool,
    strip_accents: Option<bool>,
    lowercase: bool,
}

impl WordPiece {
    pub(super) fn push(&self, text: &str, vocabulary: &Vocabulary, ids: &mut Vec<u32>) {
        for word in self.normalizer.apply(text).split_whitespace() {
            let from = ids.len();
            if self.push_split(word, vocabulary, ids).is_none() {
                ids.truncate(from);
                ids.push(self.unknown);
            }
        }
    }

    /// `None` if some part of `word` has no token.
    fn push_split(&self, word: &str, vocabulary: &Vocabulary, ids: &mut Vec<u32>) -> Option<()> {
        if word.chars().count() > self.max_word_chars {
            return None;
        }
        let (mut marker, mut rest) = ("", word);
        while !rest.is_empty() {
            let mut longest = None;
            vocabulary.prefixes(marker, rest, |length, token| longest = Some((length, token.id)));
            let (length, id) = longest?;
            ids.push(id);
            (marker, rest) = (&self.continuation, &rest[length..]);
        }
        Some(())
    }
}

impl Normalizer {
    /// Normalizes `text`, and puts spaces around the characters that are words on their own.
    fn apply(&self, text: &str) -> String {
        let mut text: String =
            text.chars().filter(|&c| !(self.clean_text && is_noise(c))).collect();
        if !text.is_ascii() && self.strip_accents.unwrap_or(self.lowercase) {
            text = text.nfd().filter(|c| !c.is_mark_nonspacing()).collect();
        }
        if self.lowercase {
            // Not `str::to_lowercase`, which would spell a final sigma differently.
            text = text.chars().flat_map(char::to_lowercase).collect();
        }
        let mut spaced = String::with_capacity(text.len());
        for c in text.chars() {
            if is_punctuation(c) || (self.handle_chinese_chars && is_chinese(c)) {
                spaced.extend([' ', c, ' ']);
            } else {
                spaced.push(c);
            }
        }
        spaced
    }
}

fn is_noise(c: char) -> bool {
    !c.is_ascii_graphic() && (c == char::REPLACEMENT_CHARACTER || c.is_other())
}

fn is_punctuation(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_punctuation() } else { c.is_punctuation() }
}

fn is_chinese(c: char) -> bool {
    matches!(
        u32::from(c),
        0x3400..=0x4DBF
            | 0x4E00..=0x9FFF
            | 0xF900..=0xFAFF
            | 0x20000..=0x2A6DF
            | 0x2A700..=0x2B81F
            | 0x2B920..=0x2CEAF
            | 0x2F800..=0x2FA1F
    )
}
