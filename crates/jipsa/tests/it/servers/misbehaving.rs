//! What users of other hosts have reported of servers.

use jipsa_testkit::{Remote, Sandbox, Say, peers};
use serde_json::{Value, json};

use super::{behind_shell, call, echoing, received, tested, tool_names};
use crate::{sandbox, with_model};

#[test]
fn whatever_else_is_on_stdout_is_passed_over() {
    for banner in [
        r"echo 'Server v1.0 ready'; echo",
        r"printf 'Starting... '",
        r"printf '\357\273\277'",
        r"printf '\377\376 not UTF-8\n\033[32mgreen\033[0m\r\n'",
        r#"echo '{"level":30,"msg":"listening"}'; echo '[1, 2]'; echo '{"id":0}'"#,
        "seq 20000",
    ] {
        let user = sandbox();
        user.use_servers(
            json!({"s": behind_shell(echoing(&user, "s"), &format!("{banner}; exec"))}),
        );
        call(&user, "s/echo", json!({"after": banner})).exits(0).says("after");
    }
}

#[test]
fn a_log_line_that_quotes_a_reply_is_not_taken_for_one() {
    let user = sandbox();
    let quote = r#"upstream said {"jsonrpc":"2.0","id":2,"result":{"content":[]}}"#;
    let noise = format!("{quote}\n");
    let script = json!({"tools": [{"name": "echo"}], "noise": noise});
    user.use_servers(json!({"s": peers::scripted(&user, "s", script)}));
    call(&user, "s/echo", json!({"the": "real reply"})).exits(0).says("real reply");
}

#[test]
fn a_mebibyte_on_stderr_stalls_nothing_and_only_its_end_is_shown() {
    let user = sandbox();
    let flood = "head -c 1048576 /dev/zero | tr '\\0' x >&2";
    user.use_servers(json!({
        "s": behind_shell(echoing(&user, "s"), &format!("{flood}; exec")),
        "dies": {"command": "sh", "args": ["-c", format!("{flood}; echo ' no database' >&2; exit 7")]},
    }));
    assert_eq!(call(&user, "s/echo", json!({})).exits(0).stderr, "");
    let failure = user.run(&["servers", "test", "dies"]).exits(1).says("no database").says("7");
    assert!(failure.stderr.len() < 4096);
}

#[test]
fn the_generation_is_detected_remembered_and_detected_again_when_it_changes() {
    let user = sandbox();
    let greetings = || ["initialize", "server/discover"].map(|it| received(&user, "s", it).len());
    let script = |speaks| json!({"tools": [{"name": "echo"}], "speaks": speaks});
    user.use_servers(json!({"s": peers::scripted(&user, "s", script("new"))}));
    assert_eq!(tested(&user, "s")["protocol"], "2026-07-28");
    call(&user, "s/echo", json!({})).exits(0);
    assert_eq!(greetings(), [1, 2]);

    // An old server that exits on `server/discover` takes its place.
    peers::scripted(&user, "s", script("old"));
    call(&user, "s/echo", json!({})).exits(0);
    call(&user, "s/echo", json!({})).exits(0);
    assert_eq!(greetings(), [3, 3]);
}

#[test]
fn an_old_remote_server_that_hangs_up_on_discover_is_asked_only_once() {
    let user = sandbox();
    let remote = Remote::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}));
    user.use_servers(json!({"s": remote.entry()}));
    call(&user, "s/echo", json!({})).exits(0);
    call(&user, "s/echo", json!({})).exits(0);
    assert_eq!(["server/discover", "initialize"].map(|it| received(&user, "s", it).len()), [1, 2]);
}

#[test]
fn a_list_ends_where_its_cursor_stops_advancing_and_keeps_its_tools() {
    for (cursors, expected) in [
        (json!(["x", "", null]), &["a", "b", "c"][..]),
        (json!(["same", "same", "same"]), &["a", "b"]),
        (json!(["x", "y", "x"]), &["a", "b", "c"]),
        (json!([""]), &["a"]),
        (json!(["ever new {page}"]), &["a"]),
    ] {
        let user = sandbox();
        let tools = json!([{"name": "a"}, {"name": "b"}, {"name": "c"}]);
        let server = peers::scripted(&user, "s", json!({"tools": tools, "cursors": cursors}));
        user.use_servers(json!({"s": server}));
        assert_eq!(tool_names(&tested(&user, "s")), expected, "{cursors}");
    }
}

