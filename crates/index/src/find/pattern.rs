//! What the user typed for a name, and which names fit it.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::Quality;
use super::names::{self, INITIALS, Names, initial};
use super::typos::Speller;
use crate::terms::fold;

/// No file name is longer.
const LONGEST: usize = 255;

pub(super) struct Pattern {
    pub(super) typed: String,
    key: String,
    /// The longest first, as that is the quickest to scan for.
    words: Vec<String>,
    spellers: Vec<Speller>,
}

/// How well a name fits. Less is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    pub(super) quality: Quality,
    /// Among those of one quality: typos, or how far the words are from starting the name.
    pub(super) flaws: u8,
}

impl Pattern {
    pub(super) fn new(name: &str) -> Self {
        let typed: String = name.trim().nfc().take(LONGEST).collect();
        let key = names::key(&typed);
        let folded = fold(&typed);
        let words = folded.split(|c| !names::counts(c)).filter(|word| !word.is_empty());
        let mut words: Vec<String> = words.map(str::to_owned).collect();
        if words.is_empty() && !key.is_empty() {
            words.push(key.clone());
        }
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let spellers = words.iter().map(|word| Speller::new(word)).collect();
        Self { typed, key, words, spellers }
    }

    /// The names that contain every word.
    pub(super) fn contained(&self, names: &Names) -> Vec<(u32, Fit)> {
        let candidates = match self.words.first() {
            Some(word) if has_initials(word) => names.containing_initials_of(word),
            Some(word) => names.containing(word),
            None => Vec::new(),
        };
        let is_one_word = matches!(&self.words[..], [word] if !has_initials(word));
        let fit = |(doc, at)| {
            let (key, stem) = names.keys(doc);
            if self.key == key || self.key == stem {
                return Some((doc, Fit { quality: Quality::Exact, flaws: 1 }));
            }
            let whole = if is_one_word { Some(at) } else { position(key, &self.key) };
            let flaws = match whole {
                Some(0) if stem.len() == self.key.len() => 0,
                Some(0) => 1,
                Some(_) => 2,
                None if self.words.iter().all(|word| position(key, word).is_some()) => 3,
                None => return None,
            };
            Some((doc, Fit { quality: Quality::Contains, flaws }))
        };
        candidates.into_iter().filter_map(fit).collect()
    }

    /// The names that would contain every word but for a few typos.
    pub(super) fn mistyped(&self, names: &Names) -> Vec<(u32, Fit)> {
        let spellers = &self.spellers;
        if !spellers.iter().any(Speller::forgives) {
            return Vec::new();
        }
        let candidates = (0..).zip(names.sketches());
        candidates
            .filter(|(_, sketch)| spellers.iter().all(|speller| speller.might_fit(sketch)))
            .filter_map(|(doc, _)| {
                let (key, stem) = names.keys(doc);
                let typos: usize = spellers.iter().map(|it| it.typos(key)).sum::<Option<_>>()?;
                // At as many typos, a name with nothing else in it is the likelier one.
                let flaws = typos * 2 + usize::from(stem.len() > self.key.len() + 3);
                Some((doc, Fit { quality: Quality::Fuzzy, flaws: flaws.try_into().ok()? }))
            })
            .collect()
    }

    /// Puts a name that is spelled just as typed ahead of the other exact ones.
    pub(super) fn refine(&self, fit: Fit, path: &Path) -> Fit {
        let is_as_typed = || {
            let spellings = [path.file_name(), path.file_stem()].into_iter().flatten();
            spellings.into_iter().any(|name| name.to_string_lossy().nfc().eq(self.typed.chars()))
        };
        if fit.quality == Quality::Exact && is_as_typed() { Fit { flaws: 0, ..fit } } else { fit }
    }
}

fn has_initials(word: &str) -> bool {
    !word.is_ascii() && word.contains(|c| INITIALS.contains(&c))
}

/// Where `key` has `word`, in which an initial stands for any syllable that begins with it.
fn position(key: &str, word: &str) -> Option<usize> {
    if !has_initials(word) {
        return key.find(word);
    }
    key.char_indices().map(|(at, _)| at).find(|&at| {
        let mut rest = key[at..].chars();
        word.chars().all(|wanted| rest.next().is_some_and(|c| wanted == c || wanted == initial(c)))
    })
}
