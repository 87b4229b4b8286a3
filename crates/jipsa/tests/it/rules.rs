//! What the rules make of a sentence.

use std::fs;

use jipsa_testkit::{Sandbox, public_data};
use serde_json::Value;

use crate::sandbox;

pub(crate) fn furnished() -> Sandbox {
    let user = sandbox();
    for (name, entry) in [
        ("Text Editor", "Name[ko]=텍스트 편집기\nCategories=TextEditor;"),
        ("Calculator", "Name[ko]=계산기"),
        ("KakaoTalk", "Name[ko]=카카오톡"),
        ("Terminal", "Name[ko]=터미널"),
    ] {
        user.install_stand_in(name, entry);
    }
    for name in ["Google Chrome", "Firefox", "Spotify", "Discord", "Slack", "Visual Studio Code"] {
        user.install_stand_in(name, "");
    }
    for folder in ["Desktop", "Documents", "Downloads", "Music", "Pictures", "Videos"] {
        fs::create_dir(user.path(folder)).unwrap();
    }
    user
}

/// A `plan` event's calls, after any time: the tool, then its arguments' values.
pub(crate) fn planned_calls(event: &Value) -> Vec<String> {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let call = |step: &Value| {
        let values = step["args"].as_object().unwrap().values();
        [&step["tool"]].into_iter().chain(values).map(word).collect::<Vec<_>>().join(" ")
    };
    let at = event["at"].as_str().map(|at| format!("at {at}"));
    at.into_iter().chain(event["steps"].as_array().unwrap().iter().map(call)).collect()
}

/// Each sentence's planned calls.
fn plans<'a>(sentences: impl IntoIterator<Item = &'a str>) -> Vec<Vec<String>> {
    let lines: Vec<String> = sentences.into_iter().map(|text| text.replace('\n', " ")).collect();
    let run = furnished().run_with_input(&["chat", "--json", "--dry-run"], lines.join("\n"));
    let (mut plans, mut plan) = (Vec::new(), Vec::new());
    for event in run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        match event["type"].as_str() {
            Some("plan") => plan = planned_calls(&event),
            Some("done") => plans.push(std::mem::take(&mut plan)),
            _ => {}
        }
    }
    assert_eq!(plans.len(), lines.len(), "{}", run.stderr);
    plans
}

/// Rows with a `text`, each with its planned calls.
fn planned(json_lines: &str) -> Vec<(Value, Vec<String>)> {
    let rows: Vec<Value> =
        json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let plans = plans(rows.iter().map(|row| row["text"].as_str().unwrap()));
    rows.into_iter().zip(plans).collect()
}

