//! Who may call.

use jipsa_testkit::{Served, StdioClient};
use serde_json::{Value, json};

use super::{http, request, send};
use crate::sandbox;

fn status(served: &Served, path: &str, token: Option<&str>, headers: &[(&str, &str)]) -> u16 {
    let url = format!("{}{path}", served.url);
    let hello =
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": StdioClient::hello()});
    let mut request = if path == "/mcp" { http().post(url).json(&hello) } else { http().get(url) };
    request = request.header("accept", "application/json, text/event-stream");
    request = token.into_iter().fold(request, |it, token| it.bearer_auth(token));
    request = headers.iter().fold(request, |it, (name, value)| it.header(*name, *value));
    request.send().unwrap().status().as_u16()
}

#[test]
fn each_endpoint_takes_only_its_own_token_origin_and_host() {
    let user = sandbox();
    let served = Served::start(&user);
    let (mcp, api) = (Some(served.mcp_token.as_str()), Some(served.api_token.as_str()));
    let fetch = [("sec-fetch-mode", "cors"), ("sec-fetch-site", "cross-site")];
    for (path, own, other) in [("/mcp", mcp, api), ("/api/tools", api, mcp)] {
        let with = |token, headers: &[(&str, &str)]| status(&served, path, token, headers);
        assert_eq!(
            [with(own, &[]), with(own, &fetch), with(own, &[("host", "localhost")])],
            [200; 3]
        );
        assert_eq!([None, Some(""), Some("wrong"), other].map(|it| with(it, &[])), [401; 4]);
        for origin in ["https://evil.example", "http://127.0.0.1:1", "null", ""] {
            assert_eq!(with(own, &[("origin", origin)]), 403, "{origin} on {path}");
        }
        for host in [
            "evil.example",
            "127.0.0.1.evil.example",
            "evil.example@localhost",
            "localhost:evil.example",
        ] {
            assert_eq!(with(own, &[("host", host)]), 403, "{host} on {path}");
        }
        assert_eq!(with(own, &[("origin", &served.url)]), if path == "/mcp" { 403 } else { 200 });
    }
    assert_eq!(
        ["/api/openapi.json", "/api/nope"].map(|it| status(&served, it, None, &[])),
        [401; 2]
    );
}

#[test]
fn a_rotated_token_counts_at_once() {
    let user = sandbox();
    let served = Served::start(&user);
    assert_eq!(user.run(&["token", "--api", "--json"]).json()["token"], served.api_token);
    let new = user.run(&["token", "--api", "--rotate"]).exits(0).stdout;
    let with = |token: &str| status(&served, "/api/tools", Some(token), &[]);
    assert_eq!([with(&served.api_token), with(new.trim())], [401, 200]);
    assert_eq!(status(&served, "/mcp", Some(&served.mcp_token), &[]), 200);
}

#[test]
fn guessing_is_slowed_without_shutting_the_user_out() {
    let user = sandbox();
    let served = Served::start(&user);
    let (client, url) = (http(), format!("{}/api/tools", served.url));
    assert!((0..2_000).any(|_| client.get(&url).send().unwrap().status() == 429));
    assert_eq!(status(&served, "/api/tools", Some(&served.api_token), &[]), 200);
}

#[test]
fn a_bad_request_gets_an_error_with_a_code() {
    let user = sandbox();
    let served = Served::start(&user);
    let code = |(status, body): (u16, Value)| format!("{status} {}", body["error"]["code"]);
    for (line, body, expected) in [
        ("GET /nope", Value::Null, r#"404 "route_unknown""#),
        ("POST /command", json!({"txt": "hi"}), r#"422 "request_invalid""#),
        ("POST /command", json!({"text": "a".repeat(16 << 20)}), r#"413 "request_too_large""#),
        ("POST /confirm/1", json!({"answer": "once"}), r#"404 "question_unknown""#),
    ] {
        assert_eq!(code(send(&served, line, body)), expected);
    }
    let broken = request(&served, "POST /command").header("content-type", "application/json");
    assert_eq!(broken.body("{").send().unwrap().status(), 400);

    user.write(
        ".jipsa/jipsa.db",
        "This is no database, and it is long enough for SQLite to say so.",
    );
    let (status, body) = send(&served, "GET /log", Value::Null);
    assert_eq!((status, &body["error"]["code"]), (503, &json!("database_damaged")));
}
