use jiff::SignedDuration;
use jiff::civil::Date;
use jipsa_language::{Duration, Lean, Number, Schedule, Slots, Time, Unscheduled};
use jipsa_messages::{Message, Problem, message, problem};
use jipsa_store::{NewReminder, Reminder, ReminderKind};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool, given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::set_reminder::SetReminder;
use super::snooze_reminder::{SnoozeReminder, has_just_rung};
use crate::Agenda;
use crate::reminders::{self, Entry, days, first_due, is_delay, local, ring_from, ring_within};
use crate::sentences::answers::{Errand, ask_which_reminder};
use crate::sentences::wanted::{Wanted, in_hand};

/// Moves a reminder, keeping its text. `repeat` is given again, or else it rings once.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChangeReminder {
    pub(crate) id: i64,
    #[schemars(length(max = 100))]
    pub(crate) when: String,
    #[schemars(length(max = 1000))]
    pub(crate) repeat: Option<String>,
}

impl Tool for ChangeReminder {
    const NAME: &'static str = "change_reminder";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("change_reminder", change)];
    type Host = Agenda;
    type Output = Entry;

    fn caution(&self, agenda: &Agenda) -> Option<Message> {
        agenda.caution(&[self.id])
    }

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Entry>, Problem> {
        let unknown = || problem!(NotFound: "reminder_unknown", id = self.id);
        let Reminder { kind, text, lang, set_at, .. } =
            agenda.store.reminder(self.id)?.ok_or_else(unknown)?;
        let (due, repeat) = first_due(&self.when, given(&self.repeat), call)?;
        // A timer's length is counted from here, and one that is only lengthened goes on.
        let set_at = if is_delay(&self.when) { call.now } else { set_at };
        let is_countdown = kind == ReminderKind::Timer;
        let kind = if is_countdown && repeat.is_some() { ReminderKind::Reminder } else { kind };
        let new = NewReminder { kind, text, due, repeat, lang, set_at };
        let reminder = agenda.store.change_reminder(self.id, &new)?.ok_or_else(unknown)?;
        Ok(agenda.set(reminder, &message!("reminder_changed"), call))
    }

    fn concealed(entry: &Entry, _: &Call) -> Option<Done<Entry>> {
        entry.twin()
    }
}

/// `to` is the new time, or with `[more]` or `[less]` the length by which it moves.
fn change(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let wanted = Wanted::of(slots, context);
    let is_shift = slots.has("more") || slots.has("less");
    if wanted.is_vague() && !is_shift && in_hand(agenda, context).is_empty() {
        return Err(Miss::Unsure);
    }
    if slots.has("anew") {
        let is_ours = wanted.has_noun || wanted.is_vague();
        return if is_ours { restart(&wanted.find(agenda, context)?) } else { Err(Miss::Unsure) };
    }
    let to = slots.get("to").ok_or(Miss::Unsure)?;
    let class = if is_shift { "agenda-shift" } else { "agenda-new-time" };
    let to = context.sentence.part(to).parses(class);
    let length = to.iter().find_map(length).ok_or(Miss::Unsure);
    if to.is_empty() {
        return Err(Miss::Unsure);
    }
    let mut found = wanted.find(agenda, context)?;
    if found.is_empty() && is_shift && (wanted.is_vague() || wanted.has_noun) {
        if slots.has("more") && wanted.query.is_empty() && has_just_rung(agenda, context) {
            return Ok(vec![SnoozeReminder { when: Some(length?.to_string()) }.into()]);
        } else if wanted.is_vague() {
            found = agenda.store.reminders().map_err(Miss::Telling)?;
            found.retain(|it| it.kind == ReminderKind::Timer);
        }
    }
    let moved = |reminder: &Reminder| match is_shift {
        true => shifted(reminder, length.clone()?, slots.has("less"), context),
        false => set_anew(reminder, &to, context),
    };
    let day = wanted.days(context.now).map(|(first, _)| first).or_else(|| day_of(&to, context));
    let is_series =
        |it: &Reminder| it.repeat.is_some() && !to.iter().any(|it| it.has("recurrence"));
    let calls = match (&found[..], day) {
        ([], _) => return wanted.none(context),
        ([only], Some(day)) if is_series(only) => move_one_day(only, day, moved, context),
        ([only], _) => moved(only).map(|call| vec![call.into()]),
        (_, Some(_)) if found.iter().any(is_series) => Err(Miss::Unsure),
        _ => Err(ask_which_reminder(&found, |it| moved(it).map(Errand::Change), context)?),
    }?;
    // "Move the dentist to Monday" may be about the visit itself.
    match wanted.has_noun || is_shift || in_hand(agenda, context).contains(&found[0].id) {
        true => Ok(calls),
        false => Err(Miss::Near(calls, message!("reminder_offer_change"))),
    }
}