/// Hangul as it is written in an address, so that the list may spell it out.
fn escaped(text: &str) -> String {
    text.bytes()
        .map(|byte| if byte.is_ascii() { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}

/// How many commands are right in English and in Korean, each of how many.
#[track_caller]
fn is_in_the_manual(figures: [(usize, usize); 2]) {
    let cells = figures.map(|(right, all)| format!("| {right} of {all} ")).concat() + "|";
    let manual = include_str!("../../../../docs/performance.md");
    assert!(manual.contains(&cells), "docs/performance.md has other figures than {cells}");
}

#[test]
fn each_listed_sentence_gives_its_plan() {
    let lines = include_str!("../data/rules.txt").lines().filter(|line| !line.starts_with('#'));
    let cases: Vec<_> = lines.filter_map(|line| line.split_once(" =>")).collect();
    let plans = plans(cases.iter().map(|(sentence, _)| *sentence));
    let compared = cases.iter().zip(plans).map(|(case, plan)| (case, plan.join("; ")));
    let wrong: Vec<_> = compared
        .filter(|((_, expected), plan)| escaped(plan) != escaped(expected.trim()))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn decomposed_hangul_reads_the_same() {
    let decomposed = "\u{110F}\u{1161}\u{1110}\u{1169}\u{11A8} \u{110F}\u{1167}";
    assert_eq!(plans([decomposed]), [["launch_program KakaoTalk"]]);
}

#[test]
fn most_everyday_commands_need_no_model_and_no_near_miss_acts() {
    let is_right = |(row, plan): &&(Value, Vec<String>)| {
        let expected = row["calls"].as_array().unwrap();
        let fits = |(expected, call): (&Value, &String)| match expected.as_str().unwrap() {
            site if site.starts_with("open_url ") => {
                call.starts_with("open_url") && call.contains(&site[9..])
            }
            start => format!("{call} ").starts_with(&format!("{start} ")),
        };
        expected.len() == plan.len() && expected.iter().zip(plan).all(fits)
    };
    let rows = planned(include_str!("../data/everyday.jsonl"));
    let wrong: Vec<_> = rows.iter().filter(|row| !row.1.is_empty() && !is_right(row)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    is_in_the_manual(["en", "ko"].map(|lang| {
        let commands =
            || rows.iter().filter(|(row, _)| row["lang"] == lang && row["calls"][0].is_string());
        (commands().filter(is_right).count(), commands().count())
    }));
}

/// Whether a call is of the kind that a row of the public set asks for. The set calls all that is
/// not about sound `other`, so such a row is judged by the intent that its source gave it.
fn suits(row: &Value, call: &str) -> bool {
    let intent = match row["label"].as_str().unwrap() {
        "other" => row["source"].as_str().unwrap().split(':').nth(1).unwrap(),
        label => label,
    };
    let calls: &[&str] = match intent {
        // Their labels often name the wrong direction, so the right ones are only counted.
        "mute" | "volume_up" | "volume_down" | "volume_set" => &["control_media"],
        "unmute" => &["control_media unmute"],
        "pause" => &["control_media pause"],
        "resume" => &["control_media play"],
        "next" => &["control_media next"],
        "previous" => &["control_media previous"],
        "play_query" => &["play_youtube", "control_media previous"],
        "alarm_set" | "AddAlarm" | "CreateEvent" => &["set_reminder"],
        // "Show meetings" is among them.
        "calendar_set" => &["set_reminder", "list_reminders"],
        // A timer can't be paused, so it is only shown.
        "HassPauseTimer" => &["list_reminders"],
        "alarm_query" | "calendar_query" | "QueryCalendar" => &["list_reminders"],
        "alarm_remove" | "calendar_remove" => &["cancel_reminder", "list_reminders"],
        "lists_createoradd" | "addMemo" | "add_task" => &["add_note"],
        "lists_query" => &["list_notes"],
        "lists_remove" => &["finish_note", "list_notes"],
        "datetime_query" | "datetime_convert" | "getCurrentTimeForLocation" => &["get_time"],
        "calculateDday" | "informDday" => &["count_days"],
        "qa_maths" | "calculate_bill_split" | "calculate_discount" => &["calculate"],
        "qa_currency" | "convert_currency" | "get_exchange_rate" => &["calculate"],
        "weather_query" | "informWeather" => &["get_weather"],
        "qa_definition" | "transport_query" | "getWalkInfo" => &["open_url"],
        "news_query" | "qa_factoid" => &["open_url"],
        "recommendation_locations" | "transport_ticket" => &["open_url"],
        // Of what is out of that set's scope, some ask to look a thing up, and one about memory.
        "oos" => &["open_url", "get_system_status memory"],
        _ => &[],
    };
    calls.iter().any(|start| format!("{call} ").starts_with(&format!("{start} ")))
}

#[jipsa_testkit::needs_data("commands")]
#[test]
fn public_commands_act_only_when_they_should() {
    let folder = public_data("commands");
    let rows = planned(&fs::read_to_string(folder.join("public.jsonl")).unwrap());

    let wrong: Vec<_> =
        rows.iter().filter(|(row, plan)| !plan.iter().all(|call| suits(row, call))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");

    is_in_the_manual(["en", "ko"].map(|lang| {
        let verdicts =
            rows.iter().filter(|(row, _)| row["lang"] == lang).filter_map(|(row, plan)| {
                let action = match row["label"].as_str()? {
                    "volume_set" => "set_volume",
                    label @ ("volume_up" | "volume_down" | "mute") => label,
                    _ => return None,
                };
                Some(matches!(plan.as_slice(), [call] if call.split(' ').nth(1) == Some(action)))
            });
        (verdicts.clone().filter(|right| *right).count(), verdicts.count())
    }));
}
