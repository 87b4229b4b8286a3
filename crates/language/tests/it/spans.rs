use jiff::SignedDuration;
use jiff::civil::{Weekday, date};
use jipsa_language::{Extent, Lapse, NamedDay, Number, Ordinal, PartialDate, Period, Span, Unit};

use crate::grammar;

/// The value that each of some phrases has, which must be the same for all.
#[track_caller]
fn value<T: Span + PartialEq + std::fmt::Debug>(phrases: &str) -> Option<T> {
    const ANY: &str =
        "<any> = {number} | {ordinal} | {extent} | {period} | {lapse} | {weekday} | {date}";
    let grammar = grammar([ANY, ANY], &[]);
    let read = |phrase| grammar.read(phrase).unwrap().parses("any").iter().find_map(|it| it.span());
    let mut phrases = phrases.split("; ");
    let first = read(phrases.next().unwrap());
    phrases.for_each(|phrase| assert_eq!(read(phrase), first, "{phrase}"));
    first
}

#[test]
fn numbers_have_any_size() {
    for (phrases, number) in [
        ("0; zero; 영", 0.0),
        ("65; Sixty-five; sixtyfive; 육십 오; 예순다섯", 65.0),
        ("100; a hundred; one hundred; 백", 100.0),
        ("101; one hundred and one; 백일", 101.0),
        ("3.5", 3.5),
        ("1,200.25", 1200.25),
        ("1,500; fifteen hundred; 천오백; 1.5천", 1500.0),
        ("11000; eleven thousand; 만 천; 1.1만", 11_000.0),
        ("35,000; 3만 5천; 삼만오천; thirty-five thousand", 35_000.0),
        ("two million three hundred thousand and five; 230만 5", 2_300_005.0),
        ("1억 2,500만; 1억 2천 5백; 1억 2천5백만; 1.25억; 125 million; 12500만", 125_000_000.0),
        ("2조 3억", 2_000_300_000_000.0),
    ] {
        assert_eq!(value(phrases), Some(Number(number)), "{phrases}");
    }
    assert_eq!(
        value::<Number>("-5; -five; 1 0; 1,20; 1.2.3; five sixty; 십십; 반; half; full"),
        None
    );
    assert_eq!([255.0, 256.0, 2.5].map(|it| Number(it).whole::<u8>()), [Some(255), None, None]);
}

#[test]
fn ordinals_count_from_one() {
    assert_eq!(value("first; 1st; 첫 번째; 첫째; 1번"), Some(Ordinal(1)));
    assert_eq!(value("twenty-second; 22nd; 스물두 번째"), Some(Ordinal(22)));
    assert_eq!(value::<Ordinal>("이번; 학번; 2.5번"), None);
}

#[test]
fn extents_and_lapses() {
    let minutes = SignedDuration::from_mins;
    assert_eq!(value("90 minutes; 1.5 hours; 구십 분"), Some(Extent::Clock(minutes(90))));
    assert_eq!(value("half a year; 반년; 여섯 달"), Some(Extent::Calendar(6, Unit::Month)));
    assert_eq!(value::<Extent>("1.5 days; 2025년; 99999999999 days"), None);
    assert_eq!(value("in ten minutes; 10분 뒤"), Some(Lapse(minutes(10))));
    assert_eq!(value("a couple of hours ago; 두 시간 전"), Some(Lapse(minutes(-120))));
}

#[test]
fn periods_become_days_of_the_calendar() {
    let thursday = date(2027, 1, 7);
    for (phrases, days) in [
        ("today; 오늘", "2027-01-07..2027-01-08"),
        ("yesterday's; 어제", "2027-01-06..2027-01-07"),
        ("three days ago; 3일 전; 사흘 전", "2027-01-04..2027-01-05"),
        ("180 days ago; 백팔십 일 전", "2026-07-11..2026-07-12"),
        ("the day after tomorrow; 모레", "2027-01-09..2027-01-10"),
        ("this week; 이번 주", "2027-01-04..2027-01-11"),
        ("last week's; 지난주; 저번 주", "2026-12-28..2027-01-04"),
        ("in two weeks; 2주 뒤", "2027-01-18..2027-01-25"),
        ("last month; 지난달", "2026-12-01..2027-01-01"),
        ("half a year ago; 반년 전; 6개월 전", "2026-07-01..2026-08-01"),
        ("next quarter; 다음 분기", "2027-04-01..2027-07-01"),
        ("last year; 작년", "2026-01-01..2027-01-01"),
        ("in the last 10 days; 최근 10일간", "2026-12-28..2027-01-08"),
        ("the past week; 최근 일주일", "2026-12-31..2027-01-08"),
        ("the next 3 days; 앞으로 3일", "2027-01-07..2027-01-11"),
    ] {
        let period: Period = value(phrases).unwrap();
        assert_eq!(format!("{:?}", period.days(thursday)), days, "{phrases}");
    }
    assert_eq!(value::<Period>("내 일; two hours ago"), None);
}

#[test]
fn named_and_spelled_days() {
    assert_eq!(
        value("last Friday; 지난 금요일"),
        Some(NamedDay { day: Weekday::Friday, offset: -1 })
    );
    let day = PartialDate { year: Some(2025), month: Some(3), day: Some(12) };
    assert_eq!(
        value("2025-03-12; 20250312; March 12th, 2025; 2025년 3월 12일; 2025. 3. 12"),
        Some(day)
    );
    assert_eq!(value("3/12; 3.12; 12 March; 3월 12일"), Some(PartialDate { year: None, ..day }));
    assert_eq!(value::<PartialDate>("3, 12; 71.5; 13월"), None);
}
