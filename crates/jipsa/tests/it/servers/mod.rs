//! Other people's MCP servers.

mod cancelling;
mod children;
mod exchange;
mod keys;
mod lists;
mod managing;
mod misbehaving;
mod moving;
mod questions;
mod real;
mod remote;
mod resending;
mod secrets;
mod sharing;
mod sign_in;
mod sloppy;

use jipsa_testkit::{Remote, Run, Sandbox, Say, peers};
use serde_json::{Value, json};

use crate::{sandbox, with_model};

fn echoing(user: &Sandbox, name: &str) -> Value {
    peers::scripted(user, name, json!({"tools": [{"name": "echo"}]}))
}

/// The same server, as the last command of a shell that runs `before` first.
fn behind_shell(server: Value, before: &str) -> Value {
    let wrapper = [json!("-c"), json!(format!(r#"{before} "$@"; exit"#)), json!("sh")];
    let wrapped = [&server["command"]].into_iter().chain(server["args"].as_array().unwrap());
    json!({"command": "sh", "args": wrapper.iter().chain(wrapped).collect::<Vec<_>>()})
}

/// A server with a session, and one tool `t`, whose tokens come by client credentials.
fn with_token(user: &Sandbox, mut tool: Value) -> Remote {
    let routes = json!({"/token": {"body": {"access_token": "issued-token-{time}"}}});
    tool["name"] = json!("t");
    let tools = json!([tool]);
    let remote =
        Remote::scripted(user, "s", json!({"tools": tools, "session": "1", "routes": routes}));
    let mut entry = remote.entry();
    let token_url = format!("{}/token", remote.origin);
    entry["oauth"] = json!({"clientId": "id", "clientSecret": "pw", "tokenUrl": token_url});
    user.use_servers(json!({"s": entry}));
    remote
}

fn error_response(status: u16, message: &str) -> Value {
    let error = json!({"code": -32000, "message": message});
    json!({"status": status, "body": {"jsonrpc": "2.0", "id": null, "error": error}})
}

fn call(user: &Sandbox, tool: &str, arguments: Value) -> Run {
    user.run(&["call", tool, &arguments.to_string()])
}

/// What `servers test` finds.
#[track_caller]
fn tested(user: &Sandbox, name: &str) -> Value {
    user.run(&["servers", "test", "--json", name]).exits(0).json()
}

fn tool_names(found: &Value) -> Vec<&str> {
    found["tools"].as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap()).collect()
}

fn received(user: &Sandbox, name: &str, method: &str) -> Vec<Value> {
    peers::received(user, name).into_iter().filter(|message| message["method"] == method).collect()
}

/// The entries of `mcp.json`.
fn settings(user: &Sandbox) -> Value {
    serde_json::from_str::<Value>(&user.read(".jipsa/mcp.json")).unwrap()["mcpServers"].take()
}

fn seoul() -> Say {
    Say::plan(&[("time/get_current_time", json!({"timezone": "Asia/Seoul"}))])
}

#[test]
fn one_model_request_drives_the_time_server() {
    let (user, model) = with_model([seoul()]);
    user.use_servers(json!({"time": peers::time()}));
    let run = user.ask("서울 사람들은 지금 깨어 있을까?", &["--yes"]).exits(0);
    let result = &run.events("result")[0]["result"];
    assert!(result["datetime"].as_str().unwrap().ends_with("+09:00"), "{result}");
    assert_eq!(run.done()["model_calls"], 1);

    let [request] = model.heard().try_into().unwrap();
    assert!(request.is_planning() && request.body.get("tools").is_none());
    let folder = user.path("").components().as_path().display().to_string();
    for expected in [
        "서울 사람들은 지금 깨어 있을까?",
        "time/get_current_time(timezone",
        "launch_program(",
        "Now: 2",
        &folder,
    ] {
        assert!(request.text().contains(expected), "no `{expected}` in {}", request.text());
    }
}

#[test]
fn a_result_reaches_the_next_step_and_never_the_model() {
    let (user, model) = with_model([
        Say::plan(&[
            ("fs/read_text_file", json!({"path": "notes/회의.txt"})),
            (
                "fs/write_file",
                json!({"path": "notes/copy.txt", "content": "Copy: {{$.s1.content}}"}),
            ),
        ]),
        Say::json(json!({"steps": [], "say": "You're welcome."})),
    ]);
    user.write("notes/회의.txt", "the launch is on schedule");
    user.use_servers(json!({"fs": peers::filesystem(&user.path(""))}));
    user.ask("copy my meeting notes", &["--yes", "-c", "notes"]).exits(0);
    assert_eq!(user.read("notes/copy.txt"), "Copy: the launch is on schedule");

    user.run(&["ask", "that went well, I think", "-c", "notes"]).exits(0).says("You're welcome.");
    let follow_up = model.heard()[1].text();
    assert!(
        follow_up.contains("copy my meeting notes") && !follow_up.contains("on schedule"),
        "{follow_up}"
    );
}

#[test]
fn permissions_decide_whether_a_tool_runs_asks_or_is_hidden() {
    let run_with = |permissions| {
        let (user, model) = with_model([seoul(), seoul()]);
        let mut server = peers::time();
        server["permissions"] = permissions;
        user.use_servers(json!({"time": server}));
        let run = user.ask("is Seoul awake at this hour?", &[]);
        let is_offered = model.heard()[0].text().contains("get_current_time");
        (run.status, run.events("confirm").len(), run.calls().len(), is_offered)
    };
    assert_eq!(run_with(json!({})), (3, 1, 0, true));
    assert_eq!(run_with(json!({"*": "allow"})), (0, 0, 1, true));
    assert_eq!(run_with(json!({"*": "allow", "get_current_time": "deny"})), (3, 0, 0, false));
}

#[test]
fn tools_are_listed_and_called_directly() {
    let user = sandbox();
    user.use_servers(json!({"time": peers::time()}));
    let listed = user.run(&["tools", "--json"]).exits(0).json();
    let has = |name| listed["tools"].as_array().unwrap().iter().any(|tool| tool["name"] == name);
    assert!(has("time/convert_time") && has("control_media"));

    let call = |arguments| user.run(&["call", "--json", "time/get_current_time", arguments]);
    call(r#"{"timezone":"Asia/Seoul"}"#).exits(0).says("+09:00");
    for invalid in ["{}", "{nope", r#"{"timezone":"Mars/Olympus"}"#] {
        assert_eq!(call(invalid).exits(1).json()["isError"], true);
    }
}

#[test]
fn a_server_starts_when_first_needed_and_is_kept() {
    let echo = || Say::plan(&[("s/echo", json!({}))]);
    let (user, _model) = with_model([echo(), echo(), echo()]);
    user.use_servers(json!({"s": echoing(&user, "s")}));
    let starts = || received(&user, "s", "initialize").len();

    user.ask("go to github", &[]).exits(0);
    assert_eq!(starts(), 0);
    let chat = user.run_with_input(&["chat", "--json", "--yes"], "echo this\necho that\n");
    assert_eq!((chat.calls().len(), starts()), (2, 1));
    user.ask("echo once more", &["--dry-run"]).exits(0);
    assert_eq!(starts(), 1, "planning needs only the cached list");
}

#[test]
fn a_server_gets_its_own_variables_and_no_key() {
    let mut user = sandbox();
    user.set("OPENAI_API_KEY", "sk-mine");
    user.set("SOURCE", "given");
    let spy = user.script("spy", "env > seen");
    user.use_servers(json!({"spy": {"command": spy, "env": {"OWN": "${SOURCE}", "PORT": 80}}}));
    user.run(&["tools"]).says("spy did not start");
    let seen = user.read("seen");
    assert!(
        seen.contains("OWN=given") && seen.contains("PORT=80") && !seen.contains("sk-mine"),
        "{seen}"
    );
}

#[test]
fn a_failing_server_is_named_and_leaves_the_others_working() {
    let user = sandbox();
    let tools =
        json!({"tools": [{"name": "crash", "then": "crash"}, {"name": "hang", "then": "hang"}]});
    let mut impatient = peers::scripted(&user, "t", tools.clone());
    impatient["timeout"] = json!(1);
    user.use_servers(json!({
        "s": peers::scripted(&user, "s", tools),
        "t": impatient,
        "gone": {"command": "no-such-program"},
        "unset": {"command": "sh", "args": ["${NOT_SET}"]},
    }));
    user.run(&["tools"])
        .exits(0)
        .says("s/crash")
        .says("`no-such-program` was not found")
        .says("NOT_SET");
    user.run(&["call", "s/crash"]).exits(1).says("the scripted server crashed");
    user.run(&["call", "t/hang"]).exits(1).says("t timed out");
}
