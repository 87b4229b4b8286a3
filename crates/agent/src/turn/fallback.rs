//! What a sentence gets when no rule knows it and there is no model: the files that match it,
//! or guesses if it asks for something that a file may hold.

use jipsa_gate::{Answer, Caller, Offer, Request};
use jipsa_hub::{Arguments, Nobody};
use jipsa_messages::message;
use serde_json::{Value, json};

use super::Turn;
use crate::event::Source;
use crate::output::Output;
use crate::plan::Step;
use crate::record::{Outcome, Ran, Trace};
use crate::rules::{self, Sought};

const SEARCH: &str = "search_files";
const MOST_HITS: usize = 5;

impl Turn<'_> {
    pub(super) async fn fall_back(&mut self) {
        // "The second one" and "close it" are no words to search for.
        let sentence = &self.record.sentence;
        let is_follow_up = rules::is_choice(sentence)
            || self.absent.as_ref().is_some_and(|absent| absent.code() == "it_unclear");
        if rules::is_small_talk(sentence) {
            self.record.reply = message!("examples").render(self.input.lang);
        } else if !is_follow_up && !rules::is_chat(sentence) {
            self.fall_back_on_files().await;
        }
    }

    /// The search goes on record as a step, so "open the second one" works.
    async fn fall_back_on_files(&mut self) -> Option<()> {
        let gate = self.agent.gate;
        let indexed = self.agent.world.find_files(&json!({"limit": 1})).ok()?;
        if indexed["total"] == 0
            || self.input.dry_run
            || !gate.has_all(&self.input.servers, [SEARCH].into_iter()).ok()?
        {
            return None;
        }
        let servers = gate.narrow(&self.input.servers, [SEARCH].into_iter()).ok()?;
        let Offer { tools, .. } = gate.offer(&servers).await.ok()?;
        let tool = tools.iter().find(|tool| tool.name == SEARCH)?;
        let name = self.name_sought();
        let query = name.as_ref().unwrap_or(&self.record.sentence);
        let args: Arguments =
            serde_json::from_value(json!({"query": query, "limit": MOST_HITS})).ok()?;
        // Nobody asked for this search, so it is not worth a question.
        let caller = Caller { origin: Source::Rules.as_str(), ..self.caller() };
        let request = Request::new(SEARCH, vec![args.clone()], jipsa_gate::Exposure::Clean);
        let pass = gate.clear(request, caller, async |_| Answer::No).await.ok()?.pop()?;
        let result = gate.call(pass, caller, &Nobody).await;

        let output = Output::of_tool(tool, &args, &result);
        let is_worth_showing = !output.is_empty_handed()
            || (output.has_guesses() || name.is_some()) && !rules::is_errand(&self.record.sentence);
        (result.problem().is_none() && is_worth_showing).then(|| {
            let step = Step { id: "s1".into(), tool: SEARCH.into(), args, each: None };
            let (outcome, trace) = (Outcome::Ok(output), Trace::default());
            self.record.ran.push(Ran { step, exposed: false, outcome, trace });
        })
    }

    /// The name that the sentence asks for, with its slips mended.
    fn name_sought(&self) -> Option<String> {
        // "Firefx" is more likely the program than its installer.
        let is_program = self.absent.as_ref().is_some_and(|it| it.code() == "program_not_sure");
        let Sought { name, meant } =
            rules::sought(&self.record.sentence, self.agent.world, self.input.now.date())?;
        Some(meant.filter(|_| !is_program).unwrap_or(name))
    }

    /// One of the lists that [`Self::fall_back_on_files`] found.
    pub(super) fn found(&self, list: &str) -> Vec<Value> {
        let searches = self.record.ran.iter().filter(|ran| ran.step.tool == SEARCH);
        let mut hits = searches.filter_map(|ran| ran.output()?.data.as_ref()?[list].as_array());
        hits.next().cloned().unwrap_or_default()
    }
}
