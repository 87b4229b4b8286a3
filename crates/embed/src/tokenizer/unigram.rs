use std::borrow::Cow;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use spm_precompiled::Precompiled;

use super::vocabulary::Vocabulary;

/// Stands for the space before a word.
pub(super) const WORD_START: char = '▁';
/// How much less likely an unknown character is than the rarest token.
const UNKNOWN_PENALTY: f64 = 10.0;

/// SentencePiece's algorithm: a word is split into its likeliest sequence of tokens.
#[derive(Serialize, Deserialize)]
pub(super) struct Unigram {
    normalizer: Precompiled,
    unknown: u32,
    lowest_score: f32,
    #[serde(skip)]
    keeps_ascii: OnceLock<bool>,
}

/// The last token of the best split up to some byte.
#[derive(Clone, Copy)]
struct Step {
    start: usize,
    id: u32,
    total_score: f64,
}

impl Unigram {
    pub(super) fn new(normalizer: Precompiled, unknown: u32, lowest_score: f32) -> Self {
        Self { normalizer, unknown, lowest_score, keeps_ascii: OnceLock::new() }
    }

    pub(super) fn push(&self, text: &str, vocabulary: &Vocabulary, ids: &mut Vec<u32>) {
        for word in self.normalize(text).split_whitespace() {
            for part in word.strip_prefix(WORD_START).unwrap_or(word).split(WORD_START) {
                let mut marked = String::with_capacity(WORD_START.len_utf8() + part.len());
                marked.push(WORD_START);
                marked.push_str(part);
                self.push_best_split(&marked, vocabulary, ids);
            }
        }
    }

    /// The normalizer is slow, and most have nothing to do on most English words.
    fn normalize<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let keeps_ascii = self.keeps_ascii.get_or_init(|| {
            let ascii: String = ('!'..='~').collect();
            self.normalizer.normalize_string(&ascii) == ascii
        });
        if *keeps_ascii && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            Cow::Borrowed(text)
        } else {
            Cow::Owned(self.normalizer.normalize_string(text))
        }
    }

    /// The Viterbi algorithm.
    fn push_best_split(&self, word: &str, vocabulary: &Vocabulary, ids: &mut Vec<u32>) {
        let unreached = Step { start: 0, id: self.unknown, total_score: f64::NEG_INFINITY };
        let mut best = vec![unreached; word.len() + 1];
        best[0].total_score = 0.0;
        for (start, character) in word.char_indices() {
            let so_far = best[start].total_score;
            let mut offer = |length: usize, id, score: f64| {
                let step = Step { start, id, total_score: so_far + score };
                if step.total_score > best[start + length].total_score {
                    best[start + length] = step;
                }
            };
            vocabulary.prefixes("", &word[start..], |length, token| {
                offer(length, token.id, token.score.into());
            });
            // This loses to the character's own token, if it has one.
            let unknown_score = f64::from(self.lowest_score) - UNKNOWN_PENALTY;
            offer(character.len_utf8(), self.unknown, unknown_score);
        }

        let from = ids.len();
        let mut end = word.len();
        while end > 0 {
            let Step { start, id, .. } = best[end];
            // A run of unknown characters is one token.
            if id != self.unknown || ids[from..].last() != Some(&id) {
                ids.push(id);
            }
            end = start;
        }
        ids[from..].reverse();
    }
}
