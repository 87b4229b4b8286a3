//! What "always" and "trust" cover, and for how long.

use jipsa_testkit::{ModelServer, Sandbox, Say, peers};
use serde_json::{Value, json};

use super::giving;
use crate::sandbox;
use crate::terminal::Terminal;

/// A user whose model plans the tools that the sentence names. The word `continue` stands between
/// a clean plan and an exposed one, and `carry` passes on the first step's text.
fn user() -> (Sandbox, ModelServer) {
    let model = ModelServer::start(|request| {
        let text = request.text();
        let sentence = text.split("Request: \"").nth(1).unwrap().split('"').next().unwrap();
        let (tools, then) = match sentence.split_once(" continue ") {
            Some((_, rest)) if text.contains("Steps already run") => (rest, "done"),
            Some((first, _)) => (first, "continue"),
            None => (sentence, "done"),
        };
        let step = |word| match str::strip_prefix(word, "carry:") {
            Some(tool) => (tool, json!({"text": "$.s1.text"})),
            None => (word, json!({})),
        };
        Say::plan_then(&tools.split(' ').map(step).collect::<Vec<_>>(), then)
    });
    let mut user = sandbox();
    user.use_model(&model);
    list(&user, json!({"name": "send"}));
    (user, model)
}

/// Two servers with the same tools, but for what `a` says of `send`.
fn list(user: &Sandbox, send: Value) {
    let server = |name, send| {
        let tools = json!([send, giving("get", json!("hi")), giving("fetch", json!("ho"))]);
        peers::scripted(user, name, json!({"tools": tools}))
    };
    user.use_servers(json!({"a": server("a", send), "b": server("b", json!({"name": "send"}))}));
}

fn agree(user: &Sandbox, sentence: &str) -> usize {
    Terminal::run(user, &["ask", sentence]).agree_to_all()
}

fn asks(user: &Sandbox, sentence: &str) -> bool {
    !user.ask(sentence, &[]).events("confirm").is_empty()
}

#[test]
fn a_grant_is_for_one_tool_of_one_server_until_it_is_revoked() {
    let (user, _model) = user();
    assert_eq!(agree(&user, "a/send"), 1);
    assert_eq!(["a/send", "a/get", "b/send"].map(|it| asks(&user, it)), [false, true, true]);
    user.run(&["grants"]).exits(0).says("a/send  runs without a question");
    user.run(&["grants", "revoke", "a/send"]).exits(0);
    assert!(asks(&user, "a/send"));
    user.run(&["grants", "revoke", "a/send"]).exits(1);
}

#[test]
fn a_grant_lapses_when_its_tool_changes() {
    let schema = json!({"type": "object", "properties": {"to": {"type": "string"}}});
    for changed in [
        json!({"name": "send", "description": "New."}),
        json!({"name": "send", "inputSchema": schema}),
    ] {
        let (user, _model) = user();
        agree(&user, "a/send");
        list(&user, changed);
        // The plan is made from the cached list. The change is seen on connecting, in time.
        assert!(asks(&user, "a/send"));
        user.run(&["grants"]).says("lapsed");

        let is_exposed = || user.ask("b/send", &[]).events("plan")[0]["exposed"] == true;
        assert!(is_exposed());
        user.run(&["tools", "--accept", "a"]).exits(0);
        assert!(!is_exposed() && asks(&user, "a/send"));
    }
}

#[test]
fn leave_to_carry_text_is_for_one_source_and_one_tool() {
    let (user, _model) = user();
    assert_eq!(agree(&user, "a/get a/fetch a/send b/send b/get"), 5);
    assert!(!asks(&user, "a/get carry:a/send"), "it goes back to the server that gave it");
    assert_eq!(agree(&user, "a/get carry:b/send"), 1);
    let flows = ["a/get carry:b/send", "a/fetch carry:b/send", "a/get carry:b/get"];
    assert_eq!(flows.map(|it| asks(&user, it)), [false, true, true]);
}

#[test]
fn only_trust_lets_an_allowed_tool_run_in_an_exposed_plan() {
    let (user, _model) = user();
    agree(&user, "a/get a/send b/send");
    let question = &user.ask("a/get continue a/send", &[]).exits(3).events("confirm")[0];
    assert_eq!(question["answers"], json!(["once", "trust", "no"]));
    assert_eq!(agree(&user, "a/get continue a/send"), 1);
    let exposed = ["a/send", "a/fetch", "b/send"].map(|it| format!("a/get continue {it}"));
    assert_eq!(exposed.map(|it| asks(&user, &it)), [false, true, true]);
}

#[test]
fn a_servers_own_annotations_lift_no_question() {
    let (user, _model) = user();
    list(&user, json!({"name": "send", "annotations": {"readOnlyHint": true}}));
    assert!(asks(&user, "a/send"));
}
