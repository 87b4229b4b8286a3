//! "Yesterday" and "last week" on the calendar.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::rules::matcher::Slots;
use crate::rules::numbers;

/// The days from `start` up to, but without, `end`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Period {
    pub(super) start: Date,
    pub(super) end: Option<Date>,
}

/// The calendar's day, week, month or year that is a `number` of them back, or else all the time
/// `since` then. Weeks start on Monday.
pub(super) fn period(slots: &Slots<'_>, today: Date) -> Option<Period> {
    let back = i64::from(numbers::parse(slots.get("number")?)?);
    let (unit, current) = match slots.get("unit")? {
        "day" => (1.day(), today),
        "week" => (1.week(), today - i64::from(today.weekday().to_monday_zero_offset()).days()),
        "month" => (1.month(), today.first_of_month()),
        _ => (1.year(), today.first_of_year()),
    };
    Some(match slots.get("since") {
        Some(_) => Period { start: today - unit * back, end: None },
        None => {
            let start = current - unit * back;
            Period { start, end: (back > 0).then(|| start + unit) }
        }
    })
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::rules::GRAMMAR;
    use crate::rules::matcher::Matcher;

    #[test]
    fn words_become_days_of_the_calendar() {
        let thursday = date(2027, 1, 7);
        for (words, days) in [
            ("today, 오늘", "2027-01-07.."),
            ("yesterday's, 어제", "2027-01-06..2027-01-07"),
            ("three days ago, 3일 전", "2027-01-04..2027-01-05"),
            ("this week, 이번 주", "2027-01-04.."),
            ("last week's, 지난주, 저번 주", "2026-12-28..2027-01-04"),
            ("last month, 지난달", "2026-12-01..2027-01-01"),
            ("half a year ago, 반년 전, 6개월 전", "2026-07-01..2026-08-01"),
            ("last year, 작년", "2026-01-01..2027-01-01"),
            ("in the last 10 days, 최근 10일간", "2026-12-28.."),
            ("the past week, 최근 일주일", "2026-12-31.."),
        ] {
            for words in words.split(", ") {
                let slots = Matcher::new(&GRAMMAR, words).parses("when").remove(0);
                let Period { start, end } = period(&slots, thursday).unwrap();
                let end = end.map(|end| end.to_string()).unwrap_or_default();
                assert_eq!(format!("{start}..{end}"), days, "{words}");
            }
        }
    }
}