#[test]
fn a_malformed_tool_is_named_and_the_good_ones_work() {
    let user = sandbox();
    let tools = json!([
        {"name": "first"},
        {"name": "no schema", "inputSchema": null},
        {"name": "text schema", "inputSchema": "object"},
        {"name": "odd description", "description": ["a"]},
        {"description": "no name"},
        {"name": ""},
        7,
        {"name": "first", "description": "again"},
        {"name": "last", "inputSchema": {"type": "object", "properties": {"a": {"type": "huge"}}}},
    ]);
    user.use_servers(json!({"s": peers::scripted(&user, "s", json!({"tools": tools}))}));
    assert_eq!(tool_names(&tested(&user, "s")), ["first", "last"]);
    user.run(&["servers", "test", "s"]).says("no schema, text schema, odd description");
    call(&user, "s/last", json!({"a": 1})).exits(0);
}

#[test]
fn every_part_of_a_result_is_kept_as_far_as_it_can_be() {
    let user = sandbox();
    let content = json!([
        {"type": "text", "text": "before"},
        {"type": "hologram", "depth": 3},
        {"type": "markdown", "text": "odd but legible"},
        {"type": "image", "mimeType": "image/png", "data": "not base64!"},
        {"type": "audio", "mimeType": "audio/mpeg", "data": "c291bmQ="},
        {"type": "resource", "resource": {"uri": "file:///../../evil.sh", "blob": "Ynl0\nZXM"}},
        {"type": "resource", "resource": {"uri": "note://1", "text": "embedded"}},
        {"type": "resource_link", "uri": "note://2", "name": "linked"},
    ]);
    let tools = json!([{"name": "mixed", "result": {"content": content}}]);
    user.use_servers(json!({"s": peers::scripted(&user, "s", json!({"tools": tools}))}));
    let run = call(&user, "s/mixed", json!({})).exits(0);
    let lines: Vec<&str> = run.stdout.lines().collect();
    let [before, unknown, legible, garbled, audio, blob, embedded, link] = lines[..] else {
        panic!("{lines:?}")
    };
    assert_eq!(
        [before, legible, embedded, link],
        ["before", "odd but legible", "embedded", "note://2"]
    );
    assert!(unknown.contains("'hologram'") && garbled.contains("'image'"));
    assert_eq!([user.read(audio), user.read(blob)], ["sound", "bytes"]);
    assert!(audio.ends_with(".mp3") && blob.ends_with(".bin") && blob.contains("/.jipsa/"));
}

#[test]
fn the_same_tool_on_several_servers_of_any_name_is_told_apart() {
    let names = ["a", "a/b", "회사 일정", "desktop.local"];
    let tools = names.map(|name| format!("{name}/open_url"));
    let (user, _model) = with_model([Say::plan(&tools.each_ref().map(|it| (&**it, json!({}))))]);
    let server = |(n, name): (usize, &&str)| {
        let tool = json!({"name": "open_url", "result": {"structuredContent": {"from": name}}});
        (name.to_string(), peers::scripted(&user, &n.to_string(), json!({"tools": [tool]})))
    };
    user.use_servers(names.iter().enumerate().map(server).collect());
    let run = user.ask("ask each of them", &["--yes"]).exits(0);
    let from = |event: &Value| event["result"]["from"].clone();
    assert_eq!(run.events("result").iter().map(from).collect::<Vec<_>>(), names);
}

#[test]
fn korean_names_cross_http_in_the_newer_generation() {
    let user = sandbox();
    let remote =
        Remote::scripted(&user, "s", json!({"speaks": "new", "tools": [{"name": "날씨"}]}));
    user.run(&["servers", "add", "기상청", &remote.url, "--allow-private"]).exits(0);
    call(&user, "기상청/날씨", json!({"도시": "서울"})).exits(0);
    let [request] = received(&user, "s", "tools/call").try_into().unwrap();
    assert_eq!(request["params"]["arguments"]["도시"], "서울");
    assert_eq!(request["headers"]["mcp-name"], "=?base64?64Kg7JSo?=");
}

