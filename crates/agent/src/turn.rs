//! One turn, from the sentence to `done`.

use std::sync::atomic::{AtomicBool, Ordering};

use jipsa_gate::Offer;
use jipsa_hub::Tool;
use jipsa_messages::{Problem, message, problem};
use jipsa_store::StoredTurn;
use unicode_normalization::UnicodeNormalization;

use crate::event::{Done, Event, Listener, Source, Status};
use crate::execute::{Ledger, mentions};
use crate::meter::Meter;
use crate::plan::{Plan, Then};
use crate::planner::Occasion;
use crate::record::{Ran, Record};
use crate::routine::Routine;
use crate::rules::{self, Understood};
use crate::scope::{Scope, Unresolved};
use crate::validate::validate;
use crate::{Agent, Input, Order, clip, reading};

/// How far back a reference can reach.
pub(crate) const TURNS_IN_REACH: u32 = 30;
const LONGEST_SENTENCE: usize = 8_000;
const LONGEST_RESULT_IN_REPLY: usize = 20_000;
const MOST_PLANS: usize = 6;
const MOST_REPAIRS: usize = 2;
/// Failures that the user, or their settings, decided on. No other plan should get around them.
const FINAL: &[&str] = &["declined", "denied", "hook_refused", "launch_burst"];

pub(crate) struct Turn<'a> {
    pub(crate) agent: &'a Agent<'a>,
    pub(crate) input: &'a Input,
    pub(crate) listener: &'a dyn Listener,
    pub(crate) earlier: Vec<StoredTurn<Record>>,
    pub(crate) record: Record,
    pub(crate) meter: Meter<'a>,
    pub(crate) ledger: Ledger,
    /// Whether a model was shown less than all of the material.
    pub(crate) was_cut: AtomicBool,
    notices: Vec<Problem>,
    /// What the rules missed, if the sentence read like a command.
    absent: Option<Problem>,
}

/// Why a turn ends before its plan does.
pub(crate) enum Stop {
    /// What was looked for isn't there, which is no failure.
    NotFound,
    /// A step failed, and another plan might do better.
    Step(Problem),
    Error(Problem),
}

impl Stop {
    pub(crate) fn code(&self) -> &str {
        match self {
            Self::NotFound => "not_found",
            Self::Step(problem) | Self::Error(problem) => problem.code(),
        }
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Error(problem)
    }
}

impl From<Unresolved> for Stop {
    fn from(unresolved: Unresolved) -> Self {
        match unresolved {
            Unresolved::NotFound => Self::NotFound,
            Unresolved::Failed(problem) => Self::Step(problem),
        }
    }
}

impl Agent<'_> {
    /// Runs one turn. Whatever happens, its last event is the [`Done`] that is also returned.
    pub async fn turn(&self, input: &Input, listener: &dyn Listener) -> Done {
        let mut turn = Turn {
            agent: self,
            input,
            listener,
            earlier: Vec::new(),
            record: Record { attachments: input.attachments.clone(), ..Record::default() },
            meter: Meter::new(self.world),
            ledger: Ledger::default(),
            was_cut: AtomicBool::new(false),
            notices: Vec::new(),
            absent: None,
        };
        // Dropping the work is what cancels a running tool call or model request.
        let outcome = input.cancel.run_until_cancelled(Box::pin(turn.run())).await;
        let done = turn.finish(outcome.unwrap_or(Err(problem!("cancelled").into())));
        listener.event(&Event::Done(done.clone()));
        done
    }
}

