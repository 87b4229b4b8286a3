use jiff::ZonedDateTime;
use jipsa_language::{Duration, Fraction, Lean, Recurrence, Schedule, Slots, Time, moment, say};
use jipsa_messages::Lang;

/// A Thursday.
const NOW: &str = "2027-01-07T10:20[Asia/Seoul]";
const ANY: &str =
    "<any-time> = {recurrence} | {time} | {hour}\n<any-amount> = {duration} | {fraction}";

/// Each line is some phrases, then ` = ` and what `read` gives for every one of them.
#[track_caller]
fn check(class: &str, table: &str, read: impl Fn(&Slots<'_>) -> Option<String>) {
    let grammar = crate::grammar([ANY; 2], &[]);
    let mut wrong = Vec::new();
    for (phrases, wanted) in table.trim().lines().map(|line| line.trim().split_once(" = ").unwrap())
    {
        for phrase in phrases.split("; ") {
            let found = grammar.read(phrase).unwrap().parses(class).first().and_then(&read);
            if found.as_deref().unwrap_or("nothing") != wanted {
                wrong.push(format!("{phrase}: {found:?}, not {wanted}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn check_schedules(now: &str, lean: Lean, table: &str) {
    check("any-time", table, |slots| {
        Some(match Schedule::of(slots, &now.parse().unwrap(), lean) {
            Ok(Schedule { first, repeat, .. }) => {
                let repeat = repeat.map(|rule| format!(" {rule}")).unwrap_or_default();
                format!("{}{repeat}", first.strftime("%F %R"))
            }
            Err(why) => format!("{why:?}"),
        })
    });
}

#[test]
fn lengths_of_time() {
    let table = "
        an hour and a half; 1.5 hours; 90 min; 1h30m; 1 hour thirty; 한 시간 반; 1시간 30분 = 5400
        half an hour; 30m; 반 시간; 삼십 분 = 1800
        a quarter of an hour; fifteen minutes; 십오분 = 900
        two and a half minutes; 2분 30초; 2분 반 = 150
        보름; 15 days = 1296000
        5 minutes 2 hours; 99999999999 days; 7시 = nothing";
    check("any-amount", table, |it| Some(it.span::<Duration>()?.exact()?.as_secs().to_string()));
    let table = "three quarters; 3/4; 4분의 3; ¾ = 0.75\n1/0 = nothing";
    check("any-amount", table, |it| Some(it.span::<Fraction>()?.0.to_string()));
}

#[test]
fn days_and_holidays() {
    let table = "
        the day after tomorrow; 모레; 내일모레; Saturday; 이번 주말; 이틀 뒤 = 2027-01-09
        글피; 사흘 후; in 3 days = 2027-01-10
        a week from Friday; next Friday; 다음 주 금요일; 담주 금욜 = 2027-01-15
        보름 뒤; 1월 22일; Jan 22nd; 1/22 = 2027-01-22
        반년 뒤; in half a year; 6개월 후 = 2027-07-07
        설날; 구정; lunar new year; 음력 1월 1일 = 2027-02-07
        추석; Chuseok; 올해 추석 = 2027-09-15
        추석 전날 = 2027-09-14
        내년 설날 = 2028-01-27
        작년 추석; 지난 추석 = 2026-09-25
        부처님 오신 날 = 2027-05-13
        Easter; 부활절 = 2027-03-28
        Thanksgiving = 2027-11-25
        3 days before Christmas; 크리스마스 3일 전 = 2027-12-22
        February 29; 2월 29일 = 2028-02-29
        February 30; 2월 30일; 13월 1일; 오일 = nothing";
    let now = NOW.parse().unwrap();
    check("any-time", table, |it| Some(Time::of(it)?.resolve(&now)?.date().to_string()));
}

#[test]
fn a_bare_hour_is_the_likely_one() {
    let table = "
        at half past three; at 3:30; 3시 반에; 오후 세시 삼십분 = 2027-01-07 15:30
        a quarter to five; 5시 15분 전; 16:45 = 2027-01-07 16:45
        at 11; 11시 = 2027-01-07 11:00
        at 8; tonight at 8; 저녁 8시; 8시에 = 2027-01-07 20:00
        tomorrow at 8; tomorrow morning; in the morning; 내일 8시; 아침에 = 2027-01-08 08:00
        at midnight; 자정; 밤 12시; 오늘 밤 12시 = 2027-01-08 00:00
        tonight at 2; 새벽 2시; 오늘 밤 2시 = 2027-01-08 02:00
        tomorrow; 내일 = 2027-01-08 09:00
        in 40 minutes; 40분 뒤에; 40분 있다가 = 2027-01-07 11:00
        yesterday at 5; today at 9am; 오늘 오전 9시 = Past
        now; 지금 = Missing
        February 30; Monday, January 8 2027 = Unclear
        at 25:00; 3시 61분 = nothing";
    check_schedules(NOW, Lean::Day, table);
    check_schedules(NOW, Lean::Morning, "at 5; 5시 = 2027-01-08 05:00");
}

#[test]
fn repeats() {
    let table = "
        every day at 7am; 7 every morning; 매일 아침 일곱시 = 2027-01-08 07:00 FREQ=DAILY
        every weekday at 9; 평일 9시에; 월-금 9시; 월~금 9시; mon~fri at 9; 월요일부터 금요일까지 9시 = 2027-01-08 09:00 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR
        every Mon, Wed and Fri at 6pm; 월수금 저녁 6시 = 2027-01-08 18:00 FREQ=WEEKLY;BYDAY=MO,WE,FR
        every other Monday; 격주 월요일 = 2027-01-11 09:00 FREQ=WEEKLY;INTERVAL=2;BYDAY=MO
        on the 25th of every month; 매달 25일 = 2027-01-25 09:00 FREQ=MONTHLY;BYMONTHDAY=25
        the last day of every month; 매월 말일 = 2027-01-31 09:00 FREQ=MONTHLY;BYMONTHDAY=-1
        every year on March 3; 매년 3월 3일 = 2027-03-03 09:00 FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=3
        every day after lunch; 매일 점심 먹고 = 2027-01-07 13:00 FREQ=DAILY
        Thursdays = 2027-01-14 09:00 FREQ=WEEKLY;BYDAY=TH
        Thursday = 2027-01-14 09:00
        every second; 1분마다 = nothing";
    check_schedules(NOW, Lean::Day, table);
}

#[test]
fn summer_time_keeps_the_clock_and_counts_real_hours() {
    let eve = "2027-03-13T12:00[America/New_York]";
    let table = "
        tomorrow at noon; in 1 day = 2027-03-14 12:00
        in 24 hours = 2027-03-14 13:00
        tomorrow at 2:30am = 2027-03-14 03:30";
    check_schedules(eve, Lean::Day, table);

    let daily: Recurrence = "FREQ=DAILY".parse().unwrap();
    let series = |start: &str| {
        let first: ZonedDateTime = format!("{start}[America/New_York]").parse().unwrap();
        let all = std::iter::successors(Some(first.clone()), |it| daily.next(first.datetime(), it));
        all.skip(1).take(2).map(|it| it.strftime("%d %R%z").to_string()).collect::<Vec<_>>()
    };
    assert_eq!(series("2027-03-13T02:30"), ["14 03:30-0400", "15 02:30-0400"]);
    assert_eq!(series("2027-11-06T01:30"), ["07 01:30-0400", "08 01:30-0500"]);
}

#[test]
fn arguments_are_read_and_said() {
    let now = NOW.parse().unwrap();
    for text in ["2027-01-08T07:05", "2027-01-07T22:05Z", "PT20H45M"] {
        let at = moment(text, &now).unwrap();
        assert_eq!(say::moment(&at, &now, Lang::En), "tomorrow at 7:05 AM");
        assert_eq!(say::moment(&at, &now, Lang::Ko), "내일 오전 7시 5분");
    }
    for text in ["", "soon", "15:00:00", "2027-02-30", "P99999Y"] {
        assert!(moment(text, &now).is_err(), "{text}");
    }
    assert_eq!(say::date(now.date(), Lang::Ko), "2027년 1월 7일 목요일");

    let rule: Recurrence = "FREQ=WEEKLY;BYDAY=MO,WE,FR".parse().unwrap();
    assert_eq!(rule.in_words(now.datetime(), Lang::En), "every Mon, Wed, Fri at 10:20 AM");
    for text in ["", "FREQ=SECONDLY", "FREQ=DAILY;INTERVAL=0", "FREQ=WEEKLY;BYDAY=XX"] {
        assert!(text.parse::<Recurrence>().is_err(), "{text}");
    }
}
