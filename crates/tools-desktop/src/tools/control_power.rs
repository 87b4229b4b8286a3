use jipsa_language::Slots;
use jipsa_messages::{Message, Problem, message};
use jipsa_platform::desktop::PowerAction;
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Thing, Tool, variant};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Host, desktop_problem};

/// Locks this computer's screen, or has the computer sleep, restart or shut down.
///
/// The user is always asked before `restart` and `shut_down`.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ControlPower {
    action: Action,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Lock,
    Sleep,
    Restart,
    ShutDown,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Ordered {
    /// A lock has been seen to work. The others have been accepted by the system.
    action: Action,
}

impl Tool for ControlPower {
    const NAME: &'static str = "control_power";
    const EFFECTS: &[Effect] = &[Effect::Action, Effect::Power];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Host>] = &[("power", power)];
    type Host = Host;
    type Output = Ordered;

    fn caution(&self, _: &Host) -> Option<Message> {
        match self.action {
            Action::Lock | Action::Sleep => None,
            Action::Restart => Some(message!("why_restart")),
            Action::ShutDown => Some(message!("why_shut_down")),
        }
    }

    fn run(self, host: &Host, call: &Call) -> Result<Done<Ordered>, Problem> {
        let (action, text) = match self.action {
            Action::Lock => (PowerAction::Lock, message!("power_locked")),
            Action::Sleep => (PowerAction::Sleep, message!("power_sleeping")),
            Action::Restart => (PowerAction::Restart, message!("power_restarting")),
            Action::ShutDown => (PowerAction::ShutDown, message!("power_shutting_down")),
        };
        host.desktop.control_power(action).map_err(desktop_problem)?;
        Ok(call.done(Ordered { action: self.action }, &text))
    }
}

fn power(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let action = variant(slots, "action").ok_or(Miss::Unsure)?;
    // "I need to sleep" is about the user, and "restart" after "open Chrome" about Chrome.
    let may_mean_a_program = matches!(action, Action::Restart | Action::ShutDown)
        && context.planned.is_empty()
        && matches!(context.it(), Some(Thing::Program { is_open: true, .. }));
    if slots.has("unnamed") && (may_mean_a_program || context.sentence.contains("pc-person")) {
        return Err(Miss::Unsure);
    }
    let calls = vec![ControlPower { action }.into()];
    // "Power off" may be said of any machine, and "go to sleep" to Jipsa.
    match (action, slots.has("doubtful")) {
        (Action::Sleep, true) => Err(Miss::Near(calls, message!("power_offer_sleep"))),
        (Action::ShutDown, true) => Err(Miss::Near(calls, message!("power_offer_shut_down"))),
        _ => Ok(calls),
    }
}
