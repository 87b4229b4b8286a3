//! Finds the dates in a text, and reads those that are written in words.

use std::ops::Range;

use jiff::{ToSpan, civil};

use super::Date;
use super::numbers::{self, digits};
use crate::terms::is_hangul;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Beside these, "may" is a verb.
const AROUND_A_VERB: [&str; 14] = [
    "i", "we", "you", "he", "she", "it", "they", "that", "which", "who", "be", "have", "not",
    "also",
];

/// What may end a date's word without making it another.
const SUFFIXES: [&str; 10] = ["도", "분", "달", "치", "자", "의", "에", "호", "'s", "’s"];

#[derive(Clone, Copy)]
enum Phrase {
    YearsAhead(i16),
    MonthsAhead(i8),
    Months(i8, i8),
}

/// Where one begins another, the longer is first.
const PHRASES: &[(&[&str], Phrase)] = &[
    (&["재작년", "지지난해", "year before last", "two years ago"], Phrase::YearsAhead(-2)),
    (&["작년", "지난해", "지난 해", "전년", "last year", "previous year"], Phrase::YearsAhead(-1)),
    (&["올해", "금년", "this year"], Phrase::YearsAhead(0)),
    (&["내년", "next year"], Phrase::YearsAhead(1)),
    (&["지지난달", "지지난 달", "month before last", "two months ago"], Phrase::MonthsAhead(-2)),
    (&["지난달", "지난 달", "저번달", "저번 달", "last month"], Phrase::MonthsAhead(-1)),
    (&["이번달", "이번 달", "this month"], Phrase::MonthsAhead(0)),
    (&["다음달", "다음 달", "next month"], Phrase::MonthsAhead(1)),
    (&["상반기"], Phrase::Months(1, 6)),
    (&["하반기"], Phrase::Months(7, 12)),
    (&["q1", "first quarter"], Phrase::Months(1, 3)),
    (&["q2", "second quarter"], Phrase::Months(4, 6)),
    (&["q3", "third quarter"], Phrase::Months(7, 9)),
    (&["q4", "fourth quarter"], Phrase::Months(10, 12)),
    // 이월 is more often a balance that is carried over.
    (&["일월"], Phrase::Months(1, 1)),
    (&["삼월"], Phrase::Months(3, 3)),
    (&["사월"], Phrase::Months(4, 4)),
    (&["오월"], Phrase::Months(5, 5)),
    (&["유월"], Phrase::Months(6, 6)),
    (&["칠월"], Phrase::Months(7, 7)),
    (&["팔월"], Phrase::Months(8, 8)),
    (&["구월"], Phrase::Months(9, 9)),
    (&["시월"], Phrase::Months(10, 10)),
    (&["십일월"], Phrase::Months(11, 11)),
    (&["십이월"], Phrase::Months(12, 12)),
];

/// A date, and where it is written. One that can be read in two ways is mentioned twice.
pub(super) struct Mention {
    pub(super) date: Date,
    pub(super) span: Range<usize>,
}

/// The ways to read what a text starts with, and the text after it.
pub(super) type Readings<'a> = (Vec<Date>, &'a str);

pub(super) fn mentions(text: &str, today: civil::Date) -> Vec<Mention> {
    let (mut mentions, mut start) = (Vec::<Mention>::new(), 0);
    while start < text.len() {
        let (before, here) = text.split_at(start);
        let read = (named_month(before, here))
            .or_else(|| numbers::read(before, here, today.year()))
            .or_else(|| phrase(here, today));
        let Some((dates, after)) = read else {
            start += word(here).len();
            continue;
        };
        let span = start..text.len() - without_suffixes(after).len();
        start = span.end;
        match (mentions.last_mut(), &dates[..]) {
            (Some(last), &[date]) if last.goes_on_with(date, &text[..span.start]) => {
                last.date.year = last.date.year.or(date.year);
                last.date.months = last.date.months.or(date.months);
                last.date.day = last.date.day.or(date.day);
                last.span.end = span.end;
            }
            _ => {
                mentions.extend(dates.into_iter().map(|date| Mention { date, span: span.clone() }))
            }
        }
    }
    // Without a month, 3일 is three days.
    mentions.retain(|it| it.date.year.is_some() || it.date.months.is_some());
    mentions
}

