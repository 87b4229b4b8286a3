#![allow(clippy::unwrap_used)]

mod recordings;
mod retries;

use std::time::Duration;

use jipsa_models::{Client, Request, Target};
use jipsa_testkit::ModelServer;
use serde_json::json;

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
