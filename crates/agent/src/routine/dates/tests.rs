use jiff::tz::{TimeZone, offset};
use serde_json::{Value, json};

use super::advance;

/// A Wednesday.
const THEN: &str = "2025-03-12T14:30";
/// A Monday.
const NOW: &str = "2026-05-04T09:10";

fn advanced(sentence: &str, mut args: Value, then: Option<&str>) -> Value {
    let now = TimeZone::fixed(offset(9)).to_zoned_datetime(NOW.parse().unwrap()).unwrap();
    let then = then.map(|then| then.parse().unwrap());
    advance(vec![args.as_object_mut().unwrap()], sentence, then, &now).unwrap();
    args
}

/// Each line holds sentences, a range as it was planned, and the range as it should be now.
#[track_caller]
fn check(then: Option<&str>, table: &str) {
    let range = |text: &str| match text.split_once("..") {
        Some((from, to)) => json!({"from": from, "to": to}),
        None => json!({"query": text}),
    };
    let mut wrong = Vec::new();
    for line in table.trim().lines() {
        let columns: Vec<_> = line.split('|').map(str::trim).collect();
        for sentence in columns[0].split("; ") {
            let moved = advanced(sentence, range(columns[1]), then);
            if moved != range(columns[columns.len() - 1]) {
                wrong.push(format!("{sentence}: {} became {moved}", columns[1]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_date_becomes_what_its_words_mean_now() {
    check(
        Some(THEN),
        "
        today's orders; 오늘 주문; what may I expect?; log 71.5 kg | 2025-03-12..2025-03-13 | 2026-05-04..2026-05-05
        Yesterday's mail; 어제 온 메일; calls last night | 2025-03-11..2025-03-12 | 2026-05-03..2026-05-04
        the day before yesterday; 그저께; 이틀 전; a couple of days ago | 2025-03-10 | 2026-05-02
        3 days ago; three days ago; 3일 전에; 사흘 전 | 2025-03-09 | 2026-05-01
        tomorrow; 내일 날씨 | 2025-03-13 | 2026-05-05
        in ten days; 열흘 뒤; 10일 후 | 2025-03-22 | 2026-05-14
        the last 7 days; 최근 일주일; the past week; last week | 2025-03-05..2025-03-12 | 2026-04-27..2026-05-04
        the last seven days; 지난 7일간 | 2025-03-06..2025-03-12 | 2026-04-28..2026-05-04
        the next two weeks; 앞으로 2주 | 2025-03-12..2025-03-26 | 2026-05-04..2026-05-18
        older than 180 days | ..2024-09-13 | ..2025-11-05
        last week; 지난주; 저번 주 | 2025-03-03..2025-03-09 | 2026-04-27..2026-05-03
        last week | 2025-03-02..2025-03-08 | 2026-04-26..2026-05-02
        last week | 2025-03-03..2025-03-07 | 2026-04-27..2026-05-01
        this week so far; 이번 주 | 2025-03-10..2025-03-12 | 2026-05-04..2026-05-04
        this weekend; 주말에 | 2025-03-15..2025-03-16 | 2026-05-09..2026-05-10
        Wednesday of last week; 지난주 수요일 | 2025-03-05 | 2026-04-29
        last Friday; 지난 금요일 | 2025-03-07..2025-03-08 | 2026-05-01..2026-05-02
        on Thursday; next Thursday; 목요일 일정 | 2025-03-13 | 2026-05-07
        last month; 지난달; 전월 | 2025-02-01..2025-02-28 | 2026-04-01..2026-04-30
        last month | 2025-02-01..2025-03-01 | 2026-04-01..2026-05-01
        last month; the past month | 2025-02-10..2025-03-12 | 2026-04-04..2026-05-04
        the 12th of last month; 지난달 12일 | 2025-02-12 | 2026-04-12
        the 20th of next month; 다음 달 20일 | 2025-04-20 | 2026-06-20
        2 months ago; 두 달 전 | 2025-01-01..2025-01-31 | 2026-03-01..2026-03-31
        반년 전부터; half a year ago; 6개월간 | 2024-09-12..2025-03-12 | 2025-11-04..2026-05-04
        last quarter; 지난 분기 | 2024-10-01..2024-12-31 | 2026-01-01..2026-03-31
        last year; 작년 | 2024-01-01..2024-12-31 | 2025-01-01..2025-12-31
        February last year; 작년 2월 | 2024-02-01..2024-02-29 | 2025-02-01..2025-02-28
        recent orders; 요즘 주문 | 2025-02-26..2025-03-12 | 2026-04-20..2026-05-04
        last month against yesterday | 2025-02-01..2025-03-11 | 2026-04-01..2026-05-03
        the last 2 hours; 최근 두 시간 | 2025-03-12T12:30:00..2025-03-12T05:30:00Z | 2026-05-04T07:10:00..2026-05-04T00:10:00Z
        지난주 orders; last 주말 | 2025-03-08..2025-03-09 | 2026-05-02..2026-05-03
        today until now | 2025-03-12T00:00..2025-03-12T14:30 | 2026-05-04T00:00..2026-05-04T09:10
        ",
    );
}

#[test]
fn a_date_that_was_spelled_out_or_is_about_something_else_stays() {
    check(
        Some(THEN),
        "
        orders of 2025-03-12; March 12; 12 March 2025; 3월 12일; 3/12; 12/3/2025 | 2025-03-12..2025-03-13
        Wednesday, March 12th; 3월 12일 수요일 | 2025-03-12..2025-03-13
        February; 2월 매출; 2025년 2월 | 2025-02-01..2025-02-28
        all of 2024; 2024년 | 2024-01-01..2024-12-31
        Christmas; my birthday; days until the wedding | 2025-12-25
        내 일정 첨부 | 2025-03-13 메모
        open my timesheet | timesheet 2025-03-12.xlsx
        today's news of the 2025 season; today's news of this season | 2025 season
        yesterday's ticket | 120250311 20250311999 1741618837
        from March 11 until today; 3월 11일부터 오늘까지 | 2025-03-11..2025-03-12 | 2025-03-11..2026-05-04
        compare yesterday with 1 March | 2025-03-01..2025-03-11 | 2025-03-01..2026-05-03
        this month, and 2025-03-05 | 2025-03-01..2025-03-05 | 2026-05-01..2025-03-05
        from today until Christmas | 2025-03-12..2025-12-25 | 2026-05-04..2025-12-25
        ",
    );
}

#[test]
fn a_date_keeps_its_form() {
    check(
        Some(THEN),
        "
        yesterday | after:2025/03/10 before:2025/03/12 | after:2026/05/02 before:2026/05/04
        yesterday | 2025-03-11T00:00:00+09:00..2025-03-11T23:59:59+09:00 | 2026-05-03T00:00:00+09:00..2026-05-03T23:59:59+09:00
        yesterday | 2025-03-10T15:00:00Z | 2026-05-02T15:00:00Z
        yesterday | logs/2025-03/app_20250311.log | logs/2026-05/app_20260503.log
        yesterday | Notes of Tuesday, March 11, 2025 | Notes of Sunday, May 3, 2026
        어제 | 2025년 3월 11일 회의록 | 2026년 5월 3일 회의록
        지난달 | 2025년 2월 급여, 2025-02 | 2026년 4월 급여, 2026-04
        작년 예산 | 2024 예산 | 2025 예산
        ",
    );
    let nested = json!({"filter": [{"day": 20250311}], "oldest": 1741618800, "limit": 2025});
    assert_eq!(
        advanced("yesterday", nested, Some(THEN)),
        json!({"filter": [{"day": 20260503}], "oldest": 1777734000, "limit": 2025})
    );
    let split = advanced("last month", json!({"year": 2025, "month": 2}), Some(THEN));
    assert_eq!(split, json!({"year": 2026, "month": 4}));
}

#[test]
fn a_day_that_fits_two_ways_is_read_by_its_place() {
    check(
        Some("2025-09-01T08:00"),
        "
        this month so far | 2025-09-01..2025-09-01 | 2026-05-01..2026-05-04
        last month | 2025-08-01..2025-09-01 | 2026-04-01..2026-05-01
        since last month | 2025-08-01..2025-09-01 | 2026-04-01..2026-05-04
        the past month | 2025-08-01..2025-09-01 | 2026-04-04..2026-05-04
        ",
    );
}

#[test]
fn a_routine_that_does_not_say_when_it_was_planned_moves_too() {
    check(
        None,
        "
        yesterday | 2025-03-11..2025-03-12 | 2026-05-03..2026-05-04
        지난달 | 2025-02-01..2025-02-28 | 2026-04-01..2026-04-30
        this month | 2025-03-01..2025-03-12 | 2026-05-01..2026-05-04
        last week | 2025-03-03..2025-03-10 | 2026-04-27..2026-05-04
        the next 7 days | 2025-03-12..2025-03-19 | 2026-05-04..2026-05-11
        from 1 March until today; what is on my calendar? | 2025-03-01
        ",
    );
}

#[test]
fn a_weekday_moves_with_its_date() {
    check(
        Some(THEN),
        "
        today's diary | March 12, 2025 (Wednesday) | May 4, 2026 (Monday)
        today's diary | Wed, 2025-03-12: the Wednesday club | Mon, 2026-05-04: the Wednesday club
        오늘 일기 | 2025년 3월 12일 수요일 맑음 | 2026년 5월 4일 월요일 맑음
        오늘 일기 | 2025.03.12(수) 메모 | 2026.05.04(월) 메모
        ",
    );
}
