//! Periods and dates as they are worded, for those who look back with them or move them.

use std::ops::Range;

use jiff::civil::{Date, Weekday};
use jiff::{SignedDuration, ToSpan};

use crate::{Number, Slots, Span};

/// No more of a unit fit into the calendar.
const MOST_UNITS: f64 = 50_000.0;

/// A unit of the calendar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unit {
    Day,
    /// With the day on which it starts.
    Week(Weekday),
    Month,
    Quarter,
    Year,
}

/// A count of one unit, as a period has: "two hours", "보름"
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Extent {
    Clock(SignedDuration),
    Calendar(i32, Unit),
}

/// Days that are `offset` units away: "last month", "3일 전", "the next two weeks".
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Period {
    pub unit: Unit,
    pub offset: i32,
    pub reach: Reach,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    /// That unit of the calendar: "last month".
    Named,
    /// The same, or else just the day that is so far from today: "a month ago".
    Counted,
    /// All the days between then and today: "the past month".
    Running,
}

/// A moment, by how far it is from now: "in ten minutes", "두 시간 전".
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lapse(pub SignedDuration);

/// "Last Friday" has the offset -1, "Friday" 0 and "next Friday" 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NamedDay {
    pub day: Weekday,
    pub offset: i32,
}

/// As much of a date as was spelled out: "March 12", "2025년".
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PartialDate {
    pub year: Option<i16>,
    pub month: Option<i8>,
    pub day: Option<i8>,
}

impl Unit {
    pub fn times(self, count: i32) -> jiff::Span {
        match self {
            Self::Day => count.days(),
            Self::Week(_) => count.weeks(),
            Self::Month => count.months(),
            Self::Quarter => (3 * count).months(),
            Self::Year => count.years(),
        }
    }

    /// The first day of the unit that `day` is in.
    pub fn start(self, day: Date) -> Date {
        match self {
            Self::Day => day,
            Self::Week(first) => day.saturating_sub(day.weekday().since(first).days()),
            Self::Month => day.first_of_month(),
            Self::Quarter => day.first_of_month().saturating_sub(((day.month() - 1) % 3).months()),
            Self::Year => day.first_of_year(),
        }
    }

    /// The days of the unit that is `offset` of them from the one that `day` is in.
    pub fn away(self, offset: i32, day: Date) -> Range<Date> {
        let start = self.start(day).saturating_add(self.times(offset));
        start..start.saturating_add(self.times(1))
    }
}

impl Period {
    pub fn days(self, today: Date) -> Range<Date> {
        if self.reach != Reach::Running {
            return self.unit.away(self.offset, today);
        }
        let far = today.saturating_add(self.unit.times(self.offset));
        far.min(today)..far.max(today).saturating_add(1.day())
    }
}

impl Span for Extent {
    const NAME: &'static str = "extent";

    /// Its numbers multiply, so that a word can turn or double it: "ago" is -1.
    fn read(_: &str, parts: &Slots<'_>) -> Option<Self> {
        let count: f64 = parts.spans().map(|Number(factor)| factor).product();
        let clock =
            |seconds: f64| Some(Self::Clock(SignedDuration::from_secs_f64(count * seconds)));
        let unit = match parts.get("unit").filter(|_| count.abs() <= MOST_UNITS)? {
            "minute" => return clock(60.0),
            "hour" => return clock(3600.0),
            "day" => Unit::Day,
            "week" => Unit::Week(Weekday::Monday),
            "month" => Unit::Month,
            "quarter" => Unit::Quarter,
            // 2025년 is a date.
            "year" if count.abs() < 1000.0 => Unit::Year,
            _ => return None,
        };
        Some(Self::Calendar(Number(count).whole()?, unit))
    }
}

impl Span for Period {
    const NAME: &'static str = "period";

    fn read(text: &str, parts: &Slots<'_>) -> Option<Self> {
        let Extent::Calendar(offset, unit) = Extent::read(text, parts)? else { return None };
        let reach = match parts.get("reach") {
            Some("counted") => Reach::Counted,
            Some("running") => Reach::Running,
            _ => Reach::Named,
        };
        Some(Self { unit, offset, reach })
    }
}

impl Span for Lapse {
    const NAME: &'static str = "lapse";

    fn read(text: &str, parts: &Slots<'_>) -> Option<Self> {
        let Extent::Clock(distance) = Extent::read(text, parts)? else { return None };
        Some(Self(distance))
    }
}

impl Span for NamedDay {
    const NAME: &'static str = "weekday";

    fn read(_: &str, parts: &Slots<'_>) -> Option<Self> {
        let day = Weekday::from_monday_one_offset(field(parts, "day")?).ok()?;
        Some(Self { day, offset: field(parts, Number::NAME).unwrap_or(0) })
    }
}

impl Span for PartialDate {
    const NAME: &'static str = "date";

    fn read(_: &str, parts: &Slots<'_>) -> Option<Self> {
        let (month, day) = (field(parts, "month"), field(parts, "day"));
        Some(Self { year: field(parts, "year"), month, day })
    }
}

fn field<T: std::str::FromStr>(parts: &Slots<'_>, name: &str) -> Option<T> {
    parts.get(name)?.parse().ok()
}
