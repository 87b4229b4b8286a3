//! The tokenizers of BERT-like models, over a vocabulary that is used as it lies on disk.
//!
//! The `tokenizers` crate rebuilds its tables at every start, which for a multilingual
//! vocabulary takes a second and hundreds of megabytes. The tests hold this one equal to it.

mod bpe;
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

use self::bpe::Bpe;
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
    last: Option<u32>,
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
    Bpe(Bpe),
}

impl Tokenizer {
    /// The byte ranges of consecutive passages, each of at most `most_tokens`, and never of more
    /// than the [`window`](Self::window).
    ///
    /// They are cut at white space, unless one word overflows a passage. A short last passage
    /// reaches back into the one before, to be half full. Appending to a text changes only its
    /// last passages, and a text without tokens has none.
    pub fn passages(&self, text: &str, most_tokens: usize) -> Vec<Range<usize>> {
        let mut ids = Vec::new();
        passages::cut(text, most_tokens.clamp(1, self.window()), |part| {
            ids.clear();
            self.push(part, &mut ids);
            ids.len()
        })
    }

    /// The tokens of `text`, without those that mark its ends.
    ///
    /// Text is composed (NFC) first, so that decomposed Hangul reads like any other. To a model
    /// that reads white space, each run of it within the text is one space or one line break.
    pub fn ids(&self, text: &str) -> Vec<u32> {
        let mut ids = Vec::new();
        self.push(text.trim_matches(is_space), &mut ids);
        ids
    }

    /// The most tokens of a text that the model reads.
    pub fn window(&self) -> usize {
        self.rules.window
    }

    pub(crate) fn load(folder: &Path) -> Result<Self> {
        let mut rules: Rules = json::read(&folder.join(RULES))?;
        rules.literals.sort_by(|a, b| a.content.cmp(&b.content));
        Ok(Self { rules, vocabulary: Vocabulary::load(&folder.join(VOCABULARY))? })
    }

    /// The tokens of `text` that fit the window, between the end marks.
    pub(crate) fn model_input(&self, text: &str) -> Vec<u32> {
        // The words after these cannot fit, and there may be very many.
        let mut readable = words(text).filter(|word| !self.ids(&text[word.clone()]).is_empty());
        let end = readable.nth(self.window()).map_or(text.len(), |word| word.end);
        let ids = self.ids(&text[..end]).into_iter().take(self.window());
        iter::once(self.rules.first).chain(ids).chain(self.rules.last).collect()
    }

    fn push(&self, text: &str, ids: &mut Vec<u32>) {
        match self.rules.algorithm {
            Algorithm::Bpe(_) => self.push_with_literals(&bpe::collapse(text), ids),
            _ => words(text).for_each(|word| self.push_with_literals(&text[word], ids)),
        }
    }

    fn push_with_literals(&self, text: &str, ids: &mut Vec<u32>) {
        let text = composed(text);
        let mut plain_from = 0;
        for (at, _) in text.char_indices() {
            if at >= plain_from
                && let Some(literal) = self.literal_at(&text[at..])
            {
                self.push_plain(&text[plain_from..at], ids);
                ids.push(literal.id);
                plain_from = at + literal.content.len();
            }
        }
        self.push_plain(&text[plain_from..], ids);
    }

    fn literal_at(&self, text: &str) -> Option<&Literal> {
        // There may be thousands. Those that `text` starts with sort before it, the longest last.
        let literals = &self.rules.literals;
        let before = &literals[..literals.partition_point(|literal| *literal.content <= *text)];
        (before.iter().rev())
            .take_while(|literal| literal.content.as_bytes().first() == text.as_bytes().first())
            .find(|literal| text.starts_with(&literal.content))
    }

    fn push_plain(&self, text: &str, ids: &mut Vec<u32>) {
        match &self.rules.algorithm {
            Algorithm::Unigram(unigram) => unigram.push(text, &self.vocabulary, ids),
            Algorithm::WordPiece(wordpiece) => wordpiece.push(text, &self.vocabulary, ids),
            Algorithm::Bpe(bpe) => bpe.push(text, &self.vocabulary, ids),
        }
    }
}

impl fmt::Debug for Tokenizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokenizer").field("window", &self.window()).finish_non_exhaustive()
    }
}

/// The runs between white space.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    iter::from_fn(move || {
        let start = end + text[end..].find(|character| !is_space(character))?;
        end = text[start..].find(is_space).map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

/// Only these are white space to every algorithm.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}
