//! Any moment or stretch of time, as much of it as was said.
//!
//! The patterns' tags fill the fields of a [`Time`], each at most once. That is also how a day in
//! one place of a sentence joins a clock time in another. `resolve.rs` finds it in the calendar.

mod clock;
mod days;
pub(crate) mod feasts;
mod resolve;

use jiff::ZonedDateTime;

pub(crate) use self::clock::Clock;
pub use self::clock::Lean;
pub(crate) use self::days::Days;
pub use self::resolve::{Grain, When};
use super::{fill, numbered, within};
use crate::slots::Slot;
use crate::{Duration, Slots, Span};

/// A bare "7", "evening" or "March", for where only a time can be meant.
pub(crate) const HOUR: &str = "hour";
pub(crate) const DAYS: &str = "time-days";
pub(crate) const CLOCK: &str = "time-clock";
pub(crate) const PART: &str = "time-part";
/// The slots that hold a time, or a piece of one.
pub(crate) const SLOTS: [&str; 5] = [Time::NAME, HOUR, DAYS, CLOCK, PART];

/// "Tomorrow at 7", "in ten minutes", "July 13 to 15", "추석 전날 저녁에"
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Time {
    pub(crate) days: Days,
    pub(crate) clock: Clock,
    /// From now.
    pub(crate) delay: Option<Duration>,
    /// From what the other words name: "3 days before Christmas".
    pub(crate) shift: Option<Duration>,
    /// So many whole units after the present one, or before it: "the next three days".
    running: Option<(i32, Grain)>,
    end: Option<End>,
}

/// What makes an interval of a time.
#[derive(Debug, Clone, PartialEq)]
enum End {
    At(Box<Time>),
    After(Duration),
    /// The time is itself the end of what starts now: "by 5".
    Itself,
}

impl Time {
    /// All of a command's times as one. `None` if it has none, or if they contradict each other.
    pub fn of(slots: &Slots<'_>) -> Option<Self> {
        Self::joined(slots).filter(|time| *time != Self::default())
    }

    /// Whether it tells the time of day, if only as "morning" or "in an hour".
    pub fn has_clock(&self) -> bool {
        self.clock.is_said() || self.delay.is_some_and(|delay| delay.seconds != 0)
    }

    pub fn has_hour(&self) -> bool {
        self.clock.hour.is_some()
    }

    pub fn has_day(&self) -> bool {
        self.days != Days::default() || self.delay.is_some_and(|it| it.days != 0 || it.months != 0)
    }

    /// Whether its hour could be before noon or after.
    pub fn is_half_open(&self) -> bool {
        self.clock.is_open()
    }

    /// How far from now it is, if that is all it says.
    pub fn delay(&self) -> Option<Duration> {
        self.delay.filter(|_| !self.clock.is_said())
    }

    /// For a correction, which keeps what it doesn't say: the day, the half of it, or the clock time.
    pub fn or_day_of(&self, earlier: &ZonedDateTime) -> Self {
        let mut time = self.clone();
        if self.delay.is_none() {
            time.clock = self.clock.or_near(earlier.time());
            if !self.has_day() {
                time.days = Days::on(earlier.date());
            }
        }
        time
    }

    /// The point that somebody who waits for it means: the last day for "the end of the month", 5:00
    /// for "by 5", and the start of any other interval.
    pub fn pinned(&self) -> Self {
        let start = self.opening();
        Self { days: start.days.pinned(), ..start }
    }

    /// Without its end, but with what only that says: "9 to 11 pm tomorrow".
    fn opening(&self) -> Self {
        let (days, clock) = match &self.end {
            Some(End::At(end)) => (self.days.or(end.days), self.clock.before(end.clock)),
            _ => (self.days, self.clock),
        };
        Self { days, clock, end: None, ..self.clone() }
    }

    /// Whether it runs from one time to another.
    pub fn is_interval(&self) -> bool {
        self.running.is_some() || matches!(self.end, Some(End::At(_) | End::After(_)))
    }

    pub(crate) fn joined(slots: &Slots<'_>) -> Option<Self> {
        let mut time = Self::default();
        for slot in slots.0.iter().filter(|slot| SLOTS.contains(&slot.name)) {
            time.add(&mut numbered(&slot.parts))?;
        }
        time.checked()
    }

    fn add(&mut self, parts: &mut dyn Iterator<Item = (&Slot<'_>, Option<f64>)>) -> Option<()> {
        let mut length = None;
        while let Some((part, number)) = parts.next() {
            match part.name {
                name if SLOTS.contains(&name) => self.add(&mut numbered(&part.parts))?,
                Duration::NAME => length = Duration::read(part.text, &part.parts),
                "now" => fill(&mut self.delay, Duration::of_days(number.unwrap_or(0.0)))?,
                "from-now" => fill(&mut self.delay, length?)?,
                "ago" => fill(&mut self.delay, length?.negated())?,
                "after" => fill(&mut self.shift, length?)?,
                "before" => fill(&mut self.shift, length?.negated())?,
                "days-after" => fill(&mut self.shift, Duration::of_days(number?))?,
                // Day 100 is 99 days after the first.
                "day-number" => fill(
                    &mut self.shift,
                    Duration::of_days(f64::from(within(number, 1..=100_000)? - 1)),
                )?,
                "coming" | "past" => {
                    let count =
                        within(number, 1..=1000)? * if part.name == "past" { -1 } else { 1 };
                    fill(&mut self.running, (count, Grain::named(parts.next()?.0.name)?))?;
                }
                "lasting" => fill(&mut self.end, End::After(length?))?,
                "deadline" => fill(&mut self.end, End::Itself)?,
                "until" => {
                    let mut end = Self::default();
                    end.add(parts)?;
                    fill(&mut self.end, End::At(end.into()))?;
                }
                name if Clock::TAGS.contains(&name) => self.clock.set(name, part.text, number)?,
                name => self.days.set(name, part.text, number)?,
            }
        }
        Some(())
    }

    /// What counts from now can't also name a day, nor a clock time if it counts hours. Hours
    /// before or after something need its clock time.
    fn checked(self) -> Option<Self> {
        let names_day = self.days != Days::default();
        let clashes = match (self.delay, self.running) {
            (None, None) => false,
            (Some(delay), None) => names_day || delay.seconds != 0 && self.clock.is_said(),
            (delay, Some(_)) => delay.is_some() || names_day || self.clock.is_said(),
        };
        let lacks_hour = self.shift.is_some_and(|it| it.seconds != 0) && !self.clock.has_hour();
        (!clashes && !lacks_hour).then_some(self)
    }
}

impl Span for Time {
    const NAME: &'static str = "time";

    fn read(_: &str, parts: &Slots<'_>) -> Option<Self> {
        let mut time = Self::default();
        time.add(&mut numbered(parts))?;
        time.checked()
    }
}
