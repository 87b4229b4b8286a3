//! One turn, from the order to `done`. It only decides who plans, and what follows.

mod fallback;
mod planned;
mod put_off;
mod reply;
mod talk;

use std::sync::atomic::{AtomicI64, Ordering};

use jipsa_gate::{Exposure, Gate};
use jipsa_messages::{Cure, Kind, Problem, message, problem};
use jipsa_store::{Store, StoredTurn};
use jipsa_toolbox::{Miss, Part, TurnId, View};
use unicode_normalization::UnicodeNormalization;

use self::reply::Reply;
use crate::context::Context;
use crate::event::{Done, Event, Listener};
use crate::executor::Executor;
use crate::journal::Journal;
use crate::meter::Meter;
use crate::order::{Input, Order};
use crate::output::Output;
use crate::plan::{Plan, Source, Step, Then};
use crate::reader::{Reader, Recall, tools_with};
use crate::record::{Ran, Record, Status, TURNS_IN_REACH};
use crate::rehearsal::Rehearsal;
use crate::routine::Routine;
use crate::rules::{Rules, Understood};
use crate::stop::Stop;
use crate::validate::Checked;
use crate::world::World;

const LONGEST_SENTENCE: usize = 32_000;

/// Runs turns.
pub struct Agent<'a> {
    pub gate: &'a Gate,
    pub store: &'a Store,
    pub rules: &'a Rules,
    pub rehearsal: &'a Rehearsal,
    pub world: &'a dyn World,
}

struct Turn<'a> {
    context: &'a Context<'a>,
    store: &'a Store,
    rules: &'a Rules,
    rehearsal: &'a Rehearsal,
    executor: Executor<'a>,
    record: Record,
    reply: Reply<'a>,
}

impl Agent<'_> {
    /// Runs one turn. Whatever happens, its last event is the [`Done`] that is also returned.
    pub async fn turn(&self, input: &Input, listener: &dyn Listener) -> Done {
        let (mut done, mut record) = self.run_and_tell(input, None, listener).await;
        // With no conversation to hold a question or an offer, it is answered now or never.
        while let Some(asking) = record.filter(|it| it.is_talk && input.conversation.is_none())
            && let Some(answer) = listener.follow_up(&done).await
        {
            let (order, now) = (Order::Sentence(answer), jiff::ZonedDateTime::now());
            let input = Input { order, now, ..input.clone() };
            (done, record) = self.run_and_tell(&input, Some(asking), listener).await;
        }
        done
    }

    async fn run_and_tell(
        &self,
        input: &Input,
        asking: Option<Record>,
        listener: &dyn Listener,
    ) -> (Done, Option<Record>) {
        let (done, record) = match self.run(input, asking, listener).await {
            Ok((done, record)) => (done, Some(record)),
            Err(problem) => (Done::failed(&problem, input.lang), None),
        };
        listener.event(&Event::Done(done.clone()));
        (done, record)
    }

    /// `asking` is a turn that this one answers, and that no conversation has kept.
    async fn run(
        &self,
        input: &Input,
        asking: Option<Record>,
        listener: &dyn Listener,
    ) -> Result<(Done, Record), Problem> {
        let Self { gate, store, rules, rehearsal, world } = *self;
        let sentence = match &input.order {
            Order::Routine { name, .. } => Routine::named(store, name)?.name,
            order => checked(order.sentence().unwrap_or_default())?,
        };
        let (mut earlier, unreadable) = self.earlier(input)?;
        rehearsal.recall(input, &mut earlier);
        earlier.extend(asking.map(|record| StoredTurn { number: 1, record }));
        let record = Record {
            sentence,
            order: Some(input.order.clone()),
            attachments: input.attachments.clone(),
            follows: Some(earlier.last().map_or(0, |turn| turn.number)),
            planned_at: Some(input.now.datetime()),
            ..Record::default()
        };
        let journal = Journal::begin(store, input, &record);
        let (id, past, meter) = (new_id(input), Default::default(), Meter::new(world));
        let context = &Context { id, input, gate, world, listener, earlier, past, meter };
        let (executor, reply) = (Executor::new(context, journal), Reply::new(context, unreadable));
        let mut turn = Turn { context, store, rules, rehearsal, executor, record, reply };
        // Dropping the work is what cancels a running tool call or model request.
        let outcome = input.cancel.run_until_cancelled(Box::pin(turn.run_and_confirm())).await;
        let outcome = outcome.unwrap_or(Err(problem!(Cancelled: "cancelled").into()));
        Ok(turn.finish(outcome))
    }

    /// The turns that this one can refer to, and why any among them can't be read.
    fn earlier(&self, input: &Input) -> Result<(Vec<StoredTurn<Record>>, Vec<Problem>), Problem> {
        let (Some(conversation), mut unreadable) = (input.conversation, Vec::new()) else {
            return Ok(Default::default());
        };
        let turns =
            self.store.turns_of(conversation, input.follows.unwrap_or(u32::MAX), TURNS_IN_REACH)?;
        let read = |StoredTurn { number, record }: StoredTurn<Result<_, _>>| {
            let record = record.map_err(|problem| unreadable.push(problem)).unwrap_or_default();
            StoredTurn { number, record }
        };
        Ok((turns.into_iter().map(read).collect(), unreadable))
    }
}

