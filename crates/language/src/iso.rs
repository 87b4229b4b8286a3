use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};
use jipsa_messages::{Lang, Problem, clip, problem};

use crate::schedule::USUAL;
use crate::{Recurrence, say};

/// When something is first due, by a time in ISO 8601 and an RRULE.
pub struct Timing {
    pub first: ZonedDateTime,
    /// True if it is one instant, and false if it is a time on the local clock.
    pub is_exact: bool,
    pub repeat: Option<Recurrence>,
}

impl Timing {
    pub fn read(
        when: &str,
        repeat: Option<&str>,
        now: &ZonedDateTime,
        lang: Lang,
    ) -> Result<Self, Problem> {
        let when = when.trim();
        let day = when.parse::<Date>().ok().filter(|day| day.to_string() == when);
        let at = moment(&day.map_or(when.into(), |day| day.to_datetime(USUAL).to_string()), now)?;
        if let Some(rule) = repeat.map(str::parse::<Recurrence>).transpose()? {
            let just_before = at.saturating_sub(SignedDuration::from_secs(1));
            let first = rule.next(at.datetime(), now.max(&just_before));
            let first = first.ok_or(problem!(Invalid: "reminder_never"))?;
            return Ok(Self { first, is_exact: false, repeat: Some(rule) });
        } else if at <= *now {
            return Err(problem!(Invalid: "reminder_past", when = say::moment(&at, now, lang)));
        }
        let is_exact = when.parse::<Span>().is_ok() || when.parse::<Timestamp>().is_ok();
        Ok(Self { first: at, is_exact, repeat: None })
    }

    pub fn in_words(&self, now: &ZonedDateTime, lang: Lang) -> String {
        match &self.repeat {
            Some(repeat) => repeat.in_words(self.first.datetime(), lang),
            None => say::moment(&self.first, now, lang),
        }
    }
}

/// Writes a moment in ISO 8601, to the second and with its offset.
pub fn iso(at: &ZonedDateTime) -> String {
    at.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
}

/// Reads a tool's argument in ISO 8601: a date, a date and time with or without an offset, or a
/// duration from now. The result is in the zone of `now`.
pub fn moment(text: &str, now: &ZonedDateTime) -> Result<ZonedDateTime, Problem> {
    let (text, zone) = (text.trim(), now.time_zone().clone());
    let read = if let Ok(instant) = text.parse::<Timestamp>() {
        Ok(instant.to_zoned_datetime(zone))
    } else if let Ok(named) = text.parse::<ZonedDateTime>() {
        Ok(named.with_time_zone(zone))
    } else if let Ok(local) = text.parse::<DateTime>() {
        local.to_zoned_datetime(zone)
    } else {
        // Not by `parse`, which would take "15:00:00" for fifteen hours.
        jiff::fmt::temporal::SpanParser::new()
            .parse_span(text)
            .and_then(|it: Span| now.checked_add(it))
    };
    read.map_err(|_| problem!(Invalid: "time_unreadable", text = clip(text, 80)))
}
