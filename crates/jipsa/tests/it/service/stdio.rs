//! `jipsa mcp`, and the user's say in what it does.

use jipsa_testkit::{StdioClient, peers};
use serde_json::{Value, json};

use super::{names, with_documents};

#[test]
fn only_protocol_goes_to_stdout_and_it_ends_with_its_input() {
    let mut user = with_documents();
    user.set("JIPSA_LOG", "trace");
    let hello =
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": StdioClient::hello()});
    let run = user.run_with_input(&["mcp", "--json"], format!("{hello}\n")).exits(0);
    assert!(run.json()["result"]["instructions"].as_str().unwrap().contains("free tools"));
    assert_eq!(user.run(&["mcp"]).exits(0).stdout, "");
    assert_eq!(user.run(&["mcp", "--json", "--toolbox", "nope"]).exits(2).says("files").stdout, "");
}

#[test]
fn it_serves_the_chosen_toolboxes_and_never_the_users_servers() {
    let user = with_documents();
    user.use_servers(json!({"s": peers::scripted(&user, "s", json!({"tools": [{"name": "x"}]}))}));
    let mut client = StdioClient::start(&user, &["--toolbox", "files"]);
    let listed = client.request("tools/list", json!({}));
    assert_eq!(names(&listed["result"]["tools"]).len(), 7);
    for other in ["s/x", "list_programs", "nope"] {
        assert_eq!(client.request("tools/call", json!({"name": other}))["error"]["code"], -32602);
    }
    assert_eq!(client.call("search_files", json!({"query": null}))["isError"], true);
    assert_eq!(client.call("count_files", json!({"kind": null}))["isError"], false);
    assert_eq!(peers::received(&user, "s").len(), 0);
}

#[test]
fn denials_hooks_and_the_log_apply_from_the_next_call() {
    let user = with_documents();
    let mut client = StdioClient::start(&user, &[]);
    assert_eq!(client.call("count_files", json!({}))["structuredContent"]["count"], 1);
    let hook = "[[hooks]]\nwhen = 'before'\ntool = 'count_*'\ncommand = ['false']";
    user.write(".jipsa/config.toml", format!("[permissions]\nread_file = 'deny'\n{hook}"));
    assert!(
        !names(&client.request("tools/list", json!({}))["result"]["tools"]).contains(&"read_file")
    );
    assert_eq!(client.call("read_file", json!({"path": "Documents/old.txt"}))["isError"], true);
    assert_eq!(client.call("count_files", json!({}))["isError"], true);

    let log = user.run(&["log", "--json"]).json();
    let line = |entry: &Value| format!("{} {}", entry["origin"], entry["outcome"]).replace('"', "");
    let lines: Vec<_> = log["entries"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(lines, ["mcp ok", "mcp denied", "mcp hook_refused"]);
}

#[test]
fn a_call_that_needs_approval_is_refused_with_the_reason_if_the_client_cannot_ask() {
    let user = with_documents();
    let result = StdioClient::start(&user, &[]).call("index_files", json!({"folder": "~/New"}));
    let text = result["content"][0]["text"].as_str().unwrap();
    assert!(
        result["isError"] == true && text.contains("approval") && text.contains("New"),
        "{text}"
    );
    assert!(!user.run(&["folders"]).stdout.contains("New"));
}
