//! When something is to happen, by all that a command says about time.

use jiff::civil::{self, Date, DateTime};
use jiff::{SignedDuration, ToSpan, ZonedDateTime};

use crate::recurrence::{Frequency, Until};
use crate::spans::repeat::Repeat;
use crate::spans::time::{Clock, Days};
use crate::{Duration, Grain, Lean, Recurrence, Slots, Span, Time};

/// The time of day for a day that was said without one.
pub(crate) const USUAL: civil::Time = civil::time(9, 0, 0, 0);
const DAY: SignedDuration = SignedDuration::from_hours(24);

#[derive(Debug, Clone, PartialEq)]
pub struct Schedule {
    /// Always in the future.
    pub first: ZonedDateTime,
    /// How far from now that is, if this is how it was said.
    pub delay: Option<Duration>,
    pub repeat: Option<Recurrence>,
    /// False if only a day was said, and the time of day is a guess.
    pub has_clock: bool,
}

/// Why a command has no schedule.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unscheduled {
    /// It says no time, or only "now".
    Missing,
    Past,
    /// Its times contradict each other, or there is no such day.
    Unclear,
}

impl Schedule {
    /// Joins the command's `{time}`, `{hour}` and `{recurrence}` slots.
    pub fn of(slots: &Slots<'_>, now: &ZonedDateTime, lean: Lean) -> Result<Self, Unscheduled> {
        let mut repeats = slots.0.iter().filter(|slot| slot.name == Repeat::NAME);
        let schedule = match (repeats.next(), repeats.next()) {
            (None, _) => {
                return Self::once(&Time::joined(slots).ok_or(Unscheduled::Unclear)?, now, lean);
            }
            (Some(slot), None) => Repeat::read(slot.text, &slot.parts).and_then(|repeat| {
                let time = Time::joined(&slots.and(&slot.parts))?;
                Self::repeating(repeat, &time, now, lean)
            }),
            _ => None,
        };
        schedule.ok_or(Unscheduled::Unclear)
    }

    /// For a time that was put together elsewhere, as by [`Time::or_day_of`].
    pub fn once(time: &Time, now: &ZonedDateTime, lean: Lean) -> Result<Self, Unscheduled> {
        if *time == Time::default() || time.delay() == Some(Duration::default()) {
            return Err(Unscheduled::Missing);
        }
        let time = time.pinned();
        let mut first = due(&time, now, lean).ok_or(Unscheduled::Unclear)?;
        if first <= *now {
            first = later(&time, now).and_then(|it| due(&it, now, lean)).unwrap_or(first);
        }
        if time.days.has_spare_weekday() {
            let mut plain = time.clone();
            plain.days.weekday = None;
            due(&plain, now, lean).filter(|it| *it == first).ok_or(Unscheduled::Unclear)?;
        }
        let (delay, has_clock) = (time.delay(), time.has_clock());
        (first > *now)
            .then_some(Self { first, delay, repeat: None, has_clock })
            .ok_or(Unscheduled::Past)
    }

    /// As a tool takes it: an ISO duration, or a local ISO date and time.
    pub fn when(&self) -> String {
        self.delay.map_or_else(|| self.first.datetime().to_string(), |delay| delay.to_string())
    }

