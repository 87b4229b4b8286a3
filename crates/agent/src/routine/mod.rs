//! A turn's plan, saved under a name to run again with no planning.

mod dates;
mod name;

use std::convert::Infallible;
use std::ops::Range;

use jiff::ZonedDateTime;
use jipsa_messages::{Cure, Problem, problem};
use jipsa_store::Store;
use serde_json::Value;

pub use crate::plan::Routine;
use crate::plan::{Plan, Source, Then};
use crate::record::{Record, TURNS_IN_REACH};
use crate::reference::{Reference, Root, Template, is_identifier};
use crate::rules::{Rules, Understood, broken};
use crate::scope::as_text;

impl Routine {
    /// The plan of a conversation's turn, or else its last plan, each `(key, literal)` in it
    /// becoming `$.params.KEY`.
    pub fn from_turn(
        store: &Store,
        name: &str,
        conversation: &str,
        turn: Option<u32>,
        params: &[(String, String)],
    ) -> Result<Self, Problem> {
        if !name.contains(char::is_alphanumeric) {
            return Err(problem!(Invalid: "routine_name_invalid"));
        }
        let records: Vec<Result<Record, _>> = match turn {
            Some(number) => vec![store.turn(conversation, number)],
            None => {
                let turns = store.turns_up_to(conversation, u32::MAX, TURNS_IN_REACH)?;
                turns.into_iter().map(|turn| turn.record).collect()
            }
        };
        let record =
            records.into_iter().rfind(|it| !it.as_ref().is_ok_and(|it| it.plan.steps.is_empty()));
        let record = &record.ok_or_else(
            || problem!(Invalid: "routine_without_plan", conversation = conversation),
        )??;
        let mut routine = Self { name: name.trim().to_owned(), ..Self::repeating(record)? };
        params.iter().try_for_each(|(key, literal)| routine.add_parameter(key, literal))?;
        Ok(routine)
    }

    /// Saves it, unless its name is taken.
    pub fn add(&self, store: &Store) -> Result<(), Problem> {
        match self.namesake(store)? {
            None if store.add_routine(&self.name, self)? => Ok(()),
            taken => Err(
                problem!(Conflict: "routine_exists", name = taken.as_ref().unwrap_or(&self.name))
                    .with_cure(Cure::Replace),
            ),
        }
    }

    /// Saves it in place of any routine that has its name, and returns whether there was one.
    pub fn replace(&mut self, store: &Store) -> Result<bool, Problem> {
        let taken = self.namesake(store)?;
        if let Some(name) = &taken {
            self.name.clone_from(name);
        }
        store.save_routine(&self.name, self).map(|()| taken.is_some())
    }

    /// Those that can be read, by name, and why each other can't.
    pub fn all(store: &Store) -> Result<(Vec<Self>, Vec<Problem>), Problem> {
        let mut unreadable = Vec::new();
        let read = |name: &String| store.routine(name).map_err(|it| unreadable.push(it)).ok();
        Ok((store.routine_names()?.iter().filter_map(read).collect(), unreadable))
    }

    pub fn named(store: &Store, name: &str) -> Result<Self, Problem> {
        store.routine(&saved_name(store, name)?)
    }

    /// Takes a routine's literal arguments for the user's own words from now on.
    pub fn approve(store: &Store, name: &str) -> Result<Self, Problem> {
        let routine = Self { exposed: false, ..Self::named(store, name)? };
        store.save_routine(&routine.name, &routine).map(|()| routine)
    }

    /// Returns its name as it was saved.
    pub fn remove(store: &Store, name: &str) -> Result<String, Problem> {
        let name = saved_name(store, name)?;
        store.remove_routine(&name).map(|_| name)
    }

    /// The routine whose name is all that a sentence says.
    pub(crate) fn called(store: &Store, words: &str) -> Result<Option<Self>, Problem> {
        name::find_in(store.routine_names()?, words).map(|name| store.routine(&name)).transpose()
    }

