//! Finds the faults in a grammar, by parsing all of it.

use crate::notation::{ClassId, Pattern, Place, Sieve};
use crate::outline::Outline;
use crate::{Error, Section};

pub(crate) fn check(outline: &Outline, sections: &[Section]) -> Result<(), Error> {
    let mut definitions = Vec::new();
    for class in &outline.classes {
        let mut parsed = Vec::new();
        for source in &class.definitions {
            parsed.extend(source.parse(outline)?.map(|pattern| (source.place, pattern)));
        }
        definitions.push(parsed);
    }
    outline.rules.iter().try_for_each(|rule| rule.source.parse(outline).map(drop))?;
    sections.iter().enumerate().try_for_each(|(at, section)| pair_intents(outline, at, section))?;

    let mut visits = vec![Visit::NotYet; definitions.len()];
    let search = Search { outline, definitions };
    for (id, class) in outline.classes.iter().enumerate() {
        search.may_be_empty(&Pattern::Class(id), class.definitions[0].place, &mut visits)?;
    }
    Ok(())
}

/// With no sentence in view, every word may be needed.
impl Sieve for Outline {
    fn has_word(&self, _: &str) -> bool {
        true
    }

    fn class(&self, name: &str, section: usize) -> Result<Option<ClassId>, String> {
        self.class_named(name, section).map(Some)
    }
}

/// A section's patterns and its toolbox's intents must have each other.
fn pair_intents(
    outline: &Outline,
    section: usize,
    Section { files, intents }: &Section,
) -> Result<(), Error> {
    let all = outline.rules.iter().map(|rule| rule.header);
    let headers: Vec<_> = all.filter(|header| header.place.section == section).collect();
    let lacks_rule = |intent: &&&str| headers.iter().all(|header| header.intent != **intent);
    if let Some(header) = headers.iter().find(|header| !intents.contains(&header.intent)) {
        Err(header.place.error(format_args!("no tool has the intent `{}`", header.intent)))
    } else if let Some((intent, file)) = intents.iter().find(lacks_rule).zip(files.last()) {
        let end = Place { path: file.path, line: file.text.trim_end().lines().count(), section };
        Err(end.error(format_args!("the intent `{intent}` has no pattern")))
    } else {
        Ok(())
    }
}

/// The search for a class that can start with itself, which the matcher would follow for ever.
struct Search<'a> {
    outline: &'a Outline,
    definitions: Vec<Vec<(Place, Pattern)>>,
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Open,
    Done { may_be_empty: bool },
}

impl Search<'_> {
    /// Whether a pattern can match no letter.
    fn may_be_empty(
        &self,
        pattern: &Pattern,
        at: Place,
        visits: &mut [Visit],
    ) -> Result<bool, Error> {
        let mut empty = |pattern| self.may_be_empty(pattern, at, visits);
        match pattern {
            Pattern::Word(_) | Pattern::Slot(_) => Ok(false),
            Pattern::Edge
            | Pattern::Gap
            | Pattern::Comma
            | Pattern::Dot
            | Pattern::Tilde
            | Pattern::Tag(..) => Ok(true),
            Pattern::Optional(item) | Pattern::Not(item) => empty(item).and(Ok(true)),
            Pattern::OneOrMore(item) => empty(item),
            Pattern::Sequence(items) => {
                items.iter().try_fold(true, |all, it| Ok(all && empty(it)?))
            }
            Pattern::Choice(items) => items.iter().try_fold(false, |any, it| Ok(empty(it)? || any)),
            &(Pattern::Class(id) | Pattern::Span(_, id)) => {
                let (name, definitions) = (self.outline.classes[id].name, &self.definitions[id]);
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