fn impatient(user: &Sandbox, then: &str) -> Value {
    let tools =
        json!({"tools": [{"name": "bad", "then": then}, {"name": "echo"}], "speaks": "new"});
    let mut server = peers::scripted(user, "s", tools);
    server["timeout"] = json!(5);
    server
}

#[test]
fn a_call_that_never_ends_fails_once_and_the_next_one_works() {
    for (then, words) in [
        ("hang", "timed out"),
        ("freeze", "timed out"),
        ("chatter", "timed out"),
        ("flood", "over 16 MiB"),
        ("crash", "the scripted server crashed"),
    ] {
        let plan = |tool| Say::plan(&[(tool, json!({}))]);
        let give_up = Say::json(json!({"steps": [], "say": "No."}));
        let (user, _model) = with_model([plan("s/bad"), give_up, plan("s/echo")]);
        user.use_servers(json!({"s": impatient(&user, then)}));
        let chat =
            user.run_with_input(&["chat", "--json", "--yes"], "do the bad one\nnow echo it\n");
        let [bad, good] = chat.says(words).events("result").try_into().unwrap();
        assert_eq!((&bad["ok"], &good["ok"]), (&json!(false), &json!(true)), "{then}");
        assert_eq!(received(&user, "s", "tools/call").len(), 2, "{then}");
    }
}

#[test]
fn an_endless_http_reply_is_cut_off() {
    let user = sandbox();
    let script = json!({"tools": [], "routes": {"/mcp": {"body": "endless"}}});
    let remote = Remote::scripted(&user, "s", script);
    user.use_servers(json!({"s": remote.entry()}));
    user.run(&["servers", "test", "s"]).exits(1).says("over 16 MiB");
}

#[test]
fn a_server_that_hangs_at_start_is_waited_for_once() {
    let echo = || Say::plan(&[("good/echo", json!({}))]);
    let (user, _model) = with_model([echo(), echo()]);
    let hang = "echo >> starts; echo 'waiting for the database' >&2; exec sleep 600";
    user.use_servers(json!({
        "good": echoing(&user, "good"),
        "stuck": {"command": "sh", "args": ["-c", hang], "timeout": 2},
    }));
    let starts = || user.read("starts").len();
    call(&user, "good/echo", json!({})).exits(0);
    assert_eq!(starts(), 0);
    for _ in 0..2 {
        user.ask("echo something", &["--yes"]).exits(0).says("stuck timed out");
        assert_eq!(starts(), 1);
    }
    user.run(&["servers", "test", "stuck"]).exits(1).says("waiting for the database");
    assert_eq!(starts(), 2);
}

#[test]
fn of_twenty_cached_servers_only_those_that_are_called_start() {
    let (user, _model) =
        with_model([Say::plan(&[("s3/echo", json!({})), ("s17/echo", json!({}))])]);
    let names: Vec<String> = (0..20).map(|n| format!("s{n}")).collect();
    user.use_servers(names.iter().map(|name| (name.clone(), echoing(&user, name))).collect());
    user.run(&["servers", "test"]).exits(0);

    user.run(&["tools"]).exits(0).says("s19/echo");
    user.run(&["servers", "list"]).exits(0).says("1 tool");
    user.ask("echo on two of them", &["--yes"]).exits(0);
    let again = names.iter().filter(|name| received(&user, name, "initialize").len() > 1);
    assert_eq!(again.collect::<Vec<_>>(), ["s3", "s17"]);
}

#[test]
fn a_call_that_becomes_a_task_is_followed_to_its_result() {
    let user = sandbox();
    user.use_servers(json!({"s": impatient(&user, "task")}));
    call(&user, "s/bad", json!({"worth": "the wait"})).exits(0).says("the wait");
    assert_eq!(["tools/call", "tasks/get"].map(|it| received(&user, "s", it).len()), [1, 2]);
}

#[test]
fn an_announced_tool_is_known_to_the_next_command() {
    let user = sandbox();
    let tools = json!([{"name": "grow", "adds": {"name": "grown"}}]);
    user.use_servers(json!({"s": peers::scripted(&user, "s", json!({"tools": tools}))}));
    call(&user, "s/grow", json!({})).exits(0);
    user.run(&["tools"]).says("s/grown");
    assert_eq!(received(&user, "s", "initialize").len(), 1);
}
