//! When a call is sent a second time, and what is said of it.

use serde_json::{Value, json};

use super::{call, error_response, received, with_token};
use crate::sandbox;

fn sends(tool: Value, status: i32, sent: usize, words: &str) {
    let user = sandbox();
    let _remote = with_token(&user, tool);
    call(&user, "s/t", json!({"it": "arrived"})).exits(status).says(words);
    assert_eq!(received(&user, "s", "tools/call").len(), sent, "{words}");
}

/// Refusals that a tool may have passed on from another service, after it ran.
fn doubtful() -> [Value; 3] {
    [
        json!({"status": 404, "body": "no such page"}),
        json!({"status": 401, "body": "upstream said no"}),
        json!({"status": 401, "headers": {"WWW-Authenticate": "Basic realm=upstream"}}),
    ]
}

#[test]
fn a_call_is_sent_again_when_the_reply_shows_that_it_did_not_run() {
    let lost = error_response(404, "Session not found");
    let challenge = json!({"WWW-Authenticate": r#"Bearer error="invalid_token""#});
    let expired = json!({"status": 401, "headers": challenge});
    for (responses, status, words) in [
        (json!([lost]), 0, "arrived"),
        (json!([{"status": 404, "body": "Not Found: Session not found\n"}]), 0, "arrived"),
        (json!([expired]), 0, "arrived"),
        (json!([expired, expired]), 1, "refused the credentials"),
        (json!([lost, lost]), 1, "once more in a new session, with the same outcome"),
    ] {
        sends(json!({"http": responses}), status, 2, words);
    }
}

#[test]
fn a_call_that_may_have_run_is_not() {
    for (response, words) in [
        (error_response(404, "recipient not found"), "error: recipient not found"),
        (error_response(404, "Session 7 not found"), "error: Session 7 not found"),
        (json!({"status": 404, "body": {"error": "no such user"}}), "error: no such user"),
        (json!({"status": 500, "body": "disk full"}), "disk full"),
        (json!({"body": "endless"}), "over 16 MiB"),
    ] {
        sends(json!({"http": [response]}), 1, 1, words);
    }
    for response in doubtful() {
        sends(json!({"http": [response]}), 1, 1, "without saying whether it had run");
    }
}

#[test]
fn a_tool_that_only_reads_is_tried_once_more() {
    let reading = |responses| json!({"http": responses, "annotations": {"readOnlyHint": true}});
    for response in doubtful() {
        sends(reading(json!([response])), 0, 2, "arrived");
        sends(reading(json!([response, response])), 1, 2, "refused the call");
    }
}