/// The Friday of "to 8 on Friday".
fn day_of(to: &[Slots<'_>], context: &Context<'_>) -> Option<Date> {
    let time = to.iter().find_map(Time::of).filter(|time| time.has_day() && time.has_clock())?;
    Some(time.resolve(context.now)?.date())
}

/// Takes one day out of a series, and sets a single reminder in its place. A rule can't leave a
/// day out, so the series is cut in two unless that day is its next.
fn move_one_day(
    series: &Reminder,
    day: Date,
    moved: impl Fn(&Reminder) -> Result<ChangeReminder, Miss>,
    context: &Context<'_>,
) -> Calls {
    let Reminder { id, kind, text, repeat, due, .. } = series.clone();
    let day = days(day, day, context.now).ok_or(Miss::Unsure)?;
    let ring = ring_within(series, &day).ok_or(Miss::Unsure)?;
    let next = ring_from(series, &day.end).ok_or(Miss::Unsure)?.datetime().to_string();
    let single = Reminder { due: ring.timestamp(), repeat: None, ..series.clone() };
    let when = moved(&single).map_err(|_| Miss::Unsure)?.when;
    // A count would start over, and a plan can't be copied.
    let rule = repeat
        .filter(|rule| !rule.contains("COUNT") && kind != ReminderKind::Plan)
        .ok_or(Miss::Unsure)?;
    let text = Some(text).filter(|text| !text.is_empty());
    let set =
        |when, repeat| SetReminder { when, text: text.clone(), repeat, kind: Some(kind) }.into();
    let mut calls = vec![set(when, None)];
    if due < ring.timestamp() {
        let eve = day.start.saturating_sub(SignedDuration::from_secs(1));
        let until = eve.strftime("UNTIL=%Y%m%dT%H%M%S").to_string();
        let parts = rule.split(';').filter(|part| !part.starts_with("UNTIL"));
        let repeat = Some(parts.chain([until.as_str()]).collect::<Vec<_>>().join(";"));
        let when = local(due, context.now).datetime().to_string();
        calls.extend([ChangeReminder { id, when, repeat }.into(), set(next, Some(rule))]);
    } else {
        calls.push(ChangeReminder { id, when: next, repeat: Some(rule) }.into());
    }
    Ok(calls)
}

fn restart(found: &[Reminder]) -> Calls {
    let [timer @ Reminder { kind: ReminderKind::Timer, .. }] = found else {
        return Err(Miss::Unsure);
    };
    let when = reminders::length(timer).to_string();
    Ok(vec![ChangeReminder { id: timer.id, when, repeat: None }.into()])
}

/// A bare number is one of minutes.
pub(crate) fn length(parse: &Slots<'_>) -> Option<SignedDuration> {
    let minutes =
        || Some(SignedDuration::from_mins(parse.span::<Number>()?.whole::<u16>()?.into()));
    parse.span::<Duration>().and_then(Duration::exact).or_else(minutes)
}

fn shifted(
    reminder: &Reminder,
    by: SignedDuration,
    is_earlier: bool,
    context: &Context<'_>,
) -> Result<ChangeReminder, Miss> {
    let due = local(reminder.due, context.now);
    let moved = due.checked_add(if is_earlier { -by } else { by }).map_err(|_| Miss::Unsure)?;
    if reminder.repeat.is_some() && moved.date() != due.date() {
        return Err(Miss::Unsure);
    }
    let when = match reminder.kind {
        ReminderKind::Timer => moved.timestamp().to_string(),
        _ => moved.datetime().to_string(),
    };
    Ok(ChangeReminder { id: reminder.id, when, repeat: reminder.repeat.clone() })
}

/// What the words leave out stays as it was: the day, the time of day, the half of it or the rule.
fn set_anew(
    reminder: &Reminder,
    to: &[Slots<'_>],
    context: &Context<'_>,
) -> Result<ChangeReminder, Miss> {
    let (id, now, due) = (reminder.id, context.now, local(reminder.due, context.now));
    let is_timer = reminder.kind == ReminderKind::Timer;
    let is_length = |parse: &&Slots<'_>| is_timer || parse.has("duration");
    if let Some(length) = to.iter().filter(is_length).find_map(length) {
        return Ok(ChangeReminder { id, when: length.to_string(), repeat: None });
    }
    let to = to.iter().find(|parse| !parse.has("number")).ok_or(Miss::Unsure)?;
    let schedule = match Time::of(to).filter(|_| !to.has("recurrence")) {
        Some(time) if time.delay().is_none() => {
            Schedule::once(&time.or_day_of(&due), now, Lean::Day)
        }
        _ => Schedule::of(to, now, if due.hour() < 12 { Lean::Morning } else { Lean::Day }),
    };
    let schedule = schedule.map_err(|why| match why {
        Unscheduled::Past => Miss::ask("reminder_move", message!("reminder_ask_past"), &id),
        _ => Miss::Unsure,
    })?;
    let when = match schedule.has_clock || schedule.delay.is_some() {
        true => schedule.when(),
        false => schedule.first.date().to_datetime(due.time()).to_string(),
    };
    let repeat = schedule.repeat.map(|rule| rule.to_string());
    let names_one_day = Time::of(to).is_some_and(|time| time.has_day() || time.delay().is_some());
    if repeat.is_none() && reminder.repeat.is_some() && names_one_day {
        // Whether the whole series is meant to go is not for a rule to guess.
        return Err(Miss::Unsure);
    }
    Ok(ChangeReminder { id, when, repeat: repeat.or(reminder.repeat.clone()) })
}

/// The answer to the question that a move into the past has led to.
pub(crate) fn answer(id: i64, words: &str, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let reminder = agenda.store.reminder(id).map_err(Miss::Telling)?.ok_or(Miss::Unsure)?;
    let to = context.sentence.part(words).parses("agenda-new-time");
    Ok(vec![set_anew(&reminder, &to, context)?.into()])
}
