//! A turn that a model plans: plan, run, and plan again after a failure or a `continue`.

use jipsa_hub::Tool;
use jipsa_messages::{Problem, problem};

use super::{Stop, Turn};
use crate::event::Source;
use crate::planner::Occasion;
use crate::reading;
use crate::record::Ran;

const MOST_PLANS: usize = 6;
const MOST_REPAIRS: usize = 2;

impl Turn<'_> {
    pub(super) async fn run_planned(&mut self) -> Result<String, Stop> {
        self.record.source = Source::Model;
        self.meter.model()?;
        let mut offer = self.agent.gate.offer(&self.input.servers).await?;
        self.notices.extend(offer.failures.iter().map(|(_, problem)| problem.clone()));
        self.notices.extend_from_slice(&offer.warnings);
        if let Some(tool) = offer.unaccepted.first() {
            self.notices.push(problem!(
                "tools_unaccepted",
                tool = tool,
                count = offer.unaccepted.len()
            ));
        }

        let mut occasion = Occasion::Start;
        let mut repairs = 0;
        for _ in 0..MOST_PLANS {
            let plan = match (self.plan(&mut offer, &occasion).await, occasion) {
                // What the user needs to hear of is the step that failed.
                (Err(_), Occasion::Repair(failure)) => return Err(failure.into()),
                (Ok(plan), Occasion::Repair(failure)) if plan.steps.is_empty() => {
                    self.record.reply = plan.say;
                    return Err(failure.into());
                }
                (plan, _) => plan?,
            };
            let tools = reading::with(&offer);
            occasion = match self.carry_out(plan, &tools).await {
                Ok(Some(reply)) => return Ok(reply),
                Ok(None) => {
                    self.record.exposed = true;
                    Occasion::Continue
                }
                Err(Stop::Step(failure)) if repairs < MOST_REPAIRS && !Stop::is_final(&failure) => {
                    repairs += 1;
                    self.record.exposed |= !self.is_own_words(&failure, &tools);
                    Occasion::Repair(failure)
                }
                Err(stop) => return Err(stop),
            };
            // A step may have changed its server's tools.
            offer = self.agent.gate.offer(&self.input.servers).await?;
        }
        Err(problem!("limit_plans", count = MOST_PLANS).into())
    }

    /// Whether a failure is a built-in's, and quotes nothing but what the planner itself wrote.
    fn is_own_words(&self, failure: &Problem, tools: &[Tool]) -> bool {
        let failed = self.record.ran.iter().rfind(|ran| ran.output().is_none());
        failed.is_some_and(|Ran { step, .. }| {
            let is_built_in = tools.iter().any(|tool| tool.name == step.tool && tool.is_built_in());
            let is_own = |text: String| {
                text == step.tool || step.strings().iter().any(|(_, own)| *own == text.as_str())
            };
            // To mend a reference, the planner has to see what it should have referred to.
            is_built_in && failure.code() != "reference_missing" && failure.texts().all(is_own)
        })
    }
}