impl Turn<'_> {
    /// Runs the turn, and then waits until all that it opened has shown or failed. The reply is sent
    /// ahead, so that a start that goes well is not felt to be slower.
    async fn run_and_confirm(&mut self) -> Result<(), Stop> {
        let mut outcome = self.run().await;
        let doubts = self.executor.doubts();
        if outcome.is_ok() && !doubts.is_empty() && self.record.plan.then != Then::Answer {
            self.context.listener.event(&Event::Text { delta: self.record.text() + "\n" });
        }
        for doubt in doubts {
            match self.executor.settle(doubt, &mut self.record).await {
                Err(problem) if outcome.is_ok() => outcome = Err(problem.into()),
                verdict => self.reply.notices.extend(verdict.err()),
            }
        }
        outcome
    }

    async fn run(&mut self) -> Result<(), Stop> {
        self.context.gate.reload()?;
        match &self.context.input.order {
            Order::Sentence(_) => self.run_sentence().await,
            Order::Call { tool, args, .. } => {
                let step =
                    Step { id: "s1".into(), tool: tool.clone(), args: args.clone(), each: None };
                self.run_fixed(Plan { steps: vec![step], ..Plan::default() }, Exposure::Clean).await
            }
            Order::Routine { name, params } => {
                self.run_saved(Routine::named(self.store, name)?, params).await
            }
            Order::Scheduled(routine) => self.run_scheduled(Routine::clone(routine)).await,
            Order::Repeat(_) => {
                self.run_routine(self.last_plan().ok_or(problem!(NotFound: "turn_unknown"))?).await
            }
        }
    }

    async fn run_sentence(&mut self) -> Result<(), Stop> {
        let Context { gate, input, earlier, .. } = self.context;
        if let Some(routine) = Routine::called(self.store, &self.record.sentence)? {
            return self.run_saved(routine, &[]).await;
        }
        let seen: Vec<_> = earlier.iter().map(|turn| turn.record.seen()).collect();
        if input.attachments.is_empty() && self.run_talk(seen.last()).await? {
            return Ok(());
        }
        let mut miss = Miss::Unsure;
        match self.rules.understand_as_meant(&mut self.record.sentence, &seen, &input.now)? {
            // An attachment is a part of the request that no rule accounts for.
            _ if !input.attachments.is_empty() => {}
            Understood::Plan { plan, asks_which }
                if gate.has_all(&input.servers, plan.tools())? =>
            {
                if plan.then == Then::Answer {
                    self.context.meter.model()?;
                }
                self.run_fixed(plan, Exposure::Clean).await?;
                self.reply.ask_which(asks_which, &mut self.record);
                return Ok(());
            }
            Understood::Plan { .. } => {}
            Understood::Again => {
                if let Some(routine) = self.last_plan() {
                    return self.run_routine(routine).await;
                }
            }
            Understood::Not(Miss::Incomplete(question))
                if gate.has_all(&input.servers, [question.tool.as_str()].into_iter())? =>
            {
                self.record.say(Part::new(question.words.render(input.lang), View::Question));
                (self.record.question, self.record.is_talk) = (Some(question), true);
                return Ok(());
            }
            Understood::Not(reason) => miss = reason,
        }
        if let Some(routine) = self.routine_for_later()? {
            return self.run_routine(routine).await;
        }
        match self.context.meter.model() {
            Err(lack) if lack.kind() == Kind::NeedsModel => {
                Ok(self.fall_back(&lack, &miss, &seen).await?)
            }
            _ => self.run_planned().await,
        }
    }

    /// A routine that does what the turn before this one did.
    fn last_plan(&self) -> Option<Routine> {
        let last = self.context.earlier.iter().rfind(|turn| !turn.record.is_talk);
        let last = last.filter(|turn| !turn.record.plan.steps.is_empty())?;
        Routine::repeating(&last.record).ok()
    }

    async fn run_saved(
        &mut self,
        mut routine: Routine,
        params: &[(String, String)],
    ) -> Result<(), Stop> {
        let asks_which = routine.renew(self.rules, &self.context.input.now)?;
        routine.set(params)?;
        self.run_routine(routine).await?;
        self.reply.ask_which(asks_which, &mut self.record);
        Ok(())
    }

    async fn run_routine(&mut self, routine: Routine) -> Result<(), Stop> {
        let Routine { sentence, plan, planned_at, params, exposed, .. } = routine;
        if self.record.attachments.is_empty() && plan.steps.iter().any(Step::reads_attachments) {
            return Err(problem!(Invalid: "routine_needs_attachment")
                .with_cure(Cure::Attach)
                .into());
        }
        let record = std::mem::take(&mut self.record);
        self.record = Record { sentence, source: Source::Routine, planned_at, params, ..record };
        self.run_fixed(plan, exposed.into()).await
    }

    /// Runs a plan that no planner is there to mend.
    async fn run_fixed(&mut self, plan: Plan, exposure: Exposure) -> Result<(), Stop> {
        let context @ Context { gate, input, .. } = self.context;
        let mut offer = gate.offer(&gate.narrow(&input.servers, plan.tools())?).await?;
        context.admit(&plan, self.record.source, &mut offer).await?;
        let is_needed = |server: &str| plan.tools().any(|tool| tool.starts_with(server));
        if let Some((_, problem)) = offer.failures.iter().find(|(server, _)| is_needed(server)) {
            return Err(problem.clone().into());
        }
        let checked =
            Checked::new(plan, exposure, &tools_with(&offer), context.scope(&self.record));
        self.carry_out(&checked.map_err(|fault| problem!("plan_outdated", cause = fault))?).await
    }

    /// Runs a plan and makes the reply, unless the plan says to continue.
    async fn carry_out(&mut self, checked: &Checked) -> Result<(), Stop> {
        let Plan { steps, then, say, at, repeat } = checked.plan().clone();
        let (source, exposed, has_steps) =
            (self.record.source, checked.exposure().into(), !steps.is_empty());
        self.context.listener.event(&Event::Plan { source, exposed, steps, then, at, repeat });
        if self.context.input.dry_run {
            self.record.rehearsed.clone_from(&checked.plan().steps);
            self.record.say(say);
            return Ok(());
        } else if let Some(timing) = checked.timing() {
            return self.put_off(checked, timing).await;
        }
        let before = self.record.ran.len();
        self.executor.run(checked, &mut self.record).await?;
        let outputs: Vec<_> = self.record.ran[before..].iter().filter_map(Ran::output).collect();
        let found_nothing = !outputs.is_empty() && outputs.into_iter().all(Output::is_empty_handed);
        match then {
            Then::Done if !has_steps && !say.is_empty() => self.record.say(say.clone()),
            Then::Done => self.reply.show_results(&mut self.record, |_| true),
            _ if found_nothing && self.record.attachments.is_empty() => return Err(Stop::NotFound),
            Then::Answer => self.answer().await?,
            Then::Continue => return Ok(()),
        }
        // With no steps, a planner's `say` is the reply, or its own try at the answer.
        if has_steps {
            self.reply.add_aside(say.trim(), &mut self.record);
        }
        Ok(())
    }

    async fn answer(&mut self) -> Result<(), Problem> {
        let mut recall = Recall::new(&self.context.earlier, &self.record);
        self.reply.notices.append(&mut recall.notices);
        let (reader, show) = (Reader(self.context), |delta: &str| self.reply.stream(delta));
        let answer = self.executor.in_time(reader.answer(&self.record, recall, &show)).await?;
        self.reply.add_answer(answer, &mut self.record);
        Ok(())
    }

    /// Completes the reply, and adds the turn to its conversation.
    fn finish(self, outcome: Result<(), Stop>) -> (Done, Record) {
        let begun = self.executor.journal.begun;
        let Self { context: Context { input, meter, .. }, store, mut record, mut reply, .. } = self;
        if let Err(stop) = outcome {
            reply.explain(&stop, &mut record);
        }
        if meter.was_cut() && record.error().is_none() {
            reply.add_aside(&message!("answer_cut").render(input.lang), &mut record);
        }
        let (model_calls, tokens) = meter.used();
        (record.reply, record.model_calls) = (record.text(), Some(model_calls));

        self.rehearsal.note(input, &record);
        let mut notices = reply.notices;
        let conversation = input.conversation.filter(|_| !input.dry_run);
        let added = conversation.map(|id| store.add_turn(id, &record, begun)).transpose();
        let turn = added.map_err(|problem| notices.push(problem)).ok().flatten();
        notices.extend(store.take_unsaved().filter(|it| !notices.contains(it)));
        let notices = notices.iter().map(|notice| notice.report(input.lang)).collect();
        let [hits, near] =
            reply.found.map(|it| (record.status == Status::NeedsModel).then_some(it));
        (Done { tokens, notices, hits, near, turn, ..Done::of(&record) }, record)
    }
}

/// The time, or a little after if another turn of this process has had that.
fn new_id(input: &Input) -> TurnId {
    static LAST: AtomicI64 = AtomicI64::new(0);
    LAST.fetch_max(input.now.timestamp().as_microsecond(), Ordering::Relaxed);
    TurnId(LAST.fetch_add(1, Ordering::Relaxed))
}

/// Hangul from macOS file names and some keyboards comes decomposed.
fn checked(sentence: &str) -> Result<String, Problem> {
    match sentence.trim() {
        "" => Err(problem!(Usage: "sentence_empty")),
        long if long.chars().nth(LONGEST_SENTENCE).is_some() => {
            Err(problem!(Usage: "sentence_too_long", limit = LONGEST_SENTENCE)
                .with_cure(Cure::Attach))
        }
        sentence => Ok(sentence.nfc().collect()),
    }
}
