//! Finds a [`Time`] in the calendar of the place where it is said.

use std::ops::Range;

use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, ToSpan, ZonedDateTime};

use super::days::{WEEK, one};
use super::{Days, End, Lean, Time};
use crate::Unit;

/// So many weeks, months or years are searched. The 29th of February has each weekday within them.
const CYCLES: i32 = 60;
/// Before this hour, "tonight" is the night that has begun.
const NIGHT_ENDS: i8 = 5;

/// Where a [`Time`] is.
#[derive(Debug, Clone, PartialEq)]
pub struct When {
    pub start: ZonedDateTime,
    /// The first moment that is no longer in it.
    pub end: ZonedDateTime,
    pub grain: Grain,
    /// Whether it runs from one time to another, and isn't simply one hour, day or month.
    pub is_interval: bool,
}

/// How exactly a time was told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grain {
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

impl When {
    pub fn date(&self) -> Date {
        self.start.date()
    }

    fn point(start: ZonedDateTime, grain: Grain) -> Option<Self> {
        let end = start.checked_add(grain.times(1)).ok()?;
        Some(Self { start, end, grain, is_interval: false })
    }
}

impl Grain {
    pub(crate) fn named(tag: &str) -> Option<Self> {
        Some(match tag {
            "seconds" => Self::Second,
            "minutes" => Self::Minute,
            "hours" => Self::Hour,
            "days" => Self::Day,
            "weeks" => Self::Week,
            "months" => Self::Month,
            "quarters" => Self::Quarter,
            "years" => Self::Year,
            _ => return None,
        })
    }

    pub(super) fn unit(self) -> Option<Unit> {
        match self {
            Self::Second | Self::Minute | Self::Hour => None,
            Self::Day => Some(Unit::Day),
            Self::Week => Some(WEEK),
            Self::Month => Some(Unit::Month),
            Self::Quarter => Some(Unit::Quarter),
            Self::Year => Some(Unit::Year),
        }
    }

    fn times(self, count: i32) -> jiff::Span {
        match (self, self.unit()) {
            (_, Some(unit)) => unit.times(count),
            (Self::Hour, _) => count.hours(),
            (Self::Minute, _) => count.minutes(),
            _ => count.seconds(),
        }
    }

    /// The start of the hour, week or other unit that `at` is in.
    pub fn floor(self, at: DateTime) -> DateTime {
        match (self, self.unit()) {
            (_, Some(unit)) => unit.start(at.date()).into(),
            (Self::Hour, _) => at.date().at(at.hour(), 0, 0, 0),
            (Self::Minute, _) => at.date().at(at.hour(), at.minute(), 0, 0),
            _ => at.date().at(at.hour(), at.minute(), at.second(), 0),
        }
    }

    /// The unit that is just these days.
    fn of(days: &Range<Date>) -> Option<Self> {
        let all = [Self::Day, Self::Week, Self::Month, Self::Quarter, Self::Year];
        all.into_iter().find(|it| it.unit().is_some_and(|unit| unit.away(0, days.start) == *days))
    }
}

impl Time {
    /// The next such time, unless its words say which. `None` if there is none, as on February 30.
    pub fn resolve(&self, now: &ZonedDateTime) -> Option<When> {
        let Some(end) = &self.end else { return self.next(now, now, Lean::Day) };
        let (first, end, grain) = match end {
            End::Itself => {
                let last = self.next(now, now, Lean::Day)?;
                (When::point(now.clone(), Grain::Second)?, self.close(&last), last.grain)
            }
            End::After(length) => {
                let first = self.next(now, now, Lean::Day)?;
                let end = first.start.checked_add(length.span()).ok()?;
                (first, end, if length.seconds == 0 { Grain::Day } else { Grain::Minute })
            }
            End::At(end) => {
                let first = self.opening().next(now, now, Lean::Day)?;
                let last = end.after(&first.start, now, self.days)?;
                (first, end.close(&last), last.grain)
            }
        };
        let grain = grain.min(first.grain);
        (first.start < end).then_some(When { start: first.start, end, grain, is_interval: true })
    }

    /// The last such time, unless its words say which.
    pub fn resolve_back(&self, now: &ZonedDateTime) -> Option<When> {
        if !self.comes_round() || self.end.is_some() {
            return self.resolve(now);
        }
        let ranges = (-CYCLES..=0).rev().filter_map(|cycles| self.days.range(now.date(), cycles));
        let begun = |days| {
            let all = self.on(days, now, Lean::Day).into_iter().filter(|it| it.start <= *now);
            all.max_by_key(|it| it.start.timestamp())
        };
        ranges.filter_map(begun).next()
    }

    /// This time and `end`, where one that comes round is placed by the other: "March 1" is in 2020
    /// if the end is "May 5, 2020".
    pub fn resolve_with(&self, end: &Self, now: &ZonedDateTime) -> Option<[When; 2]> {
        if !end.comes_round() {
            let last = end.resolve(now)?;
            let first = self.resolve_back(if self.comes_round() { &last.start } else { now })?;
            return Some([first, last]);
        }
        let next = self.resolve(now)?;
        let is_nearer = |it: &When| it.start.year() == now.year() && next.start.year() > now.year();
        let first = self.resolve_back(now).filter(is_nearer).unwrap_or(next);
        let last = end.next(&first.start, &first.start, Lean::Soonest)?;
        Some([first, last])
    }

