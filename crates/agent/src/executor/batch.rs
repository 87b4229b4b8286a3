//! A step's calls, with their references resolved and the gate's leave for each.

use std::time::Instant;

use jipsa_gate::{Caller, Exposure, Inexact, Pass, Request};
use jipsa_hub::{Arguments, Tool};
use jipsa_toolbox::Effect;
use serde_json::Value;

use super::consent::ask;
use super::ledger::{Ledger, MOST_CALLS};
use crate::context::Context;
use crate::origin::Origin;
use crate::output::Output;
use crate::plan::{COMPOSE, PICK, Source, Step, Then};
use crate::reader::READABLE;
use crate::record::{Ran, Record};
use crate::scope::{Resolved, Scope};
use crate::stop::Stop;
use crate::validate::Checked;

pub(super) struct Batch<'a> {
    pub(super) step: &'a Step,
    pub(super) tool: &'a Tool,
    pub(super) jobs: Vec<Job>,
    exposure: Exposure,
}

/// One call, ready to go.
pub(super) enum Job {
    Tool {
        pass: Box<Pass>,
        caller: Caller,
        /// Whether outside text could have steered its arguments.
        is_steered: bool,
    },
    Reading(Arguments, Origin),
    /// An earlier plan has made it.
    Settled(Box<Output>),
}

impl<'a> Batch<'a> {
    pub(super) async fn clear(
        step: &'a Step,
        tool: &'a Tool,
        checked: &Checked,
        record: &Record,
        context: &Context<'_>,
        ledger: &mut Ledger,
    ) -> Result<Self, Stop> {
        let exposure = checked.exposure();
        let batch = |jobs| Self { step, tool, jobs, exposure };
        let calls =
            resolve(step, Scope { recipient: Some(tool), ..context.scope(record) }, ledger)?;
        ledger.admit(calls.len())?;
        if matches!(step.tool.as_str(), PICK | COMPOSE) {
            return Ok(batch(
                calls.into_iter().map(|call| reading(step, call, exposure)).collect(),
            ));
        } else if tool.effects().contains(&Effect::AskModel) {
            // The tool would find the model even if this turn is to do without.
            context.meter.model().map_err(Stop::Step)?;
        }

        let settled =
            calls.iter().map(|call| ledger.earlier(&tool.name, &call.arguments).transpose());
        let settled: Vec<_> = settled.collect::<Result<_, _>>()?;
        let fresh = calls.iter().zip(&settled).filter(|(_, settled)| settled.is_none());
        let fresh: Vec<_> = fresh.map(|(call, _)| call).collect();
        let request = Request { spent: ledger.spent, ..request(step, tool, &fresh, exposure) };
        let is_steered = exposure == Exposure::Exposed || request.chosen;
        let is_read_on = checked.plan().then == Then::Answer || checked.plan().uses(&step.id);
        let caller =
            Caller { room: is_read_on.then_some(READABLE), ..context.caller(record.source) };

        let (started, mut passes) = (Instant::now(), Vec::new());
        if !fresh.is_empty() {
            let ask = |question| ask(step, question, context);
            passes = context.gate.clear(request, caller, ask).await.map_err(Stop::Step)?;
        }
        if passes.iter().any(Pass::was_asked) {
            ledger.deadline += started.elapsed();
        }
        if tool.effects().contains(&Effect::Spend) {
            ledger.spent += passes.len();
        }
        let mut passes = passes.into_iter();
        let job = |settled: Option<Output>| match settled {
            Some(output) => Some(Job::Settled(output.into())),
            None => Some(Job::Tool { pass: passes.next()?.into(), caller, is_steered }),
        };
        Ok(batch(settled.into_iter().filter_map(job).collect()))
    }

    /// Its record, before any call has ended.
    pub(super) fn begun(&self) -> Ran {
        let calls = self.jobs.iter().filter_map(|job| match job {
            Job::Tool { pass, .. } => Some(pass.arguments()),
            Job::Reading(..) | Job::Settled(_) => None,
        });
        Ran {
            calls: calls.filter(|arguments| **arguments != self.step.args).cloned().collect(),
            is_action: !self.tool.claims_read_only(),
            gave: self.step.each.as_ref().map(|_| Output::list()).unwrap_or_default(),
            ..Ran::begun(self.step, self.exposure.into())
        }
    }
}

fn resolve(step: &Step, scope: Scope<'_>, ledger: &Ledger) -> Result<Vec<Resolved>, Stop> {
    let allowance = &ledger.allowance;
    match &step.each {
        // A rule writes values, never references: a file may well be named `{{$.ctx}}`.
        _ if scope.current.source == Source::Rules => {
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

/// What the gate has to know of where the arguments came from.
fn request(step: &Step, tool: &Tool, calls: &[&Resolved], exposure: Exposure) -> Request {
    let origins = || calls.iter().flat_map(|call| &call.origins);
    let inexact = || origins().filter(|origin| origin.inexact);
    let arguments = calls.iter().map(|call| call.arguments.clone()).collect();
    Request {
        carried: origins().flat_map(|origin| origin.barred_from(tool)).collect(),
        chosen: origins().any(Origin::is_steered),
        inexact: Inexact {
            is_copied: inexact().any(|origin| !origin.composed),
            rewritten: inexact().map(|origin| origin.files.clone()).reduce(|a, b| &a | &b),
        },
        secret: calls
            .iter()
            .filter(|call| call.origins.iter().any(|origin| origin.revealed))
            .flat_map(|call| &call.arguments)
            .filter(|(name, value)| step.args.get(*name) != Some(value))
            .map(|(name, _)| name.clone())
            .collect(),
        ..Request::new(&tool.name, arguments, exposure)
    }
}

fn reading(step: &Step, Resolved { arguments, mut origins }: Resolved, exposure: Exposure) -> Job {
    // The words of an exposed plan are a stranger's too.
    origins.extend((exposure == Exposure::Exposed).then(|| Origin::named(&step.tool)));
    let mut origin = Origin::merged(&origins);
    if step.args.get("from").is_some_and(has_object) {
        // The planner named those fields, so a name says nothing of what one holds.
        origin.handles.clear();
    }
    Job::Reading(arguments, origin)
}

fn has_object(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(has_object))
}
