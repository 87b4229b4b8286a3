//! Both protocol generations on the one endpoint.

use jipsa_testkit::{Served, StdioClient};
use reqwest::blocking::Response;
use serde_json::{Value, json};

use super::{events, http, names, with_documents};

fn post(served: &Served, headers: &[(&str, &str)], method: &str, params: Value) -> Response {
    let mut message = json!({"jsonrpc": "2.0", "method": method, "params": params});
    if !method.starts_with("notifications/") {
        message["id"] = 1.into();
    }
    let request = http().post(&served.mcp_url).bearer_auth(&served.mcp_token).json(&message);
    let request = request.header("accept", "application/json, text/event-stream");
    headers.iter().fold(request, |it, (name, value)| it.header(*name, *value)).send().unwrap()
}

fn message(response: Response) -> Value {
    match response.headers()["content-type"] == "text/event-stream" {
        true => events(response).next().unwrap(),
        false => response.json().unwrap(),
    }
}

/// A request that carries all that it needs, as from 2026-07-28.
pub(super) fn stateless(served: &Served, version: &str, method: &str, mut params: Value) -> Value {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {"form": {}}},
    });
    let name = params["name"].as_str().map(String::from);
    let mut headers = vec![("mcp-protocol-version", version), ("mcp-method", method)];
    headers.extend(name.as_deref().map(|name| ("mcp-name", name)));
    message(post(served, &headers, method, params))
}

#[test]
fn a_version_header_that_appears_only_after_initialize_is_still_the_old_generation() {
    let user = with_documents();
    let served = Served::start(&user);
    let hello = post(&served, &[], "initialize", StdioClient::hello());
    let session = hello.headers()["mcp-session-id"].to_str().unwrap().to_owned();
    assert_eq!(message(hello)["result"]["protocolVersion"], "2025-11-25");

    let headers = [("mcp-session-id", session.as_str()), ("mcp-protocol-version", "2025-11-25")];
    assert_eq!(post(&served, &headers, "notifications/initialized", json!({})).status(), 202);
    let listed = message(post(&served, &headers, "tools/list", json!({})));
    assert!(names(&listed["result"]["tools"]).contains(&"count_files"));
    let called = message(post(&served, &headers, "tools/call", json!({"name": "count_files"})));
    assert_eq!(called["result"]["structuredContent"]["count"], 1);

    let unknown = [headers[0], ("mcp-protocol-version", "2031-01-01")];
    let refused = post(&served, &unknown, "tools/list", json!({}));
    assert_eq!(refused.status(), 400);
    assert!(refused.text().unwrap().contains("2025-11-25"));
}

#[test]
fn an_unknown_version_is_refused_with_those_supported() {
    let user = with_documents();
    let served = Served::start(&user);
    assert!(
        stateless(&served, "2026-07-28", "tools/list", json!({}))["result"]["tools"].is_array()
    );
    let error = &stateless(&served, "2031-01-01", "tools/list", json!({}))["error"];
    assert_eq!(error["code"], -32022);
    assert!(error["data"]["supported"].as_array().unwrap().contains(&json!("2026-07-28")));
}

#[test]
fn an_approval_counts_once_and_only_for_the_call_that_was_shown() {
    let user = with_documents();
    user.write("Private/diary.txt", "Dear diary");
    let served = Served::start(&user);
    let index = |folder: &str, state: &Value, action: &str| {
        let mut params = json!({"name": "index_files", "arguments": {"folder": folder}});
        if !state.is_null() {
            params["requestState"] = state.clone();
            params["inputResponses"] = json!({"approval": {"action": action}});
        }
        stateless(&served, "2026-07-28", "tools/call", params)["result"].take()
    };
    let ask = || index("~/New", &Value::Null, "")["requestState"].take();
    let asks_again = |result: Value| result["resultType"] == "input_required";

    assert!(asks_again(index("~/New", &json!("made up"), "accept")));
    assert!(asks_again(index("~/Private", &ask(), "accept")));
    let state = ask();
    assert_eq!(index("~/New", &state, "decline")["isError"], true);
    assert!(asks_again(index("~/New", &state, "accept")));
    assert_eq!(user.run(&["folders"]).stdout.lines().count(), 1);
    assert_eq!(index("~/New", &ask(), "accept")["isError"], false);
    user.run(&["folders"]).says("New");
}
