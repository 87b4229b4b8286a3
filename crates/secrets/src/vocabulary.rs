//! The lists of `locales/*/words/secret*.txt`.

use std::collections::HashSet;
use std::sync::OnceLock;

use jipsa_locales::{WordFile, Words, words};

pub(crate) static SECRETS: WordFile = words!("secrets.txt");
pub(crate) static SENTENCES: WordFile = words!("secret-sentences.txt");

pub(crate) static GRAMMAR: List = List::new(SECRETS.list("grammar"));
pub(crate) static ORDINARY: List = List::new(SECRETS.list("ordinary"));
pub(crate) static EXAMPLE: List = List::new(SECRETS.list("example"));
pub(crate) static TERMS: List = List::new(SECRETS.list("terms"));
pub(crate) static WELL_KNOWN: List = List::new(SECRETS.list("well known"));
pub(crate) static NUMBERED: List = List::new(SECRETS.list("numbered"));
pub(crate) static UNITS: List = List::new(SECRETS.list("units"));
pub(crate) static NAMED: List = List::new(SECRETS.list("named"));
pub(crate) static PUBLIC: List = List::new(SECRETS.list("public"));
pub(crate) static ENTERING: List = List::new(SECRETS.list("entering"));
pub(crate) static DOORS: List = List::new(SECRETS.list("doors"));
pub(crate) static NETWORKS: List = List::new(SECRETS.list("networks"));
pub(crate) static BANKS: List = List::new(SECRETS.list("banks"));
pub(crate) static LOCKS: List = List::new(SECRETS.list("locks"));
pub(crate) static KEYS: List = List::new(SECRETS.list("keys"));
pub(crate) static CURSORS: List = List::new(SECRETS.list("cursors"));
pub(crate) static SPARES: List = List::new(SECRETS.list("spares"));
pub(crate) static FILLER: List = List::new(SECRETS.list("filler"));
pub(crate) static ABOUT: List = List::new(SECRETS.list("about"));
pub(crate) static WALLET_WORDS: List = List::new(SECRETS.list("wallet words"));
pub(crate) static ACCOUNTS: List = List::new(SECRETS.list("accounts"));

/// A list in which nearly every word of a text is looked up.
pub(crate) struct List {
    pub(crate) words: Words,
    set: OnceLock<HashSet<&'static str>>,
}

impl List {
    const fn new(words: Words) -> Self {
        Self { words, set: OnceLock::new() }
    }

    /// Case and the punctuation around `word` don't count.
    pub(crate) fn has(&self, word: &str) -> bool {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        self.set.get_or_init(|| self.words.iter().copied().collect()).contains(word.as_str())
    }

    /// Whether it has `word`, or its start. Korean joins particles and endings to a word.
    pub(crate) fn has_stem_of(&self, word: &str) -> bool {
        let ends = word.char_indices().skip(2).take(6).map(|(end, _)| end);
        self.has(word) || !word.is_ascii() && ends.into_iter().any(|end| self.has(&word[..end]))
    }
}

/// The test of whether a letter is one of a list's words.
pub(crate) fn is_in(letters: &Words) -> impl Fn(char) -> bool {
    |letter| letters.has(letter.encode_utf8(&mut [0; 4]))
}
