//! A new reminder, as a sentence gives it: its times wherever they stand, and the rest as its text.

use jiff::{Span, ToSpan, ZonedDateTime};
use jipsa_language::{Duration, Lean, Schedule, Slots, Time, Unscheduled};
use jipsa_messages::{Message, message};
use jipsa_store::ReminderKind;
use jipsa_toolbox::{Calls, Context, Miss};
use serde::{Deserialize, Serialize};

use super::{has_words, is_point, mentions, trimmed};
use crate::tools::change_reminder::length;
use crate::tools::set_reminder::SetReminder;

pub(crate) const WHEN: &str = "reminder_when";

#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub(crate) kind: ReminderKind,
    /// Each with the words that said it.
    times: Vec<(&'a str, Slots<'a>)>,
    /// A timer's, or that of "an alarm for ten minutes".
    length: Option<jiff::SignedDuration>,
    /// "Ten minutes before".
    ahead: Option<Span>,
    pieces: Vec<&'a str>,
}

/// What is kept while the user is asked for the time.
#[derive(Serialize, Deserialize)]
pub(crate) struct Known {
    pub(crate) kind: ReminderKind,
    pub(crate) words: String,
    /// What was said of the day.
    pub(crate) times: String,
}

/// Whether a time that seems part of the text, as in "the 3 pm meeting", is taken.
#[derive(Clone, Copy, PartialEq)]
enum Take {
    Apart,
    AnyClock,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(kind: ReminderKind) -> Self {
        Self { kind, times: Vec::new(), length: None, ahead: None, pieces: Vec::new() }
    }

    /// Takes the times out of some words, and keeps the rest.
    pub(crate) fn read(
        &mut self,
        bodies: impl IntoIterator<Item = &'a str>,
        context: &Context<'a>,
    ) -> Result<(), Miss> {
        let (bodies, start): (Vec<_>, _) = (bodies.into_iter().collect(), self.clone());
        // "For 10" is a length to a timer, and a time to anything else.
        if self.kind == ReminderKind::Timer && self.take_length(&bodies, context)? {
            return Ok(());
        }
        for take in [Take::Apart, Take::AnyClock] {
            *self = start.clone();
            bodies.iter().try_for_each(|body| self.take_times(body, take, context))?;
            if self.has_time() {
                break;
            }
        }
        if !self.has_clock() {
            self.take_hour(context)?;
        }
        Ok(())
    }

    /// Goes on from the question that [`Self::plan`] has asked.
    pub(crate) fn resume(known: &'a Known, context: &Context<'a>) -> Result<Self, Miss> {
        let mut draft = Self::new(known.kind);
        draft.take_times(&known.times, Take::AnyClock, context)?;
        draft.pieces.clear();
        Ok(draft)
    }

    pub(crate) fn add_words(&mut self, words: &'a str) {
        self.pieces.insert(0, words);
    }

    pub(crate) fn has_time(&self) -> bool {
        !self.times.is_empty() || self.length.is_some()
    }

    /// Whether it is "in ten minutes" or "every day", which nobody says of what they want to know now.
    pub(crate) fn is_relative(&self) -> bool {
        self.length.is_some() || self.slots().has("recurrence") || self.is_delay()
    }

    /// Whether it names a moment, and not just a day.
    pub(crate) fn is_exact(&self, context: &Context<'_>) -> bool {
        self.length.is_some()
            || self.schedule(context.now).is_ok_and(|it| it.has_clock)
            || self.has_clock()
    }

    pub(crate) fn is_only_times(&self, context: &Context<'_>) -> bool {
        self.has_time() && self.text(context).is_empty()
    }

