//! Dates that are written in digits: `2026-12`, `261205`, `12월`.

use jipsa_locales::Words;

use super::spelling::{Readings, after_any, after_word, in_month};
use super::{DATES, Date};

const EARLIEST_YEAR: i16 = 1950;
/// Plans and contracts are named for years to come, but `RTX 2060` is none.
const YEARS_AHEAD: i16 = 5;
/// Two digits are a year only if it is this recent.
const SHORT_YEARS_BACK: i16 = 12;

const SEPARATORS: [&str; 6] = [". ", ".", "-", "_", "/", " "];
/// After these, a number of four digits or fewer is a price or a serial number.
const NO_DATE_AFTER: [&str; 10] = ["$", "₩", "€", "£", "#", "img_", "dsc_", "dsc", "no.", "no. "];

static BEFORE_A_YEAR: Words = DATES.list("before a year");
static YEAR: Words = DATES.list("year + school year");
static MONTH: Words = DATES.list("month");
static DAY: Words = DATES.list("day");
static QUARTER: Words = DATES.list("quarter + long quarter");
static UNITS: Words = DATES.list("year + month + day + quarter");
static COUNTERS: Words = DATES.list("counters");
static LENGTHS: Words = DATES.list("lengths");
static BEFORE_A_TIME: Words = DATES.list("before a time");

/// The date in digits that `text` starts with, where `before` precedes it.
pub(super) fn read<'a>(before: &str, text: &'a str, this_year: i16) -> Option<Readings<'a>> {
    if digits(text).is_empty() || is_other_number(before, digits(text)) {
        return None;
    }
    let calendar = Calendar { this_year };
    if BEFORE_A_YEAR.iter().any(|it| ends_with(before, it)) {
        let (number, after) = text.split_at(digits(text).len());
        return Some((vec![calendar.year(number)?], after));
    }
    if let Some((date, after)) = calendar.with_unit(text) {
        return Some((vec![date], after));
    }
    let mut groups = groups(text);
    while let Some(&(_, after)) = groups.last() {
        let numbers: Vec<_> = groups.iter().map(|(number, _)| *number).collect();
        let is_all = before.is_empty() && after.is_empty();
        let dates = calendar.readings(&numbers, &text[numbers[0].len()..], is_all);
        match dates.first() {
            Some(date) if date.year.and(date.day).is_some() => return Some((dates, time(after))),
            Some(_) => return Some((dates, after)),
            None => groups.pop(),
        };
    }
    None
}

#[derive(Clone, Copy)]
struct Calendar {
    this_year: i16,
}

impl Calendar {
    /// `2026년`, `12월`, `10~12월`, `5일`, `4분기`.
    fn with_unit(self, text: &str) -> Option<(Date, &str)> {
        let (number, rest) = text.split_at(digits(text).len());
        let unit = |units: &[&str]| after_any(rest, units);
        let months = |first, last| Date { months: Some((first, last)), ..Date::default() };
        if let Some(after) = unit(&YEAR) {
            let is_length = LENGTHS.has_start_of(after.trim_start());
            Some((self.year(number).filter(|_| number.len() == 4 || !is_length)?, after))
        } else if let Some(after) = unit(&MONTH) {
            Some((in_month(up_to(12, number)?), after))
        } else if let Some(after) = unit(&DAY) {
            Some((Date { day: Some(up_to(31, number)?), ..Date::default() }, after))
        } else if let Some(after) = unit(&QUARTER) {
            up_to(4, number).map(|quarter| (months(3 * quarter - 2, 3 * quarter), after))
        } else {
            let (first, rest) = (up_to(12, number)?, unit(&["~", "-"])?);
            let (last, rest) = rest.split_at(digits(rest).len());
            let last = up_to(12, last).filter(|&last| first < last)?;
            Some((months(first, last), MONTH.strip_start(rest)?))
        }
    }

