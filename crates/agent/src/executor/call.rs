//! Making a step's calls.

use std::time::Instant;

use futures::{StreamExt, stream};
use jipsa_gate::{Caller, Pass};
use jipsa_hub::{Arguments, Tool};
use jipsa_messages::{Kind, Problem};
use jipsa_toolbox::{Effect, Fidelity, Part, View};
use serde_json::json;

use super::batch::{Batch, Job};
use super::ledger::Call;
use super::relay::Relay;
use super::{Executor, end};
use crate::context::Context;
use crate::event::Event;
use crate::origin::Origin;
use crate::output::Output;
use crate::plan::Step;
use crate::reader::Reader;
use crate::record::Ran;
use crate::stop::Stop;

const READS_AT_ONCE: usize = 4;

impl Executor<'_> {
    pub(super) async fn run_batch(&self, batch: Batch<'_>, ran: &mut Ran) -> Result<(), Stop> {
        let started = Instant::now();
        let outcome = self.gather(batch, &mut ran.gave).await;
        ran.ms = started.elapsed().as_millis().try_into().ok();
        end(ran, outcome)
    }

    /// Adds each call's result to `gave` as it comes.
    async fn gather(&self, batch: Batch<'_>, gave: &mut Output) -> Result<(), Stop> {
        let Batch { step, tool, jobs, .. } = batch;
        let (count, mut excused) = (jobs.len(), Vec::new());
        let runs: Vec<_> = jobs.into_iter().map(|job| self.run_job(step, tool, job)).collect();
        let at_once = if tool.claims_read_only() { READS_AT_ONCE } else { 1 };
        let mut runs = stream::iter(runs).buffered(at_once);
        while let Some(outcome) = runs.next().await {
            match outcome {
                Ok(output) if step.each.is_none() => *gave = output,
                Ok(output) => gave.push(output),
                // One picture among a search's hits must not stop the reading of the rest.
                Err(Stop::Step(problem))
                    if tool.effects() == [Effect::Read] && problem.kind() != Kind::Declined =>
                {
                    let report = problem.report(self.context.input.lang);
                    let error = Some(json!({"error": report}));
                    let notice = Part::new(report.message.clone(), View::Notice { report });
                    gave.push(Output::derived(error, notice, Origin::default()));
                    excused.push(problem);
                }
                Err(stop) => return Err(stop),
            }
        }
        if excused.len() == count && count > 0 {
            *gave = Output::default();
            return Err(Stop::Step(excused.swap_remove(0)));
        }
        Ok(())
    }

    async fn run_job(&self, step: &Step, tool: &Tool, job: Job) -> Result<Output, Stop> {
        self.ledger.check_time()?;
        match job {
            Job::Settled(output) => Ok(*output),
            Job::Reading(arguments, origin) => {
                let reader = Reader(self.context);
                self.show(step, &arguments, reader.read(tool, &arguments, origin)).await
            }
            Job::Tool { pass, caller, is_steered } => {
                let arguments = pass.arguments().clone();
                let work = async {
                    let mut outcome = self.call(step, tool, *pass, caller).await;
                    outcome.iter_mut().for_each(|output| output.origin.chosen = is_steered);
                    // A read may be worth making again, since an action can change its result.
                    if outcome.is_err() || !tool.claims_read_only() {
                        let (tool, arguments) = (tool.name.clone(), arguments.clone());
                        self.ledger.note(Call { tool, arguments, outcome: outcome.clone() });
                    }
                    outcome.map_err(Stop::Step)
                };
                self.show(step, &arguments, work).await
            }
        }
    }

    async fn call(
        &self,
        step: &Step,
        tool: &Tool,
        pass: Pass,
        caller: Caller,
    ) -> Result<Output, Problem> {
        let Context { gate, listener, meter, .. } = self.context;
        let asks_model = tool.effects().contains(&Effect::AskModel);
        if asks_model {
            meter.reserve()?;
        }
        let arguments = pass.arguments().clone();
        let result = gate.call(pass, caller, &Relay::new(*listener, &step.id)).await;
        if asks_model {
            meter.settle(result.declared().model_calls);
        }
        meter.note_cut(tool.is_built_in() && result.declared().fidelity == Fidelity::Cut);
        result
            .problem()
            .cloned()
            .map_or_else(|| Ok(Output::of_tool(tool, &arguments, &result)), Err)
    }

    /// Surrounds a call with its events.
    async fn show(
        &self,
        step: &Step,
        args: &Arguments,
        work: impl Future<Output = Result<Output, Stop>>,
    ) -> Result<Output, Stop> {
        let Context { listener, input, .. } = self.context;
        let (step, tool) = (step.id.clone(), step.tool.clone());
        listener.event(&Event::Call { step: step.clone(), tool: tool.clone(), args: args.clone() });
        let (started, allowance) = (Instant::now(), &self.ledger.allowance);
        let outcome = work.await.and_then(|output| {
            allowance.take_bytes(output.parts.iter().map(|part| part.text.len()).sum())?;
            output.data.iter().try_for_each(|data| allowance.take(data))?;
            Ok(output)
        });
        let (ok, result) = match outcome.as_ref().map_err(Stop::problem) {
            Ok(output) => (true, output.value()),
            Err(None) => (true, json!(null)),
            Err(Some(problem)) => (false, json!(problem.report(input.lang))),
        };
        let views = outcome.iter().flat_map(|output| &output.parts).map(|part| &part.view);
        let views = views.filter(|view| **view != View::Text).cloned().collect();
        let ms = started.elapsed().as_millis();
        listener.event(&Event::Result { step, tool, ok, result, views, ms });
        outcome
    }
}
