use jipsa_language::Slots;
use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::snooze_reminder::just_rung;
use crate::Agenda;
use crate::reminders::{Entry, name};

/// Takes note of what has just rung, and cancels nothing.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DismissReminder {}

impl Tool for DismissReminder {
    const NAME: &'static str = "dismiss_reminder";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("dismiss_reminder", dismiss)];
    type Host = Agenda;
    type Output = Entry;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Entry>, Problem> {
        let rung =
            just_rung(agenda, call.now).ok_or(problem!(NotFound: "reminder_none_ringing"))?;
        // A page that opens later would otherwise ring it again.
        agenda.store.hear_rings(agenda.store.last_ring()?)?;
        let message = message!("reminder_dismissed", name = name(&rung, call.lang));
        Ok(call.done(Entry::of(&rung, call), &message))
    }

    fn concealed(entry: &Entry, _: &Call) -> Option<Done<Entry>> {
        entry.twin()
    }
}

/// A bare "stop" is soon about the music again.
fn dismiss(_: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let now = context.now.timestamp();
    match just_rung(agenda, now).and_then(|rung| rung.rang_at) {
        Some(at) if now.duration_since(at).as_mins() < 1 => Ok(vec![DismissReminder {}.into()]),
        _ => Err(Miss::Unsure),
    }
}
