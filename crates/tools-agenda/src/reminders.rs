//! When a reminder rings, and how it is shown.

use std::ops::Range;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use jipsa_language::{Recurrence, Timing, iso, say};
use jipsa_messages::{Lang, Message, Problem, message};
use jipsa_secrets::conceal;
use jipsa_store::{Due, Reminder, ReminderKind};
use jipsa_toolbox::{Action, Call, Done, Item, Part, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tools::cancel_reminder::CancelReminder;
use crate::{Agenda, told};

/// Within this, a reply also says how long is left.
const SOON: SignedDuration = SignedDuration::from_hours(24);
const SECOND: SignedDuration = SignedDuration::from_secs(1);

/// A reminder, as a result holds it.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Entry {
    #[schemars(transform = handle)]
    pub(crate) id: i64,
    pub(crate) kind: ReminderKind,
    pub(crate) text: String,
    /// ISO 8601, with its offset.
    pub(crate) due: String,
    pub(crate) repeat: Option<String>,
    /// All of that in words.
    line: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Entries {
    pub(crate) reminders: Vec<Entry>,
}

impl Entry {
    pub(crate) fn of(reminder: &Reminder, call: &Call) -> Self {
        let now = now(call);
        let line = describe(reminder, &message!("reminder_line"), &now, call.lang);
        let Reminder { id, kind, text, repeat, due, .. } = reminder.clone();
        Self { id, kind, text, due: iso(&local(due, &now)), repeat, line }
    }

    pub(crate) fn concealed(&self) -> Self {
        let text = conceal(&self.text, "").into_owned();
        Self { line: self.line.replace(&self.text, &text), text, ..self.clone() }
    }

    pub(crate) fn part(&self) -> Part {
        self.line.clone().into()
    }

    /// The result without its secrets, if it has any.
    pub(crate) fn twin(&self) -> Option<Done<Self>> {
        let entry = self.concealed();
        let parts = [entry.part()];
        (entry != *self).then(|| Done::new(entry, parts))
    }
}

impl Entries {
    pub(crate) fn of(reminders: &[Reminder], call: &Call) -> Self {
        Self { reminders: reminders.iter().map(|it| Entry::of(it, call)).collect() }
    }

    /// See [`Entry::twin`].
    pub(crate) fn twin(&self) -> Option<Done<Self>> {
        let reminders: Vec<_> = self.reminders.iter().map(Entry::concealed).collect();
        let parts: Vec<_> = reminders.iter().map(Entry::part).collect();
        (reminders != self.reminders).then(|| Done::new(Self { reminders }, parts))
    }
}

impl Agenda {
    /// The user agreed to a scheduled command for its own time, and only until they cancelled it.
    pub(crate) fn caution(&self, ids: &[i64]) -> Option<Message> {
        let has_plan = ids.iter().any(|id| self.store.is_plan(*id).unwrap_or(true));
        has_plan.then(|| message!("why_reschedules"))
    }

    /// Tells of reminders that a call has left waiting to ring.
    pub(crate) fn waiting(
        &self,
        reminders: &[Reminder],
        message: &Message,
        call: &Call,
    ) -> Vec<Part> {
        let (now, lang) = (now(call), call.lang);
        let lines = reminders.iter().map(|it| describe(it, message, &now, lang));
        let mut parts =
            told(lines, reminders.iter().map(|it| item(it, &now, lang)).collect(), lang);
        if !(self.will_ring)() {
            parts.push(message!("nothing_will_ring").render(lang).into());
        }
        parts
    }

    pub(crate) fn set(&self, reminder: Reminder, message: &Message, call: &Call) -> Done<Entry> {
        Done::new(Entry::of(&reminder, call), self.waiting(&[reminder], message, call))
    }
}

/// A reminder's row in a list, with the button that cancels it.
pub fn item(reminder: &Reminder, now: &ZonedDateTime, lang: Lang) -> Item {
    let cancel = CancelReminder { id: reminder.id, others: Vec::new() };
    Item {
        title: name(reminder, lang),
        detail: Some(schedule(reminder, now, lang)),
        due: (left(reminder, now) < SOON).then(|| iso(&local(reminder.due, now))),
        actions: vec![Action::new(message!("agenda_cancel").render(lang), cancel)],
    }
}

/// Renders a message that takes a reminder's `name` and `when`.
pub(crate) fn describe(
    reminder: &Reminder,
    message: &Message,
    now: &ZonedDateTime,
    lang: Lang,
) -> String {
    let (mut when, left) = (schedule(reminder, now, lang), left(reminder, now));
    if reminder.repeat.is_none() && left.is_positive() && left < SOON {
        let is_brief = reminder.kind == ReminderKind::Timer || left.as_mins() < 2;
        let minutes = SignedDuration::from_mins((left.as_secs() + 30) / 60);
        let left = say::duration(if is_brief { left } else { minutes }, lang);
        when = message!("reminder_when_soon", moment = when, left = left).render(lang);
    }
    message.clone().with("name", &name(reminder, lang)).with("when", &when).render(lang)
}

pub(crate) fn name(reminder: &Reminder, lang: Lang) -> String {
    let kind = match reminder.kind {
        ReminderKind::Timer => {
            message!("timer_of_length", length = say::duration(length(reminder), lang))
        }
        kind => message!("reminder_kind", kind = kind_name(kind)),
    };
    match reminder.text.as_str() {
        "" => kind.render(lang),
        text => message!("reminder_named", name = kind.render(lang), text = text).render(lang),
    }
}

pub(crate) fn kind_name(kind: ReminderKind) -> String {
    format!("{kind:?}").to_lowercase()
}

pub(crate) fn schedule(reminder: &Reminder, now: &ZonedDateTime, lang: Lang) -> String {
    let moment = say::moment(&local(reminder.due, now), now, lang);
    let Some(rule) = rule(reminder) else { return moment };
    let rule = rule.in_words(reminder.start, lang);
    message!("reminder_when_repeating", rule = rule, moment = moment).render(lang)
}

/// For how long it was set, to the second.
pub(crate) fn length(reminder: &Reminder) -> SignedDuration {
    let exact = reminder.due.duration_since(reminder.set_at);
    SignedDuration::from_secs(exact.as_secs_f64().round() as i64)
}

/// The first time at which it rings within a stretch of time.
pub(crate) fn ring_within(
    reminder: &Reminder,
    stretch: &Range<ZonedDateTime>,
) -> Option<ZonedDateTime> {
    ring_from(reminder, &stretch.start).filter(|ring| *ring < stretch.end)
}

/// The first time at which it rings, from a moment on.
pub(crate) fn ring_from(reminder: &Reminder, start: &ZonedDateTime) -> Option<ZonedDateTime> {
    let due = Some(local(reminder.due, start)).filter(|due| due >= start);
    due.or_else(|| rule(reminder)?.next(reminder.start, &start.saturating_sub(SECOND)))
}

/// All the time from the start of one day to the end of another.
pub(crate) fn days(first: Date, last: Date, now: &ZonedDateTime) -> Option<Range<ZonedDateTime>> {
    let start = |day: Date| day.to_zoned_datetime(now.time_zone().clone()).ok();
    Some(start(first)?..start(last.tomorrow().ok()?)?)
}

/// The first time that a tool's `when` and `repeat` stand for, and the rule in its usual form.
pub(crate) fn first_due(
    when: &str,
    repeat: Option<&str>,
    call: &Call,
) -> Result<(Due, Option<String>), Problem> {
    let Timing { first, is_exact, repeat } = Timing::read(when, repeat, &now(call), call.lang)?;
    Ok((Due::new(first, is_exact), repeat.map(|rule| rule.to_string())))
}

pub(crate) fn is_delay(when: &str) -> bool {
    when.trim().parse::<jiff::Span>().is_ok()
}

pub(crate) fn now(call: &Call) -> ZonedDateTime {
    ZonedDateTime::new(call.now, TimeZone::system())
}

pub(crate) fn local(at: Timestamp, now: &ZonedDateTime) -> ZonedDateTime {
    ZonedDateTime::new(at, now.time_zone().clone())
}

fn left(reminder: &Reminder, now: &ZonedDateTime) -> SignedDuration {
    reminder.due.duration_since(now.timestamp())
}

fn rule(reminder: &Reminder) -> Option<Recurrence> {
    reminder.repeat.as_ref()?.parse().ok()
}
