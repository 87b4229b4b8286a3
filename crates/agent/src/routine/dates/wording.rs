//! What a sentence says about time, in English or Korean.

use std::sync::LazyLock;

use jiff::SignedDuration;
use jiff::civil::{Date, Weekday};
use regex::{Captures, Regex};

use super::phrase::{Phrase, Unit};
use crate::rules::numbers;

const WEEK: Unit = Unit::Week(Weekday::Monday);

const MONTH: &str = "(?<name>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?\
    |sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)";
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS: [&str; 7] =
    ["mon 월", "tues 화", "wednes 수", "thurs 목", "fri 금", "satur 토", "sun 일"];

/// Words that are a phrase by themselves. Those that hold another come before it.
const WORDS: &[(&str, Unit, i32)] = &[
    ("그끄(제|저께)", Unit::Day, -3),
    ("day before yesterday|그제|그저께|엊그제", Unit::Day, -2),
    ("day after tomorrow|(내일 ?)?모레", Unit::Day, 2),
    ("글피", Unit::Day, 3),
    ("yesterday|last night|어제|어저께|어젯|전날|전일|작일|간밤|지난 ?밤", Unit::Day, -1),
    ("tomorrow|내일|명일|익일", Unit::Day, 1),
    ("today|tonight|this (morning|afternoon|evening)|오늘|금일", Unit::Day, 0),
    ("week before last", WEEK, -2),
    ("month before last", Unit::Month, -2),
    ("year before last|재작년", Unit::Year, -2),
    ("작년|전년", Unit::Year, -1),
    ("내년", Unit::Year, 1),
    ("year.to.date|ytd|올해|금년", Unit::Year, 0),
    ("전월", Unit::Month, -1),
    ("익월|내달", Unit::Month, 1),
    (r"month.to.date|(start|end) of the month|당월|\b이 ?달|\b월(초|말)", Unit::Month, 0),
    ("금주", WEEK, 0),
    ("차주", WEEK, 1),
];

/// The words for a unit, after a number or after "last".
const UNITS: &[(&str, Unit, i32)] = &[
    ("day 일", Unit::Day, 1),
    ("week weekend 주 주일 주말", WEEK, 1),
    ("fortnight", WEEK, 2),
    ("month 달 개월", Unit::Month, 1),
    ("quarter 분기", Unit::Quarter, 1),
    ("year 년 해 년도", Unit::Year, 1),
];

/// Words that hold both a number and a unit.
const LENGTHS: &[(&str, Unit, i32)] = &[
    ("하루", Unit::Day, 1),
    ("이틀", Unit::Day, 2),
    ("사흘", Unit::Day, 3),
    ("나흘", Unit::Day, 4),
    ("닷새", Unit::Day, 5),
    ("엿새", Unit::Day, 6),
    ("열흘", Unit::Day, 10),
    ("보름", Unit::Day, 15),
    ("반년", Unit::Month, 6),
    ("half a year", Unit::Month, 6),
];

/// Compiles a pattern once, where it is used.
macro_rules! pattern {
    ($($format:tt)*) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(&format!($($format)*)));
        &*PATTERN
    }};
}

#[derive(Debug, Default)]
pub(super) struct Wording {
    pub(super) phrases: Vec<Phrase>,
    /// How far from now "two hours ago" is.
    pub(super) lapses: Vec<SignedDuration>,
    pub(super) spelled: Vec<Spelled>,
    /// Whether it picks a day within a period, as "the 15th" and "Friday" do.
    pub(super) picks_a_day: bool,
    /// Whether a range runs on to the present, as "since May" and "the past week" do.
    pub(super) reaches_present: bool,
    /// Whether it says "recent" or "upcoming", and leaves the length to the planner.
    pub(super) is_vague: bool,
}

/// As much of a date as the user spelled out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spelled {
    pub(super) year: Option<i16>,
    pub(super) month: Option<i8>,
    pub(super) day: Option<i8>,
}

impl Wording {
    pub(super) fn of(sentence: &str) -> Self {
        let mut rest = sentence.to_lowercase();
        let mut wording = Self {
            reaches_present: pattern!("since|so far|to.date|부터|이후|이래").is_match(&rest),
            ..Self::default()
        };
        take(&mut rest, pattern!(r"\bmay (i|we|be|have)\b|\b(i|you|it|that) may\b"), |_| ());
        // Each reader takes its words out, so that the "3일" of "1월 3일" is no length of time.
        wording.read_dates(&mut rest);
        wording.read_words(&mut rest);
        wording.read_lengths(&mut rest);
        wording.read_neighbours(&mut rest);
        wording.read_weekdays(&mut rest);
        wording.picks_a_day |= pattern!(r"\d(st|nd|rd|th)\b").is_match(&rest);
        wording.is_vague = pattern!("recent|lately|upcoming|few|최근|요즘|요새|며칠|다가오|앞으로")
            .is_match(&rest);
        wording
    }