    /// A routine that does what a turn did.
    pub(crate) fn repeating(record: &Record) -> Result<Self, Problem> {
        let is_bound = |reference: Reference<'_>| {
            // What a rule wrote is a value, and must not turn into a reference.
            record.source == Source::Rules || matches!(reference.root, Root::Turn(..))
        };
        for step in &record.plan.steps {
            let texts =
                step.strings().into_iter().map(|(_, text)| text).chain(step.each.as_deref());
            if texts.flat_map(|text| Template::parse(text, &|_| false).references()).any(is_bound) {
                return Err(problem!(Invalid: "routine_needs_conversation"));
            }
        }
        let mut plan = record.plan.clone();
        if plan.then == Then::Continue {
            plan.then = Then::Done;
        }
        let Record { sentence, planned_at, params, exposed, .. } = record.clone();
        Ok(Self { name: String::new(), sentence, plan, planned_at, params, exposed })
    }

    /// Works out "yesterday" and "my latest download" again. Returns whether the plan now lists
    /// files, since which one to open is in doubt.
    pub(crate) fn renew(&mut self, rules: &Rules, now: &ZonedDateTime) -> Result<bool, Problem> {
        let planned_at = self.planned_at.replace(now.datetime());
        if rules.is_timely(&self.sentence)?
            && let Understood::Plan { plan, asks_which } =
                rules.understand(&self.sentence, &[], now)?
            && let Ok(renewed) = self.with_plan(plan)
        {
            *self = renewed;
            return Ok(asks_which);
        }
        // Where a reference gives the day, nothing shows that a date beside it was ever today's.
        let is_by_reference = self.plan.steps.iter().any(|step| step.mentions("ctx"));
        if planned_at.is_some() || !is_by_reference {
            let steps = self.plan.steps.iter_mut().map(|step| &mut step.args);
            let arguments = steps.chain([&mut self.params]).collect();
            dates::advance(arguments, &self.sentence, planned_at, now).map_err(broken)?;
        }
        Ok(false)
    }

    /// The same routine with another plan, which must have a place for each of its parameters.
    fn with_plan(&self, plan: Plan) -> Result<Self, Problem> {
        let mut routine = Self { plan, ..self.clone() };
        for (key, default) in &self.params {
            routine.add_parameter(key, &as_text(default))?;
        }
        Ok(routine)
    }

    /// Gives parameters new values, each of the type that it had.
    pub(crate) fn set(&mut self, values: &[(String, String)]) -> Result<(), Problem> {
        let known = self.params.keys().cloned().collect::<Vec<_>>().join(", ");
        for (key, text) in values {
            let unknown = || problem!(Invalid: "routine_param_unknown", key = key, known = known);
            let value = self.params.get_mut(key).ok_or_else(unknown)?;
            self.sentence = self.sentence.replace(&as_text(value), text);
            let typed = serde_json::from_str(text).ok().filter(|_| !value.is_string());
            *value = typed.unwrap_or_else(|| text.as_str().into());
        }
        Ok(())
    }

    /// The name of the saved routine that is called the same, as that one spells it.
    fn namesake(&self, store: &Store) -> Result<Option<String>, Problem> {
        Ok(store.routine_names()?.into_iter().find(|other| name::is_same(other, &self.name)))
    }

    fn add_parameter(&mut self, key: &str, literal: &str) -> Result<(), Problem> {
        if !is_identifier(key) || literal.is_empty() {
            return Err(problem!(Invalid: "routine_param_invalid", key = key));
        }
        let ids: Vec<String> = self.plan.steps.iter().map(|step| step.id.clone()).collect();
        let path = format!("$.params.{key}");
        let mut default = None;
        for step in &mut self.plan.steps {
            let Ok(args) = step.map_leaves(|leaf| -> Result<Value, Infallible> {
                if as_text(leaf) == literal {
                    default = Some(leaf.clone());
                    return Ok(path.as_str().into());
                }
                let Some(text) = leaf.as_str() else { return Ok(leaf.clone()) };
                let Template::Text(references) =
                    Template::parse(text, &|id| ids.iter().any(|own| own == id))
                else {
                    return Ok(leaf.clone());
                };
                let mut changed = text.to_owned();
                for (at, _) in text.rmatch_indices(literal) {
                    let end = at + literal.len();
                    if stands_alone(text, at..end)
                        && references.iter().all(|(taken, _)| end <= taken.start || taken.end <= at)
                    {
                        changed.replace_range(at..end, &format!("{{{{{path}}}}}"));
                        default.get_or_insert_with(|| literal.into());
                    }
                }
                Ok(changed.into())
            });
            step.args = args;
        }
        let default = default
            .ok_or_else(|| problem!(Invalid: "routine_literal_missing", literal = literal))?;
        self.params.insert(key.to_owned(), default);
        Ok(())
    }
}

fn saved_name(store: &Store, name: &str) -> Result<String, Problem> {
    let unknown =
        || problem!(NotFound: "routine_unknown", name = name).with_cure(Cure::ListRoutines);
    name::find(store.routine_names()?, name).ok_or_else(unknown)
}

/// The `1` of `/v1/` is no parameter. Hangul has no such edges, since particles follow at once.
fn stands_alone(text: &str, part: Range<usize>) -> bool {
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    let is_edge = |at: usize| !(text[..at].ends_with(is_latin) && text[at..].starts_with(is_latin));
    is_edge(part.start) && is_edge(part.end)
}
