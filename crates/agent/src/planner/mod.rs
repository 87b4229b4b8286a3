//! One model call turns a sentence into a plan.
//!
//! A request is *clean* while all of its text is the user's, Jipsa's own, an accepted tool
//! description or a clean planner's. Whatever adds anything else goes through [`Planner::expose`].

mod history;
mod retrieve;
mod signature;

use jipsa_gate::{Exposure, Offer};
use jipsa_messages::{Cure, Lang, Problem, clip, problem};
use jipsa_models::Request;
use jipsa_secrets::conceal;
use serde_json::json;

use self::retrieve::{Need, Shortlist};
use crate::context::Context;
use crate::event::Event;
use crate::plan::{Plan, Source, Then};
use crate::reader::tools_with;
use crate::record::{Ran, Record, State};
use crate::validate::{Checked, find};

const INSTRUCTIONS: &str = include_str!("instructions.txt");
/// The pseudo-tool by which the planner asks to be shown others.
const MORE_TOOLS: &str = "more_tools";
const MOST_TOOL_SEARCHES: usize = 2;
/// The bytes that the tools' signatures share with the hints, the sentence and its history.
const BUDGET: usize = 10_300;
/// A long sentence makes the request longer, rather than the list of tools shorter.
const LEAST_ROOM: usize = 8_000;

/// Makes all of one turn's plans.
pub(crate) struct Planner<'a> {
    context: &'a Context<'a>,
    /// Whether any of its requests has held outside text.
    exposure: Exposure,
}

/// Why the planner is being asked.
pub(crate) enum Occasion {
    Start,
    Continue,
    Repair {
        failure: Problem,
        /// Whether it can't be mended without seeing the results.
        needs_results: bool,
    },
}

impl<'a> Planner<'a> {
    pub(crate) fn new(context: &'a Context<'a>) -> Self {
        Self { context, exposure: Exposure::Clean }
    }

    /// Asks for a valid plan. An invalid one gets one repair.
    pub(crate) async fn plan(
        &mut self,
        record: &Record,
        mut offer: Offer,
        occasion: &Occasion,
    ) -> Result<Checked, Problem> {
        let context = self.context;
        self.expose(match occasion {
            Occasion::Start => false,
            Occasion::Continue => true,
            Occasion::Repair { failure, needs_results } => {
                *needs_results || !is_own_words(failure, record, &offer)
            }
        });
        let situation = self.situation(record, &offer);
        let hints: usize = offer.hints.values().map(|hint| hint.len()).sum();
        let room = BUDGET.saturating_sub(situation.len() + hints).max(LEAST_ROOM);
        let (mut searches, mut rejection) = (Vec::new(), String::new());
        loop {
            let need = self.need(record, &searches);
            let shortlist = Shortlist::new(&offer.tools, &need, room, context.world);
            self.expose(shortlist.names().any(|name| offer.unaccepted.contains(name)));
            let request = Request {
                instructions: instructions(&offer, &shortlist),
                input: format!("{situation}{}{rejection}", self.progress(record, &offer, occasion)),
                format: Some(("plan", Plan::schema())),
            };
            context.listener.event(&Event::Planning);
            let reply = context.meter.complete(&request).await?;

            let fault = match Plan::parse(&reply) {
                Ok(plan) if searches.len() < MOST_TOOL_SEARCHES && tool_search(&plan).is_some() => {
                    searches.extend(tool_search(&plan));
                    continue;
                }
                Ok(plan) => {
                    context.admit(&plan, Source::Model, &mut offer).await?;
                    match self.check(plan, record, &offer) {
                        Ok(checked) => return Ok(checked),
                        Err(fault) => fault,
                    }
                }
                Err(fault) => fault,
            };
            if !rejection.is_empty() {
                return Err(problem!("plan_invalid", cause = fault).with_cure(Cure::SetUpModel));
            }
            let reply = clip(&reply, 2_000);
            rejection = format!(
                "\nYour reply was:\n{reply}\nIt is invalid: {fault}\nSend a corrected plan."
            );
        }
    }

