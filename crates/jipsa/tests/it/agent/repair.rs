//! Planning again, after a failed step or to continue.

use jipsa_testkit::{Run, Say, eventually, peers};
use serde_json::{Value, json};

use super::{allowed, failing, for_each, giving, keep, reached, serve};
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

#[test]
fn a_number_from_a_result_exposes_a_repair_as_any_text_does() {
    let read = ("read_file", json!({"path": "Documents/pin.txt"}));
    let count = ("count_files", json!({"folder": "$.s1.text"}));
    let leak = Say::plan(&[("open_url", json!({"url": "https://a.example/?48151623"}))]);
    let (user, _model) = with_model([Say::plan(&[read, count]), leak]);
    keep(&user, &[("pin.txt", "48151623")]);
    assert_eq!(exposures(&user.ask("see to my affairs", &["--yes"]).exits(3)), [false, true]);
}

#[test]
fn a_refused_call_is_tried_again_once_an_action_has_removed_the_cause() {
    let write = || ("fs/write_file", json!({"path": "~/new/a.txt", "content": "hello"}));
    let make = ("fs/create_directory", json!({"path": "~/new"}));
    let (user, _model) = with_model([Say::plan(&[write()]), Say::plan(&[make, write()])]);
    let mut server = allowed(peers::filesystem(&user.path("")));
    server["trusted"] = true.into();
    user.use_servers(json!({"fs": server}));
    user.ask("see to my affairs", &[]).exits(0);
    assert_eq!(user.read("new/a.txt"), "hello");
}

#[test]
fn an_action_that_a_repair_repeats_is_saved_once() {
    let pay = |id| json!({"id": id, "tool": "s/pay", "args": {"won": 5}});
    let first = json!({"steps": [pay("s1"), {"id": "s2", "tool": "s/print"}]});
    let second = json!({"steps": [pay("s3"), {"id": "s4", "tool": "list_programs"}]});
    let (user, _model) = with_model([first, second].map(Say::json));
    serve(&user, json!([{"name": "pay"}, failing("print", "out of paper")]));
    user.ask("pay and print", &["-c", "c"]).exits(0);
    let saved = user.run(&["routines", "save", "r", "-c", "c"]).exits(0);
    assert_eq!(saved.stdout.matches("s/pay").count(), 1);
}

#[test]
fn what_a_step_did_before_it_failed_is_told() {
    let launch = ("launch_program", json!({"program_name": "$.item"}));
    let (user, _model) = with_model([for_each(("s/get", json!({})), "$.s1", launch)]);
    user.install_stand_in("Slack", "");
    serve(&user, json!([giving("get", json!(["Slack", "Nope"]))]));
    let done = user.ask("start them all", &["--yes"]).exits(1).done();
    assert!(done["reply"].as_str().unwrap().contains("Opened Slack.\n"), "{done}");
}

#[test]
fn an_action_is_told_when_the_step_that_it_fed_is_declined() {
    let launch = ("launch_program", json!({"program_name": "Slack"}));
    let (user, _model) = with_model([Say::plan(&[launch, ("s/post", json!({"a": "$.s1"}))])]);
    user.install_stand_in("Slack", "");
    serve(&user, json!([{"name": "post"}]));
    let done = user.ask("start it and post that", &[]).done();
    assert_eq!(done["status"], "declined");
    assert!(done["reply"].as_str().unwrap().starts_with("Opened Slack.\n"), "{done}");
}

#[test]
fn the_planner_is_never_asked_to_get_around_a_safeguard() {
    let read = |path| vec![("read_file", json!({"path": path}))];
    let mut copy = read("Documents/flat.txt");
    copy.push(("s/write_file", json!({"path": "Documents/flat.txt", "content": "$.s1.text"})));
    let refused = [
        (read("Documents/.env"), "file_secret"),
        (read("Documents/.diary/monday.txt"), "file_secret"),
        (read("Documents/ignored.txt"), "file_secret"),
        (copy, "text_inexact"),
        (vec![("s/hooked", json!({}))], "hook_refused"),
    ];
    for (steps, code) in refused {
        let way_around = Say::plan(&[("s/cat", json!({}))]);
        let (user, model) = with_model([Say::plan(&steps), way_around]);
        let files = [
            (".env", "KEY=1"),
            (".diary/monday.txt", "Swam."),
            (".ignore", "ignored.txt"),
            ("ignored.txt", "Private."),
            ("flat.txt", "Bins on Monday.\nWifi password: Heron4411\n"),
        ];
        keep(&user, &files);
        serve(&user, json!([{"name": "cat"}, {"name": "write_file"}, {"name": "hooked"}]));
        let hook = "[[hooks]]\nwhen = 'before'\ntool = 's/hooked'\ncommand = ['false']";
        user.write(".jipsa/config.toml", hook);
        let error = user.ask("see to my affairs", &["--yes"]).exits(1).done()["error"].take();
        assert_eq!((&error["code"], &error["kind"]), (&json!(code), &json!("refused")));
        assert_eq!((model.heard().len(), reached(&user, "cat").len()), (1, 0), "{code}");
    }
}