    /// All that is no time, as it was said.
    pub(crate) fn leftover(&self) -> String {
        let is_mark = |c: char| c.is_whitespace() || ",.;:-".contains(c);
        let pieces = self.pieces.iter().map(|piece| piece.trim_matches(is_mark));
        pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The same, without the words that only join it to the command.
    pub(crate) fn text(&self, context: &Context<'_>) -> String {
        match self.leftover() {
            words if !has_words(&words) => String::new(),
            words => trimmed(&words, "agenda-text", context),
        }
    }

    /// The calls that set it, or the one question for what it lacks.
    pub(crate) fn plan(&self, context: &Context<'_>) -> Calls {
        let (text, now) = (Some(self.text(context)).filter(|it| !it.is_empty()), context.now);
        let call = |when, repeat| {
            SetReminder { when, text: text.clone(), repeat, kind: Some(self.kind) }.into()
        };
        if let Some(length) = self.length {
            return Ok(vec![call(length.to_string(), None)]);
        }
        let ask = |question: Message, keeps_day: bool| {
            let times = self.times.iter().filter(|_| keeps_day).map(|(words, _)| *words);
            let times = times.collect::<Vec<_>>().join(" ");
            Miss::ask(WHEN, question, &Known { kind: self.kind, words: self.text(context), times })
        };
        let schedules = match self.schedule(now) {
            Ok(it) if it.delay.is_none() && self.may_hide_hour(context) => {
                return Err(Miss::Unsure);
            }
            Ok(it) if !it.has_clock && it.delay.is_none() && self.needs_clock() => {
                return Err(ask(message!("reminder_ask_clock"), true));
            }
            Ok(only) => vec![only],
            Err(Unscheduled::Past) => return Err(ask(message!("reminder_ask_past"), false)),
            Err(Unscheduled::Unclear) if self.has_time() => {
                self.several(now).ok_or_else(|| ask(message!("reminder_ask_unclear"), false))?
            }
            Err(_) => return Err(ask(self.question(text.is_some()), false)),
        };
        let planned = |schedule: Schedule| {
            let Some(ahead) = self.ahead else {
                return Ok(call(schedule.when(), schedule.repeat.map(|rule| rule.to_string())));
            };
            let first = schedule.first.saturating_sub(ahead);
            match schedule.repeat {
                Some(_) if first.date() != schedule.first.date() => Err(Miss::Unsure),
                None if first <= *now => Err(ask(message!("reminder_ask_past"), false)),
                rule => Ok(call(first.datetime().to_string(), rule.map(|it| it.to_string()))),
            }
        };
        schedules.into_iter().map(planned).collect()
    }

    fn question(&self, has_text: bool) -> Message {
        match self.kind {
            ReminderKind::Timer => message!("reminder_ask_length"),
            ReminderKind::Alarm => message!("reminder_ask_clock"),
            _ if has_text => message!("reminder_ask_when"),
            _ => message!("reminder_ask_all"),
        }
    }

    /// The number in "call Ann 8 tonight" may be the hour, or a part of the text.
    fn may_hide_hour(&self, context: &Context<'_>) -> bool {
        let is_hour = |piece: &&str| context.sentence.part(piece).ends_with("agenda-bare-hour");
        Time::of(&self.slots()).is_some_and(|time| !time.has_hour())
            && self.pieces.iter().any(is_hour)
    }

    fn needs_clock(&self) -> bool {
        let is_within_day = |ahead: Span| ahead.get_days() == 0 && ahead.get_weeks() == 0;
        self.kind != ReminderKind::Reminder || self.ahead.is_some_and(is_within_day)
    }

    /// An alarm is for the morning, but one "at 2" with no day is for the next two o'clock.
    fn lean(&self, now: &ZonedDateTime) -> Lean {
        let slots = self.slots();
        let is_early = |it: Schedule| it.repeat.is_none() && (1..=3).contains(&it.first.hour());
        if self.kind != ReminderKind::Alarm {
            Lean::Day
        } else if Schedule::of(&slots, now, Lean::Morning).is_ok_and(is_early)
            && !Time::of(&slots).is_some_and(|time| time.has_day())
        {
            Lean::Soonest
        } else {
            Lean::Morning
        }
    }

    fn slots(&self) -> Slots<'a> {
        self.times.iter().fold(Slots::default(), |all, (_, slots)| all.and(slots))
    }

    fn has_clock(&self) -> bool {
        self.is_delay() || self.slots().spans::<Time>().any(|time| time.has_clock())
    }

    fn is_delay(&self) -> bool {
        self.slots().spans::<Time>().any(|time| time.delay().is_some())
    }

    fn schedule(&self, now: &ZonedDateTime) -> Result<Schedule, Unscheduled> {
        // "6 and 6:30" would otherwise join as one time.
        let points = self.times.iter().filter_map(|(_, slots)| Time::of(slots)?.resolve(now));
        match points.filter(is_point).count() {
            ..=1 => Schedule::of(&self.slots(), now, self.lean(now)),
            _ => Err(Unscheduled::Unclear),
        }
    }

    /// "Tomorrow at 6 and 6:30": each later time is on the day of the first, unless it has its own.
    fn several(&self, now: &ZonedDateTime) -> Option<Vec<Schedule>> {
        let ((_, first), later) = self.times.split_first().filter(|_| self.times.len() < 9)?;
        let first = Schedule::of(first, now, self.lean(now)).ok().filter(|it| it.has_clock)?;
        let names_day = Time::of(&self.times[0].1).is_some_and(|time| time.has_day());
        let schedule = |(_, slots): &(_, Slots<'_>)| {
            let time = Time::of(slots).filter(Time::has_clock)?;
            let time = if names_day { time.or_day_of(&first.first) } else { time };
            let schedule = Schedule::once(&time, now, self.lean(now)).ok()?;
            Some(Schedule { repeat: first.repeat.clone(), ..schedule })
        };
        [Some(first.clone())].into_iter().chain(later.iter().map(schedule)).collect()
    }

