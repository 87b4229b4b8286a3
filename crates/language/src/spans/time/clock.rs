//! The time of day, and which half of the day a bare hour is in.

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil;

use super::Grain;
use crate::spans::{fill, within};

/// Within so many hours, any reading of a bare hour is likely: "at 1", said at midnight.
const SOON: SignedDuration = SignedDuration::from_hours(3);

/// What settles an hour that was said with no am or pm.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lean {
    /// The hours in which people are up: "at 3" is in the afternoon, "tomorrow at 8" in the morning.
    Day,
    /// For getting up: "at 5" is in the morning.
    Morning,
    /// The next time that a clock shows it.
    Soonest,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Clock {
    pub(super) hour: Option<i64>,
    minute: Option<i64>,
    second: Option<i64>,
    /// The 10 of "ten to five".
    minutes_to: Option<i64>,
    is_pm: Option<bool>,
    /// It is written as 07:30 is, by a clock of 24 hours.
    is_padded: bool,
    part: Option<Part>,
}

/// A part of the day, in hours.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Part {
    start: i64,
    end: i64,
    /// What it means by itself.
    usual: i64,
    /// The first of the twelve hours that a bare hour beside it is among: "2 at night" is 26.
    earliest: i64,
}

impl Part {
    fn named(name: &str) -> Option<Self> {
        let (start, usual, end, earliest) = match name {
            "dawn" => (0, 6, 9, 0),
            "forenoon" => (0, 8, 12, 0),
            "morning" => (4, 8, 12, 1),
            "lunch" => (12, 12, 14, 8),
            "daytime" => (12, 13, 17, 7),
            "after-lunch" => (13, 13, 17, 12),
            "afternoon" => (12, 15, 19, 12),
            "after-work" => (17, 18, 21, 13),
            "end-of-day" => (17, 17, 24, 13),
            "evening" => (18, 18, 24, 13),
            "after-dinner" => (19, 20, 24, 13),
            "night" => (18, 21, 24, 17),
            "late-night" => (21, 23, 24, 17),
            _ => return None,
        };
        Some(Self { start, end, usual, earliest })
    }
}

impl Clock {
    pub(super) const TAGS: [&str; 8] =
        ["oclock", "minute", "second", "minutes-to", "am", "pm", "padded", "part"];

    pub(super) fn set(&mut self, tag: &str, text: &str, number: Option<f64>) -> Option<()> {
        match tag {
            "oclock" => fill(&mut self.hour, within(number, 0..=24)?),
            "minute" => fill(&mut self.minute, within(number, 0..=59)?),
            "second" => fill(&mut self.second, within(number, 0..=59)?),
            "minutes-to" => fill(&mut self.minutes_to, within(number, 1..=59)?),
            "am" | "pm" => fill(&mut self.is_pm, tag == "pm"),
            "part" => fill(&mut self.part, Part::named(text)?),
            _ => {
                self.is_padded = true;
                Some(())
            }
        }
    }

    pub(crate) fn at(time: civil::Time) -> Self {
        let (hour, minute) = (Some(time.hour().into()), Some(time.minute().into()));
        Self { hour, minute, is_pm: Some(time.hour() >= 12), ..Self::default() }
    }

    pub(crate) fn is_said(self) -> bool {
        self.hour.is_some() || self.part.is_some()
    }

    pub(crate) fn has_hour(self) -> bool {
        self.hour.is_some()
    }

    pub(super) fn is_open(self) -> bool {
        let is_told = self.is_pm.is_some() || self.is_padded || self.part.is_some();
        !is_told && self.hour.is_some_and(|hour| (1..=12).contains(&hour))
    }

    /// The same with its half settled by `other`, or `other` if it says nothing.
    pub(super) fn or_near(self, other: civil::Time) -> Self {
        match self.hour.filter(|_| self.is_open()) {
            Some(hour) => {
                let is_pm = i64::from(other.hour()) - hour % 12 > 6;
                Self { is_pm: Some(is_pm), ..self }
            }
            None if self.is_said() => self,
            None => Self::at(other),
        }
    }

    /// The start of an interval, whose half its end may tell: "9 to 11 pm", "11 to 1 pm".
    pub(super) fn before(self, end: Self) -> Self {
        let end = end.readings(Lean::Day).next().filter(|_| !end.is_open());
        match self.hour.zip(end).filter(|_| self.is_open()) {
            Some((hour, end)) => Self { is_pm: Some(hour % 12 + 12 <= end.as_hours()), ..self },
            None => self,
        }
    }

    pub(super) fn grain(self) -> Grain {
        match (self.minute.or(self.minutes_to), self.second) {
            (_, Some(_)) => Grain::Second,
            (Some(_), None) => Grain::Minute,
            (None, None) => Grain::Hour,
        }
    }

    /// The hours of its part of the day, if it says no more than that.
    pub(crate) fn stretch(self) -> Option<Range<SignedDuration>> {
        let Part { start, end, .. } = self.part.filter(|_| self.hour.is_none())?;
        Some(SignedDuration::from_hours(start)..SignedDuration::from_hours(end))
    }

    pub(crate) fn is_dawn(self) -> bool {
        self.part.is_some_and(|part| Some(part) == Part::named("dawn"))
    }

    /// How long after the start of its day it can be, the likelier first. A night runs past 24 hours.
    pub(crate) fn readings(self, lean: Lean) -> impl Iterator<Item = SignedDuration> {
        let hours = match (self.hour, self.is_pm, self.part) {
            (None, _, part) => [part.map(|part| part.usual), None],
            (Some(hour), ..) if self.is_open() => {
                let is_pm = match lean {
                    Lean::Day => hour <= 6,
                    Lean::Soonest => hour <= 3,
                    Lean::Morning => false,
                };
                if is_pm { [Some(hour + 12), Some(hour)] } else { [Some(hour), Some(hour + 12)] }
            }
            (Some(hour @ 13..), ..) => [Some(hour), None],
            (Some(hour), Some(is_pm), part) => {
                let hour = hour % 12 + if is_pm { 12 } else { 0 };
                let is_next_day = part.is_some_and(|part| hour + 12 < part.earliest);
                [Some(hour + if is_next_day { 24 } else { 0 }), None]
            }
            (Some(hour), None, Some(Part { earliest, .. })) => {
                [Some(earliest + (hour - earliest).rem_euclid(12)), None]
            }
            (Some(hour), None, None) => [Some(hour), None],
        };
        let minutes = self.minute.unwrap_or(0) - self.minutes_to.unwrap_or(0);
        let seconds = minutes * 60 + self.second.unwrap_or(0);
        hours
            .into_iter()
            .flatten()
            .map(move |hour| SignedDuration::from_secs(hour * 3600 + seconds))
    }
}

impl Lean {
    /// Whether the less likely reading of a bare hour is meant when it comes first, in `wait`.
    pub(super) fn takes(self, hour: i8, wait: SignedDuration) -> bool {
        match self {
            Self::Day => wait <= SOON || !(1..6).contains(&hour),
            // A nap, or a short night.
            Self::Morning => wait <= SOON && !(18..24).contains(&hour),
            Self::Soonest => true,
        }
    }
}
