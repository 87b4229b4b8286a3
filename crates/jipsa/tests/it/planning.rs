//! From a sentence that no rule knows to a valid plan.

use jipsa_testkit::{Say, eventually};
use serde_json::{Value, json};

use crate::{sandbox, with_model};

fn open(url: &str) -> (&'static str, Value) {
    ("open_url", json!({"url": url}))
}

#[test]
fn events_come_in_order() {
    let (user, _model) = with_model([Say::plan(&[open("https://a.example/")])]);
    let run = user.ask("show me that example site", &[]).exits(0);
    let kinds =
        run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["type"].clone());
    assert_eq!(kinds.collect::<Vec<_>>(), ["planning", "plan", "call", "result", "done"]);
    assert_eq!(run.events("plan")[0]["source"], "model");
    assert_eq!(run.done()["reply"], "Opened a.example.");
}

#[test]
fn an_invalid_plan_runs_no_step_and_gets_one_repair() {
    let invalid =
        Say::plan(&[open("https://a.example/"), ("control_media", json!({"action": "louder"}))]);
    let (user, model) = with_model([invalid, Say::plan(&[open("https://b.example/")])]);
    assert_eq!(user.ask("do the usual", &[]).exits(0).done()["model_calls"], 2);
    assert!(model.heard()[1].text().contains("s2: Invalid arguments for control_media"));
    eventually("only the repaired plan ran", || user.opened() == ["https://b.example/"]);
}

#[test]
fn a_dry_run_stops_after_the_plan() {
    let (user, _model) = with_model([Say::plan(&[open("https://a.example/")])]);
    user.run(&["ask", "--dry-run", "do the usual"]).exits(0).says("s1  open_url");
    assert_eq!(user.opened(), [""; 0]);
}

#[test]
fn without_a_model_an_unknown_sentence_says_how_to_add_one() {
    let (configured, model) = with_model([]);
    for run in [sandbox().ask("write a poem", &[]), configured.ask("write a poem", &["--no-model"])]
    {
        let run = run.exits(4).says("jipsa setup");
        assert_eq!(run.stdout.lines().count(), 1);
        assert_eq!(
            (&run.done()["status"], &run.done()["hits"]),
            (&json!("needs_model"), &json!([]))
        );
    }
    assert_eq!(model.heard().len(), 0);
}

#[test]
fn a_reply_follows_the_sentence_unless_a_language_is_chosen() {
    let mut user = sandbox();
    user.install_stand_in("Calculator", "Name[ko]=계산기");
    assert_eq!(user.run(&["ask", "계산기 열어줘"]).stdout, "계산기를 열었습니다.\n");
    user.set("JIPSA_LANG", "en");
    assert_eq!(user.run(&["ask", "계산기 열어줘"]).stdout, "Opened Calculator.\n");
}