    fn take_times(
        &mut self,
        words: &'a str,
        take: Take,
        context: &Context<'a>,
    ) -> Result<(), Miss> {
        let mut from = 0;
        for (place, parses) in mentions(words, "agenda-when", context) {
            let (before, own, after) =
                (&words[from..place.start], &words[place.clone()], &words[place.end..]);
            if let Some(ahead) = parses.iter().find(|parse| parse.has("ahead")) {
                self.ahead = Some(ahead.span::<Duration>().map_or(1.day(), |it| it.span()));
            } else if !self.is_part_of_text([before, own, after], &parses[0], take, context) {
                self.times.push((own, parses[0].clone()));
            } else if !has_words(after) && context.sentence.part(own).is("agenda-overruling") {
                return Err(Miss::Unsure);
            } else {
                continue;
            }
            check_apart(before, after, context)?;
            self.pieces
                .extend(Some(before).filter(|it| !context.sentence.part(it).is("agenda-also")));
            from = place.end;
        }
        self.pieces.push(&words[from..]);
        Ok(())
    }

    fn is_part_of_text(
        &self,
        [before, own, after]: [&str; 3],
        slots: &Slots<'_>,
        take: Take,
        context: &Context<'_>,
    ) -> bool {
        let part = |words| context.sentence.part(words);
        if part(own).is("agenda-no-time") {
            return true;
        } else if has_words(before) && part(before).is("agenda-also") {
            return false;
        }
        let is_settled = has_words(after)
            && self.times.iter().any(|(words, _)| part(words).is("agenda-settled"));
        if !has_words(before) || part(before).is("agenda-for") {
            return is_settled
                && !Time::of(slots).is_some_and(|it| it.has_clock() && !it.has_day());
        }
        let has_clock = Time::of(slots).is_some_and(|time| time.has_clock());
        let is_topic =
            part(before).ends_with("agenda-before-topic") || part(own).is("agenda-topic-time");
        let joined = Schedule::of(&self.slots().and(slots), context.now, self.lean(context.now));
        is_settled
            || part(own).is("agenda-count")
            || is_topic && !(take == Take::AnyClock && has_clock)
            || self.has_time() && joined == Err(Unscheduled::Unclear)
    }

    fn take_length(&mut self, bodies: &[&'a str], context: &Context<'a>) -> Result<bool, Miss> {
        let (mut pieces, mut lengths) = (Vec::new(), Vec::new());
        for &words in bodies {
            let mut from = 0;
            for (place, parses) in mentions(words, "agenda-length", context) {
                let length = parses.iter().find_map(length).filter(|it| it.is_positive());
                let is_bare =
                    !parses.iter().any(|parse| parse.has("duration") || parse.has("sure"));
                if is_bare && place.len() < words.len() {
                    continue;
                }
                check_apart(&words[from..place.start], &words[place.end..], context)?;
                lengths.push(length.ok_or(Miss::Unsure)?);
                pieces.push(&words[from..place.start]);
                from = place.end;
            }
            pieces.push(&words[from..]);
        }
        match lengths[..] {
            [] => return Ok(false),
            [only] => self.length = Some(only),
            _ => return Err(Miss::Unsure),
        }
        // "In an hour, a timer for ten minutes" is not one that starts now.
        let is_timed = |piece: &&str| {
            let times = mentions(piece, "agenda-when", context);
            times
                .iter()
                .any(|(at, _)| !context.sentence.part(&piece[at.clone()]).is("agenda-no-time"))
        };
        if pieces.iter().any(is_timed) {
            return Err(Miss::Unsure);
        }
        self.pieces.extend(pieces);
        Ok(true)
    }

    /// With no other text, a bare "730" is a time and a bare "ten minutes" a length.
    fn take_hour(&mut self, context: &Context<'a>) -> Result<(), Miss> {
        let mut said = self.pieces.iter().copied().filter(|piece| has_words(piece));
        if let (Some(words), None) = (said.next(), said.next())
            && let Some(slots) =
                context.sentence.part(words).parses("agenda-hour").into_iter().next()
        {
            self.times.push((words, slots));
            self.pieces.clear();
        } else if !self.has_time() && self.ahead.is_none() {
            let (mut timed, pieces) = (Self::new(self.kind), self.pieces.clone());
            let leads = |words: &&str| context.sentence.part(words).is("agenda-leading-length");
            let is_label_allowed = self.kind == ReminderKind::Alarm || pieces.iter().any(leads);
            if timed.take_length(&pieces, context)?
                && (is_label_allowed || timed.is_only_times(context))
            {
                *self = timed;
            }
        }
        Ok(())
    }
}

/// Fails if another command stands beside a time, so that the sentence is read as two.
fn check_apart(before: &str, after: &str, context: &Context<'_>) -> Result<(), Miss> {
    let is_joined = context.sentence.part(before).ends_with("agenda-earlier-command")
        || context.sentence.part(after).is("agenda-later-command");
    if is_joined { Err(Miss::Unsure) } else { Ok(()) }
}