impl Mention {
    /// Whether `next`, which follows `before`, is another part of this date.
    fn goes_on_with(&self, next: Date, before: &str) -> bool {
        let own = self.date;
        let is_other_part = own.year.and(next.year).is_none()
            && own.months.and(next.months).is_none()
            && own.day.and(next.day).is_none()
            && (next.day.is_none() || own.months.or(next.months).is_some());
        is_other_part
            && !(own.is_guess || next.is_guess)
            && !before[self.span.end..].contains(char::is_alphanumeric)
    }
}

fn phrase(text: &str, today: civil::Date) -> Option<Readings<'_>> {
    let (phrase, after) = PHRASES.iter().find_map(|(spellings, phrase)| {
        Some((*phrase, spellings.iter().find_map(|spelling| after_word(text, spelling))?))
    })?;
    let date = match phrase {
        Phrase::YearsAhead(years) => Date { year: Some(today.year() + years), ..Date::default() },
        Phrase::MonthsAhead(months) => {
            let then = today.saturating_add(months.months());
            Date { year: Some(then.year()), ..in_month(then.month()) }
        }
        Phrase::Months(first, last) => Date { months: Some((first, last)), ..Date::default() },
    };
    Some((vec![date], after))
}

/// `Dec`, `December 5th` or `5th of December`.
fn named_month<'a>(before: &str, text: &'a str) -> Option<Readings<'a>> {
    let (day, text) = match day(text) {
        Some((day, after)) => (Some(day), gap(after_word(gap(after), "of").unwrap_or(after))),
        None => (None, text),
    };
    let (name, after) = text.split_at(word(text).len());
    let is_it = |month: &str| {
        let is_whole_or_short = name.len() == 3 || name.len() == month.len();
        let begins = month.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        begins && (is_whole_or_short || name.eq_ignore_ascii_case("sept"))
    };
    let (month, _) = (1..).zip(MONTHS).find(|(_, month)| is_it(month))?;
    let neighbours = [before.split_whitespace().next_back(), after.split_whitespace().next()];
    let is_by_verb = |word: &str| AROUND_A_VERB.iter().any(|it| it.eq_ignore_ascii_case(word));
    if MONTHS[4].eq_ignore_ascii_case(name) && neighbours.into_iter().flatten().any(is_by_verb) {
        return None;
    }
    let (day, after) = match (day, self::day(gap(after))) {
        (None, Some((day, after))) => (Some(day), after),
        _ => (day, after),
    };
    Some((vec![Date { day, ..in_month(month) }], after))
}

/// `5` or `5th`.
fn day(text: &str) -> Option<(i8, &str)> {
    let (number, after) = text.split_at(digits(text).len());
    let day = number.parse().ok().filter(|day| (1..=31).contains(day) && number.len() <= 2)?;
    let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|ending| after_word(after, ending));
    Some((day, ordinal.unwrap_or(after)))
}

pub(super) fn in_month(month: i8) -> Date {
    Date { months: Some((month, month)), ..Date::default() }
}

/// What follows `word` at the start of `text`. Korean may run on into the next word.
pub(super) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, after) = text.split_at_checked(word.len())?;
    let runs_on = || match word.as_bytes().last() {
        Some(b'0'..=b'9') => after.starts_with(|c: char| c.is_ascii_digit()),
        Some(b'a'..=b'z') => after.starts_with(char::is_lowercase),
        _ => false,
    };
    (start.eq_ignore_ascii_case(word) && !runs_on()).then_some(after)
}

fn without_suffixes(text: &str) -> &str {
    let mut rest = text;
    while let Some(after) = SUFFIXES.iter().find_map(|suffix| after_word(rest, suffix)) {
        rest = after;
    }
    if rest.starts_with(is_hangul) { text } else { rest }
}

fn gap(text: &str) -> &str {
    text.trim_start_matches([' ', '_', '-', '.'])
}

/// The number, word or other character that `text` starts with. `billDec` is two words.
fn word(text: &str) -> &str {
    let goes_on = |c: char, next: char| match c {
        '0'..='9' => next.is_ascii_digit(),
        _ if is_hangul(c) => is_hangul(next),
        _ => {
            (c.is_lowercase() || c.is_uppercase()) && next.is_lowercase()
                || c.is_uppercase() && next.is_uppercase()
        }
    };
    let mut pairs = text.chars().zip(text.char_indices().skip(1));
    pairs.find(|&(c, (_, next))| !goes_on(c, next)).map_or(text, |(_, (end, _))| &text[..end])
}
