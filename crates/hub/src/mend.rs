//! Reading a reply that is not quite JSON-RPC, so that its caller doesn't wait in vain.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rmcp::model::{ErrorCode, ServerJsonRpcMessage};
use serde_json::{Value, json};

type Pattern = LazyLock<Result<Regex, regex::Error>>;

/// Half of a surrogate pair, as a text that was cut short has.
static HALF_PAIR: Pattern =
    LazyLock::new(|| Regex::new(r"(?i-u)\\ud[89ab]\w\w\\ud[c-f]\w\w|(?<odd>\\ud[89a-f]\w\w)|\\\\"));
/// What Python writes for numbers that JSON lacks.
static NO_NUMBER: Pattern =
    LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|(?<odd>NaN|-?Infinity)"#));

/// A message, mended if need be.
pub(crate) fn message(text: &str) -> Option<ServerJsonRpcMessage> {
    serde_json::from_str(text).ok().or_else(|| reply(json(text)?))
}

pub(crate) fn json(text: &str) -> Option<Value> {
    let mended = || replace(&NO_NUMBER, &replace(&HALF_PAIR, text, r"\ufffd")?, "null");
    serde_json::from_str(text).ok().or_else(|| serde_json::from_str(&mended()?).ok())
}

/// The reply that was meant, if `said` has a result or an error.
pub(crate) fn reply(said: Value) -> Option<ServerJsonRpcMessage> {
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

fn replace(pattern: &Pattern, text: &str, odd: &str) -> Option<String> {
    let mend = |found: &Captures<'_>| found.name("odd").map_or(&found[0], |_| odd).to_owned();
    Some(pattern.as_ref().ok()?.replace_all(text, mend).into_owned())
}
