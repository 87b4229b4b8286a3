use jipsa_language::Slots;
use jipsa_messages::{Problem, message, problem};
use jipsa_store::{Reminder, ReminderKind};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bring_back::{BringBack, removed};
use super::change_reminder::ChangeReminder;
use super::dismiss_reminder::DismissReminder;
use super::snooze_reminder::just_rung;
use crate::reminders::{Entries, days, name, now, ring_from, schedule};
use crate::sentences::answers::{Errand, ask_which_reminder};
use crate::sentences::split_ids;
use crate::sentences::wanted::{Wanted, has_noun, in_hand};
use crate::{Agenda, ids, told};

/// Cancels a reminder, and any `others`.
///
/// It may be a timer, an alarm or a scheduled plan too. For a day, it can be restored.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CancelReminder {
    pub(crate) id: i64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) others: Vec<i64>,
}

impl Tool for CancelReminder {
    const NAME: &'static str = "cancel_reminder";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("cancel_reminder", cancel)];
    type Host = Agenda;
    type Output = Entries;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Entries>, Problem> {
        let (now, lang, mut cancelled) = (now(call), call.lang, Vec::new());
        for id in ids(self.id, &self.others) {
            cancelled.extend(agenda.store.cancel_reminder(id)?);
        }
        if cancelled.is_empty() {
            return Err(problem!(NotFound: "reminder_unknown", id = self.id));
        }
        let line = |it: &Reminder| {
            message!("reminder_cancelled", name = name(it, lang), when = schedule(it, &now, lang))
                .render(lang)
        };
        let item = |it: &Reminder| {
            removed(
                name(it, lang),
                BringBack { reminders: vec![it.id], ..Default::default() },
                lang,
            )
        };
        let parts = told(cancelled.iter().map(line), cancelled.iter().map(item).collect(), lang);
        Ok(Done::new(Entries::of(&cancelled, call), parts))
    }

    fn concealed(entries: &Entries, _: &Call) -> Option<Done<Entries>> {
        entries.twin()
    }
}

/// `[soft]` is a verb such as "stop", which is also said to what is ringing, and to much else.
fn cancel(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let (is_soft, follows) = (slots.has("soft"), !in_hand(agenda, context).is_empty());
    if !follows && !slots.has("call-off") && !has_noun(slots, context) {
        return Err(Miss::Unsure);
    }
    let wanted = Wanted::of(slots, context);
    let may_be_notifications = is_soft && wanted.kind() == Some(ReminderKind::Reminder);
    let is_ours = wanted.has_noun || follows || slots.has("call-off") && !wanted.is_general();
    if !is_ours || may_be_notifications && wanted.is_general() && !follows {
        return Err(Miss::Unsure);
    }
    let mut found = wanted.find(agenda, context)?;
    let errand = |it: &Reminder| errand(it, &wanted, context);
    if !wanted.is_all && found.iter().any(|it| errand(it).is_ok()) {
        found.retain(|it| errand(it).is_ok());
    }
    // "Stop the timer" after a ring is about that ring, unless another has been set since.
    let rung = just_rung(agenda, context.now.timestamp()).and_then(|it| it.rang_at);
    let is_ringing = rung.is_some_and(|at| found.iter().all(|it| it.set_at < at));
    if is_soft && is_ringing && wanted.is_general() && !wanted.is_all {
        return Ok(vec![DismissReminder {}.into()]);
    }
    let calls = match &found[..] {
        [] => return wanted.none(context),
        [_, _, ..] if !wanted.is_all => {
            return Err(ask_which_reminder(&found, errand, context)?);
        }
        _ => {
            let (mut whole, mut calls) = (Vec::new(), Vec::new());
            for reminder in &found {
                match errand(reminder)? {
                    Errand::Cancel(call) => whole.push(call.id),
                    skip => calls.push(skip.into()),
                }
            }
            calls.extend(split_ids(whole).map(|(id, others)| CancelReminder { id, others }.into()));
            calls
        }
    };
    // "Cancel my gym membership" is not about the reminder to do that.
    match wanted.has_noun || follows || found[0].kind == ReminderKind::Plan {
        true => Ok(calls),
        false => Err(Miss::Near(calls, message!("reminder_offer_cancel"))),
    }
}

/// "Cancel tomorrow's alarm" leaves the later days of one that repeats.
fn errand(reminder: &Reminder, wanted: &Wanted<'_>, context: &Context<'_>) -> Result<Errand, Miss> {
    let (id, repeat) = (reminder.id, reminder.repeat.clone());
    let named = wanted.days(context.now).and_then(|(first, last)| days(first, last, context.now));
    let Some(named) = named.filter(|_| repeat.is_some()) else {
        return Ok(Errand::Cancel(CancelReminder { id, others: Vec::new() }));
    };
    if reminder.due < named.start.timestamp() {
        return Err(Miss::Telling(problem!(Invalid: "reminder_cannot_skip")));
    }
    Ok(match ring_from(reminder, &named.end) {
        Some(next) => {
            Errand::Change(ChangeReminder { id, when: next.datetime().to_string(), repeat })
        }
        None => Errand::Cancel(CancelReminder { id, others: Vec::new() }),
    })
}
