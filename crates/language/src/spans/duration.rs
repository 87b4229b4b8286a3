use std::fmt;

use jiff::SignedDuration;

use super::numbered;
use crate::{Slots, Span};

const DAY: f64 = 86_400.0;
/// A thousand years. 2025년 is a date, and not much more fits into the calendar.
const LONGEST: f64 = 365_000.0 * DAY;

/// "90s", "an hour and a half", "1년 6개월". Months and days are the calendar's, whose lengths vary.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Duration {
    pub(crate) months: i32,
    pub(crate) days: i32,
    pub(crate) seconds: i64,
}

impl Duration {
    pub fn span(self) -> jiff::Span {
        let Self { months, days, seconds } = self;
        let date = jiff::Span::new().years(months / 12).months(months % 12).days(days);
        date.hours(seconds / 3600).minutes(seconds / 60 % 60).seconds(seconds % 60)
    }

    /// With days of 24 hours. Months and years have no exact length.
    pub fn exact(self) -> Option<SignedDuration> {
        let seconds = i64::from(self.days) * DAY as i64 + self.seconds;
        (self.months == 0).then(|| SignedDuration::from_secs(seconds))
    }

    pub(crate) fn of_days(days: f64) -> Self {
        Self { days: days as i32, ..Self::default() }
    }

    pub(crate) fn negated(self) -> Self {
        Self { months: -self.months, days: -self.days, seconds: -self.seconds }
    }
}

/// In ISO 8601: `PT1H30M`.
impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.span())
    }
}

impl Span for Duration {
    const NAME: &'static str = "duration";

    /// Each unit is smaller than the one before it. `more` is of the same unit: "an hour and a half".
    fn read(_: &str, parts: &Slots<'_>) -> Option<Self> {
        let (mut months, mut days, mut seconds) = (0.0, 0.0, 0.0);
        let mut unit = None;
        for (part, count) in numbered(parts) {
            if part.name != "more" {
                let next = size(part.name)?;
                if unit.replace(next).is_some_and(|before| before <= next) {
                    return None;
                }
            }
            let (unit, count) = (unit?, count.unwrap_or(1.0));
            months += count * unit.0;
            days += count * unit.1;
            seconds += count * unit.2;
        }
        days += months.fract() * 30.0;
        seconds += days.fract() * DAY;
        let fits = (months * 30.0 + days) * DAY + seconds < LONGEST;
        fits.then(|| Self { months: months as _, days: days as _, seconds: seconds.round() as _ })
    }
}

/// In months, days and seconds.
fn size(unit: &str) -> Option<(f64, f64, f64)> {
    Some(match unit {
        "years" => (12.0, 0.0, 0.0),
        "months" => (1.0, 0.0, 0.0),
        "fortnights" => (0.0, 14.0, 0.0),
        "weeks" => (0.0, 7.0, 0.0),
        "days" => (0.0, 1.0, 0.0),
        "hours" => (0.0, 0.0, 3600.0),
        "minutes" => (0.0, 0.0, 60.0),
        "seconds" => (0.0, 0.0, 1.0),
        _ => return None,
    })
}