    /// Its first occurrence that isn't over by `floor`. One that has only one gives that.
    pub(crate) fn next(
        &self,
        now: &ZonedDateTime,
        floor: &ZonedDateTime,
        lean: Lean,
    ) -> Option<When> {
        if let Some((count, grain)) = self.running {
            let present = zoned(grain.floor(now.datetime()), now)?;
            let at = |units: i32| present.checked_add(grain.times(units)).ok();
            let (start, end) = if count < 0 { (count, 0) } else { (1, count + 1) };
            return Some(When { start: at(start)?, end: at(end)?, grain, is_interval: true });
        } else if let Some(delay) = self.delay() {
            let grain =
                if self.has_day() && !self.has_clock() { Grain::Day } else { Grain::Second };
            return When::point(now.checked_add(delay.span()).ok()?, grain);
        }
        let is_ahead = |it: &When| if self.clock.has_hour() { &it.start } else { &it.end } > floor;
        // On a day that was named, other than today, a bare hour has only its likelier reading.
        let is_meant = |(rank, it): &(usize, When)| {
            let wait = floor.duration_until(&it.start);
            *rank == 0
                || self.days.is_today()
                || !self.has_day() && lean.takes(it.start.hour(), wait)
        };
        let soonest = |days| {
            let meant = self.on(days, now, lean).into_iter().enumerate().filter(is_meant);
            let ahead = meant.map(|(_, when)| when).filter(is_ahead);
            // Today's small hours are not what "today at 5" means.
            let is_night = |it: &When| self.has_day() && (1..6).contains(&it.start.hour());
            ahead.min_by_key(|it| (lean == Lean::Day && is_night(it), it.start.timestamp()))
        };
        let today = now.date();
        if self.comes_round() {
            let is_skipped = |days: &Range<Date>| {
                let is_weekday = self.days.is_bare_weekday();
                match self.shift.filter(|it| it.days > 0 || it.months > 0) {
                    // "A week from Friday" counts from the coming one, and no date from over a year ago.
                    Some(_) if is_weekday => days.start <= today,
                    Some(_) => days.start.saturating_add(1.year()) <= today,
                    None => days.start == today && is_weekday && !self.clock.is_said(),
                }
            };
            let ranges = (-1..=CYCLES).filter_map(|cycles| self.days.range(today, cycles));
            return ranges.filter(|days| !is_skipped(days)).find_map(soonest);
        }
        let days = self.only_days(today)?;
        let is_still_night = self.days.is_today() && now.hour() < NIGHT_ENDS;
        let begun = today.yesterday().ok().filter(|_| is_still_night && self.clock.has_hour());
        let ahead = begun.map(one).and_then(soonest).or_else(|| soonest(days.clone()));
        ahead.or_else(|| self.on(days, now, lean).into_iter().next())
    }

    fn comes_round(&self) -> bool {
        let is_counted = self.delay.is_some() || self.running.is_some();
        !is_counted && self.days.cycle().is_some() && self.days.round.unwrap_or(0) == 0
    }

    /// The days of a time that doesn't come round.
    fn only_days(&self, today: Date) -> Option<Range<Date>> {
        let range = |cycles| self.days.range(today, cycles);
        match (self.delay, self.days.round.filter(|_| self.days.cycle().is_some())) {
            (Some(delay), _) => today.checked_add(delay.span()).ok().map(one),
            (None, Some(round @ 1..)) => {
                (0..=CYCLES).filter_map(range).filter(|it| it.start > today).nth(round as usize - 1)
            }
            (None, Some(round @ ..=-1)) => {
                let over = (-CYCLES..=0).rev().filter_map(range).filter(|it| it.end <= today);
                over.into_iter().nth(round.unsigned_abs() as usize - 1)
            }
            _ => range(0),
        }
    }

    /// Its readings on these days, the likelier first.
    fn on(&self, days: Range<Date>, now: &ZonedDateTime, lean: Lean) -> Vec<When> {
        let at = |day: Date, clock: SignedDuration| {
            let at = zoned(DateTime::from(day).checked_add(clock).ok()?, now)?;
            at.checked_add(self.shift.unwrap_or_default().span()).ok()
        };
        let between = |start: Option<_>, end: Option<_>, grain, is_interval| {
            Some(When { start: start?, end: end?, grain, is_interval })
        };
        if self.clock.has_hour() {
            let point = |clock| When::point(at(days.start, clock)?, self.clock.grain());
            return self.clock.readings(lean).filter_map(point).collect();
        }
        Vec::from_iter(match self.clock.stretch() {
            Some(it) => {
                between(at(days.start, it.start), at(days.start, it.end), Grain::Hour, true)
            }
            None => {
                let [start, end] = [days.start, days.end].map(|day| at(day, SignedDuration::ZERO));
                let grain = Grain::of(&days);
                between(start, end, grain.unwrap_or(Grain::Day), grain.is_none())
            }
        })
    }

    /// The end of an interval that has this `start`, on the `days` of that start unless it names others.
    fn after(&self, start: &ZonedDateTime, now: &ZonedDateTime, days: Days) -> Option<When> {
        if !self.has_day() && self.delay.is_none() {
            return self.next(start, start, Lean::Soonest);
        }
        let end = Self { days: self.days.or(days), ..self.clone() };
        end.next(now, start, Lean::Day)
    }

    /// "Until 5" stops at five, and "until Friday" includes that day.
    fn close(&self, last: &When) -> ZonedDateTime {
        let is_point = self.clock.has_hour() || self.delay().is_some();
        if is_point { last.start.clone() } else { last.end.clone() }
    }
}

fn zoned(at: DateTime, like: &ZonedDateTime) -> Option<ZonedDateTime> {
    at.to_zoned_datetime(like.time_zone().clone()).ok()
}
