//! Runs a validated plan. No model sits between its steps.

mod call;
mod ledger;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use futures::future::join_all;
use futures::{StreamExt, TryStreamExt, stream};
use jipsa_gate::{Answer, Caller, Inexact, Pass, Question, Request};
use jipsa_hub::{Arguments, Tool};
use jipsa_toolbox::Effect;
use serde_json::{Value, json};

pub(crate) use self::ledger::Ledger;
use self::ledger::{Call, MOST_CALLS};
use crate::bulk::is_too_deep;
use crate::event::{Event, Source};
use crate::output::{Origin, Output};
use crate::plan::{COMPOSE, PICK, Step};
use crate::record::{Outcome, Ran, Trace};
use crate::scope::{Resolved, Scope, Unresolved};
use crate::secrets::Secrets;
use crate::turn::{Stop, Turn};

const READS_AT_ONCE: usize = 4;

/// One call of a step, ready to go.
enum Job {
    /// With whether outside text could have steered its arguments.
    Tool(Box<Pass>, bool),
    Reading(Resolved),
    Settled(Output),
}

impl Turn<'_> {
    /// Runs reads that don't depend on each other side by side, and each action on its own.
    pub(crate) async fn execute(&mut self, steps: &[Step], tools: &[Tool]) -> Result<(), Stop> {
        let mut rest: Vec<(&Step, &Tool)> = steps
            .iter()
            .filter_map(|s| Some((s, tools.iter().find(|t| t.name == s.tool)?)))
            .collect();
        while !rest.is_empty() {
            let wave: Vec<_> = rest.drain(..wave_length(&rest)).collect();
            let mut ready = Vec::new();
            let mut refused = None;
            for (step, tool) in wave {
                match self.prepare(step, tool).await {
                    Ok(jobs) => ready.push((step, tool, jobs)),
                    Err(stop) => {
                        refused = Some((step, Err(stop), Trace::default()));
                        break;
                    }
                }
            }
            let turn = &*self;
            let run = |(step, tool, jobs): (_, _, Vec<_>)| async move {
                let (calls, started) = (resolved_calls(step, &jobs), Instant::now());
                let outcome = turn.run_step(step, tool, jobs).await;
                (step, outcome, Trace { calls, ms: started.elapsed().as_millis().try_into().ok() })
            };
            let outcomes = join_all(ready.into_iter().map(run)).await;
            let noted: Vec<_> =
                outcomes.into_iter().chain(refused).map(|(s, o, t)| self.note(s, o, t)).collect();
            noted.into_iter().collect::<Result<(), Stop>>()?;
        }
        Ok(())
    }

    /// Resolves a step's references, and gets the gate's leave for its calls.
    async fn prepare(&mut self, step: &Step, tool: &Tool) -> Result<Vec<Job>, Stop> {
        let calls = self.resolve(step, tool)?;
        self.ledger.admit(calls.len())?;
        if matches!(step.tool.as_str(), PICK | COMPOSE) {
            return Ok(calls.into_iter().map(Job::Reading).collect());
        } else if tool.effects().contains(&Effect::AskModel) {
            // The tool would find the model even if this turn is to do without.
            self.meter.model().map_err(Stop::Step)?;
        }

        let settled =
            |call: &Resolved| self.ledger.earlier(&tool.name, &call.arguments).cloned().transpose();
        let settled: Vec<_> =
            calls.iter().map(settled).collect::<Result<_, _>>().map_err(Stop::Error)?;
        let fresh = || {
            calls
                .iter()
                .zip(&settled)
                .filter(|(_, settled)| settled.is_none())
                .map(|(call, _)| call)
        };
        let origins = || fresh().flat_map(|call| &call.origins);
        let inexact = || origins().filter(|origin| origin.inexact);
        let request = Request {
            carried: origins().flat_map(|origin| origin.barred_from(tool)).collect(),
            chosen: origins().any(Origin::is_steered),
            inexact: Inexact {
                is_copied: inexact().any(|origin| !origin.composed),
                rewritten: inexact().map(|origin| origin.files.clone()).reduce(|a, b| &a | &b),
            },
            secret: fresh()
                .filter(|call| call.origins.iter().any(|origin| origin.revealed))
                .flat_map(|call| &call.arguments)
                .filter(|(name, value)| step.args.get(*name) != Some(value))
                .map(|(name, _)| name.clone())
                .collect(),
            spent: self.ledger.spent,
            ..Request::new(
                &tool.name,
                fresh().map(|call| call.arguments.clone()).collect(),
                self.record.exposed.into(),
            )
        };
        let is_steered = self.record.exposed || request.chosen;
        let mut passes = self.clear(step, tool, request).await?.into_iter();
        let job = |settled: Option<Output>| {
            settled.map(Job::Settled).or_else(|| Some(Job::Tool(passes.next()?.into(), is_steered)))
        };
        Ok(settled.into_iter().filter_map(job).collect())
    }

    fn resolve(&self, step: &Step, tool: &Tool) -> Result<Vec<Resolved>, Unresolved> {
        let scope = Scope { recipient: Some(tool), ..self.scope() };
        let allowance = &self.ledger.allowance;
        match &step.each {
            // A rule writes values, never references: a file may well be named `{{$.ctx}}`.
            _ if self.record.source == Source::Rules => {
                Ok(vec![Resolved { arguments: step.args.clone(), origins: Vec::new() }])
            }
            None => Ok(vec![scope.arguments(step, allowance)?]),
            Some(each) => {
                let resolve = |item| Scope { item: Some(item), ..scope }.arguments(step, allowance);
                // One more than is allowed is enough to refuse them.
                scope.elements(each, allowance)?.iter().take(MOST_CALLS + 1).map(resolve).collect()
            }
        }
    }

    async fn clear(
        &mut self,
        step: &Step,
        tool: &Tool,
        request: Request,
    ) -> Result<Vec<Pass>, Stop> {
        if request.calls.is_empty() {
            return Ok(Vec::new());
        }
        let started = Instant::now();
        let ask = |question| self.ask(step, question);
        let passes =
            self.agent.gate.clear(request, self.caller(), ask).await.map_err(Stop::Step)?;
        if passes.iter().any(Pass::was_asked) {
            self.ledger.deadline += started.elapsed();
        }
        if tool.effects().contains(&Effect::Spend) {
            self.ledger.spent += passes.len();
        }
        Ok(passes)
    }

    async fn ask(&self, step: &Step, question: Question) -> Answer {
        static ASKED: AtomicU64 = AtomicU64::new(1);
        let why = question.why(self.input.lang);
        let Question { tool, calls, exposed, lasting, .. } = question;
        let confirm = Event::Confirm {
            id: format!(
                "{:x}-{}",
                self.input.now.timestamp().as_nanosecond(),
                ASKED.fetch_add(1, Ordering::Relaxed)
            ),
            step: step.id.clone(),
            tool,
            calls,
            why,
            exposed,
            answers: [Some(Answer::Once), lasting, Some(Answer::No)]
                .into_iter()
                .flatten()
                .collect(),
        };
        self.listener.event(&confirm);
        self.listener.answer(&confirm).await
    }

    async fn run_step(&self, step: &Step, tool: &Tool, jobs: Vec<Job>) -> Result<Output, Stop> {
        let at_once = if tool.claims_read_only() { READS_AT_ONCE } else { 1 };
        let runs: Vec<_> = jobs.into_iter().map(|job| self.run_job(step, tool, job)).collect();
        let runs = stream::iter(runs).buffered(at_once);
        let mut outputs: Vec<Output> = match tool.effects() {
            [Effect::Read] => self.despite_some(runs.collect().await)?,
            _ => runs.try_collect().await?,
        };
        Ok(outputs.pop_if(|_| step.each.is_none()).unwrap_or_else(|| Output::list(outputs)))
    }

    /// One picture among a search's hits must not stop the reading of the rest. Its error takes its
    /// place in the list.
    fn despite_some(&self, outcomes: Vec<Result<Output, Stop>>) -> Result<Vec<Output>, Stop> {
        let origin = outcomes.iter().flatten().next().map(|output| output.origin.clone());
        let excuse = |outcome| match (outcome, &origin) {
            (Err(Stop::Step(problem)), Some(origin)) if !Stop::is_final(&problem) => {
                let report = problem.report(self.input.lang);
                let text = report.message.clone();
                Ok(Output::derived(json!({"error": report}), text, origin.clone()))
            }
            (outcome, _) => outcome,
        };
        outcomes.into_iter().map(excuse).collect()
    }

    async fn run_job(&self, step: &Step, tool: &Tool, job: Job) -> Result<Output, Stop> {
        self.ledger.check_time()?;
        match job {
            Job::Settled(output) => Ok(output),
            Job::Reading(Resolved { arguments, mut origins }) => {
                // The words of an exposed plan are a stranger's too.
                origins.extend(self.record.exposed.then(|| Origin::named(&step.tool)));
                let mut origin = Origin::merged(&origins);
                if step.args.get("from").is_some_and(has_object) {
                    // The planner named those fields, so a name says nothing of what one holds.
                    origin.handles.clear();
                }
                let work = self.read(tool, &arguments, origin);
                self.show(step, arguments.clone(), work).await
            }
            Job::Tool(pass, is_steered) => {
                let arguments = pass.arguments().clone();
                let work = async {
                    let mut outcome = self.call(step, tool, *pass).await;
                    outcome.iter_mut().for_each(|output| output.origin.chosen = is_steered);
                    // A read may be worth making again, since an action can change its result.
                    if outcome.is_err() || !tool.claims_read_only() {
                        let (tool, arguments) = (tool.name.clone(), arguments.clone());
                        let is_final = !self.record.plan.uses(&step.id);
                        self.ledger.note(Call {
                            tool,
                            arguments,
                            outcome: outcome.clone(),
                            is_final,
                        });
                    }
                    outcome.map_err(Stop::Step)
                };
                self.show(step, arguments.clone(), work).await
            }
        }
    }

    /// Surrounds a call with its events.
    async fn show(
        &self,
        step: &Step,
        args: Arguments,
        work: impl Future<Output = Result<Output, Stop>>,
    ) -> Result<Output, Stop> {
        let Step { id, tool, .. } = step.clone();
        self.listener.event(&Event::Call { step: id.clone(), tool: tool.clone(), args });
        let started = Instant::now();
        let outcome = work.await.and_then(|output| {
            self.ledger.allowance.take_bytes(output.text.len())?;
            output.data.iter().try_for_each(|data| self.ledger.allowance.take(data))?;
            Ok(output)
        });
        let (ok, result) = match &outcome {
            Ok(output) => (true, output.value()),
            Err(Stop::NotFound) => (true, json!(null)),
            Err(Stop::Step(problem) | Stop::Error(problem)) => {
                (false, json!(problem.report(self.input.lang)))
            }
        };
        let ms = started.elapsed().as_millis();
        self.listener.event(&Event::Result { step: id, tool, ok, result, ms });
        outcome
    }

    fn note(
        &mut self,
        step: &Step,
        outcome: Result<Output, Stop>,
        trace: Trace,
    ) -> Result<(), Stop> {
        let (outcome, verdict) = match outcome {
            Ok(mut output) => {
                // Its text remains.
                if output.data.take_if(|data| is_too_deep(data)).is_some() {
                    output.secrets = Secrets::Unknown;
                }
                (Outcome::Ok(output), Ok(()))
            }
            Err(stop) => (Outcome::Failed(stop.code().to_owned()), Err(stop)),
        };
        self.record.ran.push(Ran {
            step: step.clone(),
            exposed: self.record.exposed,
            outcome,
            trace,
        });
        verdict
    }

    pub(crate) fn caller(&self) -> Caller {
        let (lang, conversation) = (self.input.lang, self.input.conversation);
        Caller { conversation, ..Caller::new(self.record.source.as_str(), lang) }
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

fn resolved_calls(step: &Step, jobs: &[Job]) -> Vec<Arguments> {
    let calls = jobs.iter().filter_map(|job| match job {
        Job::Tool(pass, _) => Some(pass.arguments()),
        Job::Reading(_) | Job::Settled(_) => None,
    });
    calls.filter(|arguments| **arguments != step.args).cloned().collect()
}

fn has_object(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(has_object))
}