    fn read_dates(&mut self, rest: &mut String) {
        let patterns = [
            pattern!(
                r"(?<year>(19|20)\d\d)(년 ?|[-/._] ?)?(?<month>\d\d?)(월 ?|[-/._] ?)(?<day>\d\d?)일?"
            ),
            pattern!(r"(?<year>(19|20)\d\d)(?<month>[01]\d)(?<day>[0-3]\d)"),
            pattern!(r"(?<year>(19|20)\d\d)(년 ?|[-/.])(?<month>\d\d?)월?"),
            pattern!(r"(?<month>\d\d?)월( ?(?<day>\d\d?)일)?"),
            pattern!(r"\b(?<day>\d\d?)(st|nd|rd|th)? (of )?{MONTH}\b(,? (?<year>\d{{4}}))?"),
            pattern!(r"\b{MONTH}\.? (?<day>\d\d?)(st|nd|rd|th)?\b(,? (?<year>\d{{4}}))?"),
            pattern!(r"\b{MONTH}\b( (?<year>\d{{4}}))?"),
            pattern!(r"(?-u:\b)(?<month>[0-2]?\d|3[01])[/.](?<day>\d\d?)([/.](?<year>\d{{4}}))?"),
            pattern!(r"(?-u:\b)(?<year>(19|20)\d\d)(년|(?-u:\b))"),
        ];
        for pattern in patterns {
            take(rest, pattern, |found| {
                let named = |name| MONTHS.iter().zip(1..).find(|it| str::starts_with(name, it.0));
                let month = part(found, "month").parse().ok();
                let month = month.or_else(|| Some(named(part(found, "name"))?.1));
                let (year, day) =
                    (part(found, "year").parse().ok(), part(found, "day").parse().ok());
                self.spelled.push(Spelled { year, month, day });
                // "3/4" is a day in March or in April.
                if found[0].split_once('/').is_some_and(|(first, _)| first.len() <= 2) {
                    self.spelled.push(Spelled { year, month: day, day: month });
                }
            });
        }
    }

    fn read_words(&mut self, rest: &mut String) {
        static PATTERNS: LazyLock<Vec<Regex>> =
            LazyLock::new(|| WORDS.iter().map(|(words, ..)| compile(words)).collect());
        for (pattern, &(_, unit, offset)) in PATTERNS.iter().zip(WORDS) {
            take(rest, pattern, |_| self.add(Phrase::Period { unit, offset, counted: false }));
        }
    }

