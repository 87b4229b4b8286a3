//! What a sentence gets when no rule knows it and there is no model.

use jipsa_toolbox::{Fallback, Finding, Miss, Part, Planned, View};
use serde_json::Value;

use super::Turn;
use crate::record::{Ran, Record, State, Status};
use crate::rules::step;

impl Turn<'_> {
    pub(super) async fn fall_back(&mut self, miss: &Miss) {
        let input = self.context.input;
        match self.rules.fall_back(&self.record.sentence, miss, &input.now) {
            Some(Fallback::Say(advice)) => {
                self.reply.advice = Some(advice.render(input.lang).into())
            }
            Some(Fallback::Search { call, worth_showing }) if !input.dry_run => {
                self.search(call, worth_showing).await
            }
            _ => {}
        }
        let cause = miss.problem().map(|problem| problem.report(input.lang));
        self.reply.cause =
            cause.map(|report| Part::new(report.message.clone(), View::Notice { report }));
    }

    /// The search goes on record as a step, so "open the second one" works.
    async fn search(&mut self, call: Planned, worth_showing: Finding) {
        let step = step(1, call);
        let Some(gave) = self.executor.try_quietly(&step.tool, &step.args).await else { return };
        let finding = match (gave.is_empty_handed(), gave.has_guesses()) {
            (false, _) => Finding::Matches,
            (true, true) => Finding::Guesses,
            (true, false) => Finding::Nothing,
        };
        if finding >= worth_showing {
            self.record.ran.push(Ran { state: State::Ok, gave, ..Ran::begun(&step, false) });
        }
    }
}

/// The `hits` and `near` of `done`, which are those of the search that stood in for a model.
pub(super) fn found(record: &Record) -> [Option<Vec<Value>>; 2] {
    let list = |name| record.outputs().last()?.data.as_ref()?[name].as_array().cloned();
    ["hits", "near"]
        .map(|name| (record.status == Status::NeedsModel).then(|| list(name).unwrap_or_default()))
}
