//! Questions about the time and the date, for a user in Seoul.

use jiff::Timestamp;
use jiff::civil::Date;
use jipsa_testkit::{Run, Sandbox};
use serde_json::{Value, json};

fn user() -> Sandbox {
    let mut user = crate::sandbox();
    user.set("TZ", "Asia/Seoul");
    user
}

fn call(tool: &str, arguments: &Value) -> Run {
    user().run(&["call", tool, &arguments.to_string(), "--json"])
}

/// Has each sentence of one conversation answered, with these words in its reply.
#[track_caller]
fn replies(turns: &[(&str, &str)]) {
    let sentences: Vec<_> = turns.iter().map(|(sentence, _)| *sentence).collect();
    let done = user().run_with_input(&["chat", "--json"], sentences.join("\n")).events("done");
    assert_eq!(done.len(), turns.len());
    for ((sentence, words), done) in turns.iter().zip(done) {
        assert!(done["reply"].as_str().unwrap().contains(words), "{sentence}: {}", done["reply"]);
    }
}

#[test]
fn the_time_is_now_on_the_clock_of_the_place() {
    for (arguments, offset) in [
        (json!({}), "+09:00"),
        (json!({"place": "", "when": ""}), "+09:00"),
        (json!({"place": "카트만두"}), "+05:45"),
        (json!({"place": "Dakar"}), "+00:00"),
        (json!({"place": "Pacific/Fiji"}), "+12:00"),
        (json!({"place": "utc-3:30"}), "-03:30"),
    ] {
        let before = Timestamp::now().as_second();
        let told = call("get_time", &arguments).exits(0).json()["structuredContent"].take();
        let time = told["time"].as_str().unwrap();
        let second = time.parse::<Timestamp>().unwrap().as_second();
        assert!((before..=Timestamp::now().as_second()).contains(&second), "{told}");
        assert!(time.ends_with(offset), "{told}");
    }
}

#[test]
fn a_conversion_follows_summer_time() {
    for (when, time, weekday) in [
        ("2027-03-13T15:00", "2027-03-14T05:00:00+09:00", "Sunday"),
        ("2027-03-14T15:00", "2027-03-15T04:00:00+09:00", "Monday"),
    ] {
        let told = call("get_time", &json!({"when": when, "from_place": "EST"})).exits(0).json()["structuredContent"].take();
        assert_eq!([&told["time"], &told["weekday"]], [time, weekday]);
    }
}

#[test]
fn sentences_convert_and_compare_clocks() {
    replies(&[
        ("what is July 1 2030 at 3pm EST in Seoul", "Seoul: 4:00 AM on Tuesday, July 2, 2030"),
        ("and in London?", "London: 8:00 PM on Monday, July 1, 2030 (UTC+1)"),
        ("서울 2030년 1월 5일 오후 3시면 뉴욕은 몇 시야", "뉴욕: 2030년 1월 5일 토요일 오전 1시"),
        ("그럼 런던은?", "런던은 서울보다 9시간 느립니다."),
        ("time difference with Mumbai", "Mumbai is 3 h 30 min behind your time."),
        ("도쿄랑 시차 얼마야", "도쿄는 여기와 시차가 없습니다."),
    ]);
}

#[test]
fn sentences_find_and_count_days() {
    replies(&[
        ("what day was January 1 2000", "Saturday, January 1, 2000"),
        ("2030년 추석 언제야", "2030년 9월 12일 목요일"),
        ("그럼 2025년 7월 25일은?", "음력 윤6월 1일"),
        ("what's 100 days after March 1 2030", "Sunday, June 9, 2030"),
        ("2030년 3월 1일부터 100일째 되는 날은 언제야", "2030년 6월 8일"),
        ("how many days between February 1 and March 1 2028", "29 days from Tuesday, February 1"),
        ("2020년 3월 1일부터 4월 15일까지 며칠이야", "45일입니다.\n= 6주 3일\n= 1개월 14일"),
        ("how many hours between 9am and 5:30pm", "8 h 30 min"),
    ]);
}

#[test]
fn days_are_counted_from_today() {
    let today = || Timestamp::now().in_tz("Asia/Seoul").unwrap().date();
    let from_today = |day: &str| (day.parse::<Date>().unwrap() - today()).get_days();
    for day in ["2099-12-25", "2000-01-01"] {
        let before = from_today(day);
        let days =
            call("count_days", &json!({"to": day})).exits(0).json()["structuredContent"]["days"]
                .take();
        assert!(days == before || days == from_today(day), "{day}: {days}");
    }
    replies(&[
        ("days until Christmas 2099", "days until Friday, December 25, 2099."),
        ("and Easter 2099?", "days until Sunday, April 12, 2099."),
        ("2020년 3월 15일부터 며칠 지났어", "2020년 3월 15일 일요일부터"),
    ]);
}

#[test]
fn what_is_no_time_or_place_is_refused() {
    call("get_time", &json!({"place": "Narnia"})).says("zone_unknown");
    call("get_time", &json!({"place": "../../etc/passwd"})).says("zone_unknown");
    call("get_time", &json!({"place": "UTC+99"})).says("zone_unknown");
    call("get_time", &json!({"when": "2027-02-30"})).says("time_unreadable");
    call("count_days", &json!({"to": "soon"})).says("time_unreadable");
    replies(&[("what time is it in Narnia", "Narnia")]);
}
