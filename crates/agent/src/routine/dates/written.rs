//! Finds the dates in a tool's arguments, and writes others in their place in the same form.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::TimeZone;
use jipsa_hub::Arguments;
use jipsa_locales::{WordFile, Words, words};
use serde_json::Value;

static DATES: WordFile = words!("written-dates.txt");
static WORDED_FORMATS: Words = DATES.list("formats");
static WEEKDAYS: Words = DATES.list("weekdays + short weekdays");

const FORMATS: &[&str] = &[
    "%Y-%m-%dT%H:%M",
    "%Y-%m-%d %H:%M",
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y/%-m/%-d",
    "%Y.%m.%d",
    "%Y. %-m. %-d",
    "%Y_%m_%d",
    "%Y%m%d",
    "%m/%d/%Y",
    "%-m/%-d/%Y",
    "%d.%m.%Y",
    "%A, %B %-d, %Y",
    "%B %-d, %Y",
    "%b %-d, %Y",
    "%-d %B %Y",
    "%-d %b %Y",
    "%d-%b-%Y",
    "%Y-%m",
    "%Y/%m",
    "%Y%m",
    "%B %Y",
    "%Y",
];

/// A date in an argument.
#[derive(Debug, Clone, Copy)]
pub(super) struct Written {
    /// What isn't written is the least it can be.
    pub(super) at: DateTime,
    pub(super) precision: Precision,
    /// The same moment on the user's clock, where it names another zone.
    pub(super) local: DateTime,
    /// Whether it seems to close a range.
    pub(super) is_end: bool,
    /// Whether it is the argument, rather than a part of a name or a text.
    pub(super) is_alone: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Precision {
    Year,
    Month,
    Day,
    Minute,
}

/// Goes through arguments, and replaces each date for which `change` gives another.
pub(super) struct Rewriter<'a, F> {
    pub(super) zone: &'a TimeZone,
    pub(super) change: F,
}

impl<F: FnMut(Written) -> Option<DateTime>> Rewriter<'_, F> {
    pub(super) fn rewrite(&mut self, fields: &mut Arguments) {
        self.rewrite_fields(fields, false);
    }

    fn rewrite_fields(&mut self, fields: &mut Arguments, is_end: bool) {
        let is_split = self.rewrite_split(fields, is_end).is_some();
        for (key, value) in fields.iter_mut().filter(|(key, _)| !is_split || *key != "year") {
            self.rewrite_value(value, is_end || closes_range(key));
        }
    }

    fn rewrite_value(&mut self, value: &mut Value, is_end: bool) {
        match value {
            Value::Object(fields) => self.rewrite_fields(fields, is_end),
            Value::Array(items) => {
                for (at, item) in items.iter_mut().enumerate() {
                    self.rewrite_value(item, is_end || at > 0);
                }
            }
            Value::String(text) => *text = self.rewritten(text, is_end),
            // A bare 2026 may as well be a size or a price.
            Value::Number(number) if number.as_u64().is_some_and(|it| it > 9999) => {
                if let Ok(changed) = self.rewritten(&number.to_string(), is_end).parse() {
                    *number = changed;
                }
            }
            _ => {}
        }
    }

    /// `{"year": 2026, "month": 3}`. `None` if the fields hold no such date.
    fn rewrite_split(&mut self, fields: &mut Arguments, is_end: bool) -> Option<()> {
        let [year, month, day] = ["year", "month", "day"].map(|key| {
            fields.get(key).and_then(|it| it.as_i64().or_else(|| it.as_str()?.parse().ok()))
        });
        let small = |part: Option<i64>| part.unwrap_or(1).try_into().ok();
        let at = Date::new(year?.try_into().ok()?, small(month)?, small(day)?).ok()?.into();
        let precision = match (month, day) {
            (None, _) => Precision::Year,
            (_, None) => Precision::Month,
            _ => Precision::Day,
        };
        if let Some(new) =
            (self.change)(Written { at, precision, local: at, is_end, is_alone: true })
        {
            let parts =
                [("year", new.year()), ("month", new.month().into()), ("day", new.day().into())];
            for (key, part) in parts {
                match fields.get_mut(key) {
                    Some(Value::String(text)) => {
                        *text = format!("{part:0width$}", width = text.len())
                    }
                    Some(number @ Value::Number(_)) => *number = part.into(),
                    _ => {}
                }
            }
        }
        Some(())
    }

    fn rewritten(&mut self, text: &str, mut is_end: bool) -> String {
        if let Some(changed) = self.rewritten_epoch(text, is_end) {
            return changed;
        }
        let (mut done, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let continues_word = next.is_ascii_alphabetic()
                && done.ends_with(|it: char| it.is_ascii_alphabetic())
                || done.ends_with(|it: char| it.is_ascii_digit());
            let found = (!continues_word && next.is_ascii_alphanumeric()).then(|| date_at(rest));
            let Some((format, at, after)) = found.flatten() else {
                done.push(next);
                rest = &rest[next.len_utf8()..];
                continue;
            };
            let precision = precision_of(format);
            let is_alone = done.is_empty() && (after.is_empty() || precision == Precision::Minute);
            let zoned = rest.split_whitespace().next().and_then(|it| it.parse::<Timestamp>().ok());
            let local = zoned.map_or(at, |moment| self.zone.to_datetime(moment));
            let new = (self.change)(Written { at, precision, local, is_end, is_alone });
            let new = new.unwrap_or(at);
            let weekdays = weekday_names(at).zip(weekday_names(new));
            let weekdays =
                weekdays.filter(|_| matches!(precision, Precision::Day | Precision::Minute));
            let weekdays: Vec<_> = weekdays.collect();
            rename_last_word(&mut done, &weekdays);
            done.push_str(&new.strftime(format).to_string());
            let (gap, word) = first_word(after);
            let is_weekday = word.chars().count() > 1 || gap.ends_with('(');
            rest = match weekdays.iter().find(|(old, _)| *old == word && is_weekday) {
                Some((_, name)) => {
                    done.extend([gap, name]);
                    &after[gap.len() + word.len()..]
                }
                None => after,
            };
            is_end = true;
        }
        done
    }

    /// Seconds or milliseconds since 1970. Only a round time counts, which an id seldom is.
    fn rewritten_epoch(&mut self, text: &str, is_end: bool) -> Option<String> {
        let (seconds, fraction) = text.split_at_checked(10)?;
        let is_fraction = ["", "000", "999", ".0", ".000000"].contains(&fraction);
        let seconds =
            seconds.parse().ok().filter(|it| is_fraction && [0, 59].contains(&(it % 60)))?;
        let at = self.zone.to_datetime(Timestamp::from_second(seconds).ok()?);
        let written =
            Written { at, precision: Precision::Minute, local: at, is_end, is_alone: true };
        let new = self.zone.to_timestamp((self.change)(written)?).ok()?;
        Some(format!("{}{fraction}", new.as_second()))
    }
}

