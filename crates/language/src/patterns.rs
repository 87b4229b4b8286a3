//! The part of a grammar that one sentence can match.
//!
//! A word that the sentence lacks can't match, nor can whatever needs that word. The parser skips
//! all of those, which is nearly everything, so a large grammar costs little more than a small one.

use std::cell::{Cell, OnceCell};

use crate::notation::{ClassId, Pattern, Sieve, Source};
use crate::outline::Outline;

pub(crate) struct Patterns<'a> {
    pub(crate) outline: &'a Outline,
    /// Those of the sentence, in lowercase and with nothing between them.
    letters: String,
    /// Which letters it may have, by their lowest byte. Most words fail at that.
    has_letter: [bool; 256],
    rules: OnceCell<Vec<Rule>>,
    classes: Vec<Class>,
}

pub(crate) struct Rule {
    pub(crate) intent: &'static str,
    pub(crate) pattern: Pattern,
}

#[derive(Default)]
struct Class {
    is_begun: Cell<bool>,
    pattern: OnceCell<Option<Pattern>>,
}

impl<'a> Patterns<'a> {
    pub(crate) fn new(outline: &'a Outline, letters: String) -> Self {
        let mut has_letter = [false; _];
        letters.chars().for_each(|letter| has_letter[usize::from(letter as u8)] = true);
        let classes = outline.classes.iter().map(|_| Class::default()).collect();
        Self { outline, letters, has_letter, rules: OnceCell::new(), classes }
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        self.rules.get_or_init(|| {
            let rules = self.outline.rules.iter().filter_map(|rule| {
                let pattern = self.parse(rule.source)?;
                let tags = rule.header.tags.split_whitespace().map(Pattern::tag);
                let pattern = Pattern::Sequence([pattern].into_iter().chain(tags).collect());
                Some(Rule { intent: rule.header.intent, pattern })
            });
            rules.collect()
        })
    }

    /// The class that code asks for by name.
    pub(crate) fn id(&self, name: &str) -> Option<ClassId> {
        let id = self.outline.id(name);
        debug_assert!(id.is_some(), "a language does not define `<{name}>`");
        id
    }

    /// What is left of a class, if anything is.
    pub(crate) fn words(&self, id: ClassId) -> Option<&Pattern> {
        let Class { is_begun, pattern } = &self.classes[id];
        let parse = || {
            is_begun.set(true);
            let sources = self.outline.classes[id].definitions.iter();
            Pattern::any_of(sources.filter_map(|source| self.parse(*source)).collect())
        };
        pattern.get_or_init(parse).as_ref()
    }

    /// Faults are for [`Grammar::check`](crate::Grammar::check) to find.
    fn parse(&self, source: Source) -> Option<Pattern> {
        source.parse(self).unwrap_or_default()
    }
}

impl Sieve for Patterns<'_> {
    fn has_word(&self, word: &str) -> bool {
        word.chars().all(|letter| self.has_letter[usize::from(letter as u8)])
            && self.letters.contains(word)
    }

    fn class(&self, name: &str, section: usize) -> Result<Option<ClassId>, String> {
        let id = self.outline.class_named(name, section)?;
        let Class { is_begun, pattern } = &self.classes[id];
        let is_within_itself = is_begun.get() && pattern.get().is_none();
        Ok((is_within_itself || self.words(id).is_some()).then_some(id))
    }
}
