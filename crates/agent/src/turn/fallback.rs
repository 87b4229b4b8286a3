//! What a sentence gets when no rule knows it and there is no model: the files that match it,
//! or guesses if it asks for something that a file may hold.

use jipsa_hub::Arguments;
use jipsa_messages::{Problem, message};
use jipsa_toolbox::{Part, View};
use serde_json::{Value, json};

use super::Turn;
use crate::context::Context;
use crate::plan::Step;
use crate::record::{Ran, Record, State, Status};
use crate::rules::{self, Sought};

const SEARCH: &str = "search_files";
const MOST_HITS: usize = 5;

impl Turn<'_> {
    /// `absent` is what the rules missed, if the sentence read like a command.
    pub(super) async fn fall_back(&mut self, absent: Option<Problem>) {
        // "The second one" and "close it" are no words to search for.
        let (sentence, lang) = (&self.record.sentence, self.context.input.lang);
        let is_follow_up = rules::is_choice(sentence)
            || absent.as_ref().is_some_and(|absent| absent.code() == "it_unclear");
        if rules::is_small_talk(sentence) {
            self.reply.advice = Some(message!("examples").render(lang).into());
        } else if !is_follow_up && !rules::is_chat(sentence) {
            self.fall_back_on_files(absent.as_ref()).await;
        }
        let cause = absent.map(|absent| absent.report(lang));
        self.reply.cause =
            cause.map(|report| Part::new(report.message.clone(), View::Notice { report }));
    }

    /// The search goes on record as a step, so "open the second one" works.
    async fn fall_back_on_files(&mut self, absent: Option<&Problem>) -> Option<()> {
        let (Context { world, input, .. }, sentence) = (self.context, &self.record.sentence);
        if input.dry_run || world.find_files(&json!({"limit": 1})).ok()?["total"] == 0 {
            return None;
        }
        // "Firefx" is more likely the program than its installer.
        let is_program = absent.is_some_and(|it| it.code() == "program_not_sure");
        let name = rules::sought(sentence, *world, input.now.date())
            .map(|Sought { name, meant }| meant.filter(|_| !is_program).unwrap_or(name));
        let query = name.as_ref().unwrap_or(sentence);
        let args: Arguments =
            serde_json::from_value(json!({"query": query, "limit": MOST_HITS})).ok()?;
        let gave = self.executor.try_quietly(SEARCH, &args).await?;
        let is_worth_showing = !gave.is_empty_handed()
            || (gave.has_guesses() || name.is_some()) && !rules::is_errand(sentence);
        is_worth_showing.then(|| {
            let step = Step { id: "s1".into(), tool: SEARCH.into(), args, each: None };
            self.record.ran.push(Ran { state: State::Ok, gave, ..Ran::begun(&step, false) });
        })
    }
}

/// The `hits` and `near` of `done`, which are those of the search that stood in for a model.
pub(super) fn found(record: &Record) -> [Option<Vec<Value>>; 2] {
    let list = |name| record.outputs().last()?.data.as_ref()?[name].as_array().cloned();
    ["hits", "near"]
        .map(|name| (record.status == Status::NeedsModel).then(|| list(name).unwrap_or_default()))
}