    /// "3 days ago", "the past two weeks", "앞으로 한 달"
    fn read_lengths(&mut self, rest: &mut String) {
        let pattern = pattern!(
            r"(?x) (?: (?<back> \b(last|past|previous|older\ than) | 최근|지난) \ ?
                     | (?<ahead> \b(next|in|coming) | 앞으로|향후|다음) \ ? )?
            (?: (?<length> 하루|이틀|사흘|나흘|닷새|엿새|열흘|보름|반년|half\ a\ year)
              | (?<count> \d{{1,3}}
                  | \b ( an? | (a\ )?couple(\ of)? | one|two|three|five|ten|eleven|twelve
                       | (thir|fou?r|fif|six|seven|eigh|nine|twen)(t?een|ty(-\w+)?|t)?
                       | [일이삼사오육칠팔구십]+ | 한|두|세|네|다섯|여섯|일곱|여덟|아홉|열(한|두)? ) )
                [\ -]? (?<unit> (minute|hour|day|week|fortnight|month|quarter|year)
                              | 시간|분|주일|개월|일|주|달|년 ) s? )
            (?: \ ? (?: (?<ago> ago|back|old|전|넘은|지난) | (?<later> from|later|ahead|후|뒤) ) )?"
        );
        take(rest, pattern, |found| {
            let has = |names: [&str; 2]| names.iter().any(|name| found.name(name).is_some());
            let signs: &[i32] = match (has(["back", "ago"]), has(["ahead", "later"])) {
                (true, _) => &[-1],
                (false, true) => &[1],
                (false, false) => &[-1, 1],
            };
            let (count, word) = (count_of(part(found, "count")), part(found, "unit"));
            self.picks_a_day |= word == "일" && signs.len() > 1;
            let length = LENGTHS.iter().find(|(own, ..)| *own == part(found, "length"));
            for count in signs.iter().map(|sign| sign * count) {
                match (word, length.or_else(|| unit_of(word))) {
                    (_, Some(&(_, unit, each))) => {
                        self.add(Phrase::Period { unit, offset: count * each, counted: true });
                    }
                    ("hour" | "시간", _) => self.add_hours(count),
                    _ => self.lapses.push(SignedDuration::from_mins(count.into())),
                }
            }
        });
    }

    /// "last month", "the past week", "다음 주"
    fn read_neighbours(&mut self, rest: &mut String) {
        let pattern = pattern!(
            r"(?x) (?<which> last|previous|prior|past|this|current|next|coming
                           | 지지난|저저번|지난|저번|이번|요번|다다음|다음|담 ) \ ?
                   (?<unit> hour|day|weekend|week|fortnight|month|quarter|year
                          | 주말|주|달|분기|해|년도 )
                 | (?<alone> weekend|주말 )"
        );
        take(rest, pattern, |found| {
            let (which, word) = (part(found, "which"), part(found, "unit"));
            let word = found.name("alone").map_or(word, |alone| alone.as_str());
            self.picks_a_day |= matches!(word, "weekend" | "주말");
            match unit_of(word) {
                Some(&(_, unit, each)) => {
                    let counted = matches!(which, "past" | "coming");
                    self.add(Phrase::Period { unit, offset: offset_of(which) * each, counted });
                }
                None => self.add_hours(offset_of(which)),
            }
        });
    }

    fn read_weekdays(&mut self, rest: &mut String) {
        let is_week = |it: &Phrase| matches!(it, Phrase::Period { unit: Unit::Week(_), .. });
        // In "last week's Friday" and "Friday, 3 May" it only says more about another date.
        let stands_alone = self.spelled.is_empty() && !self.phrases.iter().any(is_week);
        let pattern = pattern!(
            r"(?x) (?: (?<which> last|previous|next|지난|저번|다음 ) \ ? )?
                   (?<day> mon|tues|wednes|thurs|fri|satur|sun|[월화수목금토일] ) (day|요일)"
        );
        take(rest, pattern, |found| {
            self.picks_a_day = true;
            let mut days = WEEKDAYS.iter().zip(Weekday::Monday.cycle_forward());
            let day = days.find(|(words, _)| is_among(words, part(found, "day")));
            if let Some((_, day)) = day.filter(|_| stands_alone) {
                self.add(Phrase::Weekday { day, offset: offset_of(part(found, "which")) });
            }
        });
    }

    fn add_hours(&mut self, hours: i32) {
        self.lapses.push(SignedDuration::from_hours(hours.into()));
        if hours % 24 == 0 {
            self.add(Phrase::Period { unit: Unit::Day, offset: hours / 24, counted: true });
        }
    }

    fn add(&mut self, phrase: Phrase) {
        self.reaches_present |= matches!(phrase, Phrase::Period { offset: ..0, counted: true, .. });
        if !self.phrases.contains(&phrase) {
            self.phrases.push(phrase);
        }
    }
}

impl Spelled {
    /// Whether `date` is the day itself, or the first or last day of the month or year.
    pub(super) fn is(self, date: Date) -> bool {
        let bounds = match (self.month, self.day) {
            (Some(_), Some(_)) => [date, date],
            (Some(_), None) => [date.first_of_month(), date.last_of_month()],
            (None, _) => [date.first_of_year(), date.last_of_year()],
        };
        bounds.contains(&date)
            && self.year.is_none_or(|year| year == date.year())
            && self.month.is_none_or(|month| month == date.month())
            && self.day.is_none_or(|day| day == date.day())
    }
}

/// Hands each match to `read`, and leaves a mark that matches nothing in its place.
fn take(text: &mut String, pattern: &Regex, mut read: impl FnMut(&Captures<'_>)) {
    let rest = pattern.replace_all(text, |found: &Captures<'_>| {
        read(found);
        "|"
    });
    *text = rest.into_owned();
}

fn part<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    found.name(name).map_or("", |part| part.as_str())
}

fn count_of(word: &str) -> i32 {
    let spoken = || numbers::parse(word).map(i32::from);
    word.parse().ok().or_else(spoken).unwrap_or(if word.contains("couple") { 2 } else { 1 })
}

fn offset_of(which: &str) -> i32 {
    match which {
        "지지난" | "저저번" => -2,
        "last" | "previous" | "prior" | "past" | "지난" | "저번" => -1,
        "next" | "coming" | "다음" | "담" => 1,
        "다다음" => 2,
        _ => 0,
    }
}

fn unit_of(word: &str) -> Option<&'static (&'static str, Unit, i32)> {
    UNITS.iter().find(|(words, ..)| is_among(words, word))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own == word)
}

#[allow(clippy::expect_used)]
fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are constants, and tests use each")
}
