use jiff::civil::DateTime;
use jiff::{Span, Timestamp, ZonedDateTime};
use jipsa_messages::{Problem, clip, problem};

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
