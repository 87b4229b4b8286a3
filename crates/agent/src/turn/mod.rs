//! One turn, from the sentence to `done`.

mod correction;
mod ending;
mod fallback;
mod planned;
mod stop;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use jipsa_gate::Offer;
use jipsa_hub::Tool;
use jipsa_messages::{Problem, problem};
use jipsa_secrets::HIDDEN;
use jipsa_store::StoredTurn;
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::stop::Stop;
use crate::event::{Done, Event, Listener, Source};
use crate::execute::Ledger;
use crate::meter::Meter;
use crate::plan::{Plan, Step, Then};
use crate::reading::Recall;
use crate::record::{Ran, Record};
use crate::routine::Routine;
use crate::rules::{self, Understood};
use crate::scope::{Past, Scope};
use crate::validate::validate;
use crate::{Agent, Input, Order, reading};

/// How far back a reference can reach.
pub(crate) const TURNS_IN_REACH: u32 = 30;
const LONGEST_SENTENCE: usize = 32_000;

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
    /// The answer so far.
    streamed: Mutex<String>,
    past: Past,
    notices: Vec<Problem>,
    /// What the rules missed, if the sentence read like a command.
    absent: Option<Problem>,
    /// Whether the reply lists files in place of opening one.
    is_doubtful: bool,
}

impl Agent<'_> {
    /// Runs one turn. Whatever happens, its last event is the [`Done`] that is also returned.
    pub async fn turn(&self, input: &Input, listener: &dyn Listener) -> Done {
        let mut turn = Turn {
            agent: self,
            input,
            listener,
            earlier: Vec::new(),
            record: Record {
                attachments: input.attachments.clone(),
                planned_at: Some(input.now.datetime()),
                ..Record::default()
            },
            meter: Meter::new(self.world),
            ledger: Ledger::default(),
            was_cut: AtomicBool::new(false),
            streamed: Mutex::default(),
            past: Past::default(),
            notices: Vec::new(),
            absent: None,
            is_doubtful: false,
        };
        // Dropping the work is what cancels a running tool call or model request.
        let outcome = input.cancel.run_until_cancelled(Box::pin(turn.run_and_confirm())).await;
        let done = turn.finish(outcome.unwrap_or(Err(problem!(Cancelled: "cancelled").into())));
        listener.event(&Event::Done(done.clone()));
        done
    }
}

