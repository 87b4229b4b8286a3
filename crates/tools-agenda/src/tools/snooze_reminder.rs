use jiff::{SignedDuration, Timestamp};
use jipsa_language::{Lean, Schedule, Slots};
use jipsa_messages::{Problem, message, problem};
use jipsa_store::{Due, NewReminder, Reminder};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool, given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change_reminder::length;
use crate::Agenda;
use crate::reminders::{Entry, first_due};
use crate::sentences::wanted::in_hand;

const USUAL: &str = "PT10M";
/// For so long, "snooze" means what rang last.
const LATELY: SignedDuration = SignedDuration::from_hours(12);
/// For so long, even "five more minutes" does.
const JUST_NOW: SignedDuration = SignedDuration::from_mins(15);

/// Has what rang last ring again, in 10 minutes or at `when`.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SnoozeReminder {
    #[schemars(length(max = 100))]
    pub(crate) when: Option<String>,
}

impl Tool for SnoozeReminder {
    const NAME: &'static str = "snooze_reminder";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("snooze_reminder", snooze)];
    type Host = Agenda;
    type Output = Entry;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Entry>, Problem> {
        let none = || problem!(NotFound: "reminder_none_rang");
        let until = match first_due(given(&self.when).unwrap_or(USUAL), None, call)?.0 {
            Due::Exact(at) => at,
            Due::Local(at) => at.timestamp(),
        };
        let rung = rung_within(LATELY, call.now, agenda)?.ok_or_else(none)?;
        let Reminder { id, kind, text, lang, set_at, .. } =
            agenda.store.snooze_reminder(rung.id, until)?.ok_or_else(none)?;
        // It may have been snoozed already, until another time.
        let again = NewReminder { kind, text, due: Due::Exact(until), repeat: None, lang, set_at };
        let reminder = agenda.store.change_reminder(id, &again)?.ok_or_else(none)?;
        Ok(agenda.set(reminder, &message!("reminder_snoozed"), call))
    }

    fn concealed(entry: &Entry, _: &Call) -> Option<Done<Entry>> {
        entry.twin()
    }
}

pub(crate) fn just_rung(agenda: &Agenda, now: Timestamp) -> Option<Reminder> {
    rung_within(JUST_NOW, now, agenda).ok()?
}

pub(crate) fn has_just_rung(agenda: &Agenda, context: &Context<'_>) -> bool {
    just_rung(agenda, context.now.timestamp()).is_some()
}

fn rung_within(
    time: SignedDuration,
    now: Timestamp,
    agenda: &Agenda,
) -> Result<Option<Reminder>, Problem> {
    let is_fresh = |it: &Reminder| it.rang_at.is_some_and(|at| now.duration_since(at) < time);
    Ok(agenda.store.last_rung_reminder()?.filter(is_fresh))
}

fn snooze(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    if slots.has("unsaid") {
        // "Put it off" is about what was just set, if that is still to ring.
        let is_waiting = |id: &i64| agenda.store.reminder(*id).is_ok_and(|it| it.is_some());
        if !has_just_rung(agenda, context) || in_hand(agenda, context).iter().any(is_waiting) {
            return Err(Miss::Unsure);
        }
    }
    let when = |to: &str| {
        let parses = context.sentence.part(to).parses("agenda-new-time");
        let time = |parse| Schedule::of(parse, context.now, Lean::Day).ok().map(|it| it.when());
        let length = parses.iter().find_map(length).map(|length| length.to_string());
        length.or_else(|| parses.iter().find_map(time)).ok_or(Miss::Unsure)
    };
    Ok(vec![SnoozeReminder { when: slots.get("to").map(when).transpose()? }.into()])
}
