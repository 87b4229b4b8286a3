//! Days, times and lengths of time in words, the same wherever Jipsa says them.

use jiff::civil::{Date, Time, Weekday};
use jiff::{SignedDuration, ZonedDateTime};
use jipsa_messages::{Lang, message};

use crate::spans::time::feasts;

/// "tomorrow at 7:00 AM", "내일 오전 7시", on the clock of `now`'s zone.
pub fn moment(at: &ZonedDateTime, now: &ZonedDateTime, lang: Lang) -> String {
    let at = at.with_time_zone(now.time_zone().clone());
    let (day, clock) = (day(at.date(), now.date(), lang), clock(at.time(), lang));
    message!("time_on_day", day = day, clock = clock).render(lang)
}

/// "today", "Friday, January 8", or with its year if that is another.
pub fn day(day: Date, today: Date, lang: Lang) -> String {
    let (month, weekday) = (month(day.month(), lang), weekday(day.weekday(), lang));
    match (day - today).get_days() {
        away @ -1..=1 => message!("time_near_day", away = away).render(lang),
        _ if day.year() != today.year() => date(day, lang),
        _ => message!("time_day", weekday = weekday, month = month, day = day.day()).render(lang),
    }
}

/// "Friday, January 8, 2027", "2027년 1월 8일 금요일"
pub fn date(date: Date, lang: Lang) -> String {
    let (month, weekday) = (month(date.month(), lang), weekday(date.weekday(), lang));
    message!("time_date", weekday = weekday, month = month, day = date.day(), year = date.year())
        .render(lang)
}

/// "음력 윤5월 3일"
pub fn lunar_date(date: Date, lang: Lang) -> Option<String> {
    let (month, day) = feasts::in_lunar(date)?;
    let (leap, month) = (month.is_leap(), month.number());
    Some(message!("time_lunar", leap = leap, month = month, day = day).render(lang))
}

/// "7:05 AM", "오전 7시 5분"
pub fn clock(time: Time, lang: Lang) -> String {
    let (hour, minute) = ((time.hour() + 11) % 12 + 1, time.minute());
    let half = if time.hour() < 12 { "am" } else { "pm" };
    message!("time_clock", half = half, hour = hour, minute = minute).render(lang)
}

pub fn weekday(day: Weekday, lang: Lang) -> String {
    message!("time_weekday", day = day.to_monday_one_offset()).render(lang)
}

/// January is 1.
pub fn month(month: i8, lang: Lang) -> String {
    message!("time_month", month = month).render(lang)
}

/// "1 h 30 min", "1시간 30분", to the nearest second and without a sign.
pub fn duration(length: SignedDuration, lang: Lang) -> String {
    let all = length.as_secs_f64().abs().round() as u64;
    let counts = [
        ("day", all / 86_400),
        ("hour", all / 3600 % 24),
        ("minute", all / 60 % 60),
        ("second", all % 60),
    ];
    let said = counts.into_iter().filter(|(unit, n)| *n > 0 || all == 0 && *unit == "second");
    let words = said.map(|(unit, n)| message!("time_length", unit = unit, n = n).render(lang));
    words.collect::<Vec<_>>().join(" ")
}
