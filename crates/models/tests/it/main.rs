#![allow(clippy::unwrap_used)]

mod odd_replies;
mod recordings;
mod retries;
mod search;
mod thinking;

use std::time::Duration;

use jipsa_models::{Client, Request, Target};
use jipsa_testkit::{ModelServer, Say};
use serde_json::{Value, json};

const KEY: &str = "key-0123456789";

fn target(model: &str, server: &ModelServer) -> Target {
    let (url, key) = (Some(server.origin()), Some(KEY.to_owned()));
    Target { model: model.parse().unwrap(), url, key, timeout: Duration::from_secs(60) }
}

fn client(model: &str, server: &ModelServer) -> Client {
    Client::new(target(model, server)).unwrap()
}

fn request() -> Request {
    let word = json!({"word": {"type": "string"}});
    let schema = json!({"type": "object", "properties": word, "required": ["word"]});
    Request {
        instructions: "Be brief.".into(),
        input: "안녕".into(),
        format: Some(("one", schema)),
    }
}

/// A stream with no final mark. An event is named after its `type`, if it has one.
fn events(events: impl IntoIterator<Item = Value>) -> Say {
    let event = |data: Value| {
        format!("event: {}\ndata: {data}\n\n", data["type"].as_str().unwrap_or("message"))
    };
    Say::raw(200, "text/event-stream", events.into_iter().map(event).collect::<String>())
}

fn delta(text: &str) -> Value {
    json!({"choices": [{"delta": {"content": text}, "finish_reason": null}]})
}

fn finish(reason: &str) -> Value {
    json!({"choices": [{"delta": {}, "finish_reason": reason}]})
}
