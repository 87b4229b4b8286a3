//! What another agent may do unasked.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use jipsa_testkit::{ModelServer, Owned, Sandbox, Say, Served, StdioClient, studio};
use serde_json::{Value, json};

use super::generations::stateless;
use super::with_documents;
use crate::sandbox;
use crate::web::site;

fn with_studio() -> (Sandbox, ModelServer) {
    let mut user = sandbox();
    let studio = studio::start(&mut user, studio::usual());
    (user, studio)
}

fn drawing() -> Value {
    json!({"name": "generate_image", "arguments": {"prompt": "a lighthouse"}})
}

fn draw_in_a_new_process(user: &Sandbox) -> Value {
    StdioClient::start(user, &[]).request("tools/call", drawing())["result"].take()
}

/// The call of a client that can ask, made again with the user's `action` if there is a question.
fn answering(served: &Served, mut call: Value, question: &Value, action: &str) -> Value {
    call["requestState"] = question["requestState"].clone();
    call["inputResponses"] = json!({"approval": {"action": action}});
    once(served, call)
}

fn once(served: &Served, call: Value) -> Value {
    stateless(served, "2026-07-28", "tools/call", call)["result"].take()
}

#[test]
fn calls_that_come_all_at_once_spend_no_more_than_five() {
    let (user, studio) = with_studio();
    let mut mcp = Owned::spawn(user.command(&["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()));
    let mut input = mcp.stdin.take().unwrap();
    let mut replies = BufReader::new(mcp.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut send = |id: usize, method: &str, params: Value| {
        let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        writeln!(input, "{request}").unwrap();
    };
    send(0, "initialize", StdioClient::hello());
    replies.next();
    (1..=60).for_each(|id| send(id, "tools/call", drawing()));
    let refused = replies.take(60).filter(|reply| reply.contains("needs the user's approval"));
    assert_eq!((refused.count(), studio.heard().len()), (55, 5));
}

#[test]
fn new_processes_share_the_count_until_the_user_allows_the_tool() {
    let (user, studio) = with_studio();
    // What never reached the provider is not counted.
    let mut client = StdioClient::start(&user, &[]);
    (0..6).for_each(|_| assert_eq!(client.call("generate_image", json!({}))["isError"], true));
    std::thread::scope(|scope| {
        (0..8).for_each(|_| drop(scope.spawn(|| draw_in_a_new_process(&user))))
    });
    assert_eq!(studio.heard().len(), 5);
    user.run(&["log", "--clear"]).exits(0);
    assert!(draw_in_a_new_process(&user).to_string().contains("[permissions]"));

    user.run(&["call", "generate_image", r#"{"prompt":"the user's own"}"#]).exits(0);
    user.write(".jipsa/config.toml", "[permissions]\ngenerate_image = 'allow'");
    assert_eq!(draw_in_a_new_process(&user)["isError"], false);
}

#[test]
fn a_yes_allows_five_more_and_a_no_holds_even_then() {
    let (user, studio) = with_studio();
    let served = Served::start(&user);
    let draw = |count| (0..count).map(|_| once(&served, drawing())).collect::<Vec<_>>();
    let results = draw(7);
    assert_eq!(studio.heard().len(), 5);
    assert_eq!(answering(&served, drawing(), &results[5], "accept")["isError"], false);
    assert_eq!(answering(&served, drawing(), &results[6], "decline")["isError"], true);
    assert_eq!(draw(5)[4]["resultType"], "input_required");
    assert_eq!(studio.heard().len(), 10);
}

#[test]
fn closing_asks_where_the_client_can_and_the_annotations_tell_the_others_to() {
    let user = sandbox();
    user.install_stand_in("Calculator", "");
    let served = Served::start(&user);
    let close = json!({"name": "close_program", "arguments": {"program_name": "Calculator"}});
    let question = once(&served, close.clone());
    assert_eq!(question["resultType"], "input_required");
    assert!(answering(&served, close, &question, "accept").to_string().contains("not running"));

    let tools = StdioClient::start(&user, &[]).request("tools/list", json!({}));
    let hints = |name: &str| {
        let tool =
            tools["result"]["tools"].as_array().unwrap().iter().find(|it| it["name"] == name);
        let hints = &tool.unwrap()["annotations"];
        ["readOnlyHint", "destructiveHint", "openWorldHint"].map(|hint| hints[hint] == true)
    };
    assert_eq!(hints("close_program"), [false, true, false]);
    assert_eq!(["open_url", "open_path", "launch_program"].map(hints), [[false, false, true]; 3]);
    assert_eq!(hints("list_programs"), [true, false, false]);
}

#[test]
fn a_link_is_asked_about_once_an_agent_has_read_a_file() {
    let user = with_documents();
    let site = site(&user, vec![("/", Say::raw(200, "text/plain", "Herons wait."))]);
    let served = Served::start(&user);
    let visit = json!({"name": "read_url", "arguments": {"url": site.origin()}});
    assert_eq!(once(&served, visit.clone())["isError"], false);
    once(&served, json!({"name": "search_files", "arguments": {"query": "zebra"}}));
    let question = once(&served, visit.clone());
    assert_eq!((&question["resultType"], site.heard().len()), (&json!("input_required"), 1));
    assert_eq!(answering(&served, visit, &question, "accept")["isError"], false);
}

#[test]
fn text_that_is_plainly_a_number_or_a_boolean_is_taken_as_one() {
    let user = with_documents();
    user.install_stand_in("Calculator", "");
    let mut client = StdioClient::start(&user, &[]);
    let mut search = |limit| client.call("search_files", json!({"query": "zebra", "limit": limit}));
    for limit in [json!("5"), json!(" 5 "), json!("5.0"), json!(5.0), json!("")] {
        assert_eq!(search(limit)["structuredContent"]["hits"][0]["name"], "old.txt");
    }
    for limit in ["five", "5.5", "-1", "true"] {
        assert_eq!(search(json!(limit))["isError"], true, "{limit}");
    }
    assert_eq!(client.call("search_files", json!({"query": "5"}))["isError"], false);
    let stopped = client.call("list_programs", json!({"running": "False"}));
    assert_eq!(stopped["structuredContent"]["programs"][0]["name"], "Calculator");
    let forced =
        client.call("close_program", json!({"program_name": "Calculator", "force": "true"}));
    assert!(forced.to_string().contains("approval"), "{forced}");
}
