//! A reply's parts, and what a conversation keeps of a turn that did not end well.

use jipsa_testkit::{Sandbox, Say, Served, eventually, peers};
use serde_json::{Value, json};

use super::{api, command, events, get};
use crate::{sandbox, with_model};

fn keep_reports(user: &Sandbox) {
    user.write("Documents/2025/report.txt", "The budget is 400 dollars.");
    user.write("Documents/2026/report.txt", "The budget is 500 dollars.");
    user.write("Documents/a *big* plan.txt", "The budget must last.");
    user.run(&["index", "Documents", "--words-only"]).exits(0);
}

fn turn(served: &Served, mut body: Value) -> Vec<Value> {
    body["conversation"] = "c".into();
    events(command(served, body)).collect()
}

fn stored(served: &Served) -> Vec<Value> {
    serde_json::from_value(get(served, "/conversations/c")["turns"].take()).unwrap()
}

#[test]
fn a_citation_leads_to_the_very_file_that_is_meant() {
    for (question, answer, expected) in [
        ("compare budgets", "It is 400 (2026/report.txt).", vec!["2026/report.txt"]),
        ("compare budgets", r"See 2025\report.txt.", vec!["2025/report.txt"]),
        (
            "compare budgets",
            "예산은 400달러(report.txt)에서 500달러(report.txt)로",
            vec!["2025/report.txt", "2026/report.txt"],
        ),
        ("was 2026 expensive?", "Yes (report.txt).", vec!["2026/report.txt"]),
        ("compare budgets", "Yes (report.txt, myreport.txt).", vec![]),
        (
            "compare budgets",
            r"a *big* plan.txt, or a \*big\* plan.txt",
            vec!["a *big* plan.txt"; 2],
        ),
    ] {
        let search = Say::plan_then(&[("search_files", json!({"query": "budget"}))], "answer");
        let (user, _model) = with_model([search, Say::text(answer)]);
        keep_reports(&user);
        let run = user.ask(question, &[]).exits(0);
        let citations = run.done()["parts"][0]["citations"].as_array().cloned().unwrap_or_default();
        let cited = |citation: &Value| {
            let [start, end] = ["start", "end"].map(|it| citation[it].as_u64().unwrap() as usize);
            let written: String = answer.chars().take(end).skip(start).collect();
            assert_eq!(written.replace('\\', ""), citation["file"]["name"]);
            citation["file"]["path"]
                .as_str()
                .unwrap()
                .split_once("Documents/")
                .unwrap()
                .1
                .to_owned()
        };
        assert_eq!(Vec::from_iter(citations.iter().map(cited)), expected, "{answer}");
    }
}

#[test]
fn trying_again_means_what_the_turn_meant_then() {
    let user = sandbox();
    keep_reports(&user);
    let served = Served::start(&user);
    let called = |events: Vec<Value>| {
        events.into_iter().find(|it| it["type"] == "call").unwrap()["args"].take()
    };
    turn(&served, json!({"text": "find the report files"}));
    let first = called(turn(&served, json!({"text": "reveal the first one"})));
    turn(&served, json!({"text": "find the plan file"}));
    assert_eq!(called(turn(&served, json!({"again": 2}))), first);
    assert_eq!(called(turn(&served, json!({"again": 4}))), first);

    api(&served, "PUT /routines/mine", json!({"conversation": "c", "turn": 3}));
    let run =
        super::request(&served, "POST /routines/mine/run").json(&json!({"conversation": "c"}));
    assert_eq!(events(run.send().unwrap()).last().unwrap()["turn"], 6);
    assert_eq!(turn(&served, json!({"again": 6}))[0]["source"], "routine");
}

/// A user whose model plans these calls of a server, whose tool `hang` never answers.
fn with_server(plans: Vec<Say>) -> (Sandbox, impl Drop) {
    let (user, model) = with_model(plans);
    let tools = json!([{"name": "hang", "then": "hang"}, {"name": "echo"}]);
    let mut server = peers::scripted(&user, "s", json!({"tools": tools}));
    server["permissions"] = json!({"*": "allow"});
    user.use_servers(json!({"s": server}));
    (user, model)
}

fn await_hanging(user: &Sandbox) {
    eventually("the call arrives", || {
        peers::received(user, "s").iter().any(|it| it["params"]["name"] == "hang")
    });
}

#[test]
fn a_step_that_was_stopped_stays_on_record() {
    let (user, _model) =
        with_server(vec![Say::plan(&[("s/echo", json!({"a": 1})), ("s/hang", json!({}))])]);
    let served = Served::start(&user);
    let response = command(&served, json!({"text": "do both", "conversation": "c"}));
    await_hanging(&user);
    let id = response.headers()["jipsa-turn"].to_str().unwrap();
    api(&served, &format!("POST /turns/{id}/cancel"), Value::Null);
    assert_eq!(events(response).last().unwrap()["reply"], "{\"a\": 1}\nCancelled.");
    let steps = &stored(&served)[0]["steps"];
    assert_eq!([&steps[0]["state"], &steps[1]["state"]], ["ok", "unfinished"]);
}

#[test]
fn a_turn_outlives_a_kill_with_its_attachment() {
    let echo = Say::plan(&[("s/echo", json!({"text": "$.ctx.attachments[0].name"}))]);
    let (user, _model) = with_server(vec![Say::plan(&[("s/hang", json!({}))]), echo]);
    let mut served = Served::start(&user);
    let attachments = json!([{"name": "memo", "text": "안녕"}]);
    let _running = command(
        &served,
        json!({"text": "send this", "conversation": "c", "attachments": attachments}),
    );
    await_hanging(&user);
    let listed = || user.run(&["conversations", "list", "--json"]).json()["conversations"].take();
    assert_eq!(listed(), json!([]), "a turn that is running is not taken for dead");
    served.process.kill().unwrap();
    served.process.wait().unwrap();

    let store = jipsa_store::Store::of(&jipsa_store::Home::at(&user.path(".jipsa")).unwrap());
    let _another = store.begin_turn(store.enter_conversation("d").unwrap(), &json!({})).unwrap();
    assert_eq!(listed()[0]["turns"], 1, "it does not wait for other turns to end");
    let served = Served::start(&user);
    let [lost] = stored(&served).try_into().unwrap();
    assert_eq!([&lost["text"], &lost["error"]["code"]], ["send this", "turn_interrupted"]);
    assert_eq!(lost["steps"][0]["state"], "unfinished");
    let mut again = events(command(&served, json!({"conversation": "c", "again": 1})));
    assert_eq!(
        again.find(|it| it["type"] == "confirm").unwrap()["calls"],
        json!([{"text": "memo"}])
    );
}
