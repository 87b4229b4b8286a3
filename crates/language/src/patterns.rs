//! The classes and rules of a grammar, parsed and checked.

use std::collections::HashMap;
use std::ops::Range;

use jipsa_locales::Lang;

use crate::notation::{self, Pattern, Place};
use crate::{Error, Section};

#[derive(Default)]
pub(crate) struct Patterns {
    pub(crate) rules: Vec<Rule>,
    classes: Vec<Class>,
    ids: HashMap<&'static str, ClassId>,
    /// The classes that belong to sections before the one being parsed, but for the common one.
    taken: Range<ClassId>,
    /// Where the last file ended.
    end: Option<Place>,
}

pub(crate) struct Rule {
    pub(crate) intent: &'static str,
    pub(crate) place: Place,
    pub(crate) pattern: Pattern,
}

pub(crate) type ClassId = usize;

struct Class {
    name: &'static str,
    first_named: Place,
    definitions: Vec<(Place, Pattern)>,
}

/// What is known of a class, in the search for one that starts with itself.
#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Open,
    Done { may_be_empty: bool },
}

impl Patterns {
    /// The first section is the common one.
    pub(crate) fn parse(sections: &[Section], only: Option<Lang>) -> Result<Self, Error> {
        let mut patterns = Self::default();
        let mut common = None;
        for section in sections {
            patterns.add(section, only)?;
            patterns.taken = *common.get_or_insert(patterns.classes.len())..patterns.classes.len();
        }
        let mut visits = vec![Visit::NotYet; patterns.classes.len()];
        for (id, class) in patterns.classes.iter().enumerate() {
            patterns.may_be_empty(&Pattern::Class(id), class.first_named, &mut visits)?;
        }
        Ok(patterns)
    }

    fn add(
        &mut self,
        Section { files, intents }: &Section,
        only: Option<Lang>,
    ) -> Result<(), Error> {
        let before = self.rules.len();
        for &file in files.iter().filter(|file| only.is_none_or(|lang| lang == file.lang)) {
            notation::parse(file, self)?;
            self.end = Some(Place(file, file.text.trim_end().len()));
        }
        let rules = &self.rules[before..];
        let lacks_rule = |intent: &&&str| rules.iter().all(|rule| rule.intent != **intent);
        if let Some(class) = self.classes.iter().find(|class| class.definitions.is_empty()) {
            Err(class.first_named.error(format_args!("`<{}>` is not defined", class.name)))
        } else if let Some(rule) = rules.iter().find(|rule| !intents.contains(&rule.intent)) {
            Err(rule.place.error(format_args!("no tool has the intent `{}`", rule.intent)))
        } else if let Some((intent, end)) = intents.iter().find(lacks_rule).zip(self.end) {
            Err(end.error(format_args!("the intent `{intent}` has no pattern")))
        } else {
            Ok(())
        }
    }

    /// A section can't count on another, whose toolbox a computer may lack.
    pub(crate) fn class_named(&mut self, name: &'static str, at: Place) -> Result<ClassId, Error> {
        let id = *self.ids.entry(name).or_insert_with(|| {
            self.classes.push(Class { name, first_named: at, definitions: Vec::new() });
            self.classes.len() - 1
        });
        if self.taken.contains(&id) {
            let Place(owner, _) = self.classes[id].first_named;
            return Err(at.error(format_args!("`<{name}>` belongs to {}", owner.path)));
        }
        Ok(id)
    }

    pub(crate) fn define(&mut self, class: ClassId, place: Place, pattern: Pattern) {
        self.classes[class].definitions.push((place, pattern));
    }

    /// The class that code asks for by name.
    pub(crate) fn id(&self, name: &str) -> Option<ClassId> {
        debug_assert!(self.ids.contains_key(name), "a language does not define `<{name}>`");
        self.ids.get(name).copied()
    }

    pub(crate) fn alternatives(&self, class: ClassId) -> impl Iterator<Item = &Pattern> {
        self.classes[class].definitions.iter().map(|(_, pattern)| pattern)
    }

    /// Whether a pattern can match no letter. It fails at a class that can start with itself, which
    /// the matcher would follow for ever.
    fn may_be_empty(
        &self,
        pattern: &Pattern,
        at: Place,
        visits: &mut [Visit],
    ) -> Result<bool, Error> {
        let mut empty = |pattern| self.may_be_empty(pattern, at, visits);
        match pattern {
            Pattern::Word(_) | Pattern::Slot(_) => Ok(false),
            Pattern::Edge | Pattern::Gap | Pattern::Comma | Pattern::Dot | Pattern::Tag(..) => {
                Ok(true)
            }
            Pattern::Optional(item) | Pattern::Not(item) => empty(item).and(Ok(true)),
            Pattern::OneOrMore(item) => empty(item),
            Pattern::Sequence(items) => {
                items.iter().try_fold(true, |all, it| Ok(all && empty(it)?))
            }
            Pattern::Choice(items) => items.iter().try_fold(false, |any, it| Ok(empty(it)? || any)),
            &(Pattern::Class(id) | Pattern::Span(_, id)) => {
                let Class { name, definitions, .. } = &self.classes[id];
                match visits[id] {
                    Visit::Done { may_be_empty } => return Ok(may_be_empty),
                    Visit::Open => {
                        return Err(at.error(format_args!("`<{name}>` starts with itself")));
                    }
                    Visit::NotYet => visits[id] = Visit::Open,
                }
                let mut may_be_empty = false;
                for (place, pattern) in definitions {
                    may_be_empty |= self.may_be_empty(pattern, *place, visits)?;
                }
                visits[id] = Visit::Done { may_be_empty };
                Ok(may_be_empty)
            }
        }
    }
}
