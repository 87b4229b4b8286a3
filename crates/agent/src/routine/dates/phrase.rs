//! The days that "last week" or "3 days ago" can stand for, on whichever day it is said.

use std::ops::Range;

use jiff::civil::Date;
use jiff::{Span, ToSpan};
use jipsa_language::{NamedDay, PartialDate, Period, Reach, Unit};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Phrase {
    Period(Period),
    Weekday(NamedDay),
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

impl Phrase {
    /// The likeliest first. On every day there are the same marks, in the same order.
    pub(super) fn marks(self, today: Date) -> Vec<Mark> {
        let next = |day| add(day, 1.day());
        let previous = |day| add(day, -1.day());
        let mut marks = match self {
            Self::Period(Period { unit, offset, reach }) => {
                let counted = reach != Reach::Named;
                let Range { start, end } = unit.away(offset, today);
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
            Self::Weekday(NamedDay { day, offset }) => {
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

/// Whether `date` is the day that was spelled out, or the first or last of the month or year.
pub(super) fn is_spelled(date: Date, PartialDate { year, month, day }: PartialDate) -> bool {
    let bounds = match (month, day) {
        (Some(_), Some(_)) => [date, date],
        (Some(_), None) => [date.first_of_month(), date.last_of_month()],
        (None, _) => [date.first_of_year(), date.last_of_year()],
    };
    bounds.contains(&date)
        && year.is_none_or(|year| year == date.year())
        && month.is_none_or(|month| month == date.month())
        && day.is_none_or(|day| day == date.day())
}

pub(super) fn add(day: Date, span: Span) -> Date {
    day.saturating_add(span)
}
