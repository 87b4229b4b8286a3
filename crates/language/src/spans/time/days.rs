//! Which days are meant. A frame, such as next month, is narrowed by each further thing that is said.
//! With no frame said, as in "Friday" or "March 3", they come round every week, month or year.

use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};

use super::{Grain, feasts};
use crate::Unit;
use crate::spans::{fill, within};

pub(crate) const WEEK: Unit = Unit::Week(Weekday::Monday);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Days {
    /// "Tomorrow" is one day away, and "last month" -1 month.
    away: Option<(i32, Unit)>,
    year: Option<i16>,
    /// The first and the last, which differ for a quarter.
    months: Option<(i8, i8)>,
    day: Option<i8>,
    pub(crate) weekday: Option<Weekday>,
    kind: Option<Kind>,
    /// Which one of the frame's days, Fridays, weeks or weekends. The last is -1.
    nth: Option<i32>,
    edge: Option<Edge>,
    /// Which time round, from today: "last Friday" is -1, "this Friday" 0.
    pub(super) round: Option<i32>,
    /// "The month" is this one, or else the next.
    rolls: bool,
    is_pinned: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Week,
    Weekend,
    /// Its month and day are the Korean lunar calendar's.
    Lunar,
    Easter,
    /// Spring is 0.
    Season(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Edge {
    Start,
    Middle,
    End,
}

impl Days {
    pub(super) fn on(date: Date) -> Self {
        let (year, month, day) = (Some(date.year()), date.month(), Some(date.day()));
        Self { year, months: Some((month, month)), day, ..Self::default() }
    }

    pub(super) fn set(&mut self, tag: &str, text: &str, number: Option<f64>) -> Option<()> {
        match tag {
            "year" => fill(&mut self.year, within(number, 1000..=2999)?),
            "short-year" => {
                let year: i16 = within(number, 0..=99)?;
                fill(&mut self.year, year + if year < 50 { 2000 } else { 1900 })
            }
            "month" => fill(&mut self.months, within(number, 1..=12).map(|it| (it, it))?),
            "quarter" => {
                fill(&mut self.months, within(number, 1..=4).map(|it: i8| (it * 3 - 2, it * 3))?)
            }
            "day" => fill(&mut self.day, within(number, 1..=31)?),
            "on" => {
                let weekday = Weekday::from_monday_one_offset(within(number, 1..=7)?).ok()?;
                fill(&mut self.weekday, weekday)
            }
            "week" => fill(&mut self.kind, Kind::Week),
            "weekend" => fill(&mut self.kind, Kind::Weekend),
            "lunar" => fill(&mut self.kind, Kind::Lunar),
            "easter" => fill(&mut self.kind, Kind::Easter),
            "season" => fill(&mut self.kind, Kind::Season(within(number, 0..=3)?)),
            "nth" => fill(&mut self.nth, within(number, 1..=366)?),
            "nth-last" => fill(&mut self.nth, -within(number, 1..=366)?),
            "round" => fill(&mut self.round, within(number, -50..=50)?),
            "round-back" => fill(&mut self.round, -within(number, 1..=50)?),
            "edge" if text == "start" => fill(&mut self.edge, Edge::Start),
            "edge" if text == "middle" => fill(&mut self.edge, Edge::Middle),
            "edge" => fill(&mut self.edge, Edge::End),
            "rolls" => {
                self.rolls = true;
                Some(())
            }
            unit => {
                fill(&mut self.away, (within(number, -1000..=1000)?, Grain::named(unit)?.unit()?))
            }
        }
    }

    pub(super) fn pinned(self) -> Self {
        Self { is_pinned: self.edge.is_some(), ..self }
    }

    /// The same in the next frame, if it names none for sure.
    pub(crate) fn rolled(self) -> Option<Self> {
        let (away, unit) = self.away.filter(|_| self.rolls)?;
        Some(Self { away: Some((away + 1, unit)), ..self })
    }

    pub(crate) fn is_today(self) -> bool {
        self == Self { away: Some((0, Unit::Day)), ..Self::default() }
    }

    /// Whether it is as "Friday" is, which on a Friday means the next.
    pub(super) fn is_bare_weekday(self) -> bool {
        self.weekday.is_some() && self == Self { weekday: self.weekday, ..Self::default() }
    }

    /// Whether its weekday adds nothing to a date, unless one of them is a mistake.
    pub(crate) fn has_spare_weekday(self) -> bool {
        self.weekday.is_some() && self.day.is_some()
    }

    /// One end of an interval, with what only the other end says: "13 to 15 July", "9 to 11 tomorrow".
    pub(super) fn or(self, other: Self) -> Self {
        if self == Self::default() {
            other
        } else if self.away.is_some() || self.day.or(self.months.map(|it| it.0)).is_none() {
            self
        } else {
            let away = other.away.filter(|(_, unit)| [Unit::Month, Unit::Year].contains(unit));
            Self {
                away,
                year: self.year.or(other.year),
                months: self.months.or(other.months),
                ..self
            }
        }
    }

    /// The unit in which it comes round again.
    pub(super) fn cycle(self) -> Option<Unit> {
        let is_yearly = matches!(self.kind, Some(Kind::Easter | Kind::Season(_)));
        if self.away.is_some() || self.year.is_some() {
            None
        } else if self.months.is_some() || is_yearly {
            Some(Unit::Year)
        } else if self.day.is_some() || self.nth.is_some() || self.edge.is_some() {
            Some(Unit::Month)
        } else if self.weekday.is_some() || self.kind.is_some() {
            Some(WEEK)
        } else {
            Some(Unit::Day)
        }
    }

    /// Its days in the cycle that is `cycles` from today's, if that has them.
    pub(super) fn range(self, today: Date, cycles: i32) -> Option<Range<Date>> {
        let frame = match (self.away, self.year) {
            (Some((away, unit)), _) => unit.away(away, today),
            (None, Some(year)) => Unit::Year.away(0, Date::new(year, 1, 1).ok()?),
            (None, None) => self.cycle()?.away(cycles, today),
        };
        let year = frame.start.year();
        let days = match self.kind {
            Some(Kind::Lunar) => one(feasts::lunar(year, self.months?.0, self.day?)?),
            Some(Kind::Easter) => one(feasts::easter(year)?),
            Some(Kind::Season(season)) => feasts::season(year, season)?,
            _ => self.narrow(frame)?,
        };
        Some(self.edge.map_or(days.clone(), |edge| edge.of(days, self.is_pinned)))
    }

    fn narrow(self, frame: Range<Date>) -> Option<Range<Date>> {
        let fits = |date: &Date| {
            self.year.is_none_or(|year| year == date.year())
                && self.months.is_none_or(|(first, last)| (first..=last).contains(&date.month()))
                && self.day.is_none_or(|day| day == date.day())
        };
        let days = frame.start.series(1.day()).take_while(|date| *date < frame.end);
        let days: Vec<_> = days.filter(fits).collect();
        let (first, last) = (*days.first()?, *days.last()?);
        let (weekday, length) = match (self.weekday, self.kind) {
            (Some(weekday), _) => (Some(weekday), 1),
            (None, Some(Kind::Weekend)) => (Some(Weekday::Saturday), 2),
            (None, Some(Kind::Week)) => (Some(Weekday::Monday), 7),
            _ if self.nth.is_some() => (None, 1),
            _ => return Some(first..last.tomorrow().ok()?),
        };
        if length == 7 && self.nth.is_none() {
            return Some(WEEK.away(0, first));
        }
        let is_whole = |start: &Date| length < 7 || start.saturating_add(6.days()) <= last;
        let starts = days.into_iter().filter(|day| weekday.is_none_or(|it| it == day.weekday()));
        let mut starts = starts.filter(is_whole);
        let start = match self.nth.unwrap_or(1) {
            nth @ 1.. => starts.nth(nth as usize - 1)?,
            nth => starts.nth_back(nth.unsigned_abs() as usize - 1)?,
        };
        Some(start..start.saturating_add(length.days()))
    }
}

impl Edge {
    /// About a third of a week, a month or a year, or the one day that stands for that third.
    fn of(self, days: Range<Date>, is_pinned: bool) -> Range<Date> {
        let at = |span: jiff::Span| days.start.saturating_add(span);
        let last = days.end.saturating_sub(1.day());
        let length = days.start.duration_until(days.end).as_hours() / 24;
        let (early, middle, late, centre, close) = match length {
            ..=7 => (at(3.days()), at(1.day()), at(4.days()), at(2.days()), at(4.days())),
            8..=31 => (at(10.days()), at(10.days()), at(20.days()), at(14.days()), last),
            32..=100 => (at(1.month()), at(1.month()), at(2.months()), at(45.days()), last),
            _ => (at(3.months()), at(3.months()), at(8.months()), at(6.months()), last),
        };
        match (self, is_pinned) {
            (Self::Start, false) => days.start..early,
            (Self::Middle, false) => middle..late,
            (Self::End, false) => late..days.end,
            (Self::Start, true) => one(days.start),
            (Self::Middle, true) => one(centre),
            (Self::End, true) => one(close),
        }
    }
}

pub(super) fn one(day: Date) -> Range<Date> {
    Unit::Day.away(0, day)
}
