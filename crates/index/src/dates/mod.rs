//! The dates that a question names, and whether a file's name and folders name the same.

mod numbers;
mod spelling;

use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;

use jiff::civil;
use jipsa_locales::{WordFile, words};
use unicode_normalization::UnicodeNormalization;

use self::spelling::mentions;

pub(crate) static DATES: WordFile = words!("file-dates.txt");

/// The years, months and days that a question asks for. A file needs to have just one of them.
#[derive(Debug)]
pub(crate) struct AskedDates {
    dates: Vec<Date>,
    /// The bytes of the question that spell them, in order.
    pub(crate) spans: Vec<Range<usize>>,
    today: civil::Date,
}

/// What a file's name and folders say to the date that was asked for. More is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Agreement {
    /// They name another date.
    Contradicts,
    /// They name none, or none was asked for.
    Silent,
    /// They name only the year or quarter around it, or have a number that may be it.
    Allows,
    /// They name its month or day, and leave out the year.
    Likely,
    /// They name all that was asked for.
    Agrees,
}

/// As much of a date as a text gives.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Date {
    year: Option<i16>,
    /// The first and the last, which differ in a quarter.
    months: Option<(i8, i8)>,
    day: Option<i8>,
    /// It may as well be a serial number, as in `invoice_03`.
    is_guess: bool,
}

impl AskedDates {
    /// `question` must be composed (NFC). "Last year" counts back from `today`.
    pub(crate) fn new(question: &str, today: civil::Date) -> Self {
        let sure = mentions(question, today).into_iter().filter(|it| !it.date.is_guess);
        let (mut dates, mut spans): (Vec<_>, Vec<_>) = sure.map(|it| (it.date, it.span)).unzip();
        spans.dedup();
        // In "my 2025 invoice for March" the year alone is not asked for.
        if let Some(year) = only_year(&dates)
            && dates.iter().any(|date| date.months.is_some())
        {
            dates.retain(|date| date.months.is_some());
            dates.iter_mut().for_each(|date| date.year = Some(year));
        }
        Self { dates, spans, today }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.dates.is_empty()
    }

    /// Every part of `path` counts, so it should start at the indexed folder: the home of a user
    /// called June says nothing of a month.
    pub(crate) fn agreement(&self, path: &Path) -> Agreement {
        if self.is_empty() {
            return Agreement::Silent;
        }
        let (mut so_far, mut year) = (Agreement::Silent, None);
        for part in parts(path) {
            let own = self.dates_in(part);
            year = only_year(&own).or(year);
            so_far = match (so_far, self.best(&own, year)) {
                // The papers for 2025's taxes may be dated 2026.
                (Agreement::Agrees, Agreement::Contradicts) => Agreement::Allows,
                (Agreement::Contradicts, Agreement::Silent) => Agreement::Contradicts,
                (_, Agreement::Contradicts) => Agreement::Contradicts,
                (outer, inner) => outer.max(inner),
            };
        }
        so_far
    }

    /// If no year was asked for, how long ago the one is that `path` names. Of two Decembers, the
    /// later one is meant.
    pub(crate) fn years_back(&self, path: &Path) -> u16 {
        if self.dates.iter().all(|date| date.year.is_some()) {
            return 0;
        }
        let year = parts(path).rev().find_map(|part| only_year(&self.dates_in(part)));
        year.map_or(0, |year| self.today.year().abs_diff(year))
    }

    fn dates_in(&self, name: &OsStr) -> Vec<Date> {
        let name: String = name.to_string_lossy().nfc().collect();
        mentions(&name, self.today).into_iter().map(|it| it.date).collect()
    }

    /// What one name says, whose dates are in `year` unless they have their own.
    fn best(&self, own: &[Date], year: Option<i16>) -> Agreement {
        let has_month = own.iter().any(|date| date.months.is_some() && !date.is_guess);
        let dated = own.iter().map(|date| Date { year: date.year.or(year), ..*date });
        let pairs = dated.flat_map(|own| self.dates.iter().map(move |asked| (own, asked)));
        // Beside a month, a lone year doesn't allow the other months.
        let telling = pairs
            .filter(|(own, asked)| !has_month || own.months.is_some() || asked.months.is_none());
        let all = telling.map(|(own, asked)| own.agreement(asked));
        all.filter(|it| *it != Agreement::Silent).max().unwrap_or(Agreement::Silent)
    }
}

impl Date {
    fn agreement(self, asked: &Self) -> Agreement {
        use Agreement::{Agrees, Allows, Contradicts, Likely, Silent};

        let same = |is_same| if is_same { Agrees } else { Contradicts };
        let year = asked.year.map(|asked| self.year.map_or(Silent, |own| same(own == asked)));
        let day = asked.day.map(|asked| self.day.map_or(Silent, |own| same(own == asked)));
        let months = asked.months.map(|(first, last)| match self.months {
            None => Silent,
            Some((from, to)) if first <= from && to <= last => Agrees,
            Some((from, to)) if from <= last && first <= to => Allows,
            Some(_) => Contradicts,
        });
        let parts = || [year, months, day].into_iter().flatten();
        let agreement = match (parts().min(), parts().next_back()) {
            (Some(least @ (Contradicts | Agrees)), _) => least,
            (_, Some(Agrees)) => Likely,
            _ => parts().max().unwrap_or(Silent).min(Allows),
        };
        if self.is_guess { agreement.clamp(Silent, Allows) } else { agreement }
    }
}