impl Turn<'_> {
    pub(crate) fn scope(&self) -> Scope<'_> {
        let (input, earlier, current) = (self.input, &self.earlier, &self.record);
        Scope { input, earlier, current, item: None, past: &self.past, recipient: None }
    }

    /// Returns the reply.
    async fn run(&mut self) -> Result<String, Stop> {
        let store = self.agent.store;
        self.agent.gate.reload()?;
        if let Some(conversation) = self.input.conversation {
            self.earlier = store.turns_of(conversation, u32::MAX, TURNS_IN_REACH)?;
        }
        let sentence = match &self.input.order {
            Order::Sentence(sentence) => checked(sentence)?,
            Order::Call { sentence, tool, args } => {
                self.record.sentence = checked(sentence)?;
                let (tool, args) = (tool.clone(), args.clone());
                let steps = vec![Step { id: "s1".into(), tool, args, each: None }];
                return self.run_fixed(Plan { steps, ..Plan::default() }).await;
            }
            Order::Routine { name, params } => {
                return self.run_saved(Routine::named(store, name)?, params).await;
            }
        };
        if let Some(routine) = Routine::called(store, &sentence)? {
            return self.run_saved(routine, &[]).await;
        }
        self.record.sentence = sentence;

        let records: Vec<&Record> = self.earlier.iter().map(|turn| &turn.record).collect();
        let today = self.input.now.date();
        match rules::understand(&self.record.sentence, self.agent.world, &records, today) {
            // An attachment is a part of the request that no rule accounts for.
            _ if !self.record.attachments.is_empty() => {}
            Understood::Plan { plan, is_doubtful } if self.may_use(&plan)? => {
                self.is_doubtful = is_doubtful;
                return self.run_fixed(plan).await;
            }
            Understood::Again => {
                let last = records.last().filter(|record| !record.plan.steps.is_empty());
                if let Some(routine) = last.and_then(|record| Routine::repeating(record).ok()) {
                    return self.run_routine(routine).await;
                }
            }
            Understood::Plan { .. } => {}
            Understood::Not(absent) => self.absent = absent,
        }
        let outcome = self.run_planned().await;
        if outcome.as_ref().is_err_and(|stop| stop.code() == "needs_model") {
            self.fall_back().await;
        }
        outcome
    }

    async fn run_saved(
        &mut self,
        mut routine: Routine,
        params: &[(String, String)],
    ) -> Result<String, Stop> {
        self.is_doubtful = routine.renew(self.agent.world, &self.input.now);
        routine.set(params)?;
        self.run_routine(routine).await
    }

    async fn run_routine(&mut self, routine: Routine) -> Result<String, Stop> {
        let Routine { sentence, plan, planned_at, params, exposed, .. } = routine;
        let attachments = self.input.attachments.clone();
        if attachments.is_empty() && plan.steps.iter().any(Step::reads_attachments) {
            return Err(problem!("routine_needs_attachment").into());
        }
        self.record = Record {
            sentence,
            attachments,
            source: Source::Routine,
            exposed,
            planned_at,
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
        let mut offer = gate.offer(&servers).await?;
        gate.look_again(&mut offer, &servers, plan.steps.iter().map(|it| it.tool.as_str())).await?;
        if let Some((_, problem)) = offer.failures.first() {
            return Err(problem.clone().into());
        }
        self.refuse_denied(&plan, &offer)?;
        let tools = reading::with(&offer);
        validate(&mut plan, &tools, self.scope())
            .map_err(|fault| problem!("plan_outdated", cause = fault))?;
        self.carry_out(plan, &tools).await.map(Option::unwrap_or_default)
    }

    /// A plan that names a denied tool runs no step at all.
    pub(crate) fn refuse_denied(&self, plan: &Plan, offer: &Offer) -> Result<(), Problem> {
        match plan.steps.iter().find(|step| offer.denied.contains(&step.tool)) {
            Some(step) => Err(self.agent.gate.deny(&step.tool, &step.args, self.caller())),
            None => Ok(()),
        }
    }

    /// Runs a plan and returns the reply, or `None` if the plan says to continue.
    async fn carry_out(&mut self, mut plan: Plan, tools: &[Tool]) -> Result<Option<String>, Stop> {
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
        self.ledger.begin_plan();
        self.drop_repeats(&mut plan);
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
            Then::Done => Ok(Some(self.with_postscript(self.results(), plan.say.trim()))),
            _ if found_nothing && self.record.attachments.is_empty() => Err(Stop::NotFound),
            Then::Answer => {
                let mut recall = Recall::new(&self.earlier, &self.record);
                self.notices.append(&mut recall.notices);
                let answer = self.ledger.in_time(self.answer(recall)).await?;
                if answer.contains(HIDDEN) && self.record.has_secrets() {
                    self.notices.push(problem!("secret_hidden"));
                }
                // With no steps, a planner's `say` is its own try at the answer.
                let left_undone = if plan.steps.is_empty() { "" } else { plan.say.trim() };
                Ok(Some(self.with_postscript(answer, left_undone)))
            }
            Then::Continue => Ok(None),
        }
    }

    /// A repair may repeat a finished action under a new id, which a routine would then do twice.
    fn drop_repeats(&self, plan: &mut Plan) {
        let written = plan.clone();
        plan.steps.retain(|step| {
            !matches!(self.ledger.earlier(&step.tool, &step.args), Some(Ok(_)))
                || written.uses(&step.id)
        });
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
