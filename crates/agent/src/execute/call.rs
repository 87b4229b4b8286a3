use std::sync::atomic::Ordering;

use jipsa_gate::{Caller, Pass};
use jipsa_hub::Tool;
use jipsa_messages::Problem;
use jipsa_toolbox::{Effect, Fidelity};

use crate::output::Output;
use crate::plan::{Step, Then};
use crate::reading::READABLE;
use crate::relay::Relay;
use crate::turn::Turn;

impl Turn<'_> {
    pub(super) async fn call(
        &self,
        step: &Step,
        tool: &Tool,
        pass: Pass,
    ) -> Result<Output, Problem> {
        let (plan, asks_model) = (&self.record.plan, tool.effects().contains(&Effect::AskModel));
        let is_used = plan.then == Then::Answer || plan.uses(&step.id);
        let caller = Caller { room: is_used.then_some(READABLE), ..self.caller() };
        if asks_model {
            self.meter.reserve()?;
        }
        let arguments = pass.arguments().clone();
        let result = self.agent.gate.call(pass, caller, &Relay::new(self.listener, &step.id)).await;
        let declared = result.declared();
        if asks_model {
            self.meter.settle(declared.model_calls.into());
        }
        self.was_cut.fetch_or(declared.fidelity == Fidelity::Cut, Ordering::Relaxed);
        self.ledger.opened.lock().extend(
            declared.parts.iter().filter_map(|it| Some((result.text(), it.about.clone()?))),
        );
        result
            .problem()
            .cloned()
            .map_or_else(|| Ok(Output::of_tool(tool, &arguments, &result)), Err)
    }
}
