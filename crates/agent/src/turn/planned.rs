//! A turn that a model plans: plan, run, and plan again after a failure or a `continue`.

use jipsa_gate::Offer;
use jipsa_messages::{Cure, Problem, problem};

use super::Turn;
use crate::context::Context;
use crate::plan::{Source, Then};
use crate::planner::{Occasion, Planner};
use crate::stop::Stop;

const MOST_PLANS: usize = 6;
const MOST_REPAIRS: usize = 2;

impl Turn<'_> {
    pub(super) async fn run_planned(&mut self) -> Result<(), Stop> {
        let Context { gate, input, meter, .. } = self.context;
        self.record.source = Source::Model;
        meter.model()?;
        let (mut planner, mut occasion, mut repairs) =
            (Planner::new(self.context), Occasion::Start, 0);
        for _ in 0..MOST_PLANS {
            // A step may have changed its server's tools.
            let offer = gate.offer(&input.servers).await?;
            if matches!(occasion, Occasion::Start) {
                self.reply.notices.extend(notices(&offer));
            }
            let checked = match (planner.plan(&self.record, offer, &occasion).await, occasion) {
                // What the user needs to hear of is the step that failed.
                (Err(_), Occasion::Repair { failure, .. }) => return Err(failure.into()),
                (Ok(checked), Occasion::Repair { failure, .. })
                    if checked.plan().steps.is_empty() =>
                {
                    self.reply.advice = Some(checked.plan().say.clone().into());
                    return Err(failure.into());
                }
                (checked, _) => self.unless_asked_about(checked?)?,
            };
            let (failure, needs_results) = match self.carry_out(&checked).await {
                Ok(()) if checked.plan().then == Then::Continue && !input.dry_run => {
                    occasion = Occasion::Continue;
                    continue;
                }
                Err(Stop::Step(failure)) if !failure.kind().is_final() => (failure, false),
                Err(Stop::Reference(failure)) => (failure, true),
                outcome => return outcome,
            };
            if repairs == MOST_REPAIRS {
                return Err(failure.into());
            }
            repairs += 1;
            occasion = Occasion::Repair { failure, needs_results };
        }
        Err(problem!("limit_plans", count = MOST_PLANS).into())
    }
}

/// What is wrong with the tools that a planner is offered.
fn notices(offer: &Offer) -> impl Iterator<Item = Problem> {
    let count = offer.unaccepted.len();
    let unaccepted = offer.unaccepted.first().map(|tool| {
        let server = tool.split_once('/').unwrap_or_default().0.to_owned();
        problem!("tools_unaccepted", tool = tool, count = count)
            .with_cure(Cure::AcceptTools { server })
    });
    let failures = offer.failures.iter().map(|(_, problem)| problem);
    failures.chain(&offer.warnings).cloned().chain(unaccepted)
}
