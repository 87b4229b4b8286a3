//! References, `pick`, `compose`, `each` and the limits of a turn.

use jipsa_testkit::{ModelServer, Sandbox, Say, eventually};
use serde_json::{Value, json};

use super::{for_each, giving, keep, reached, serve};
use crate::{sandbox, with_model};

fn with_fruit(replies: impl IntoIterator<Item = Say>) -> (Sandbox, ModelServer) {
    let (user, model) = with_model(replies);
    let fruit =
        json!({"fruit": [{"name": "사과", "won": 900}, {"name": "{{$.ctx.cwd}}", "won": 300}]});
    let many = json!({"numbers": (0..201).collect::<Vec<_>>()});
    serve(&user, json!([giving("list", fruit), giving("many", many), {"name": "buy"}]));
    (user, model)
}

fn list() -> (&'static str, Value) {
    ("s/list", json!({}))
}

#[test]
fn pick_gives_an_element_as_it_was_and_its_model_gets_no_tools() {
    let pick = ("pick", json!({"from": "$.s1.fruit", "want": "the cheapest"}));
    let buy = ("s/buy", json!({"what": "$.s2.name", "note": "for {{$.s2.won}} won"}));
    let (user, model) =
        with_fruit([Say::plan(&[list(), pick, buy]), Say::json(json!({"indexes": [1]}))]);
    let done = user.ask("buy the cheapest fruit", &[]).exits(0).done();
    // A value that was put in is never expanded again.
    assert_eq!(reached(&user, "buy"), [json!({"what": "{{$.ctx.cwd}}", "note": "for 300 won"})]);

    let [planning, picking] = model.heard().try_into().unwrap();
    assert!(!picking.is_planning() && picking.body.get("tools").is_none());
    assert!(picking.text().contains("사과") && !picking.text().contains("s/buy"));
    assert_eq!(done["model_calls"], 2);
    assert_eq!(done["tokens"]["input"], planning.bytes / 4 + picking.bytes / 4);
}

#[test]
fn a_pick_with_no_match_ends_as_not_found() {
    let pick = ("pick", json!({"from": "$.s1.fruit", "want": "a mango"}));
    let plan = Say::plan(&[list(), pick, ("s/buy", json!({"what": "$.s2.name"}))]);
    let (user, _model) = with_fruit([plan, Say::json(json!({"indexes": [-1]}))]);
    user.ask("buy a mango", &[]).exits(0).says("found nothing");
    assert_eq!(reached(&user, "buy").len(), 0);
}

#[test]
fn composed_text_is_shown_to_the_user_before_it_goes_anywhere() {
    let compose = ("compose", json!({"from": "$.s1.fruit", "want": "an order"}));
    let plan = Say::plan(&[list(), compose, ("s/buy", json!({"what": "$.s2.text"}))]);
    let (user, _model) = with_fruit([plan, Say::json(json!({"text": "Two apples"}))]);
    let run = user.ask("order some fruit", &["--yes"]).exits(0);
    assert_eq!(run.events("confirm")[0]["calls"], json!([{"what": "Two apples"}]));
    assert_eq!(reached(&user, "buy"), [json!({"what": "Two apples"})]);
}

#[test]
fn each_runs_once_an_element_and_asks_once_about_more_than_three() {
    let buy = |list| for_each(("s/many", json!({})), list, ("s/buy", json!({"n": "$.item"})));
    let (user, _model) = with_fruit([buy("$.s1.numbers[:3]"), buy("$.s1.numbers[:4]")]);
    assert_eq!(user.ask("buy three", &[]).exits(0).events("confirm").len(), 0);
    let [question] = user.ask("buy four", &[]).exits(3).events("confirm").try_into().unwrap();
    assert_eq!(question["calls"].as_array().unwrap().len(), 4);
    assert_eq!(reached(&user, "buy"), [0, 1, 2].map(|n| json!({"n": n})));
}

#[test]
fn a_follow_up_refers_to_an_earlier_result() {
    let find = Say::plan(&[("search_files", json!({"query": "rent"}))]);
    let open = Say::plan(&[("open_path", json!({"path": "$.t1.s1.hits[0].path"}))]);
    let (user, model) = with_model([find, open]);
    keep(&user, &[("lease.txt", "The rent is due monthly.")]);
    user.ask("I wonder about my housing costs", &["-c", "home"]).exits(0);
    user.ask("let me have a look at what you found", &["-c", "home"]).exits(0);
    eventually("it is opened", || user.opened().concat().ends_with("lease.txt"));
    let history = model.heard()[1].text();
    assert!(history.contains("-> ok, 1 hits") && !history.contains("lease.txt"), "{history}");
}

