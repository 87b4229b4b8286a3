//! The lists of `vocabulary.txt`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

static LISTS: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
    let lists = include_str!("vocabulary.txt").split("\n[").filter_map(|it| it.split_once(']'));
    let words = |list: &'static str| {
        list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
    };
    lists.map(|(name, list)| (name, words(list))).collect()
});

#[derive(Clone, Copy)]
pub(crate) struct List(&'static str);

pub(crate) const GRAMMAR: List = List("grammar");
pub(crate) const ORDINARY: List = List("ordinary");
pub(crate) const EXAMPLE: List = List("example");
pub(crate) const TERMS: List = List("terms");
pub(crate) const WELL_KNOWN: List = List("well known");
pub(crate) const NUMBERED: List = List("numbered");
pub(crate) const UNITS: List = List("units");
pub(crate) const NAMED: List = List("named");
pub(crate) const PUBLIC: List = List("public");
pub(crate) const ENTERING: List = List("entering");
pub(crate) const DOORS: List = List("doors");
pub(crate) const NETWORKS: List = List("networks");
pub(crate) const BANKS: List = List("banks");
pub(crate) const LOCKS: List = List("locks");
pub(crate) const KEYS: List = List("keys");
pub(crate) const CURSORS: List = List("cursors");
pub(crate) const SPARES: List = List("spares");
pub(crate) const FILLER: List = List("filler");
pub(crate) const ABOUT: List = List("about");
pub(crate) const ACCOUNTS: List = List("accounts");

impl List {
    pub(crate) fn words(self) -> impl Iterator<Item = &'static str> {
        LISTS[self.0].iter().copied()
    }

    /// Case and the punctuation around `word` don't count.
    pub(crate) fn has(self, word: &str) -> bool {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        LISTS[self.0].contains(word.as_str())
    }

    /// Whether it has `word`, or its start. Korean joins particles and endings to a word.
    pub(crate) fn has_stem_of(self, word: &str) -> bool {
        let ends = word.char_indices().skip(2).take(6).map(|(end, _)| end);
        self.has(word) || !word.is_ascii() && ends.into_iter().any(|end| self.has(&word[..end]))
    }
}
