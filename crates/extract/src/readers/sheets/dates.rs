//! Dates, times and durations, which a sheet keeps as a number of days.
//!
//! A date is written as `2026-04-09` whatever its format, because `04/09/26` can be read three ways.

use ssfmt::DateSystem;
use ssfmt::ast::{DatePart, ElapsedPart, FormatPart};
use ssfmt::date_serial::serial_to_date;

const DAY: u64 = 86_400;

/// The first day after the year 9999, where Excel's calendar ends.
const LAST_DAY: f64 = 2_958_466.0;

/// Which parts of a moment a format shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    date: bool,
    /// How many digits the hour has at least, if it is shown.
    hour_digits: Option<usize>,
    seconds: bool,
    /// True if the hours go on past 24.
    elapsed: bool,
}

impl Moment {
    /// `None` if the format shows neither a date nor hours.
    pub(super) fn shown_by(format: &ssfmt::NumberFormat) -> Option<Self> {
        let mut moment = Self::default();
        let mut fractions = false;
        for part in &format.sections().first()?.parts {
            match part {
                FormatPart::Elapsed(ElapsedPart::Hours) => {
                    (moment.hour_digits, moment.elapsed) = (Some(1), true);
                }
                FormatPart::Elapsed(ElapsedPart::Hours2) => {
                    (moment.hour_digits, moment.elapsed) = (Some(2), true);
                }
                FormatPart::DatePart(DatePart::Hour) => moment.hour_digits = Some(1),
                FormatPart::DatePart(DatePart::Hour2) => moment.hour_digits = Some(2),
                FormatPart::DatePart(DatePart::Minute | DatePart::Minute2) => {}
                FormatPart::DatePart(DatePart::Second | DatePart::Second2) => moment.seconds = true,
                FormatPart::DatePart(DatePart::SubSecond(_)) => fractions = true,
                FormatPart::DatePart(_) => moment.date = true,
                // Elapsed minutes, as in `[mm]:ss`, are left to the format.
                FormatPart::Elapsed(_) => return None,
                _ => {}
            }
        }
        (moment.date || moment.hour_digits.is_some() && !fractions).then_some(moment)
    }

    /// `None` if the value is outside the calendar.
    pub(super) fn show(self, days: f64, system: DateSystem) -> Option<String> {
        let is_date = self.date && !self.elapsed;
        if !days.is_finite() || days.abs() >= LAST_DAY || is_date && days < 0.0 {
            return None;
        }
        let total = (days.abs() * DAY as f64).round() as u64;
        let clock = |seconds: u64, digits: usize| {
            let minutes = format!("{:0digits$}:{:02}", seconds / 3600, seconds / 60 % 60);
            if self.seconds { format!("{minutes}:{:02}", seconds % 60) } else { minutes }
        };
        // Day 0 is no date: the cell holds only a time.
        if !is_date || total < DAY && (total > 0 || self.hour_digits.is_some()) {
            let sign = if days < 0.0 && total > 0 { "-" } else { "" };
            let seconds = if self.elapsed { total } else { total % DAY };
            return Some(format!("{sign}{}", clock(seconds, self.hour_digits.unwrap_or(1))));
        }
        let (year, month, day) = serial_to_date((total / DAY) as f64, system)?;
        let date = format!("{year:04}-{month:02}-{day:02}");
        Some(match self.hour_digits {
            Some(_) => format!("{date} {}", clock(total % DAY, 2)),
            None => date,
        })
    }
}

/// The days since 1900 of a moment such as `2026-04-09T09:30:00.000`.
pub(super) fn parse_iso(text: &str) -> Option<f64> {
    let (date, time) = text.split_once('T').unwrap_or((text, ""));
    let mut numbers = date.split('-').map(|number| number.parse::<u16>().ok());
    let (year, month, day) = (numbers.next()??, numbers.next()??, numbers.next()??);
    let days = match (year, month, day) {
        (..1900, ..) => 0.0,
        (..=9999, 1..=12, 1..=31) => {
            let system = DateSystem::Date1900;
            ssfmt::date_serial::date_to_serial(year.into(), month.into(), day.into(), system)
        }
        _ => return None,
    };
    let parts = time.trim_end_matches('Z').split(':').zip([24.0, 1440.0, DAY as f64]);
    Some(days + parts.map(|(part, per_day)| part.parse().unwrap_or(0.0) / per_day).sum::<f64>())
}
