//! A rule by which something repeats: the part of iCalendar's RRULE (RFC 5545) that people say.

mod rrule;
mod words;

use jiff::civil::{Date, DateTime, Time, Weekday};
use jiff::{Timestamp, ToSpan, ZonedDateTime};

use crate::Unit;

pub(crate) const MOST_INTERVAL: i32 = 1000;
pub(crate) const MOST_COUNT: usize = 10_000;
/// A rule with no day in so many years has ended.
const HORIZON: i32 = 100;

/// It is parsed from an RRULE, and displayed as one.
#[derive(Debug, Clone, PartialEq)]
pub struct Recurrence {
    pub(crate) frequency: Frequency,
    pub(crate) interval: i32,
    pub(crate) months: Vec<i8>,
    /// The last is -1.
    pub(crate) month_days: Vec<i8>,
    /// Each may say which of the month's or the year's it is.
    pub(crate) weekdays: Vec<(Option<i8>, Weekday)>,
    pub(crate) hours: Vec<i8>,
    pub(crate) minutes: Vec<i8>,
    pub(crate) count: Option<usize>,
    pub(crate) until: Option<Until>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Frequency {
    Daily,
    Weekly,
    Monthly,
    Yearly,
}

/// The last time at which it may occur.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Until {
    Local(DateTime),
    Utc(Timestamp),
}

impl Recurrence {
    pub(crate) fn new(frequency: Frequency) -> Self {
        let (months, month_days, weekdays, hours, minutes, count, until) = Default::default();
        Self { frequency, interval: 1, months, month_days, weekdays, hours, minutes, count, until }
    }

    /// The first occurrence that is later than `after`, in its zone, or `None` if the rule has ended.
    ///
    /// `start` is when the series began. Intervals and the count run from it, and it supplies the day
    /// and the time of day that the rule leaves out. A time that summer time skips comes an hour
    /// later, and one that it doubles comes once.
    pub fn next(&self, start: DateTime, after: &ZonedDateTime) -> Option<ZonedDateTime> {
        let start = start.with().subsec_nanosecond(0).build().ok()?;
        let recent = after.date().saturating_sub(1.day()).max(start.date());
        let first = if self.count.is_some() { start.date() } else { recent };
        let last = recent.saturating_add(HORIZON.years());
        let times = self.times(start.time());
        let days = first.series(1.day()).take_while(|day| *day <= last);
        let days = days.filter(|day| self.has_day(*day, start.date()));
        let all = days.flat_map(|day| times.iter().map(move |time| day.to_datetime(*time)));
        let all = all.filter(|at| *at >= start).take(self.count.unwrap_or(usize::MAX));
        let all = all.filter(|at| at.date() >= recent);
        let mut all = all.filter_map(|at| at.to_zoned_datetime(after.time_zone().clone()).ok());
        all.find(|at| at > after).filter(|at| match self.until {
            Some(Until::Local(until)) => at.datetime() <= until,
            Some(Until::Utc(until)) => at.timestamp() <= until,
            None => true,
        })
    }

    pub(crate) fn names_days(&self) -> bool {
        !self.weekdays.is_empty() || !self.month_days.is_empty()
    }

    /// Its times in a day, in order.
    fn times(&self, start: Time) -> Vec<Time> {
        let or = |listed: &[i8], own| if listed.is_empty() { vec![own] } else { listed.to_vec() };
        let (hours, minutes) = (or(&self.hours, start.hour()), or(&self.minutes, start.minute()));
        let second =
            if self.hours.is_empty() && self.minutes.is_empty() { start.second() } else { 0 };
        let at = |hour| minutes.iter().filter_map(move |it| Time::new(hour, *it, second, 0).ok());
        hours.into_iter().flat_map(at).collect()
    }

    fn has_day(&self, day: Date, start: Date) -> bool {
        let is_month_day = |it: &i8| [day.day(), day.day() - day.days_in_month() - 1].contains(it);
        let is_like_start = match self.frequency {
            Frequency::Daily => true,
            Frequency::Weekly => day.weekday() == start.weekday(),
            Frequency::Monthly => day.day() == start.day(),
            Frequency::Yearly => {
                day.day() == start.day()
                    && (day.month() == start.month() || !self.months.is_empty())
            }
        };
        (self.names_days() || is_like_start)
            && (self.months.is_empty() || self.months.contains(&day.month()))
            && (self.month_days.is_empty() || self.month_days.iter().any(is_month_day))
            && (self.weekdays.is_empty() || self.weekdays.iter().any(|it| self.is_on(day, *it)))
            && self.periods_between(start, day) % i64::from(self.interval) == 0
    }

    fn is_on(&self, day: Date, (nth, weekday): (Option<i8>, Weekday)) -> bool {
        let (at, of) = match self.frequency {
            Frequency::Yearly if self.months.is_empty() => (day.day_of_year(), day.days_in_year()),
            _ => (day.day().into(), day.days_in_month().into()),
        };
        let places = [(at + 6) / 7, -((of - at) / 7 + 1)];
        day.weekday() == weekday && nth.is_none_or(|nth| places.contains(&nth.into()))
    }

    fn periods_between(&self, start: Date, day: Date) -> i64 {
        let days_from = |start: Date| start.duration_until(day).as_hours() / 24;
        let years = i64::from(day.year() - start.year());
        match self.frequency {
            Frequency::Daily => days_from(start),
            Frequency::Weekly => days_from(Unit::Week(Weekday::Monday).start(start)) / 7,
            Frequency::Monthly => years * 12 + i64::from(day.month() - start.month()),
            Frequency::Yearly => years,
        }
    }
}