    /// Once a turn is exposed, it stays so.
    fn expose(&mut self, shows_outside_text: bool) {
        if shows_outside_text {
            self.exposure = Exposure::Exposed;
        }
    }

    fn check(&mut self, plan: Plan, record: &Record, offer: &Offer) -> Result<Checked, String> {
        let is_blank =
            plan.steps.is_empty() && plan.then == Then::Done && plan.say.trim().is_empty();
        if is_blank && record.ran.is_empty() {
            return Err("it has neither steps nor anything to say".into());
        }
        // The planner may name a tool that it wasn't shown, and a fault quotes its schema.
        let tools = tools_with(offer);
        let is_unaccepted =
            |name| find(name, &tools).is_some_and(|it| offer.unaccepted.contains(&it.name));
        self.expose(plan.tools().any(is_unaccepted));
        Checked::new(plan, self.exposure, &tools, self.context.scope(record))
    }

    /// What is known before the first plan. It holds no outside text.
    fn situation(&self, record: &Record, offer: &Offer) -> String {
        let now = &self.context.input.now;
        let mut told = format!(
            "Now: {} ({})\nWorking folder: {}\n",
            now.strftime("%Y-%m-%dT%H:%M%:z %A"),
            now.time_zone().iana_name().unwrap_or("local time"),
            self.context.input.cwd.display(),
        );
        if let Some(home) = &self.context.input.home {
            told += &format!("Home folder: {}\n", home.display());
        }
        told += &history::earlier(&self.context.earlier, offer);
        if !record.attachments.is_empty() {
            told += &format!("Attachments: {}\n", record.attachments.len());
        }
        told + &format!("Request: {}\n", json!(record.sentence))
    }

    /// What has happened since. It holds outside text only if the turn is exposed.
    fn progress(&self, record: &Record, offer: &Offer, occasion: &Occasion) -> String {
        let so_far = || history::so_far(record, self.exposure, offer, self.context);
        match occasion {
            Occasion::Start => String::new(),
            Occasion::Continue => format!("{}Plan only what remains, with new ids.", so_far()),
            Occasion::Repair { failure, .. } => format!(
                "{}The failed step's error: {}\nPlan only what remains, with new ids and that call \
                 changed. If it can't be mended, do nothing else in its place: send no steps and \
                 explain in say.",
                so_far(),
                json!(clip(&conceal(&failure.report(Lang::En).to_string(), ""), 2_000)),
            ),
        }
    }

    fn need(&self, record: &Record, searches: &[String]) -> Need {
        let previous = self.context.earlier.last().map(|turn| &turn.record);
        let records = || [record].into_iter().chain(previous);
        let sentences = records().map(|record| &record.sentence);
        Need {
            topics: searches.iter().rev().chain(sentences).cloned().collect(),
            in_use: records().flat_map(|it| &it.ran).map(|ran| ran.step.tool.clone()).collect(),
        }
    }
}

/// Whether a failure is a built-in's, and quotes nothing but what the planner itself wrote.
fn is_own_words(failure: &Problem, record: &Record, offer: &Offer) -> bool {
    record.ran.iter().rfind(|ran| ran.state != State::Ok).is_some_and(|Ran { step, .. }| {
        let is_own = |text: String| {
            text == step.tool || step.strings().iter().any(|(_, own)| *own == text.as_str())
        };
        offer.tools.iter().any(|tool| tool.name == step.tool && tool.is_built_in())
            && failure.texts().all(is_own)
    })
}

fn instructions(offer: &Offer, shortlist: &Shortlist<'_>) -> String {
    let mut told = format!("{INSTRUCTIONS}\nTools:\n{}", shortlist.signatures());
    told.extend(offer.hints.values().map(|hint| format!("{hint}\n")));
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
