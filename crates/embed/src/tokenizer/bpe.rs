use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::unigram::WORD_START;
use super::vocabulary::Vocabulary;

/// Byte-pair encoding: neighbouring tokens are merged, in the order in which the merges were learnt.
#[derive(Serialize, Deserialize)]
pub(super) struct Bpe {
    pub(super) alphabet: Alphabet,
    /// A part that is a token itself is taken whole, even if no merges lead to it.
    pub(super) prefers_whole: bool,
}

/// What the merging starts from.
#[derive(Serialize, Deserialize)]
pub(super) enum Alphabet {
    /// Characters, as in SentencePiece. One that has no token is spelled in tokens for its bytes.
    Characters,
    /// Bytes, each written as a printable character, within the parts that a pattern matches.
    Bytes(Pattern),
}

/// A regular expression that is compiled on first use.
#[derive(Serialize, Deserialize)]
pub(super) struct Pattern {
    source: String,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
}

/// A token so far, kept at the byte where it starts.
#[derive(Clone, Copy)]
struct Symbol {
    previous: Option<usize>,
    end: usize,
}

impl Bpe {
    /// White space in `text` must have been collapsed.
    pub(super) fn push(&self, text: &str, vocabulary: &Vocabulary, ids: &mut Vec<u32>) {
        match &self.alphabet {
            Alphabet::Characters => {
                let marked = text.replace(' ', WORD_START.encode_utf8(&mut [0; 4]));
                self.push_part(&marked, vocabulary, ids);
            }
            Alphabet::Bytes(pattern) => {
                for part in pattern.regex().into_iter().flat_map(|regex| regex.find_iter(text)) {
                    let mut spelled: String = part.as_str().bytes().map(printable).collect();
                    // A vocabulary may lack control characters, whose neighbours then merge.
                    spelled
                        .retain(|letter| vocabulary.id(letter.encode_utf8(&mut [0; 4])).is_some());
                    self.push_part(&spelled, vocabulary, ids);
                }
            }
        }
    }

    fn push_part(&self, part: &str, vocabulary: &Vocabulary, ids: &mut Vec<u32>) {
        if let Some(id) = self.prefers_whole.then(|| vocabulary.id(part)).flatten() {
            return ids.push(id);
        }
        let symbols = merge(part, vocabulary);
        let mut start = 0;
        while let Some(Some(Symbol { end, .. })) = symbols.get(start) {
            let text = &part[start..*end];
            match vocabulary.id(text) {
                Some(id) => ids.push(id),
                None => ids.extend(text.bytes().filter_map(|byte| vocabulary.id(&fallback(byte)))),
            }
            start = *end;
        }
    }
}

impl Pattern {
    /// `None` if it needs more than the `regex` crate has.
    pub(super) fn new(source: &str) -> Option<Self> {
        // This looks ahead, and matters only within a run of white space, which is never met.
        let source = source.replace(r"\s+(?!\S)|", "");
        let pattern = Self { source, compiled: OnceLock::new() };
        pattern.regex().is_some().then_some(pattern)
    }

    fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| Regex::new(&self.source).ok()).as_ref()
    }
}

/// Makes each run of white space one line break if it has any, or else one space. To these
/// models white space is tokens, which indentation and padding would waste.
pub(super) fn collapse(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_whitespace) {
        return Cow::Borrowed(text);
    }
    let mut collapsed = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\r' => {
                collapsed.truncate(collapsed.trim_end().len());
                collapsed.push('\n');
            }
            _ if !character.is_whitespace() => collapsed.push(character),
            _ if !collapsed.ends_with([' ', '\n']) => collapsed.push(' '),
            _ => {}
        }
    }
    Cow::Owned(collapsed)
}

/// For each byte of `text`, the token that starts there once nothing more can be merged.
fn merge(text: &str, vocabulary: &Vocabulary) -> Vec<Option<Symbol>> {
    // The merge of the symbol at `start` with the next. The lowest rank goes first, then the leftmost.
    let candidate = |symbols: &[Option<Symbol>], start: usize| {
        let middle = symbols[start]?.end;
        let end = symbols.get(middle)?.as_ref()?.end;
        let rank = vocabulary.rank(&text[start..middle], &text[middle..end])?;
        Some(Reverse((rank, start, middle, end)))
    };
    let mut symbols = vec![None; text.len()];
    let mut previous = None;
    for (start, character) in text.char_indices() {
        symbols[start] = Some(Symbol { previous, end: start + character.len_utf8() });
        previous = Some(start);
    }
    let mut queue: BinaryHeap<_> =
        (0..text.len()).filter_map(|at| candidate(&symbols, at)).collect();
    while let Some(Reverse((_, start, middle, end))) = queue.pop() {
        // Either side may have been merged with another since.
        let (Some(left), Some(right)) = (symbols[start], symbols[middle]) else { continue };
        if right.end != end {
            continue;
        }
        (symbols[start], symbols[middle]) = (Some(Symbol { end, ..left }), None);
        if let Some(Some(next)) = symbols.get_mut(end) {
            next.previous = Some(start);
        }
        let changed = left.previous.into_iter().chain([start]);
        queue.extend(changed.filter_map(|at| candidate(&symbols, at)));
    }
    symbols
}

/// The token for a byte of a character that has none.
fn fallback(byte: u8) -> String {
    format!("<0x{byte:02X}>")
}

/// GPT-2's alphabet: a byte that is printable in Latin-1 is itself, and the others follow U+00FF.
fn printable(byte: u8) -> char {
    let place = match byte {
        0..=0x20 => byte,
        0x7F..=0xA0 => byte - 0x7F + 0x21,
        0xAD => 0x43,
        _ => return byte.into(),
    };
    char::from_u32(0x100 + u32::from(place)).unwrap_or_default()
}