/// The folders' names, outermost first, and then the file's.
fn parts(path: &Path) -> impl DoubleEndedIterator<Item = &OsStr> {
    path.parent().into_iter().flatten().chain(path.file_stem())
}

fn only_year(dates: &[Date]) -> Option<i16> {
    let mut years = dates.iter().filter(|date| !date.is_guess).filter_map(|date| date.year);
    years.next().filter(|&first| years.all(|year| year == first))
}

#[cfg(test)]
mod tests {
    use super::Agreement::{Agrees, Allows, Contradicts, Likely, Silent};
    use super::*;

    const TODAY: civil::Date = civil::date(2027, 1, 7);

    #[track_caller]
    fn check(questions: &str, expected: Agreement, paths: &str) {
        for question in questions.split(" | ") {
            let asked = AskedDates::new(question, TODAY);
            for path in paths.split(" | ") {
                let path = format!("{path}.pdf");
                assert_eq!(asked.agreement(path.as_ref()), expected, "{question}: {path}");
            }
        }
    }

    #[test]
    fn a_month_is_known_in_every_spelling() {
        let december = "12월 계산서 | 12월분 | 십이월에 낸 것 | the December bill | dec's bill";
        let same = "bill_2026-12 | 202612_계산서 | 계산서12월 | invoice_Dec | billDec2026 | 12-2026 \
            | 20261205_111011 | 261205 회의 | 26.12.05 | 2026. 12. 5. | 12-25-2026 | 25.12.2026 \
            | 5th of December | 2026년 12월/bill | 2026/12/bill | 2026_12월";
        check(december, Agrees, same);
        let others = "bill_2026-11 | 202611 | 계산서 2월 | 1월 | Nov 12 | 2026-11-12 | 2026 Q3 \
            | 상반기 | 20261105_201203 | Screenshot 2026-11-05 at 21.12.10 | 2026/11/bill";
        check(december, Contradicts, others);
        check(december, Allows, "bill_12 | 회의록_1205 | 4분기 | 2026_4Q | 10~12월 | 26.12");
        check(
            december,
            Silent,
            "bill | bill 2026 | 12개월 할부 | decor | bill_11 | v1.12 | 12주차",
        );
    }

    #[test]
    fn a_year_may_be_counted_back() {
        let year = "2026 tax return | 작년 연말정산 | last year's taxes | 26년 | 2026년도 | FY26";
        check(
            year,
            Agrees,
            "Tax2026 | tax 2026 (filed 2027-01-03) | 2026/return | 26년 정산 | 2025-2026 | 260301 | 2026-1학기",
        );
        check(year, Contradicts, "tax 2025 | 2027/return | 2025년 12월 | 2025/03");
        check(year, Silent, "return | IMG_2025 | 30년 만기 | 20년 전 | 2000원 | March | form 1040");
        check(year, Allows, "2026 taxes/receipt 2027-01");
        check("재작년 | the year before last", Agrees, "2025");
    }

    #[test]
    fn the_parts_of_a_date_are_put_together() {
        let month = "지난달 | last month | 작년 12월 | 2026 invoice for December | 2026-12";
        check(month, Agrees, "2026-12-05 | 2026/Dec | 2026 bills/12월 | 2026 계산서 12월");
        check(month, Likely, "12월 | Dec 5");
        check(month, Allows, "2026");
        check(month, Contradicts, "2025-12 | 2025/12월 | 2026 계산서 11월 | 2026/11월");
        let day = "3월 5일 | March 5th | 5 March";
        check(day, Agrees, "2026-03-05 | Mar 5, 2026 | 3월5일");
        check(day, Contradicts, "2026-03-15 | 4월 5일");
        check("1분기 | Q1 | first quarter | 1/4분기", Agrees, "2026-02 | q1 | March");
    }

    #[test]
    fn only_what_spells_a_date_is_taken_for_one() {
        let spelled = |question: &'static str| {
            let spans = AskedDates::new(question, TODAY).spans.into_iter();
            spans.map(|span| &question[span]).collect::<Vec<_>>().join("+")
        };
        assert_eq!(spelled("2026년 12월분 급여와 작년의 것"), "2026년 12월분+작년의");
        assert_eq!(spelled("12월분양 공고"), "12월");
        assert_eq!(spelled("the May invoice, last year's"), "May+last year's");
        for plain in ["may I park here", "it may rain", "$2025", "3일 안에", "room 12", "1/2 cup"]
        {
            assert_eq!(spelled(plain), "", "{plain}");
        }
    }

    proptest::proptest! {
        #[test]
        fn any_text_is_read(text in "([0-9]{1,9}|[-./_ ~']|년|월|일|분기|Q|may|Dec|th|é|작년){0,12}") {
            let asked = AskedDates::new(&text, TODAY);
            proptest::prop_assert!(asked.spans.iter().all(|span| text.get(span.clone()).is_some()));
            proptest::prop_assert!(asked.spans.is_sorted_by(|a, b| a.end <= b.start));
        }
    }
}
