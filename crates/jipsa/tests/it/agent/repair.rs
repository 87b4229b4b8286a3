//! Planning again, after a failed step or to continue.

use jipsa_testkit::{Run, Say, eventually};
use serde_json::{Value, json};

use super::{failing, giving, reached, serve};
use crate::with_model;

fn exposures(run: &Run) -> Vec<Value> {
    run.events("plan").iter().map(|plan| plan["exposed"].clone()).collect()
}

#[test]
fn a_repair_stays_clean_when_the_error_holds_no_outside_text() {
    let open = |url| Say::plan(&[("open_url", json!({"url": url}))]);
    let (user, model) = with_model([open("ftp://a.example/"), open("https://a.example/")]);
    assert_eq!(exposures(&user.ask("do the usual", &[]).exits(0)), [false, false]);
    assert!(model.heard()[1].text().contains("The failed step's error"));
    eventually("the mended call ran", || user.opened() == ["https://a.example/"]);
}

#[test]
fn a_finished_action_is_never_run_again() {
    let pay = || ("s/pay", json!({"won": 5}));
    let first = Say::plan(&[pay(), ("s/print", json!({}))]);
    let (user, model) = with_model([first, Say::plan(&[pay(), ("list_programs", json!({}))])]);
    serve(&user, json!([{"name": "pay"}, failing("print", "out of paper")]));
    let run = user.ask("pay and print", &[]).exits(0);
    assert_eq!(exposures(&run), [false, true]);
    assert!(model.heard()[1].text().contains("out of paper"));
    assert_eq!((reached(&user, "pay").len(), run.events("confirm").len()), (1, 0));
}

#[test]
fn an_identical_failed_call_is_never_repeated() {
    let print = || Say::plan(&[("s/print", json!({}))]);
    let (user, model) = with_model([print(), print(), print()]);
    serve(&user, json!([failing("print", "out of paper")]));
    user.ask("print it", &[]).exits(1).says("out of paper");
    assert_eq!((reached(&user, "print").len(), model.heard().len()), (1, 2));
}

#[test]
fn what_cannot_be_mended_is_explained() {
    let excuse = Say::json(json!({"steps": [], "say": "Put some paper in."}));
    let (user, _model) = with_model([Say::plan(&[("s/print", json!({}))]), excuse]);
    serve(&user, json!([failing("print", "out of paper")]));
    user.ask("print it", &[]).exits(1).says("out of paper").says("Put some paper in.");
}

#[test]
fn continuing_shows_results_and_is_exposed_for_that_turn_only() {
    let open = |args| json!({"steps": [{"id": "s2", "tool": "open_url", "args": args}]});
    let (user, model) = with_model([
        Say::plan_then(&[("s/status", json!({}))], "continue"),
        Say::json(open(json!({"url": "$.s1.page"}))),
        Say::json(open(json!({"url": "https://b.example/"}))),
    ]);
    serve(&user, json!([giving("status", json!({"page": "https://a.example/"}))]));
    let run = user.ask("see to the status", &["--yes", "-c", "work"]).exits(3);
    assert!(model.heard()[1].text().contains("https://a.example/"));
    assert_eq!(run.events("confirm")[0]["calls"], json!([{"url": "https://a.example/"}]));
    assert_eq!(exposures(&user.ask("the other one then", &["-c", "work"]).exits(0)), [false]);
}
