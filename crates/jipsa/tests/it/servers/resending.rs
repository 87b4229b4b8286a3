//! When a call is sent a second time, and what is said of it.

use serde_json::json;

use super::{call, error_response, received, with_token};
use crate::sandbox;

#[test]
fn a_call_is_sent_again_only_for_a_lost_session_or_a_refused_token() {
    let lost = error_response(404, "Session not found");
    let bare = json!({"status": 404, "body": "no such page"});
    let refusal = json!({"status": 401, "body": "upstream said no"});
    for (responses, status, sent, words) in [
        (json!([error_response(404, "recipient not found")]), 1, 1, "error: recipient not found"),
        (json!([{"status": 404, "body": {"error": "no such user"}}]), 1, 1, "error: no such user"),
        (json!([{"status": 500, "body": "disk full"}]), 1, 1, "disk full"),
        (json!([refusal]), 0, 2, "arrived"),
        (json!([refusal, refusal]), 1, 2, "upstream said no"),
        (json!([{"body": "endless"}]), 1, 1, "over 16 MiB"),
        (json!([lost]), 0, 2, "arrived"),
        (json!([bare]), 0, 2, "arrived"),
        (
            json!([lost, bare]),
            1,
            2,
            "once more in a new session, with the same outcome: HTTP 404 Not Found: no such page",
        ),
    ] {
        let user = sandbox();
        let _remote = with_token(&user, responses);
        call(&user, "s/t", json!({"it": "arrived"})).exits(status).says(words);
        assert_eq!(received(&user, "s", "tools/call").len(), sent, "{words}");
    }
}
