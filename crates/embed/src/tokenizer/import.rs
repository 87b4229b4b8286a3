//! Reads the `tokenizer.json` of the `tokenizers` library, refusing what cannot be matched.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use spm_precompiled::Precompiled;

use super::bpe::{Alphabet, Bpe, Pattern};
use super::unigram::{Unigram, WORD_START};
use super::vocabulary::{Token, Vocabulary};
use super::wordpiece::{Normalizer, WordPiece};
use super::{Algorithm, Literal, RULES, Rules, VOCABULARY};
use crate::{Error, Result, json};

/// For a model that states none.
const DEFAULT_LENGTH: usize = 128;
/// Attention's memory grows with the square of this, on every core.
pub(crate) const MAX_LENGTH: usize = 512;

/// Converts the tokenizer at `path` into files in `folder`. `length` is the longest input that
/// the model is meant for, end marks included.
pub(crate) fn import(path: &Path, length: Option<usize>, folder: &Path) -> Result<()> {
    let file: TokenizerFile = json::read(path)?;
    let length = length.or(file.truncation.map(|truncation| truncation.max_length));

    let pipeline = Pipeline {
        normalizers: &file.normalizer,
        splitters: &file.pre_tokenizer,
        model: &file.model,
    };
    let known = pipeline.unigram().or_else(|| pipeline.wordpiece()).or_else(|| pipeline.bpe());
    let (algorithm, tokens) = known.ok_or_else(|| {
        let kind = file.model.kind.as_deref().unwrap_or("unnamed");
        Error::Unsupported(format!("its {kind} tokenizer works in a way that is not known"))
    })?;
    let (first, last) = end_marks(&file.post_processor).ok_or_else(|| {
        Error::Unsupported("its tokenizer does not mark the start of a text".to_owned())
    })?;
    let marks = 1 + usize::from(last.is_some());
    let window = length.unwrap_or(DEFAULT_LENGTH).clamp(3, MAX_LENGTH) - marks;

    let rules = Rules { window, first, last, literals: file.added_tokens, algorithm };
    json::write(&folder.join(RULES), &rules)?;
    let merges: Vec<_> = file.model.merges.into_iter().filter_map(Merge::into_pair).collect();
    Vocabulary::write(&folder.join(VOCABULARY), tokens, &merges)
}

#[derive(Deserialize)]
struct TokenizerFile {
    truncation: Option<Truncation>,
    #[serde(default)]
    added_tokens: Vec<Literal>,
    #[serde(default)]
    normalizer: Value,
    #[serde(default)]
    pre_tokenizer: Value,
    #[serde(default)]
    post_processor: Value,
    model: ModelSection,
}

#[derive(Deserialize)]
struct Truncation {
    max_length: usize,
}

/// Old files do not name their algorithm, so it is told by the fields that are present.
#[derive(Deserialize)]
struct ModelSection {
    #[serde(rename = "type")]
    kind: Option<String>,
    vocab: Vocab,
    unk_id: Option<u32>,
    #[serde(default)]
    byte_fallback: bool,
    unk_token: Option<String>,
    continuing_subword_prefix: Option<String>,
    max_input_chars_per_word: Option<usize>,
    end_of_word_suffix: Option<String>,
    #[serde(default)]
    merges: Vec<Merge>,
    #[serde(default)]
    ignore_merges: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Pair(String, String),
    /// Old files have the two with a space between them.
    Spaced(String),
}