#[test]
fn a_search_that_finds_nothing_ends_the_turn_in_words() {
    let search = || ("search_files", json!({"query": "zeppelin"}));
    for plan in [
        Say::plan(&[search(), ("open_path", json!({"path": "$.s1.hits[0].path"}))]),
        Say::plan_then(&[search()], "answer"),
        Say::plan_then(&[search()], "continue"),
        for_each(search(), "$.s1.hits", ("open_path", json!({"path": "$.item.path"}))),
    ] {
        let (user, model) = with_model([plan]);
        keep(&user, &[("lease.txt", "The rent is due monthly.")]);
        let run = user.ask("I need that airship thing", &[]).exits(0);
        assert_eq!(run.done()["reply"], "I looked, and found nothing.");
        assert_eq!((run.calls().len(), model.heard().len(), user.opened().len()), (1, 1, 0));
    }
}

#[test]
fn a_turn_stops_at_its_limit_of_calls_before_making_them() {
    let plan = for_each(("s/many", json!({})), "$.s1.numbers", ("s/buy", json!({"n": "$.item"})));
    let (user, _model) = with_fruit([plan]);
    user.ask("buy everything", &["--yes"]).exits(1).says("limit of 200 tool calls");
    assert_eq!(reached(&user, "buy").len(), 0);
}

#[test]
fn a_model_that_never_finishes_is_stopped() {
    let mut user = sandbox();
    let model = ModelServer::start(|_| Say::plan_then(&[("list_programs", json!({}))], "continue"));
    user.use_model(&model);
    user.ask("keep going", &[]).exits(1).says("limit of 6 plans");
    assert_eq!(model.heard().len(), 6);
}

#[test]
fn a_turn_stops_at_its_limit_of_model_calls() {
    let compose = ("compose", json!({"from": "$.item", "want": "a word"}));
    let plan = for_each(("s/many", json!({})), "$.s1.numbers[:40]", compose);
    let words = std::iter::repeat_n(Say::json(json!({"text": "word"})), 40);
    let (user, model) = with_fruit([plan].into_iter().chain(words));
    user.ask("name every number", &[]).exits(1).says("limit of 24 model calls");
    assert!(model.heard().len() <= 24);
}

#[test]
fn a_pick_beyond_the_list_is_a_fault_and_no_absence() {
    let pick = ("pick", json!({"from": "$.s1.fruit", "want": "a mango"}));
    let (user, _model) =
        with_fruit([Say::plan(&[list(), pick]), Say::json(json!({"indexes": [7]}))]);
    assert_eq!(user.ask("find a mango", &[]).exits(1).done()["error"]["code"], "reading_invalid");
}

#[test]
fn a_long_list_is_picked_from_in_parts_with_each_element_whole() {
    let pick = ("pick", json!({"from": "$.s1.rows", "want": "the mango"}));
    let plan = Say::plan(&[("s/rows", json!({})), pick]);
    let model = ModelServer::start(move |request| {
        let text = request.text();
        let found = text.lines().filter(|line| line.ends_with("a mango\""));
        let indexes: Vec<u32> =
            found.map(|it| it.split(':').next().unwrap().parse().unwrap()).collect();
        if request.is_planning() { plan.clone() } else { Say::json(json!({"indexes": indexes})) }
    });
    let mut user = sandbox();
    user.use_model(&model);
    let row = |n| format!("2026-12-01 row {n} is a {}", if n == 3_500 { "mango" } else { "pear" });
    serve(&user, json!([giving("rows", json!({"rows": (0..4_000).map(row).collect::<Vec<_>>()}))]));
    assert_eq!(user.ask("which row?", &[]).exits(0).done()["reply"], row(3_500));
}

#[test]
fn no_step_runs_on_a_search_that_found_nothing_and_what_was_done_is_told() {
    for next in [
        ("open_url", json!({"url": "https://a.example/{{$.s2.hits[*].name}}"})),
        ("compose", json!({"from": "$.s2", "want": "a summary"})),
    ] {
        let launch = ("launch_program", json!({"program_name": "Slack"}));
        let plan = Say::plan(&[launch, ("find_files", json!({"name": "zebra"})), next]);
        let (user, _model) = with_model([plan]);
        user.install_stand_in("Slack", "");
        keep(&user, &[("note.txt", "Hello")]);
        let run = user.ask("see to my affairs", &["--yes"]).exits(0);
        assert_eq!(run.done()["reply"], "Opened Slack.\nI looked, and found nothing.");
        assert_eq!((run.calls().len(), &run.done()["model_calls"]), (2, &json!(1)));
    }
}

#[test]
fn a_hit_that_cannot_be_read_does_not_stop_the_reading_of_the_others() {
    let find = ("find_files", json!({"name": "cat"}));
    let read = ("read_file", json!({"path": "$.item.path"}));
    let (user, _model) = with_model([for_each(find, "$.s1.hits", read)]);
    keep(&user, &[("cat.png", "no text"), ("cat.txt", "No cats are allowed.")]);
    let reply = user.ask("see to my affairs", &[]).exits(0).done()["reply"].to_string();
    assert!(reply.contains("No cats are allowed") && reply.contains("cat.png"), "{reply}");
}
