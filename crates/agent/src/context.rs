use jipsa_gate::{Caller, Gate, Offer};
use jipsa_messages::Problem;
use jipsa_store::StoredTurn;
use jipsa_toolbox::TurnId;

use crate::event::Listener;
use crate::meter::Meter;
use crate::order::Input;
use crate::plan::{Plan, Source};
use crate::record::Record;
use crate::scope::{Past, Scope};
use crate::world::World;

/// What the planner, the executor and the reader of one turn share.
pub(crate) struct Context<'a> {
    pub(crate) id: TurnId,
    pub(crate) input: &'a Input,
    pub(crate) gate: &'a Gate,
    pub(crate) world: &'a dyn World,
    pub(crate) listener: &'a dyn Listener,
    /// Oldest first.
    pub(crate) earlier: Vec<StoredTurn<Record>>,
    pub(crate) past: Past,
    pub(crate) meter: Meter<'a>,
}

impl Context<'_> {
    pub(crate) fn scope<'a>(&'a self, current: &'a Record) -> Scope<'a> {
        let Self { input, earlier, past, .. } = self;
        Scope { input, earlier, current, item: None, past, recipient: None }
    }

    pub(crate) fn caller(&self, source: Source) -> Caller {
        let Input { lang, conversation, .. } = *self.input;
        Caller { conversation, turn: Some(self.id), ..Caller::new(source.into(), lang) }
    }

    /// Brings `offer` up to date for a plan's tools. A plan that names a denied one runs no step.
    pub(crate) async fn admit(
        &self,
        plan: &Plan,
        source: Source,
        offer: &mut Offer,
    ) -> Result<(), Problem> {
        self.gate.look_again(offer, &self.input.servers, plan.tools()).await?;
        match plan.steps.iter().find(|step| offer.denied.contains(&step.tool)) {
            Some(step) => Err(self.gate.deny(&step.tool, &step.args, self.caller(source))),
            None => Ok(()),
        }
    }
}
