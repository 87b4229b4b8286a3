//! Which reminders some words mean: "my 7 am alarm", "the pasta timer", "all of tomorrow's".

use jiff::civil::Date;
use jiff::{SignedDuration, ZonedDateTime};
use jipsa_language::{Duration, Lean, Schedule, Slots, Time};
use jipsa_messages::problem;
use jipsa_store::{Reminder, ReminderKind};
use jipsa_toolbox::{Calls, Context, Miss, Tool, variant};

use super::pointer::Pointer;
use super::{before, is_name, is_point, mentions, results};
use crate::Agenda;
use crate::query::Query;
use crate::reminders::{days, length, local, ring_within};
use crate::tools::bring_back::BringBack;
use crate::tools::cancel_reminder::CancelReminder;
use crate::tools::change_reminder::ChangeReminder;
use crate::tools::list_reminders::ListReminders;
use crate::tools::set_reminder::SetReminder;
use crate::tools::snooze_reminder::SnoozeReminder;

#[derive(Default)]
pub(crate) struct Wanted<'a> {
    /// Whether a word such as "alarm" shows that reminders are meant at all.
    pub(crate) has_noun: bool,
    kinds: Vec<ReminderKind>,
    pub(crate) is_all: bool,
    pub(crate) is_next: bool,
    pointer: Option<Pointer>,
    /// Its times, repetitions and lengths.
    when: Slots<'a>,
    /// The words of those, which may be its text instead: "the lunch reminder".
    when_words: String,
    /// The rest.
    pub(crate) words: String,
    pub(crate) query: Query,
}

impl<'a> Wanted<'a> {
    /// Reads a command's `{which}` slots.
    pub(crate) fn of(slots: &Slots<'a>, context: &Context<'a>) -> Self {
        let mut wanted = Self::read(slots.all("which"), context);
        wanted.is_all |= slots.has("all");
        wanted
    }

    pub(crate) fn read(pieces: impl IntoIterator<Item = &'a str>, context: &Context<'a>) -> Self {
        let (mut wanted, mut rest) = (Self::default(), Vec::new());
        for words in pieces {
            if let Some(pointer) = Pointer::read(words, context) {
                wanted.point(pointer);
                continue;
            }
            let mut from = 0;
            for (place, parses) in mentions(words, "agenda-aspect", context) {
                rest.push(words[from..place.start].trim());
                from = place.end;
                wanted.take(&words[place], &parses[0]);
            }
            rest.push(words[from..].trim());
        }
        rest.retain(|piece| !Query::new(piece).is_empty());
        wanted.words = rest.join(" ");
        wanted.query = Query::new(&wanted.words);
        wanted
    }

    /// The one kind that is named.
    pub(crate) fn kind(&self) -> Option<ReminderKind> {
        self.kinds.first().copied().filter(|first| self.kinds.iter().all(|kind| kind == first))
    }

    pub(crate) fn is_timed(&self) -> bool {
        !self.when_words.is_empty()
    }

    /// Whether nothing but a kind is said: "my alarm".
    pub(crate) fn is_general(&self) -> bool {
        self.query.is_empty() && !self.is_timed()
    }

    /// Whether not even that is said: "it".
    pub(crate) fn is_vague(&self) -> bool {
        self.is_general() && !self.has_noun
    }

    /// The first and the last day that are named.
    pub(crate) fn days(&self, now: &ZonedDateTime) -> Option<(Date, Date)> {
        let when = Time::of(&self.when).filter(Time::has_day)?.resolve(now)?;
        Some((when.date(), when.end.saturating_sub(SignedDuration::from_secs(1)).date()))
    }

    /// The reply when none is found. A list of those with its name says that there are none.
    pub(crate) fn none(&self, context: &Context<'_>) -> Calls {
        if !self.has_noun || !self.query.is_empty() && !is_name(&self.words, context) {
            Err(Miss::Unsure)
        } else if self.is_timed() || matches!(self.pointer, Some(Pointer::Places(_))) {
            Err(Miss::Absent(problem!(NotFound: "reminder_not_found")))
        } else {
            let query = Some(self.words.clone()).filter(|words| !words.is_empty());
            Ok(vec![ListReminders { kind: self.kind(), query, ..Default::default() }.into()])
        }
    }

