//! The notation: `FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,WE`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::{Date, DateTime, Weekday};
use jiff::tz::Offset;
use jipsa_messages::{Problem, clip, problem};

use super::{Frequency, MOST_COUNT, MOST_INTERVAL, Recurrence, Until};

const FREQUENCIES: [(&str, Frequency); 4] = [
    ("DAILY", Frequency::Daily),
    ("WEEKLY", Frequency::Weekly),
    ("MONTHLY", Frequency::Monthly),
    ("YEARLY", Frequency::Yearly),
];
const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
const MOMENT: &str = "%Y%m%dT%H%M%S";

impl FromStr for Recurrence {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let text = text.trim().to_ascii_uppercase();
        let parts = text.strip_prefix("RRULE:").unwrap_or(&text).split(';');
        let (mut rule, mut seen) = (Self::new(Frequency::Daily), Vec::new());
        for part in parts.filter(|part| !part.is_empty()) {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            if seen.contains(&name) || rule.set(name, value).is_none() {
                return Err(unusable(part));
            }
            seen.push(name);
        }
        if !seen.contains(&"FREQ") {
            return Err(unusable(&text));
        }
        rule.checked().map_err(unusable)
    }
}

fn unusable(part: &str) -> Problem {
    problem!(Invalid: "repeat_unusable", part = clip(part, 80))
}

impl Recurrence {
    fn set(&mut self, name: &str, value: &str) -> Option<()> {
        let each = value.split(',');
        let numbers = |bounds: RangeInclusive<i8>| -> Option<Vec<_>> {
            each.clone().map(|it| number(it, bounds.clone())).collect()
        };
        match name {
            "FREQ" => self.frequency = FREQUENCIES.iter().find(|(it, _)| *it == value)?.1,
            "INTERVAL" => self.interval = number(value, 1..=MOST_INTERVAL)?,
            "COUNT" => self.count = Some(number(value, 1..=MOST_COUNT)?),
            "UNTIL" => self.until = Some(until(value)?),
            "BYMONTH" => self.months = numbers(1..=12)?,
            "BYMONTHDAY" => self.month_days = numbers(-31..=31).filter(|it| !it.contains(&0))?,
            "BYDAY" => self.weekdays = each.map(weekday).collect::<Option<_>>()?,
            "BYHOUR" => self.hours = numbers(0..=23)?,
            "BYMINUTE" => self.minutes = numbers(0..=59)?,
            // What holds anyway.
            "WKST" if value == WEEKDAYS[0] => {}
            "BYSECOND" if value == "0" => {}
            _ => return None,
        }
        Some(())
    }

    /// With its lists in order, or else the part that doesn't go with the rest.
    pub(crate) fn checked(mut self) -> Result<Self, &'static str> {
        for list in [&mut self.months, &mut self.month_days, &mut self.hours, &mut self.minutes] {
            list.sort_by_key(|it| (*it < 0, *it));
            list.dedup();
        }
        self.weekdays.sort_by_key(|(nth, day)| (*nth, day.to_monday_zero_offset()));
        self.weekdays.dedup();
        let most = match self.frequency {
            Frequency::Daily | Frequency::Weekly => 0,
            Frequency::Yearly if self.months.is_empty() => 53,
            Frequency::Monthly | Frequency::Yearly => 5,
        };
        if self.weekdays.iter().any(|(nth, _)| nth.is_some_and(|nth| nth.abs() > most)) {
            Err("BYDAY")
        } else if self.frequency == Frequency::Weekly && !self.month_days.is_empty() {
            Err("BYMONTHDAY")
        } else if self.count.is_some() && self.until.is_some() {
            Err("COUNT;UNTIL")
        } else {
            Ok(self)
        }
    }
}

fn number<T: FromStr + PartialOrd>(text: &str, bounds: RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|number| bounds.contains(number))
}

/// `FR`, `2TU`, `-1SU`
fn weekday(text: &str) -> Option<(Option<i8>, Weekday)> {
    let mut days = WEEKDAYS.into_iter().zip(Weekday::Monday.cycle_forward());
    let (nth, day) = days.find_map(|(code, day)| Some((text.strip_suffix(code)?, day)))?;
    if nth.is_empty() {
        return Some((None, day));
    }
    number(nth, -53..=53).filter(|nth| *nth != 0).map(|nth| (Some(nth), day))
}

fn until(text: &str) -> Option<Until> {
    if let Some(utc) = text.strip_suffix('Z') {
        return Offset::UTC
            .to_timestamp(DateTime::strptime(MOMENT, utc).ok()?)
            .ok()
            .map(Until::Utc);
    }
    let whole_day = |_| Date::strptime("%Y%m%d", text).map(|day| day.at(23, 59, 59, 0));
    DateTime::strptime(MOMENT, text).or_else(whole_day).ok().map(Until::Local)
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn each<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
            values.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(",")
        }
        let frequency = FREQUENCIES.iter().filter(|(_, it)| *it == self.frequency).map(|it| it.0);
        let weekdays = self
            .weekdays
            .iter()
            .map(|(nth, day)| each(*nth) + WEEKDAYS[day.to_monday_zero_offset() as usize]);
        let until = self.until.map(|until| match until {
            Until::Local(at) => at.strftime(MOMENT).to_string(),
            Until::Utc(at) => format!("{}Z", at.strftime(MOMENT)),
        });
        let parts = [
            ("FREQ", each(frequency)),
            ("INTERVAL", each(Some(self.interval).filter(|it| *it > 1))),
            ("BYMONTH", each(&self.months)),
            ("BYMONTHDAY", each(&self.month_days)),
            ("BYDAY", each(weekdays)),
            ("BYHOUR", each(&self.hours)),
            ("BYMINUTE", each(&self.minutes)),
            ("COUNT", each(self.count)),
            ("UNTIL", each(until)),
        ];
        let given = parts.iter().filter(|(_, value)| !value.is_empty());
        let given: Vec<_> = given.map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&given.join(";"))
    }
}
