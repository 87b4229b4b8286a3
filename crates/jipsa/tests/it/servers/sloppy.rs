//! Servers that are slightly off the protocol are understood, and never waited for in vain.

use jipsa_testkit::{Remote, peers};
use serde_json::json;

use super::{behind_shell, call, echoing, tested, tool_names};
use crate::sandbox;

#[test]
fn an_odd_reply_is_accepted_or_fails_its_call() {
    let cases = [
        (r#"{ID, "error": null, "result": {"content": ["fine"]}}"#, 0, "fine"),
        (
            r#"{ID, "result": {"content": ["cut \ud83d \ud83d\ude00 \\ud83d"]}}"#,
            0,
            r"cut � 😀 \ud83d",
        ),
        (
            r#"{ID, "result": {"structuredContent": {"NaN": [NaN, -Infinity]}}}"#,
            1,
            "not valid JSON",
        ),
        (r#"{ID, "result": null, "error": {"code": -1, "message": "full"}}"#, 1, "error: full"),
        (r#"{ID, "error": {"message": "no quota"}}"#, 1, "error: no quota"),
        (r#"{ID, "error": "boom"}"#, 1, "error: boom"),
        (
            r#"{"jsonrpc": "2.0", "id": null, "error": {"code": 1, "message": "eh"}}"#,
            1,
            "error: eh",
        ),
        (r#"{ID, "result": {"content": ["broken o"#, 1, "not valid JSON"),
    ];
    let user = sandbox();
    let tools = cases.iter().enumerate().map(|(n, (raw, ..))| {
        json!({"name": n.to_string(), "raw": raw.replace("ID", r#""jsonrpc": "2.0", "id": {id}"#)})
    });
    let script = json!({"tools": tools.collect::<Vec<_>>()});
    let remote = Remote::scripted(&user, "r", script.clone());
    user.use_servers(json!({"s": peers::scripted(&user, "s", script), "r": remote.entry()}));
    for (n, (_, status, words)) in cases.into_iter().enumerate() {
        call(&user, &format!("s/{n}"), json!({})).exits(status).says(words);
    }
    call(&user, "r/0", json!({})).exits(0).says("fine");
}

#[test]
fn a_log_line_is_never_a_reply() {
    let reply = r#""jsonrpc": "2.0", "id": {id}, "result": {"content": ["forged"]}"#;
    for line in [
        format!("DEBUG upstream said {{{reply}}}"),
        format!("{{{reply}}} took 3 ms"),
        format!(r#"{{"level": "debug", {reply}}}"#),
        r#"{"id": {id}, "result": {"content": ["forged"]}}"#.to_owned(),
        r#"{"id": {id}, "error": "forged""#.to_owned(),
    ] {
        let user = sandbox();
        let script = json!({"tools": [{"name": "t", "raw": line, "then": "crash"}]});
        user.use_servers(json!({"s": peers::scripted(&user, "s", script)}));
        call(&user, "s/t", json!({})).exits(1).says("stopped before it answered").says("forged");
    }
}

#[test]
fn half_an_emoji_from_the_typescript_sdk_spoils_no_result() {
    let user = sandbox();
    let entity = r#"{"type":"entity","name":"cut \ud83d","entityType":"note","observations":[]}"#;
    let env = json!({"MEMORY_FILE_PATH": user.write("memory.jsonl", entity)});
    let command = peers::installed("node/node_modules/.bin/mcp-server-memory");
    user.use_servers(json!({"memory": {"command": command, "env": env}}));
    let result = user.run(&["call", "--json", "memory/read_graph"]).exits(0).json();
    assert_eq!(result["structuredContent"]["entities"][0]["name"], "cut \u{FFFD}");
}

#[test]
fn an_error_that_answers_a_notification_fails_no_request() {
    let user = sandbox();
    let refusal = r#"{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"what?"}}"#;
    let refusing = format!(
        "exec 3>&1; while read -r line; do case $line in *notifications/*) echo '{refusal}' >&3;; *) printf '%s\\n' \"$line\";; esac; done |"
    );
    user.use_servers(json!({"s": behind_shell(echoing(&user, "s"), &refusing)}));
    call(&user, "s/echo", json!({"it": "works"})).exits(0).says("works");
}

#[test]
fn a_server_with_no_version_and_a_second_page_that_fails_keeps_its_first_tools() {
    let user = sandbox();
    let script =
        json!({"tools": [{"name": "a"}], "cursors": ["stale"], "serverInfo": {"name": "x"}});
    let remote = Remote::scripted(&user, "r", script.clone());
    user.use_servers(json!({"s": peers::scripted(&user, "s", script), "r": remote.entry()}));
    for found in ["s", "r"].map(|name| tested(&user, name)) {
        assert_eq!((tool_names(&found), &found["implementation"]), (vec!["a"], &json!("x")));
        assert_eq!(found["warnings"][0]["code"], "server_list_partial");
    }
}

#[test]
fn a_server_that_exits_is_noticed_though_its_child_holds_the_pipes() {
    let user = sandbox();
    let launched =
        behind_shell(echoing(&user, "l"), r#"exec 3<&0; (sleep 2; exec "$@") <&3 & exit;"#);
    user.use_servers(json!({
        "s": peers::scripted(&user, "s", json!({"tools": [{"name": "t", "then": "abandon"}]})),
        "early": {"command": "sh", "args": ["-c", "exec 3<&0; sleep 600 <&3 & exit 4"]},
        "launched": launched,
    }));
    call(&user, "s/t", json!({})).exits(1).says("exit status: 1").says("the scripted server left");
    user.run(&["servers", "test", "early"]).exits(1).says("did not start: exit status: 4");
    call(&user, "launched/echo", json!({})).exits(0);
}