impl Merge {
    fn into_pair(self) -> Option<(String, String)> {
        match self {
            Self::Pair(left, right) => Some((left, right)),
            Self::Spaced(both) => both.split_once(' ').map(|(a, b)| (a.to_owned(), b.to_owned())),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Vocab {
    Scores(Vec<(String, f32)>),
    Ids(HashMap<String, u32>),
}

struct Pipeline<'a> {
    normalizers: &'a Value,
    splitters: &'a Value,
    model: &'a ModelSection,
}

impl Pipeline<'_> {
    fn unigram(&self) -> Option<(Algorithm, Vec<(String, Token)>)> {
        let Vocab::Scores(scores) = &self.model.vocab else { return None };
        let normalizer = sole_step(&self.normalizers["normalizers"], self.normalizers)?;
        let splitter = sole_step(&self.splitters["pretokenizers"], self.splitters)?;
        let marks_words = splitter["replacement"] == WORD_START.to_string()
            && (splitter["add_prefix_space"] == true || splitter["prepend_scheme"] == "always");
        if !marks_words || self.model.byte_fallback {
            return None;
        }
        let lowest_score = scores.iter().map(|(_, score)| *score).reduce(f32::min)?;
        let normalizer = Precompiled::deserialize(normalizer).ok()?;
        let unigram = Unigram::new(normalizer, self.model.unk_id?, lowest_score);
        let tokens = (0..)
            .zip(scores)
            .map(|(id, (text, score))| (text.clone(), Token { id, score: *score }));
        Some((Algorithm::Unigram(unigram), tokens.collect()))
    }

    fn wordpiece(&self) -> Option<(Algorithm, Vec<(String, Token)>)> {
        let Vocab::Ids(ids) = &self.model.vocab else { return None };
        if self.splitters["type"] != "BertPreTokenizer" {
            return None;
        }
        let wordpiece = WordPiece {
            normalizer: Normalizer::deserialize(self.normalizers).ok()?,
            unknown: *ids.get(self.model.unk_token.as_ref()?)?,
            continuation: self.model.continuing_subword_prefix.clone()?,
            max_word_chars: self.model.max_input_chars_per_word?,
        };
        Some((Algorithm::WordPiece(wordpiece), unscored(ids)))
    }

    fn bpe(&self) -> Option<(Algorithm, Vec<(String, Token)>)> {
        let ModelSection { vocab: Vocab::Ids(ids), merges, .. } = self.model else { return None };
        let affixes = [&self.model.continuing_subword_prefix, &self.model.end_of_word_suffix];
        if merges.is_empty() || affixes.into_iter().flatten().any(|affix| !affix.is_empty()) {
            return None;
        }
        let alphabet = self.characters().or_else(|| self.bytes())?;
        let bpe = Bpe { alphabet, prefers_whole: self.model.ignore_merges };
        Some((Algorithm::Bpe(bpe), unscored(ids)))
    }

    fn characters(&self) -> Option<Alphabet> {
        let at_spaces = |step: &Value| step["pattern"]["String"] == " ";
        let marks_spaces =
            at_spaces(self.normalizers) && self.normalizers["content"] == WORD_START.to_string();
        // By then no space is left to split at.
        let never_splits = self.splitters.is_null() || at_spaces(self.splitters);
        (marks_spaces && never_splits && self.model.byte_fallback).then_some(Alphabet::Characters)
    }

    fn bytes(&self) -> Option<Alphabet> {
        let [split, bytes] = &self.splitters["pretokenizers"].as_array()?[..] else { return None };
        let plain = (self.normalizers.is_null() || self.normalizers["type"] == "NFC")
            && (split["behavior"] == "Isolated" && split["invert"] == false)
            && (bytes["type"] == "ByteLevel" && bytes["use_regex"] == false)
            && bytes["add_prefix_space"] == false;
        Pattern::new(split["pattern"]["Regex"].as_str().filter(|_| plain)?).map(Alphabet::Bytes)
    }
}

fn unscored(ids: &HashMap<String, u32>) -> Vec<(String, Token)> {
    ids.iter().map(|(text, &id)| (text.clone(), Token { id, score: 0.0 })).collect()
}

/// The one step of a `sequence` that does more than splitting at white space does anyway; or the
/// `whole` stage, if it is no sequence.
fn sole_step<'a>(sequence: &'a Value, whole: &'a Value) -> Option<&'a Value> {
    let Some(steps) = sequence.as_array() else { return Some(whole) };
    let mut steps = steps.iter().filter(|step| match step["type"].as_str() {
        Some("WhitespaceSplit" | "Strip") => false,
        Some("Replace") => step["pattern"]["Regex"] != " {2,}",
        _ => true,
    });
    steps.next().filter(|_| steps.next().is_none())
}

/// The token that goes before a text, and any that goes after it.
fn end_marks(processor: &Value) -> Option<(u32, Option<u32>)> {
    let id = |value| u32::deserialize(value).ok();
    let mark = |piece: &Value| {
        id(&processor["special_tokens"][piece["SpecialToken"]["id"].as_str()?]["ids"][0])
    };
    match processor["single"].as_array().map(Vec::as_slice) {
        Some([first, _text]) => Some((mark(first)?, None)),
        Some([first, _text, last]) => Some((mark(first)?, Some(mark(last)?))),
        Some(_) => None,
        None => Some((id(&processor["cls"][1])?, Some(id(&processor["sep"][1])?))),
    }
}
