//! One model call turns a sentence into a plan.
//!
//! A request is *clean* while all of its text is the user's, Jipsa's own, an accepted tool
//! description or a clean planner's. Whatever adds anything else must mark the turn as exposed.

mod history;
mod retrieve;
mod signature;

use jipsa_gate::Offer;
use jipsa_hub::Tool;
use jipsa_messages::{Lang, Problem, problem};
use jipsa_models::Request;
use jipsa_secrets::conceal;
use serde_json::json;

use self::retrieve::{Need, Shortlist};
use crate::event::Event;
use crate::plan::{Plan, Then};
use crate::turn::Turn;
use crate::validate::validate;
use crate::{clip, reading};

const INSTRUCTIONS: &str = include_str!("instructions.txt");
/// The pseudo-tool by which the planner asks to be shown others.
const MORE_TOOLS: &str = "more_tools";
const MOST_TOOL_SEARCHES: usize = 2;
/// The bytes that the tools' signatures share with the sentence and its history.
const BUDGET: usize = 10_450;
/// A long sentence makes the request longer, rather than the list of tools shorter.
const LEAST_ROOM: usize = 8_000;

/// Why the planner is being asked.
pub(crate) enum Occasion {
    Start,
    Continue,
    Repair(Problem),
}

impl Turn<'_> {
    /// Asks for a valid plan. An invalid one gets one repair.
    pub(crate) async fn plan(
        &mut self,
        offer: &mut Offer,
        occasion: &Occasion,
    ) -> Result<Plan, Problem> {
        let situation = self.situation(offer);
        let room = BUDGET.saturating_sub(situation.len()).max(LEAST_ROOM);
        let mut searches = Vec::new();
        let mut rejection = String::new();
        loop {
            let need = self.need(&searches);
            let shortlist = Shortlist::new(&offer.tools, &need, room, self.agent.world);
            self.record.exposed |= shortlist.names().any(|name| offer.unaccepted.contains(name));
            let request = Request {
                instructions: instructions(offer, &shortlist),
                input: format!("{situation}{}{rejection}", self.progress(offer, occasion)),
                format: Some(("plan", Plan::schema())),
            };
            self.listener.event(&Event::Planning);
            let reply = self.meter.complete(&request).await?;

            let fault = match Plan::parse(&reply) {
                Ok(plan) if searches.len() < MOST_TOOL_SEARCHES && tool_search(&plan).is_some() => {
                    searches.extend(tool_search(&plan));
                    continue;
                }
                Ok(mut plan) => {
                    let named = plan.steps.iter().map(|step| step.tool.as_str());
                    self.agent.gate.look_again(offer, &self.input.servers, named).await?;
                    self.refuse_denied(&plan, offer)?;
                    let verdict = self.check(&mut plan, &reading::with(offer));
                    // The planner may name a tool that it wasn't shown, and a fault quotes its schema.
                    self.record.exposed |=
                        plan.steps.iter().any(|s| offer.unaccepted.contains(&s.tool));
                    match verdict {
                        Ok(()) => return Ok(plan),
                        Err(fault) => fault,
                    }
                }
                Err(fault) => fault,
            };
            if !rejection.is_empty() {
                return Err(problem!("plan_invalid", cause = fault));
            }
            let reply = clip(&reply, 2_000);
            rejection = format!(
                "\nYour reply was:\n{reply}\nIt is invalid: {fault}\nSend a corrected plan."
            );
        }
    }

    fn check(&self, plan: &mut Plan, tools: &[Tool]) -> Result<(), String> {
        let is_blank =
            plan.steps.is_empty() && plan.then == Then::Done && plan.say.trim().is_empty();
        if is_blank && self.record.ran.is_empty() {
            return Err("it has neither steps nor anything to say".into());
        }
        validate(plan, tools, self.scope())
    }

    /// What is known before the first plan. It holds no outside text.
    fn situation(&self, offer: &Offer) -> String {
        let now = &self.input.now;
        let mut told = format!(
            "Now: {} ({})\nWorking folder: {}\n",
            now.strftime("%Y-%m-%dT%H:%M%:z %A"),
            now.time_zone().iana_name().unwrap_or("local time"),
            self.input.cwd.display(),
        );
        if let Some(home) = &self.input.home {
            told += &format!("Home folder: {}\n", home.display());
        }
        told += &history::earlier(self.earlier.as_slice(), offer);
        if !self.record.attachments.is_empty() {
            told += &format!("Attachments: {}\n", self.record.attachments.len());
        }
        told + &format!("Request: {}\n", json!(self.record.sentence))
    }

    /// What has happened since. It holds outside text only if the turn is exposed.
    fn progress(&self, offer: &Offer, occasion: &Occasion) -> String {
        let so_far = || history::so_far(&self.record, self.earlier.last(), offer, &self.was_cut);
        match occasion {
            Occasion::Start => String::new(),
            Occasion::Continue => format!("{}Plan only what remains, with new ids.", so_far()),
            Occasion::Repair(problem) => format!(
                "{}The failed step's error: {}\nPlan only what remains, with new ids and that call \
                 changed. If it can't be mended, do nothing else in its place: send no steps and \
                 explain in say.",
                so_far(),
                json!(clip(&conceal(&problem.report(Lang::En).to_string(), ""), 2_000)),
            ),
        }
    }

    fn need(&self, searches: &[String]) -> Need {
        let previous = self.earlier.last().map(|turn| &turn.record);
        let records = || [&self.record].into_iter().chain(previous);
        let sentences = records().map(|record| &record.sentence);
        Need {
            topics: searches.iter().rev().chain(sentences).cloned().collect(),
            in_use: records().flat_map(|it| &it.ran).map(|ran| ran.step.tool.clone()).collect(),
        }
    }
}

fn instructions(offer: &Offer, shortlist: &Shortlist<'_>) -> String {
    let mut told = format!("{INSTRUCTIONS}\nTools:\n{}", shortlist.signatures());
    if let Some(servers) = shortlist.servers_left_out() {
        told += &format!(
            "{MORE_TOOLS}(query) lists other tools, by English keywords. If none above fits, \
             plan it as the only step. They come from: {servers}\n"
        );
    }
    let down: Vec<&str> = offer.failures.iter().map(|(server, _)| server.as_str()).collect();
    if !down.is_empty() {
        told += &format!("These servers are down: {}\n", clip(&down.join(", "), 200));
    }
    told
}

fn tool_search(plan: &Plan) -> Option<String> {
    let step = plan.steps.iter().find(|step| step.tool == MORE_TOOLS)?;
    Some(step.args.get("query")?.as_str()?.to_owned())
}