/// The longest date that a text starts with, its format, and what follows it.
fn date_at(text: &str) -> Option<(&'static str, DateTime, &str)> {
    let dates = FORMATS.iter().chain(&*WORDED_FORMATS).filter_map(|&format| {
        let (parts, _) = BrokenDownTime::parse_prefix(format, text).ok()?;
        let date = Date::new(parts.year()?, parts.month().unwrap_or(1), parts.day().unwrap_or(1));
        let at = date.ok()?.to_datetime(parts.to_time().unwrap_or_default());
        // Parsing is lenient, so only what would be written back the same counts.
        let after = text.strip_prefix(&at.strftime(format).to_string())?;
        let is_whole = (1970..2200).contains(&at.year()) && !after.starts_with(char::is_numeric);
        is_whole.then_some((format, at, after))
    });
    dates.min_by_key(|(_, _, after)| after.len())
}

/// A weekday beside a date moves with it.
fn weekday_names(at: DateTime) -> impl Iterator<Item = &'static str> {
    WEEKDAYS.iter().copied().skip(at.weekday().to_monday_zero_offset() as usize).step_by(7)
}

fn rename_last_word(text: &mut String, names: &[(&str, &str)]) {
    let end = text.trim_end_matches([' ', ',']).len();
    let start = text[..end].trim_end_matches(char::is_alphabetic).len();
    let word = &text[start..end];
    // 일 and 월 alone are other words too.
    if let Some((_, new)) = names.iter().find(|(old, _)| *old == word && old.chars().count() > 1) {
        text.replace_range(start..end, new);
    }
}

/// What stands before the first word, and that word.
fn first_word(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches([' ', ',', '.', '(']);
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or(rest);
    (&text[..text.len() - rest.len()], word)
}

fn precision_of(format: &str) -> Precision {
    match format {
        "%Y" => Precision::Year,
        _ if format.contains('H') => Precision::Minute,
        _ if format.contains('d') => Precision::Day,
        _ => Precision::Month,
    }
}

fn closes_range(key: &str) -> bool {
    let key = key.to_lowercase();
    let words = ["end", "to", "max", "before", "until", "latest"];
    words.iter().any(|word| key.starts_with(word) || key.ends_with(word))
}