    /// What these groups of digits can mean. `rest` follows the first of them, and `is_all` says
    /// that the text has nothing else, as the folder in `2026/12` hasn't.
    fn readings(self, groups: &[&str], rest: &str, is_all: bool) -> Vec<Date> {
        let month = |month| up_to(12, month).map(in_month);
        let day = |m, d| Some(Date { day: Some(up_to(31, d)?), ..month(m)? });
        let of = |year, date: Option<Date>| Some(Date { year: self.year(year)?.year, ..date? });
        let guess = |date: Option<Date>| date.map(|date| Date { is_guess: true, ..date });
        let readings = match *groups {
            [y, m, d] if y.len() == 4 => [of(y, day(m, d)), None],
            [a, b, y] if y.len() == 4 => [of(y, day(a, b)), of(y, day(b, a))],
            [a, b, c] => [of(a, day(b, c)), of(c, day(a, b)).or(of(c, day(b, a)))],
            // `report_2026_2` is a second report.
            [_, m] if m.len() == 1 && rest.starts_with(['_', ' ']) => [None, None],
            [y, m] if y.len() == 4 => [of(y, month(m)), None],
            // In `01 2026 plans` the first number only keeps the folders in order.
            [m, y] if y.len() == 4 && !rest.starts_with(' ') => [of(y, month(m)), None],
            [a, b] if b.len() <= 2 => [guess(of(a, month(b))), guess(day(a, b))],
            [n] => match n.len() {
                8 | 12 | 14 | 17 => [of(&n[..4], day(&n[4..6], &n[6..8])), None],
                6 => [of(&n[..4], month(&n[4..])), of(&n[..2], day(&n[2..4], &n[4..]))],
                4 => [self.year(n), guess(day(&n[..2], &n[2..]).or(of(&n[..2], month(&n[2..]))))],
                2 if is_all => [month(n), None],
                2 => [guess(month(n)), None],
                _ => [None, None],
            },
            _ => [None, None],
        };
        readings.into_iter().flatten().collect()
    }

    fn year(self, number: &str) -> Option<Date> {
        let (year, years) = match (number.len(), number.parse::<i16>().ok()?) {
            (4, year) => (year, EARLIEST_YEAR..=self.this_year + YEARS_AHEAD),
            (2, year) => (2000 + year, self.this_year - SHORT_YEARS_BACK..=self.this_year + 1),
            _ => return None,
        };
        years.contains(&year).then(|| Date { year: Some(year), ..Date::default() })
    }
}

/// Up to three groups of digits with one kind of separator, each with the text after it.
fn groups(text: &str) -> Vec<(&str, &str)> {
    let after_first = &text[digits(text).len()..];
    let separator = SEPARATORS.into_iter().find(|it| after_first.starts_with(it));
    let (mut groups, mut rest) = (Vec::new(), Some(text));
    while let Some((number, after)) = rest.map(|rest| rest.split_at(digits(rest).len()))
        && !number.is_empty()
        && groups.len() < 3
        && !is_counted(number, after)
    {
        groups.push((number, after));
        rest = separator.and_then(|it| after.strip_prefix(it));
    }
    groups
}

/// Whether the unit after a number keeps it out of a date that is all digits.
fn is_counted(number: &str, after: &str) -> bool {
    let is_spaced_unit =
        |unit: &&str| unit.is_ascii() && after_word(after.trim_start(), unit).is_some();
    // A date of six digits or more may run into any word: `261205원고`.
    let runs_on =
        number.len() >= 6 && after.chars().take(2).filter(|c| c.is_alphabetic()).count() > 1;
    after_any(after, &UNITS).is_some() && number.len() <= 2
        || !runs_on
            && (after_any(after, &COUNTERS).is_some() || COUNTERS.iter().any(is_spaced_unit))
}

fn is_other_number(before: &str, number: &str) -> bool {
    let whole = before.strip_suffix(['.', ',', ':']);
    whole.is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()))
        || number.len() <= 4 && NO_DATE_AFTER.iter().any(|it| ends_with(before, it))
}

/// What follows the time of day that `text` starts with, or else all of it.
fn time(text: &str) -> &str {
    let time = BEFORE_A_TIME.strip_start(text).or_else(|| text.strip_prefix([' ', '_', '-', 'T']));
    let Some(time) = time else { return text };
    match groups(time)[..] {
        [(number, after), ..] if matches!(number.len(), 6 | 9) => after,
        [(hour, _), _, (_, after)] if hour.len() <= 2 => after,
        _ => text,
    }
}

fn up_to(most: i8, number: &str) -> Option<i8> {
    number.parse().ok().filter(|it| (1..=most).contains(it) && number.len() <= 2)
}

fn ends_with(text: &str, end: &str) -> bool {
    let own = text.len().checked_sub(end.len()).and_then(|start| text.get(start..));
    own.is_some_and(|own| own.eq_ignore_ascii_case(end))
}

pub(super) fn digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}
