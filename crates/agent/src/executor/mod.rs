//! Runs a checked plan. No model sits between its steps.

mod batch;
mod call;
mod consent;
mod ledger;
mod relay;

use futures::future::{BoxFuture, join_all};
use jipsa_gate::{Answer, Exposure, Request};
use jipsa_hub::{Arguments, Nobody, Tool};
use jipsa_messages::Problem;

use self::batch::Batch;
use self::ledger::{Call, Ledger};
use crate::citation::Cards;
use crate::context::Context;
use crate::journal::Journal;
use crate::output::Output;
use crate::plan::{PICK, Plan, Source, Step};
use crate::record::{Ran, Record, State};
use crate::stop::Stop;
use crate::validate::Checked;

/// Runs all of one turn's plans, within the turn's limits.
pub(crate) struct Executor<'a> {
    context: &'a Context<'a>,
    ledger: Ledger,
    pub(crate) journal: Journal<'a>,
}

/// An action that may yet turn out to have failed.
pub(crate) struct Doubt<'a> {
    call: Call,
    verdict: BoxFuture<'a, Result<(), Problem>>,
}

impl<'a> Executor<'a> {
    pub(crate) fn new(context: &'a Context<'a>, journal: Journal<'a>) -> Self {
        Self { context, ledger: Ledger::new(), journal }
    }

    /// Runs reads that don't depend on each other side by side, and each action on its own. What
    /// happens goes on record at once, since the turn may be dropped at any point.
    pub(crate) async fn run(&mut self, checked: &Checked, record: &mut Record) -> Result<(), Stop> {
        let (plan, exposed) = (checked.plan(), checked.exposure().into());
        self.ledger.begin_plan();
        // A repair may repeat a finished action under a new id, which a routine would then do twice.
        let is_repeat = |step: &Step| {
            matches!(self.ledger.earlier(&step.tool, &step.args), Some(Ok(_)))
                && !plan.uses(&step.id)
        };
        let mut rest: Vec<_> = checked.steps().filter(|(step, _)| !is_repeat(step)).collect();
        let new = || rest.iter().map(|(step, _)| *step);
        let finished = record.ran.iter().filter(|ran| ran.state == State::Ok).map(|ran| &ran.step);
        let steps = finished.filter(|step| !new().any(|it| it == *step)).chain(new()).cloned();
        (record.plan, record.exposed) = (Plan { steps: steps.collect(), ..plan.clone() }, exposed);

        while !rest.is_empty() {
            let (mut batches, mut refused) = (Vec::new(), None);
            for (step, tool) in rest.drain(..wave_length(&rest)).collect::<Vec<_>>() {
                match Batch::clear(step, tool, checked, record, self.context, &mut self.ledger)
                    .await
                {
                    Ok(batch) => batches.push(batch),
                    Err(stop) => {
                        refused = Some((Ran::begun(step, exposed), stop));
                        break;
                    }
                }
            }
            let first = record.ran.len();
            record.ran.extend(batches.iter().map(Batch::begun));
            if record.ran.iter().any(|ran| ran.is_action) {
                self.journal.advance(record);
            }
            let runs = batches.into_iter().zip(&mut record.ran[first..]);
            let mut outcomes = join_all(runs.map(|(batch, ran)| self.run_batch(batch, ran))).await;
            if let Some((mut ran, stop)) = refused {
                outcomes.push(end(&mut ran, Err(stop)));
                record.ran.push(ran);
            }
            show_picked(record, first);
            outcomes.into_iter().collect::<Result<(), Stop>>()?;
        }
        Ok(())
    }

    /// Makes a call that nobody asked for, and which is therefore worth no question and no event.
    pub(crate) async fn try_quietly(&self, name: &str, args: &Arguments) -> Option<Output> {
        let Context { gate, input, .. } = self.context;
        let offer =
            gate.offer(&gate.narrow(&input.servers, [name].into_iter()).ok()?).await.ok()?;
        let tool = offer.tools.iter().find(|tool| tool.name == name)?;
        let caller = self.context.caller(Source::Rules);
        let request = Request::new(name, vec![args.clone()], Exposure::Clean);
        let pass = gate.clear(request, caller, async |_| Answer::No).await.ok()?.pop()?;
        let result = gate.call(pass, caller, &Nobody).await;
        result.problem().is_none().then(|| Output::of_tool(tool, args, &result))
    }

    /// Bounds work that has no time limit of its own, such as an answer that keeps trickling in.
    pub(crate) async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        self.ledger.in_time(work).await
    }

    /// The actions that opened something which has neither shown nor failed yet.
    pub(crate) fn doubts(&self) -> Vec<Doubt<'a>> {
        let doubt = |call: Call| {
            let opened = call.outcome.as_ref().ok()?.parts.first()?.about.as_ref()?;
            Some(Doubt { verdict: self.context.world.confirm(opened)?, call })
        };
        self.ledger.calls().into_iter().filter_map(doubt).collect()
    }

    /// Waits for the verdict, and takes "Opened" back if it failed.
    pub(crate) async fn settle(
        &self,
        doubt: Doubt<'_>,
        record: &mut Record,
    ) -> Result<(), Problem> {
        let Doubt { call: Call { tool, arguments, outcome }, verdict } = doubt;
        verdict.await.inspect_err(|problem| {
            self.context.gate.correct(&tool, &arguments, problem);
            let claims = outcome.map(|output| output.parts).unwrap_or_default();
            for ran in &mut record.ran {
                if ran.gave.parts.extract_if(.., |part| claims.contains(part)).count() > 0 {
                    ran.fail(problem);
                }
            }
        })
    }
}

/// Notes how a step has ended.
fn end(ran: &mut Ran, outcome: Result<(), Stop>) -> Result<(), Stop> {
    match outcome.as_ref().map_err(Stop::problem) {
        Ok(()) => ran.state = State::Ok,
        Err(None) => (ran.state, ran.code) = (State::Skipped, Some("not_found".to_owned())),
        Err(Some(problem)) => ran.fail(problem),
    }
    outcome
}

/// What was picked from a list of cards is shown as those cards.
fn show_picked(record: &mut Record, first: usize) {
    let (earlier, latest) = record.ran.split_at_mut(first);
    for Ran { gave, .. } in latest.iter_mut().filter(|ran| ran.step.tool == PICK) {
        if let (Some(picked), [part]) = (&gave.data, gave.parts.as_mut_slice()) {
            part.view = Cards::of(earlier).view_of(picked);
        }
    }
}

/// How many of the next steps can run together: a run of independent reads, or else one step.
fn wave_length(steps: &[(&Step, &Tool)]) -> usize {
    let joins = |(at, (step, tool)): &(usize, &(&Step, &Tool))| {
        tool.claims_read_only()
            && !steps[..*at].iter().any(|(earlier, _)| step.mentions(&earlier.id))
    };
    steps.iter().enumerate().take_while(joins).count().max(1)
}