impl Turn<'_> {
    pub(crate) fn scope(&self) -> Scope<'_> {
        Scope { input: self.input, earlier: &self.earlier, current: &self.record, item: None }
    }

    /// Returns the reply.
    async fn run(&mut self) -> Result<String, Stop> {
        let store = self.agent.store;
        self.agent.gate.reload()?;
        if let Some(conversation) = &self.input.conversation {
            self.earlier = store.turns(conversation, TURNS_IN_REACH)?;
        }
        let sentence = match &self.input.order {
            Order::Sentence(sentence) => checked(sentence)?,
            Order::Routine { name, params } => {
                let mut routine = Routine::named(store, name)?;
                routine.set(params)?;
                return self.run_routine(routine).await;
            }
        };
        if let Some(routine) = Routine::called(store, &sentence)? {
            return self.run_routine(routine).await;
        }
        self.record.sentence = sentence;

        let records: Vec<&Record> = self.earlier.iter().map(|turn| &turn.record).collect();
        let today = self.input.now.date();
        match rules::understand(&self.record.sentence, self.agent.world, &records, today) {
            // An attachment is a part of the request that no rule accounts for.
            _ if !self.record.attachments.is_empty() => {}
            Understood::Plan(plan) if self.may_use(&plan)? => return self.run_fixed(plan).await,
            Understood::Again => {
                let last = records.last().filter(|record| !record.plan.steps.is_empty());
                if let Some(routine) = last.and_then(|record| Routine::repeating(record).ok()) {
                    return self.run_routine(routine).await;
                }
            }
            Understood::Plan(_) => {}
            Understood::Not(absent) => self.absent = absent,
        }
        let outcome = self.run_planned().await;
        if outcome.as_ref().is_err_and(|stop| stop.code() == "needs_model") {
            self.fall_back_on_files().await;
        }
        outcome
    }

    async fn run_routine(&mut self, routine: Routine) -> Result<String, Stop> {
        let Routine { sentence, plan, params, exposed, .. } = routine;
        let attachments = self.input.attachments.clone();
        self.record = Record {
            sentence,
            attachments,
            source: Source::Routine,
            exposed,
            params,
            ..Record::default()
        };
        self.run_fixed(plan).await
    }

    /// Whether all of a rule's tools are among the servers that this turn may use.
    fn may_use(&self, plan: &Plan) -> Result<bool, Problem> {
        let tools = plan.steps.iter().map(|step| step.tool.as_str());
        self.agent.gate.has_all(&self.input.servers, tools)
    }

    /// Runs a plan that no planner is there to mend.
    async fn run_fixed(&mut self, mut plan: Plan) -> Result<String, Stop> {
        let gate = self.agent.gate;
        let servers =
            gate.narrow(&self.input.servers, plan.steps.iter().map(|step| step.tool.as_str()))?;
        let Offer { mut tools, failures, denied, .. } = gate.offer(&servers).await?;
        if let Some((_, problem)) = failures.into_iter().next() {
            return Err(problem.into());
        } else if let Some(step) = plan.steps.iter().find(|step| denied.contains(&step.tool)) {
            return Err(gate.deny(&step.tool, &step.args, self.caller()).into());
        }
        tools.extend_from_slice(&reading::TOOLS);
        validate(&mut plan, &tools, self.scope())
            .map_err(|fault| problem!("plan_outdated", cause = fault))?;
        self.carry_out(plan, &tools).await.map(Option::unwrap_or_default)
    }

    async fn run_planned(&mut self) -> Result<String, Stop> {
        self.record.source = Source::Model;
        self.meter.model()?;
        let offer = self.agent.gate.offer(&self.input.servers).await?;
        self.notices.extend(offer.failures.iter().map(|(_, problem)| problem.clone()));
        if let Some(tool) = offer.unaccepted.first() {
            self.notices.push(problem!(
                "tools_unaccepted",
                tool = tool,
                count = offer.unaccepted.len()
            ));
        }
        let tools = [offer.tools.as_slice(), &reading::TOOLS].concat();

        let mut occasion = Occasion::Start;
        let mut repairs = 0;
        for _ in 0..MOST_PLANS {
            let plan = match (self.plan(&offer, &occasion).await, occasion) {
                // What the user needs to hear of is the step that failed.
                (Err(_), Occasion::Repair(failure)) => return Err(failure.into()),
                (Ok(plan), Occasion::Repair(failure)) if plan.steps.is_empty() => {
                    self.record.reply = plan.say;
                    return Err(failure.into());
                }
                (plan, _) => plan?,
            };
            occasion = match self.carry_out(plan, &tools).await {
                Ok(Some(reply)) => return Ok(reply),
                Ok(None) => {
                    self.record.exposed = true;
                    Occasion::Continue
                }
                Err(Stop::Step(failure))
                    if repairs < MOST_REPAIRS && !FINAL.contains(&failure.code()) =>
                {
                    repairs += 1;
                    self.record.exposed |= !self.is_own_words(&failure, &tools);
                    Occasion::Repair(failure)
                }
                Err(stop) => return Err(stop),
            };
        }
        Err(problem!("limit_plans", count = MOST_PLANS).into())
    }

    /// Whether a failure is a built-in's, and quotes nothing but what the planner itself wrote.
    fn is_own_words(&self, failure: &Problem, tools: &[Tool]) -> bool {
        let failed = self.record.ran.iter().rfind(|ran| ran.output().is_none());
        failed.is_some_and(|Ran { step, .. }| {
            let is_built_in =
                tools.iter().any(|tool| tool.name == step.tool && tool.effect.is_some());
            let is_own = |text: &str| {
                text == step.tool || step.strings().iter().any(|(_, own)| *own == text)
            };
            // To mend a reference, the planner has to see what it should have referred to.
            is_built_in && failure.code() != "reference_missing" && failure.texts().all(is_own)
        })
    }

    /// Runs a plan and returns the reply, or `None` if the plan says to continue.
    async fn carry_out(&mut self, plan: Plan, tools: &[Tool]) -> Result<Option<String>, Stop> {
        let Record { source, exposed, .. } = self.record;
        self.listener.event(&Event::Plan {
            source,
            exposed,
            steps: plan.steps.clone(),
            then: plan.then,
        });
        if self.input.dry_run {
            return Ok(Some(plan.say));
        }
        let finished =
            self.record.ran.iter().filter(|ran| ran.output().is_some()).map(|ran| &ran.step);
        let steps = finished
            .filter(|step| !plan.steps.contains(step))
            .chain(&plan.steps)
            .cloned()
            .collect();
        self.record.plan = Plan { steps, ..plan.clone() };

        let before = self.record.ran.len();
        self.execute(&plan.steps, tools).await?;
        let mut outputs = self.record.ran[before..].iter().filter_map(Ran::output).peekable();
        let found_nothing =
            outputs.peek().is_some() && outputs.all(|output| output.is_empty_handed());
        match plan.then {
            Then::Done if plan.steps.is_empty() && !plan.say.is_empty() => Ok(Some(plan.say)),
            Then::Done => Ok(Some(self.results())),
            _ if found_nothing && self.record.attachments.is_empty() => Err(Stop::NotFound),
            Then::Answer => Ok(Some(self.answer(tools).await?)),
            Then::Continue => Ok(None),
        }
    }

    /// The texts of the results, but for those that only fed a later step.
    fn results(&self) -> String {
        let ran = &self.record.ran;
        let is_final = |&(at, own): &(usize, &Ran)| {
            !ran[at + 1..].iter().any(|later| mentions(&later.step, &own.step.id))
        };
        let outputs = ran.iter().enumerate().filter(is_final).filter_map(|(_, ran)| ran.output());
        let text = |output: &crate::output::Output| match (output.text.trim(), &output.data) {
            ("", _) if output.is_empty_handed() => message!("not_found").render(self.input.lang),
            ("", Some(data)) => clip(&data.to_string(), LONGEST_RESULT_IN_REPLY),
            ("", None) => message!("done").render(self.input.lang),
            (text, _) => clip(text, LONGEST_RESULT_IN_REPLY),
        };
        outputs.map(text).collect::<Vec<_>>().join("\n")
    }

    fn finish(mut self, outcome: Result<String, Stop>) -> Done {
        let lang = self.input.lang;
        let (mut reply, failure) = match outcome {
            Ok(reply) => (reply, None),
            Err(Stop::NotFound) => (message!("not_found").render(lang), None),
            Err(Stop::Step(problem) | Stop::Error(problem)) => {
                (self.explain(&problem), Some(problem))
            }
        };
        if self.was_cut.load(Ordering::Relaxed) && failure.is_none() {
            let delta = format!("\n\n{}", message!("answer_cut").render(lang));
            reply += &delta;
            self.listener.event(&Event::Text { delta });
        }
        let status = match failure.as_ref().map(Problem::code) {
            None => Status::Ok,
            Some("declined" | "denied") => Status::Declined,
            Some("needs_model") => Status::NeedsModel,
            Some("cancelled") => Status::Cancelled,
            Some(_) => Status::Failed,
        };
        (self.record.status, self.record.reply) = (status, reply.clone());
        if let Some(conversation) = &self.input.conversation
            && !self.input.dry_run
            && !self.record.sentence.is_empty()
        {
            self.notices.extend(self.agent.store.add_turn(conversation, &self.record).err());
        }
        let (model_calls, tokens) = *self.meter.used();
        Done {
            status,
            reply,
            model_calls,
            tokens,
            error: failure.map(|problem| problem.report(lang)),
            notices: self.notices.iter().map(|notice| notice.report(lang)).collect(),
            hits: (status == Status::NeedsModel).then(|| self.hits()),
        }
    }

    /// What was done before a failure, the failure, and whatever else is known about it.
    fn explain(&self, problem: &Problem) -> String {
        let lang = self.input.lang;
        let absent = self.absent.as_ref().filter(|_| problem.code() == "needs_model");
        let absent = absent.map(|absent| absent.report(lang).message).unwrap_or_default();
        let parts =
            [self.results(), absent, problem.report(lang).to_string(), self.record.reply.clone()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// Hangul from macOS file names and some keyboards comes decomposed.
fn checked(sentence: &str) -> Result<String, Problem> {
    match sentence.trim() {
        "" => Err(problem!("sentence_empty")),
        long if long.chars().nth(LONGEST_SENTENCE).is_some() => {
            Err(problem!("sentence_too_long", limit = LONGEST_SENTENCE))
        }
        sentence => Ok(sentence.nfc().collect()),
    }
}
