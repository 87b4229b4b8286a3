//! Finds the dates in a text, and reads those that are written in words.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::{ToSpan, civil};
use jipsa_locales::korean::is_hangul;
use jipsa_locales::{WordFile, Words, words};

use super::numbers::{self, digits};
use super::{DATES, Date};

static MONTHS: Words = DATES.list("months");
static SHORT_MONTHS: Words = DATES.list("short months");
static VERBS: Words = DATES.list("also a verb");
static AROUND_A_VERB: Words = DATES.list("around a verb");
static AFTER_A_DAY: Words = DATES.list("after a day");
static BEFORE_A_MONTH: Words = DATES.list("between day and month");
static SUFFIXES: Words = DATES.list("suffixes");

static PERIODS: WordFile = words!("file-periods.txt");
static PHRASES: LazyLock<Vec<(&str, Phrase)>> = LazyLock::new(|| {
    let rows = PERIODS.rows().filter_map(|row| Some((row, Phrase::of_key(row.key)?)));
    rows.flat_map(|(row, phrase)| row.words().map(move |words| (words, phrase))).collect()
});

#[derive(Clone, Copy)]
enum Phrase {
    YearsAhead(i16),
    MonthsAhead(i8),
    Months(i8, i8),
}

impl Phrase {
    fn of_key(key: &str) -> Option<Self> {
        Some(match key.split(' ').collect::<Vec<_>>()[..] {
            ["year", ahead] => Self::YearsAhead(ahead.parse().ok()?),
            ["month", ahead] => Self::MonthsAhead(ahead.parse().ok()?),
            ["months", first, "to", last] => Self::Months(first.parse().ok()?, last.parse().ok()?),
            _ => return None,
        })
    }
}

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
    let (phrase, after) =
        PHRASES.iter().find_map(|&(words, phrase)| Some((phrase, after_word(text, words)?)))?;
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
        Some((day, after)) => {
            (Some(day), gap(after_any(gap(after), &BEFORE_A_MONTH).unwrap_or(after)))
        }
        None => (None, text),
    };
    let (name, after) = text.split_at(word(text).len());
    let is_it = |month: &str| {
        let is_whole_or_short = name.len() == 3 || name.len() == month.len();
        let begins = month.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        begins && (is_whole_or_short || SHORT_MONTHS.has_ignoring_case(name))
    };
    let (month, _) = (1..=12).cycle().zip(MONTHS.iter()).find(|(_, month)| is_it(month))?;
    let neighbours = [before.split_whitespace().next_back(), after.split_whitespace().next()];
    let is_by_verb = |word: &str| AROUND_A_VERB.has_ignoring_case(word);
    if VERBS.has_ignoring_case(name) && neighbours.into_iter().flatten().any(is_by_verb) {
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
    Some((day, after_any(after, &AFTER_A_DAY).unwrap_or(after)))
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

pub(super) fn after_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| after_word(text, word))
}

fn without_suffixes(text: &str) -> &str {
    let mut rest = text;
    while let Some(after) = after_any(rest, &SUFFIXES) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_period_has_a_meaning_and_every_language_all_months() {
        for row in PERIODS.rows() {
            assert!(Phrase::of_key(row.key).is_some(), "file-periods.txt: {}", row.key);
        }
        for lang in jipsa_locales::Lang::ALL {
            assert!(matches!(MONTHS.of(lang).count(), 0 | 12), "{lang:?}");
        }
    }
}
