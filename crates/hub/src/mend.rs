//! Reading a reply that is not quite JSON-RPC, so that its caller doesn't wait in vain.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rmcp::model::{ErrorCode, ServerJsonRpcMessage};
use serde_json::{Value, json};

/// Half of a surrogate pair. JSON permits it, and the TypeScript SDK sends one for a text that was
/// cut in the middle of an emoji, but no Rust string can hold it.
static HALF_PAIR: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\\ud[89ab]\w\w\\ud[c-f]\w\w|(?<half>\\ud[89a-f]\w\w)|\\\\")
});

/// A message, even one whose `result` and `error` are not quite as prescribed.
pub(crate) fn message(text: &str) -> Option<ServerJsonRpcMessage> {
    serde_json::from_str(text).ok().or_else(|| {
        let whole = |it: &Captures<'_>| it.name("half").map_or(&it[0], |_| r"\ufffd").to_owned();
        let text = HALF_PAIR.as_ref().ok()?.replace_all(text, whole);
        serde_json::from_str(&text).ok().or_else(|| reply(serde_json::from_str(&text).ok()?))
    })
}

/// The reply that was meant, if `said` has a result or an error.
fn reply(said: Value) -> Option<ServerJsonRpcMessage> {
    let mut reply = json!({"jsonrpc": "2.0", "id": said["id"]});
    match &said["error"] {
        _ if !said["method"].is_null() => return None,
        Value::Null | Value::Bool(false) => reply["result"] = said.get("result")?.clone(),
        error => {
            let code = error["code"].as_i64().and_then(|code| i32::try_from(code).ok());
            let words = error["message"].as_str().or(error.as_str());
            reply["error"] = json!({
                "code": code.unwrap_or(ErrorCode::INTERNAL_ERROR.0),
                "message": words.map_or_else(|| error.to_string(), String::from),
                "data": error["data"],
            });
        }
    }
    serde_json::from_str(&reply.to_string()).ok()
}

/// Fills in what a server left out of its answer to `initialize`. Tells whether `result` is one.
pub(crate) fn greeting(result: &mut Value) -> bool {
    if !result["protocolVersion"].is_string() {
        return false;
    }
    for key in ["serverInfo", "capabilities"] {
        if !result[key].is_object() {
            result[key] = json!({});
        }
    }
    for key in ["name", "version"] {
        let word = &mut result["serverInfo"][key];
        if !word.is_string() {
            *word = word.as_number().map(ToString::to_string).unwrap_or_default().into();
        }
    }
    for offer in result["capabilities"].as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
        if let Value::Bool(is_made) = *offer {
            *offer = if is_made { json!({}) } else { Value::Null };
        }
    }
    true
}
