//! Each provider's own search of the web.

use std::fs;

use jipsa_models::{Reply, Request};
use jipsa_testkit::{Heard, ModelServer, Say, public_data};
use serde_json::json;

use crate::{client, request};

async fn search(model: &str, body: impl Into<Vec<u8>>) -> (Reply, Heard) {
    let server = ModelServer::script([Say::raw(200, "application/json", body)]);
    let reply = client(model, &server).search(&Request { format: None, ..request() }).await;
    (reply.unwrap(), server.heard().remove(0))
}

#[jipsa_testkit::needs_data("web")]
#[tokio::test]
async fn recorded_searches_give_their_text_and_sources() {
    for (model, sign, value, has_sources) in [
        ("anthropic", "/tools/0/type", json!("web_search_20250305"), true),
        ("gemini", "/tools/0/googleSearch", json!({}), true),
        ("groq", "/model", json!("groq/compound"), true),
        ("openai", "/tools/0/type", json!("web_search"), false),
    ] {
        let recording = public_data("web").join(format!("search/{model}.response.json"));
        let (reply, heard) = search(model, fs::read(recording).unwrap()).await;
        assert_eq!(heard.body.pointer(sign), Some(&value), "{model}");
        assert!(reply.text.contains("San Francisco") && !reply.cut, "{model}: {reply:?}");
        assert_eq!(!reply.sources.is_empty(), has_sources, "{model}");
    }
}

#[tokio::test]
async fn an_older_openai_model_searches_too_and_each_web_source_is_given_once() {
    let cite = |url| json!({"type": "url_citation", "url": url, "title": "Tides"});
    let urls = ["https://a.example/", "javascript:alert(1)", "https://a.example/"];
    let text = json!({"type": "output_text", "text": "At noon.", "annotations": urls.map(cite)});
    let output = json!([{"type": "message", "role": "assistant", "content": [text]}]);
    let body = json!({"id": "r", "status": "completed", "model": "gpt-4.1", "output": output});
    let (reply, heard) = search("openai:gpt-4.1", body.to_string()).await;
    assert_eq!(heard.path, "/v1/responses");
    let sources: Vec<_> = reply.sources.iter().map(|it| (&*it.title, &*it.url)).collect();
    assert_eq!(sources, [("Tides", "https://a.example/")]);
}

#[tokio::test]
async fn a_provider_with_no_search_is_not_asked() {
    let server = ModelServer::script([]);
    let problem = client("ollama:any", &server).search(&request()).await.unwrap_err();
    assert_eq!((problem.code(), server.heard().len()), ("model_cannot_search", 0));
}
