//! Which sentences are commands for later.

use serde_json::Value;

use crate::rules::furnished;

/// Each sentence that is for later, with its tool and the end of its `at`, then its `repeat`.
const LATER: &[(&str, &str)] = &[
    ("close chrome in 10 minutes", "close_program PT10M"),
    ("In an hour, could you close Slack?", "close_program PT1H"),
    ("tomorrow open spotify at 7:30am please", "launch_program T07:30"),
    ("mute the sound at 11pm", "control_media T23:00"),
    ("every weekday at 9 open Slack", "launch_program T09:00 FREQ=WEEKLY"),
    ("shut down in an hour", "control_power PT1H"),
    ("schedule a restart for 3am", "control_power T03:00"),
    ("set a shutdown timer for 30 minutes", "control_power PT30M"),
    ("wait 5 minutes and open slack", "launch_program PT5M"),
    ("오후 11시가 되면 컴퓨터 꺼줘", "control_power T23:00"),
    ("1시간 뒤 종료 예약", "control_power PT1H"),
    ("10분 뒤에 카톡 꺼줘", "close_program PT10M"),
    ("크롬 30분후에 종료", "close_program PT30M"),
    ("한시간 뒤에 디스코드 꺼지게 해줘", "close_program PT1H"),
    ("내일 아침 8시에 슬랙 켜줘", "launch_program T08:00"),
    ("매일 밤 11시에 볼륨 20으로 해줘", "control_media T23:00 FREQ=DAILY"),
];

/// Neither now nor later.
const NO_ACTION: &[&str] = &[
    "don't close chrome in 10 minutes",
    "chrome closes in 10 minutes",
    "close chrome in 10 minutes?",
    "open chrome tomorrow",
    "open slack and close chrome in 10 minutes",
    "mute for 10 minutes",
    "slack at 9",
    "open youtube later tonight",
    "10분 뒤에 크롬 끄지 마",
    "10분 전에 크롬 껐어",
    "크롬 끄고 10분 뒤에 카톡 꺼줘",
    "3시 계산기 열어줘",
];

/// The plan event of each sentence, or null.
fn plans<'a>(sentences: impl Iterator<Item = &'a str>) -> Vec<Value> {
    let lines = Vec::from_iter(sentences).join("\n");
    let run = furnished().run_with_input(&["chat", "--json", "--dry-run"], lines);
    let events = Vec::from_iter(run.stdout.lines().map(|it| it.parse::<Value>().unwrap()));
    let turns = events.split_inclusive(|event| event["type"] == "done");
    turns.map(|turn| turn.iter().find(|it| it["type"] == "plan").cloned().into()).collect()
}

#[test]
fn a_time_around_a_command_puts_it_off() {
    let plans = plans(LATER.iter().map(|(sentence, _)| *sentence));
    assert_eq!(plans.len(), LATER.len());
    for ((sentence, wanted), plan) in LATER.iter().zip(plans) {
        let got = [&plan["steps"][0]["tool"], &plan["at"], &plan["repeat"]];
        let got = Vec::from_iter(got.into_iter().filter_map(Value::as_str));
        let wanted = Vec::from_iter(wanted.split(' '));
        let fits = got.iter().zip(&wanted).all(|(got, wanted)| got.contains(wanted));
        assert!(fits && got.len() == wanted.len(), "{sentence}: {plan}");
    }
}

#[test]
fn a_time_that_is_asked_about_puts_nothing_off() {
    let asked = [
        "weather tomorrow",
        "what time is it in 3 hours",
        "files from yesterday",
        "open the file I saved at 3",
        "cancel the alarm at 7",
        "search for flights tomorrow at 9",
        "내일 날씨",
        "내일 아침 7시에 날씨 어때",
        "어제 받은 파일 열어줘",
        "아침에 듣는 음악 틀어줘",
    ];
    let times = plans(asked.into_iter()).into_iter().map(|plan| plan["at"].clone());
    assert_eq!(Vec::from_iter(times), vec![Value::Null; asked.len()]);
}

#[test]
fn a_time_in_doubt_leads_to_nothing() {
    assert_eq!(plans(NO_ACTION.iter().copied()), vec![Value::Null; NO_ACTION.len()]);
}
