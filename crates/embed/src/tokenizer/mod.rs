//! The two tokenizers of BERT-like models, over a vocabulary that is used as it lies on disk.
//!
//! The `tokenizers` crate rebuilds its tables at every start, which for a multilingual
//! vocabulary takes a second and hundreds of megabytes. The tests hold this one equal to it.

mod import;
mod passages;
mod unigram;
mod vocabulary;
mod wordpiece;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::{fmt, iter};

use serde::{Deserialize, Serialize};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

pub(crate) use self::import::{MAX_LENGTH, import};
use self::unigram::Unigram;
use self::vocabulary::Vocabulary;
use self::wordpiece::WordPiece;
use crate::{Result, json};

const RULES: &str = "rules.json";
const VOCABULARY: &str = "vocabulary.fst";

/// Cuts text as the model reads it.
pub struct Tokenizer {
    rules: Rules,
    vocabulary: Vocabulary,
}

#[derive(Serialize, Deserialize)]
struct Rules {
    /// The most tokens of text that go between `first` and `last`.
    window: usize,
    first: u32,
    last: u32,
    /// Strings such as `[SEP]`, which are one token wherever they occur.
    literals: Vec<Literal>,
    algorithm: Algorithm,
}

#[derive(Serialize, Deserialize)]
struct Literal {
    id: u32,
    content: String,
}

#[derive(Serialize, Deserialize)]
enum Algorithm {
    Unigram(Unigram),
    WordPiece(WordPiece),
}

impl Tokenizer {
    /// The byte ranges of consecutive passages, each of at most [`window`](Self::window) tokens.
    ///
    /// They are cut at white space, unless one word overflows the window. A short last passage
    /// reaches back into the one before, to hold half a window. A text without tokens has none.
    pub fn passages(&self, text: &str) -> Vec<Range<usize>> {
        let mut ids = Vec::new();
        passages::cut(text, self.window(), |word| {
            ids.clear();
            self.push_word(word, &mut ids);
            ids.len()
        })
    }

    /// The tokens of `text`, without the two that mark its ends.
    ///
    /// Text is composed (NFC) first, so that decomposed Hangul reads like any other.
    pub fn ids(&self, text: &str) -> Vec<u32> {
        let mut ids = Vec::new();
        words(text).for_each(|word| self.push_word(&text[word], &mut ids));
        ids
    }

    /// The most tokens of a text that the model reads.
    pub fn window(&self) -> usize {
        self.rules.window
    }

    pub(crate) fn load(folder: &Path) -> Result<Self> {
        let rules = json::read(&folder.join(RULES))?;
        Ok(Self { rules, vocabulary: Vocabulary::load(&folder.join(VOCABULARY))? })
    }

    /// The tokens of `text` that fit the window, between the end marks.
    pub(crate) fn model_input(&self, text: &str) -> Vec<u32> {
        let mut ids = vec![self.rules.first];
        for word in words(text) {
            self.push_word(&text[word], &mut ids);
            if ids.len() > self.window() {
                ids.truncate(1 + self.window());
                break;
            }
        }
        ids.push(self.rules.last);
        ids
    }

    fn push_word(&self, word: &str, ids: &mut Vec<u32>) {
        let word = composed(word);
        let mut plain_from = 0;
        for (at, _) in word.char_indices() {
            if at >= plain_from
                && let Some(literal) = self.literal_at(&word[at..])
            {
                self.push_plain(&word[plain_from..at], ids);
                ids.push(literal.id);
                plain_from = at + literal.content.len();
            }
        }
        self.push_plain(&word[plain_from..], ids);
    }

    fn literal_at(&self, text: &str) -> Option<&Literal> {
        (self.rules.literals.iter())
            // The first byte nearly always settles it, and far sooner.
            .filter(|literal| literal.content.as_bytes().first() == text.as_bytes().first())
            .filter(|literal| text.starts_with(&literal.content))
            .max_by_key(|literal| literal.content.len())
    }

    fn push_plain(&self, text: &str, ids: &mut Vec<u32>) {
        match &self.rules.algorithm {
            Algorithm::Unigram(unigram) => unigram.push(text, &self.vocabulary, ids),
            Algorithm::WordPiece(wordpiece) => wordpiece.push(text, &self.vocabulary, ids),
        }
    }
}

impl fmt::Debug for Tokenizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokenizer").field("window", &self.window()).finish_non_exhaustive()
    }
}

/// The runs between the white space that no token spans, whichever the algorithm. A text's
/// tokens are those of its words in turn, which is what lets passages be measured word by word.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\n' | b'\r');
    let bytes = text.as_bytes();
    let mut end = 0;
    iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|byte| !is_space(byte))?;
        end = bytes[start..].iter().position(is_space).map_or(bytes.len(), |length| start + length);
        Some(start..end)
    })
}

fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}
