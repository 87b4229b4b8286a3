//! What the providers really send, on the routes that Jipsa uses.

use std::fs;
use std::sync::Mutex;

use jipsa_messages::Lang;
use jipsa_models::{Model, Tokens};
use jipsa_testkit::{ModelServer, Say, public_data};
use serde_json::Value;

use crate::{KEY, client, request};

const GEMINI: &str = "gemini:gemini-2.5-flash";
const CHAT: &str = "openai:gpt-4.1-nano";
const RESPONSES: &str = "openai:gpt-5.4-mini";
const ANTHROPIC: &str = "anthropic:claude-sonnet-4-6";
const GROQ: &str = "groq:openai/gpt-oss-20b";

/// A server that replays one recording, and the path at which it was recorded.
fn replay(file: &str) -> (ModelServer, String) {
    let folder = public_data("providers");
    let index: Vec<Value> =
        serde_json::from_slice(&fs::read(folder.join("index.json")).unwrap()).unwrap();
    let entry = index.iter().find(|entry| entry["file"] == file).unwrap();
    let status = entry["status"].as_u64().unwrap() as u16;
    let reply = Say::raw(
        status,
        entry["content_type"].as_str().unwrap(),
        fs::read(folder.join(file)).unwrap(),
    );
    (ModelServer::start(move |_| reply.clone()), entry["request_path"].as_str().unwrap().to_owned())
}

#[jipsa_testkit::needs_data("providers")]
#[tokio::test]
async fn structured_replies_give_their_text_and_tokens() {
    let (bearer, chat) = ("authorization", "/response_format/json_schema/schema");
    for (model, file, key_header, schema, field, input) in [
        (
            GEMINI,
            "gemini/structured.json",
            "x-goog-api-key",
            "/generationConfig/responseJsonSchema",
            "attendees",
            38,
        ),
        (CHAT, "openai/structured.json", bearer, chat, "word", 89),
        (
            RESPONSES,
            "openai/responses_structured.json",
            bearer,
            "/text/format/schema",
            "category",
            64,
        ),
        (
            ANTHROPIC,
            "anthropic/structured.json",
            "x-api-key",
            "/output_config/format/schema",
            "summary",
            244,
        ),
        (GROQ, "groq/structured.json", bearer, chat, "lane", 260),
        // Ollama is reached on its OpenAI route, where it answers as llama.cpp does.
        ("ollama:qwen3:4b", "llamacpp/structured.json", bearer, chat, "steps", 37),
    ] {
        let (server, path) = replay(file);
        let reply = client(model, &server).complete(&request()).await.unwrap();
        let data: Value = serde_json::from_str(&reply.text).unwrap();
        assert!(data.get(field).is_some(), "{file}: {data}");
        assert_eq!(reply.tokens.input, input, "{file}");

        let [heard] = server.heard().try_into().unwrap();
        assert_eq!(heard.path, path);
        assert!(heard.headers[key_header].ends_with(KEY), "{file}");
        let sent = heard.body.to_string();
        assert!(heard.body.pointer(&format!("{schema}/properties/word")).is_some(), "{sent}");
        assert!(sent.contains("Be brief.") && sent.contains("안녕") && !sent.contains("\"tools\""));
    }
}

#[jipsa_testkit::needs_data("providers")]
#[tokio::test]
async fn each_error_has_its_own_message_and_is_not_retried() {
    for (model, file, code, words) in [
        (GEMINI, "gemini/bad_key_400.json", "model_bad_key", "API key"),
        (GEMINI, "gemini/quota_429.json", "model_rate_limited", "48 seconds"),
        (GEMINI, "gemini/safety_block.json", "model_refused", "SAFETY"),
        (RESPONSES, "openai/bad_key_401.json", "model_bad_key", "API key"),
        (RESPONSES, "openai/no_credit_429.json", "model_quota_spent", "used up"),
        (CHAT, "openai/refusal.json", "model_refused", "cannot assist"),
        (CHAT, "openai/bad_param_400.json", "model_rejected", "temperature"),
        (ANTHROPIC, "anthropic/bad_key_401.json", "model_bad_key", "API key"),
        (ANTHROPIC, "anthropic/schema_limit_400.json", "model_rejected", "optional parameters"),
        (GROQ, "groq/bad_key_401.json", "model_bad_key", "API key"),
        (GROQ, "groq/tool_use_failed_400.json", "model_rejected", "validation failed"),
        ("compatible:smol", "llamacpp/context_400.json", "model_rejected", "context size"),
    ] {
        let (server, _) = replay(file);
        let report =
            client(model, &server).complete(&request()).await.unwrap_err().report(Lang::En);
        assert_eq!(report.code, code, "{file}");
        assert!(report.to_string().contains(words), "{file}: {report}");
        assert_eq!(server.heard().len(), 1, "{file}");
    }
}

/// No model is offered tools, so a tool call is a reply with nothing in it.
#[jipsa_testkit::needs_data("providers")]
#[tokio::test]
async fn a_tool_call_is_never_taken_for_text() {
    for (model, file) in [
        (GEMINI, "gemini/parallel_tools.json"),
        (CHAT, "openai/parallel_tools.json"),
        (RESPONSES, "openai/responses_tool_call.json"),
        (GROQ, "groq/parallel_tools.json"),
        ("compatible:smol", "llamacpp/tool_call.json"),
    ] {
        let (server, _) = replay(file);
        assert_eq!(client(model, &server).complete(&request()).await.unwrap().text, "", "{file}");
    }
}

#[jipsa_testkit::needs_data("providers")]
#[tokio::test]
async fn streams_give_their_text_in_pieces() {
    for (model, file, expected) in [
        (GEMINI, "gemini/parallel_tools_stream.sse", &[][..]),
        (CHAT, "openai/parallel_tools_stream.sse", &[]),
        (
            ANTHROPIC,
            "anthropic/parallel_tools_stream.sse",
            &["I'll call both tools", " simultaneously right now!"],
        ),
    ] {
        let (server, _) = replay(file);
        let pieces = Mutex::new(Vec::new());
        let keep = |piece: &str| {
            pieces.lock().unwrap().extend((!piece.is_empty()).then(|| piece.to_owned()))
        };
        let reply = client(model, &server).stream(&request(), &keep).await.unwrap();
        assert_eq!(*pieces.lock().unwrap(), expected, "{file}");
        assert_eq!(reply.text, expected.concat());
        assert_ne!(reply.tokens, Tokens::default(), "{file}");
    }
}
