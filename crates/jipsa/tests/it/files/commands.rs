//! `index`, `search` and `folders`.

use std::fs;

use serde_json::json;

use super::{NOTHING, add_sample, index, search, with_documents};
use crate::sandbox;

#[test]
fn index_reports_what_it_did_and_why_it_skipped_a_file() {
    let user = sandbox();
    user.write("Documents/plan.md", "The plan");
    user.write("Documents/broken.docx", "not a zip");
    add_sample(&user, "locked.pdf");
    let report = index(&user, "Documents");
    assert_eq!((&report["indexed"], &report["unchanged"]), (&json!(1), &json!(0)));
    for (place, name, reason) in [(0, "broken.docx", "unreadable"), (1, "locked.pdf", "encrypted")]
    {
        assert_eq!(report["skipped"][place]["path"], json!(user.path("Documents").join(name)));
        assert_eq!(report["skipped"][place]["reason"], reason);
    }
    user.run(&["index", "--words-only"]).exits(0).says("Unchanged: 1").says("locked.pdf is locked");
    assert_eq!(search(&user, &["--name", "locked"]), ["locked.pdf"]);
}

#[test]
fn search_shows_the_passage_and_its_place() {
    let plan = "# 개요\n일정 이야기\n\n# 결재\nTaskFlow의 승인 프로세스는 세 단계다.";
    let user = with_documents(&[("Documents/plan.md", plan), ("Documents/menu.txt", "점심")]);
    let run = user.run(&["search", "TaskFlow", "승인"]).exits(0);
    assert!(run.stdout.starts_with("1. plan.md · 결재 · "), "{}", run.stdout);
    run.says("TaskFlow의 승인 프로세스는 세 단계다.");

    let found = user.run(&["search", "--json", "승인"]).exits(0).json();
    let hit = &found["hits"][0];
    let [start, end] = [0, 1].map(|edge| hit["highlights"][0][edge].as_u64().unwrap() as usize);
    let snippet = hit["snippet"].as_str().unwrap().chars();
    assert_eq!(snippet.take(end).skip(start).collect::<String>(), "승인");
    user.run(&["search", "submarine"]).exits(0).says("No file matches.");
}

#[test]
fn search_takes_filters_and_a_query_on_each_line() {
    let user = with_documents(&[("Documents/a/tea.txt", "tea"), ("Documents/b/tea.csv", "tea,1")]);
    assert_eq!(search(&user, &["tea", "--limit", "1"]).len(), 1);
    assert_eq!(search(&user, &["tea", "--kind", "spreadsheet"]), ["tea.csv"]);
    assert_eq!(search(&user, &["tea", "--folder", "a"]), ["tea.txt"]);
    assert_eq!(search(&user, &["tea", "--before", "2001-01-01"]), NOTHING);
    user.run(&["search", "tea", "--after", "soon"]).exits(1).says("'soon' is not a date");
    let run = user.run_with_input(&["search", "--json", "-"], "tea\ncoffee\n").exits(0);
    let found: Vec<_> = run.stdout.lines().map(|line| line.contains("tea.txt")).collect();
    assert_eq!(found, [true, false]);
}

#[test]
fn a_folder_is_listed_kept_while_away_and_removed() {
    let user = with_documents(&[("Documents/trip.txt", "lisbon")]);
    let folders = || user.run(&["folders", "list", "--json"]).exits(0).json()["folders"].take();
    assert_eq!(folders(), json!([{"path": user.path("Documents"), "count": 1, "state": "ready"}]));

    fs::rename(user.path("Documents"), user.path("away")).unwrap();
    user.run(&["index", "--words-only"]).exits(0).says("missing or unplugged");
    assert_eq!(search(&user, &["lisbon"]), ["trip.txt"]);

    user.run(&["folders", "remove", "Documents"]).exits(0);
    assert_eq!(folders(), json!([]));
    assert_eq!(search(&user, &["lisbon"]), NOTHING);
}

#[test]
fn mistakes_are_named_and_an_empty_index_says_how_to_start() {
    let user = sandbox();
    user.write("note.txt", "");
    for command in [&["search", "x"][..], &["search", "--name", "x"], &["folders"], &["index"]] {
        user.run(command).exits(0).says("jipsa index FOLDER");
    }
    user.run(&["index", "./nowhere"]).exits(1).says("no folder at");
    user.run(&["index", "note.txt"]).exits(1).says("not a folder");
    user.run(&["folders", "remove", "."]).exits(1).says("not one of the indexed folders");
}
