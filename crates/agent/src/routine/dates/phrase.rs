//! The days that "last week" or "3 days ago" can stand for, on whichever day it is said.

use jiff::civil::{Date, Weekday};
use jiff::{Span, ToSpan};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Day,
    /// With the day on which it starts.
    Week(Weekday),
    Month,
    Quarter,
    Year,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Phrase {
    /// The calendar's unit that is `offset` of them away, as "last month" is. If it is `counted`,
    /// as "a month ago" is, it more likely means the day that is so far from today.
    Period { unit: Unit, offset: i32, counted: bool },
    /// "Last Friday" is -1, "Friday" 0 and "next Friday" 1.
    Weekday { day: Weekday, offset: i32 },
}

/// A day that a plan may give for a phrase.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    pub(super) date: Date,
    pub(super) role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A period's first day.
    Start,
    /// A period's last day, or the one after it.
    End,
    /// A day that is so many days, weeks or months from today.
    Distance,
    /// Today or tomorrow, as the end of a range that reaches the present.
    Present,
    /// A day that is off by one, as in another time zone or after an exclusive "after".
    Neighbour,
}

impl Unit {
    pub(super) fn times(self, count: i32) -> Span {
        match self {
            Self::Day => count.days(),
            Self::Week(_) => count.weeks(),
            Self::Month => count.months(),
            Self::Quarter => (3 * count).months(),
            Self::Year => count.years(),
        }
    }

    /// The first day of the unit that `day` is in.
    pub(super) fn start(self, day: Date) -> Date {
        match self {
            Self::Day => day,
            Self::Week(first) => add(day, -day.weekday().since(first).days()),
            Self::Month => day.first_of_month(),
            Self::Quarter => add(day.first_of_month(), -((day.month() - 1) % 3).months()),
            Self::Year => day.first_of_year(),
        }
    }

    /// What moves a day of the unit that `from` is in to its like in the unit that `to` is in.
    pub(super) fn between(self, from: Date, to: Date) -> Option<Span> {
        let largest = match self {
            Self::Day | Self::Week(_) => jiff::Unit::Day,
            Self::Month | Self::Quarter | Self::Year => jiff::Unit::Month,
        };
        self.start(from).until((largest, self.start(to))).ok()
    }
}

impl Phrase {
    /// The likeliest first. On every day there are the same marks, in the same order.
    pub(super) fn marks(self, today: Date) -> Vec<Mark> {
        let next = |day| add(day, 1.day());
        let previous = |day| add(day, -1.day());
        let mut marks = match self {
            Self::Period { unit, offset, counted } => {
                let start = add(unit.start(today), unit.times(offset));
                let end = add(start, unit.times(1));
                let away = add(today, unit.times(offset));
                let mut marks = vec![
                    (start, Role::Start),
                    (previous(end), Role::End),
                    (end, Role::End),
                    (previous(start), Role::Neighbour),
                ];
                marks.insert(usize::from(!counted), (away, Role::Distance));
                if unit == Unit::Month {
                    marks.push((add(today, (30 * offset).days()), Role::Distance));
                }
                if counted {
                    let near = [next(away), previous(away), previous(today)];
                    marks.extend(near.map(|day| (day, Role::Neighbour)));
                }
                marks
            }
            Self::Weekday { day, offset } => {
                let latest = |until| Unit::Week(day).start(until);
                let meant = match offset {
                    ..0 => [latest(previous(today)), latest(add(today, -8.days()))],
                    0 => [latest(add(today, 6.days())), latest(today)],
                    1.. => [latest(add(today, 7.days())), latest(add(today, 14.days()))],
                };
                let around = |day| {
                    [(day, Role::Start), (next(day), Role::End), (previous(day), Role::Neighbour)]
                };
                meant.into_iter().flat_map(around).collect()
            }
        };
        marks.extend([(today, Role::Present), (next(today), Role::Present)]);
        marks.into_iter().map(|(date, role)| Mark { date, role }).collect()
    }
}

pub(super) fn add(day: Date, span: Span) -> Date {
    day.saturating_add(span)
}
