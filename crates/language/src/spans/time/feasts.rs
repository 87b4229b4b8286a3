//! Days that the sun and the moon set. Holidays with a fixed date or weekday need only their tags.

use std::ops::Range;

use icu_calendar::Iso;
use icu_calendar::cal::KoreanTraditional;
use icu_calendar::types::Month;
use jiff::ToSpan;
use jiff::civil::Date;

/// The usual days of the equinoxes and solstices. A season here includes those at both its ends.
const TURNS: [(i8, i8); 4] = [(3, 20), (6, 21), (9, 23), (12, 21)];

/// A day of the Korean lunar year that starts in `year`.
pub(super) fn lunar(year: i16, month: i8, day: i8) -> Option<Date> {
    let (month, day) = (Month::new(month.try_into().ok()?), day.try_into().ok()?);
    let lunar = icu_calendar::Date::try_new_korean_traditional(year.into(), month, day).ok()?;
    let solar = lunar.to_calendar(Iso);
    let year = solar.year().extended_year().try_into().ok()?;
    Date::new(year, solar.month().ordinal as i8, solar.day_of_month().0 as i8).ok()
}

/// The Korean lunar month and day of a date.
pub(crate) fn in_lunar(date: Date) -> Option<(Month, u8)> {
    let solar =
        icu_calendar::Date::try_new_iso(date.year().into(), date.month() as u8, date.day() as u8);
    let lunar = solar.ok()?.to_calendar(KoreanTraditional::new());
    Some((lunar.month().to_input(), lunar.day_of_month().0))
}

/// The Sunday after the church's first full moon of spring, by the Gregorian rule.
pub(super) fn easter(year: i16) -> Option<Date> {
    let (golden, century) = (year % 19, year / 100);
    let age = (19 * golden + 15 + century - century / 4 - (8 * century + 13) / 25) % 30;
    let days = age - i16::from(age == 29 || age == 28 && golden > 10);
    let full_moon = Date::new(year, 3, 21).ok()?.saturating_add(days.days());
    full_moon.nth_weekday(1, jiff::civil::Weekday::Sunday).ok()
}

/// The northern season that starts in `year`.
pub(super) fn season(year: i16, season: usize) -> Option<Range<Date>> {
    let turn = |at: usize| Date::new(year + (at / 4) as i16, TURNS[at % 4].0, TURNS[at % 4].1).ok();
    Some(turn(season)?..turn(season + 1)?.tomorrow().ok()?)
}
