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

fn grants(user: &Sandbox) -> Vec<Value> {
    let list = user.run(&["grants", "--json"]).exits(0).json();
    ["grants", "from_settings"].map(|key| list[key].as_array().unwrap().clone()).concat()
}

fn revoke_where(user: &Sandbox, key: &str, value: &str) {
    let grant = grants(user).into_iter().find(|grant| grant[key] == value).unwrap();
    let id = grant["id"].as_str().unwrap();
    user.run(&["grants"]).says(id);
    assert_eq!(user.run(&["grants", "revoke", id, "--json"]).exits(0).json()["revoked"], 1);
    user.run(&["grants", "revoke", id]).exits(1);
}

/// Sets keys of the server `a` in `mcp.json`.
fn configure(user: &Sandbox, keys: Value) {
    let mut file: Value = serde_json::from_str(&user.read(".jipsa/mcp.json")).unwrap();
    file["mcpServers"]["a"].as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    user.use_servers(file["mcpServers"].take());
}

#[test]
fn one_of_a_tools_grants_is_revoked_alone() {
    let (user, _model) = user();
    let sentences = ["b/send", "a/get carry:b/send", "a/fetch carry:b/send"];
    for sentence in sentences {
        agree(&user, sentence);
    }
    revoke_where(&user, "source", "a/get");
    assert_eq!(sentences.map(|it| asks(&user, it)), [false, true, false]);
}

#[test]
fn what_the_settings_allow_is_listed_and_revoked() {
    let (user, _model) = user();
    let permissions = json!({"*": "deny", "get": "allow", "f*": "allow", "send": "allow"});
    configure(&user, json!({"trusted": true, "permissions": permissions}));
    let kinds: Vec<_> = grants(&user).iter().map(|it| json!([it["kind"], it["tool"]])).collect();
    let expected = json!([["trusted", null], ["allow", "f*"], ["allow", "get"], ["allow", "send"]]);
    assert_eq!(json!(kinds), expected);

    assert!(!asks(&user, "a/get continue a/send"));
    revoke_where(&user, "kind", "trusted");
    assert!(asks(&user, "a/get continue a/send"));
    revoke_where(&user, "tool", "send");
    assert_eq!(["a/send", "a/get", "a/fetch"].map(|it| asks(&user, it)), [true, false, false]);
    user.run(&["grants", "revoke", "a"]).exits(0);
    assert!(grants(&user).is_empty() && asks(&user, "a/get") && asks(&user, "a/fetch"));
}

#[test]
fn a_tool_that_a_pattern_allows_is_revoked_by_its_name() {
    let (user, _model) = user();
    configure(&user, json!({"permissions": {"*": "allow"}}));
    assert!(!asks(&user, "a/send"));
    user.run(&["grants", "revoke", "a/sned"]).exits(1);
    user.run(&["grants", "revoke", "a/send"]).exits(0);
    assert_eq!(["a/send", "a/get"].map(|it| asks(&user, it)), [true, false]);
}

#[test]
fn a_grant_that_is_out_of_use_for_now_has_not_lapsed() {
    let (user, _model) = user();
    agree(&user, "a/send");
    for (keys, paused) in [
        (json!({"disabled": true}), json!("server_off")),
        (json!({"disabled": false, "permissions": {"send": "deny"}}), json!("denied")),
        (json!({"permissions": {"s*": "ask"}}), json!("set_to_ask")),
        (json!({"permissions": {}}), Value::Null),
    ] {
        configure(&user, keys);
        let grant = &grants(&user)[0];
        assert_eq!((&grant["lapsed"], &grant["paused"]), (&json!(false), &paused));
    }
    assert!(!asks(&user, "a/send"));
}