    /// Those that are meant, the soonest first.
    pub(crate) fn find(
        &self,
        agenda: &Agenda,
        context: &Context<'_>,
    ) -> Result<Vec<Reminder>, Miss> {
        let all = agenda.store.reminders().map_err(Miss::Telling)?;
        let in_hand = in_hand(agenda, context).into_iter();
        let shown: Vec<_> = in_hand.map(|id| all.iter().find(|it| it.id == id).cloned()).collect();
        let mut found: Vec<_> = all.into_iter().filter(|it| self.fits(it, context.now)).collect();
        // People say "alarm" for a reminder too, once something else tells which.
        let is_of_kind = |it: &Reminder| self.kinds.is_empty() || self.kinds.contains(&it.kind);
        let when = Time::of(&self.when).and_then(|time| time.resolve(context.now));
        let is_named = !self.query.is_empty() || when.is_some_and(|when| is_point(&when));
        if !is_named || self.is_all || found.iter().any(is_of_kind) {
            found.retain(is_of_kind);
        }
        let mut found = self.query.best(found, |it| &it.text);
        let is_found = |it: &Reminder| found.contains(it);
        let mut pointed: Vec<_> = match &self.pointer {
            Some(pointer) => pointer.pick(&shown).into_iter().flatten().collect(),
            None if self.is_next || self.is_all && self.has_noun => Vec::new(),
            None if shown.len() == 1 || !self.has_noun => shown.iter().flatten().cloned().collect(),
            None => Vec::new(),
        };
        pointed.retain(is_found);
        Ok(match &self.pointer {
            _ if !pointed.is_empty() => pointed,
            Some(Pointer::It) if !self.has_noun && shown.iter().all(Option::is_some) => {
                shown.into_iter().flatten().filter(is_found).collect()
            }
            _ if self.is_vague() => Vec::new(),
            Some(Pointer::Last) => found.into_iter().max_by_key(|it| it.id).into_iter().collect(),
            Some(Pointer::Places(_)) => Vec::new(),
            _ => {
                found.truncate(if self.is_next { 1 } else { usize::MAX });
                found
            }
        })
    }

    /// Whatever its kind.
    pub(crate) fn fits(&self, reminder: &Reminder, now: &ZonedDateTime) -> bool {
        let is_in_text = || Query::new(&self.when_words).matches(&reminder.text);
        self.query.matches(&reminder.text)
            && (self.when_words.is_empty()
                || self.rings_then(reminder, now).unwrap_or(false)
                || !self.when_words.contains(|c: char| c.is_ascii_digit()) && is_in_text())
    }

    fn rings_then(&self, reminder: &Reminder, now: &ZonedDateTime) -> Option<bool> {
        let on = |day: Date| ring_within(reminder, &days(day, day, now)?);
        let on_dial = |at: &ZonedDateTime| (at.hour() % 12, at.minute());
        if self.when.has("recurrence") {
            let Schedule { first, repeat, .. } = Schedule::of(&self.when, now, Lean::Day).ok()?;
            let names_clock = self.when_words.contains(|c: char| c.is_ascii_digit());
            let is_on_time = !names_clock || on_dial(&local(reminder.due, now)) == on_dial(&first);
            return Some(is_on_time && reminder.repeat == repeat.map(|rule| rule.to_string()));
        }
        let time = Time::of(&self.when);
        if let Some(lasting) = self.when.span::<Duration>().or(time.as_ref().and_then(Time::delay))
        {
            return Some(lasting.exact()? == length(reminder));
        }
        let time = time?;
        let when = time.resolve(now)?;
        if !is_point(&when) {
            let hours =
                when.start.time()..when.end.saturating_sub(SignedDuration::from_secs(1)).time();
            return Some(match time.has_day() {
                true => ring_within(reminder, &(when.start..when.end)).is_some(),
                false => hours.contains(&local(reminder.due, now).time()),
            });
        }
        let ring = if time.has_day() { on(when.date())? } else { local(reminder.due, now) };
        let is_in_half = time.is_half_open() || ring.hour() == when.start.hour();
        Some(is_in_half && on_dial(&ring) == on_dial(&when.start))
    }

    fn take(&mut self, words: &str, parse: &Slots<'a>) {
        self.has_noun |= parse.has("noun");
        self.kinds.extend(variant::<ReminderKind>(parse, "kind"));
        self.is_next |= parse.has("next");
        self.is_all |= parse.has("plural");
        if ["time", "hour", "recurrence", "duration"].iter().any(|span| parse.has(span)) {
            self.when = self.when.and(parse);
            self.when_words += &format!("{words} ");
        } else if let Some(pointer) = Pointer::of(parse) {
            self.point(pointer);
        }
    }

    fn point(&mut self, pointer: Pointer) {
        self.is_all |= matches!(pointer, Pointer::All | Pointer::Places(_));
        self.pointer = Some(pointer).filter(|pointer| *pointer != Pointer::All);
    }
}

/// A quick test, which spares "close Chrome" the search for times in its words.
pub(crate) fn has_noun(slots: &Slots<'_>, context: &Context<'_>) -> bool {
    slots.all("which").any(|words| context.sentence.part(words).contains("agenda-noun"))
}

/// The reminders that the previous turn set, moved or listed, in order. A list keeps its numbers
/// while its lines are cancelled one by one.
pub(crate) fn in_hand(agenda: &Agenda, context: &Context<'_>) -> Vec<i64> {
    let earlier = before(&[CancelReminder::NAME], context);
    let all = results::<SetReminder>(context)
        .chain(results::<ChangeReminder>(context))
        .chain(results::<SnoozeReminder>(context))
        .chain(results::<BringBack>(context).flat_map(|it| it.reminders))
        .chain(results::<ListReminders>(&earlier).flat_map(|it| it.reminders));
    all.map(|entry| entry.id).chain(scheduled(agenda, context)).collect()
}

/// The command that the previous turn has scheduled, which called no tool.
pub(crate) fn scheduled(agenda: &Agenda, context: &Context<'_>) -> Option<i64> {
    let sentence = context.seen.last().filter(|turn| turn.calls.is_empty())?.sentence;
    let all = agenda.store.reminders().ok()?.into_iter();
    all.filter(|it| it.kind == ReminderKind::Plan && it.text == sentence).map(|it| it.id).max()
}
