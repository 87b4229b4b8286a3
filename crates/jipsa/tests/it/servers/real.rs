//! Servers that other people wrote.

use jipsa_testkit::{Remote, Sandbox, Say, peers};
use serde_json::{Value, json};

use super::{call, tested};
use crate::{sandbox, with_model};

#[test]
fn everything_works_over_stdio() {
    everything_works(|_| (peers::everything(), None), "stdio");
}

#[test]
fn everything_works_over_streamable_http() {
    everything_works(|user| remote(user, "streamableHttp"), "http");
}

#[test]
fn everything_works_over_legacy_sse() {
    everything_works(|user| remote(user, "sse"), "sse");
}

fn remote(user: &Sandbox, transport: &str) -> (Value, Option<Remote>) {
    let remote = Remote::everything(user, transport);
    (remote.entry(), Some(remote))
}

fn everything_works(start: impl Fn(&Sandbox) -> (Value, Option<Remote>), transport: &str) {
    let (user, model) = with_model([Say::plan(&[
        ("e/trigger-long-running-operation", json!({"duration": 1, "steps": 4})),
        ("e/get-tiny-image", json!({})),
        ("e/resources/list", json!({})),
        ("e/resources/read", json!({"uri": "$.s3.resources[0].uri"})),
        ("e/prompts/get", json!({"name": "args-prompt", "arguments": {"city": "서울"}})),
        ("e/echo", json!({"message": "$.s2.path"})),
        ("e/trigger-elicitation-request", json!({})),
    ])]);
    let (entry, _remote) = start(&user);
    user.use_servers(json!({"e": entry}));
    let found = tested(&user, "e");
    assert_eq!(
        (&found["transport"], &found["protocol"]),
        (&json!(transport), &json!("2025-11-25"))
    );
    assert!(found["tools"].as_array().unwrap().len() >= 13);

    let run = user.ask("try all that the server can do", &["--yes"]).exits(0);
    assert_eq!(run.events("progress")[0]["total"], 4.0);
    let result = |step: &str| {
        run.events("result").into_iter().find(|it| it["step"] == step).unwrap()["result"].take()
    };
    let image = result("s2")["path"].as_str().unwrap().to_owned();
    assert!(image.ends_with(".png") && std::fs::read(&image).unwrap().starts_with(b"\x89PNG"));
    for (step, expected) in
        [("s4", "# Everything Server"), ("s5", "서울"), ("s6", &image), ("s7", "declined")]
    {
        assert!(result(step).to_string().contains(expected), "{step}: {}", result(step));
    }
    assert_eq!(run.events("elicit")[0]["server"], "e");

    let planning = model.heard()[0].text();
    let instructions = found["instructions"].as_str().unwrap().lines().next().unwrap();
    assert!(planning.contains("e/resources/read(uri)"), "{planning}");
    for withheld in [instructions, "args-prompt", "demo://"] {
        assert!(!planning.contains(withheld), "the planner saw `{withheld}`");
    }
}

#[test]
fn resources_and_prompts_are_read_from_the_command_line() {
    let user = sandbox();
    user.use_servers(json!({"e": peers::everything(), "time": peers::time()}));
    let servers = |arguments: &[&str]| user.run(&[&["servers"], arguments].concat());
    servers(&["resources", "e"]).exits(0).says("demo://resource/dynamic/blob/{resourceId}");
    let blob = servers(&["resources", "e", "demo://resource/dynamic/blob/1"]).exits(0);
    assert!(user.read(blob.stdout.trim()).starts_with("Resource 1"), "{}", blob.stdout);
    servers(&["prompts", "e"]).exits(0).says("args-prompt(city, state?)");
    servers(&["prompts", "e", "args-prompt", "city=부산"]).exits(0).says("부산");
    servers(&["prompts", "e", "absent"]).exits(1).says("absent");
    servers(&["prompts", "time"]).exits(1).says("no prompts");
}

#[test]
fn filesystem_memory_and_git_do_their_work() {
    let user = sandbox();
    let repository = user.write("repository/읽어보기.txt", "안녕").with_file_name("");
    assert!(user.program("git").args(["init", "-q", "repository"]).status().unwrap().success());
    user.use_servers(json!({
        "fs": peers::filesystem(&repository),
        "memory": peers::memory(&user.path("memory.jsonl")),
        "git": peers::git(&repository),
    }));
    let all = user.run(&["servers", "test", "--json"]).exits(0).json();
    let count = |server: &Value| server["tools"].as_array().unwrap().len();
    assert_eq!(
        all["servers"].as_array().unwrap().iter().map(count).collect::<Vec<_>>(),
        [14, 9, 12]
    );

    call(&user, "fs/read_text_file", json!({"path": repository.join("읽어보기.txt")})).says("안녕");
    call(&user, "git/git_status", json!({"repo_path": repository})).says("Untracked files");
    let entity = json!({"name": "민지", "entityType": "person", "observations": ["likes tea"]});
    call(&user, "memory/create_entities", json!({"entities": [entity]})).exits(0);
    call(&user, "memory/search_nodes", json!({"query": "tea"})).says("민지");
}

#[test]
fn the_python_sdk_speaks_the_newer_generation_over_http_and_announces_a_tool() {
    let (user, _model) = with_model([Say::plan(&[("sdk/learn", json!({}))])]);
    let remote = Remote::sdk(&user);
    user.use_servers(json!({"sdk": remote.entry()}));
    assert_eq!(tested(&user, "sdk")["protocol"], "2026-07-28");
    user.ask("learn something", &["--yes"]).exits(0);
    user.run(&["tools"]).says("sdk/learned");
    call(&user, "sdk/learned", json!({})).exits(0).says("I am new.");
}