    fn repeating(repeat: Repeat, time: &Time, now: &ZonedDateTime, lean: Lean) -> Option<Self> {
        let Repeat { mut rule, step, until, lasting } = repeat;
        // "From 9 to 5" and "ten minutes before" are more than a rule can hold.
        if time.shift.is_some() || time.is_interval() || step.is_some() && time.clock.is_said() {
            return None;
        }
        let mut start = start_of_series(time, &mut rule, now, lean)?;
        if let Some(step) = step {
            let day = if time.has_day() { start } else { now.datetime() };
            start = Grain::Minute.floor(day);
            let minute = i32::from(start.hour()) * 60 + i32::from(start.minute());
            let all = (minute % step..24 * 60).step_by(step as usize);
            (rule.hours, rule.minutes) = all.map(|it| ((it / 60) as i8, (it % 60) as i8)).unzip();
        }
        // The interval counts from the first time, which is as soon as the words allow.
        let is_told = rule.names_days() || rule.frequency == Frequency::Daily && time.has_clock();
        let interval = if is_told { 1 } else { rule.interval };
        let first = Recurrence { interval, count: None, ..rule.clone() }
            .checked()
            .ok()?
            .next(start, now)?;
        if first.time() != start.time() && step.is_none() {
            // Summer time has moved the first, which must not move the rest.
            (rule.hours, rule.minutes) = (vec![start.hour()], vec![start.minute()]);
        }
        let end = match (until, lasting) {
            (Some(until), _) => Some(until.next(now, &first, lean)?.end.datetime()),
            (_, Some(length)) => Some(first.datetime().checked_add(length.span()).ok()?),
            (None, None) => None,
        };
        rule.until = end.map(|end| Until::Local(end.saturating_sub(1.second())));
        let has_clock = time.has_clock() || step.is_some();
        let is_empty = end.is_some_and(|end| end <= first.datetime());
        (!is_empty).then_some(Self {
            first,
            delay: None,
            repeat: Some(rule.checked().ok()?),
            has_clock,
        })
    }
}

/// The one moment at which to act on a time.
fn due(time: &Time, now: &ZonedDateTime, lean: Lean) -> Option<ZonedDateTime> {
    let when = time.next(now, now, lean)?;
    if time.clock.has_hour() || time.delay().is_some() {
        return Some(when.start);
    }
    let clock = time.clock.readings(lean).next();
    let at = |day: Date| {
        let at = clock.map_or(day.to_datetime(USUAL), |it| DateTime::from(day).saturating_add(it));
        at.to_zoned_datetime(now.time_zone().clone()).ok()
    };
    let usual = at(when.date())?;
    if usual > *now || when.end <= *now {
        return Some(usual);
    }
    // Said in the morning, "in the morning" is tomorrow's.
    if !time.has_day() && usual.hour() < 12 {
        return at(when.date().tomorrow().ok()?);
    }
    // It has begun: the usual time of its next day, or else the next full hour or quarter.
    let minutes = [60, 15].map(|step| i64::from(step - now.minute() % step).minutes());
    let minute = now.with().second(0).subsec_nanosecond(0).build().ok()?;
    let soon = minutes.into_iter().filter_map(|wait| minute.checked_add(wait).ok());
    let days = now.date().series(1.day()).take(2).filter_map(at);
    days.chain(soon).find(|it| it > now && *it < when.end).or(Some(usual))
}

/// What a time that is over means to somebody who looks ahead.
fn later(time: &Time, now: &ZonedDateTime) -> Option<Time> {
    // Late in the day, "today's small hours" are the coming ones.
    let is_tonight = time.days.is_today() && time.clock.is_dawn() && now.hour() >= 12;
    let days = if is_tonight { Days::default() } else { time.days.rolled()? };
    let mut later = time.clone();
    later.days = days;
    Some(later)
}

/// The day from which a rule holds, at its time of day.
fn start_of_series(
    time: &Time,
    rule: &mut Recurrence,
    now: &ZonedDateTime,
    lean: Lean,
) -> Option<DateTime> {
    let mut day = time.clone();
    day.clock = Clock::default();
    let from = if day == Time::default() { now.clone() } else { day.next(now, now, lean)?.start };
    let Some(clock) = time.clock.readings(lean).next() else {
        let is_counted = time.has_clock();
        return Some(if is_counted {
            Grain::Second.floor(from.datetime())
        } else {
            from.date().to_datetime(USUAL)
        });
    };
    // Friday's midnight is on Saturday.
    if clock >= DAY {
        let is_weekly = rule.month_days.is_empty() && rule.weekdays.iter().all(|it| it.0.is_none());
        is_weekly.then(|| rule.weekdays.iter_mut().for_each(|(_, day)| *day = day.next()))?;
    }
    DateTime::from(from.date()).checked_add(clock).ok()
}
