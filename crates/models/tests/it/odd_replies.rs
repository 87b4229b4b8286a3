//! Replies that stray from the format, as those of local servers do.

use std::sync::Mutex;

use jipsa_messages::{Lang, Problem};
use jipsa_models::{Model, Reply, Tokens};
use jipsa_testkit::{ModelServer, Say};
use serde_json::{Value, json};

use crate::{client, delta, events, finish, request};

const LOCAL: &str = "compatible:small";

/// The outcome of a streamed request, and what was shown of it.
async fn streamed(model: &str, reply: Say) -> (Result<Reply, Problem>, String) {
    let (server, shown) = (ModelServer::script([reply]), Mutex::new(String::new()));
    let show = |piece: &str| shown.lock().unwrap().push_str(piece);
    let outcome = client(model, &server).stream(&request(), &show).await;
    (outcome, shown.into_inner().unwrap())
}

async fn whole(model: &str, reply: Say) -> Result<Reply, Problem> {
    client(model, &ModelServer::script([reply])).complete(&request()).await
}

fn document(body: Value) -> Say {
    Say::raw(200, "application/json", body.to_string())
}

fn message(message: Value, reason: &str) -> Value {
    json!({"choices": [{"message": message, "finish_reason": reason}]})
}

#[tokio::test]
async fn an_answer_is_read_however_it_is_framed() {
    let (a, b, stop) = (delta("안녕, "), delta("friend."), finish("stop"));
    let all = message(json!({"content": "안녕, friend."}), "stop");
    let parts = json!([
        {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]},
        {"type": "text", "text": "안녕, "},
        "friend.",
    ]);
    let thought = json!({"choices": [{"delta": {"content": null, "reasoning_content": "Hm."}}]});
    let repeated = json!({"choices": [{"delta": {}, "message": {"content": "안녕, friend."}}]});
    let nothing = json!({"choices": [], "error": null});
    for body in [
        format!("data: {a}\n\ndata: {b}\n\ndata: {stop}\n\n"),
        format!("data: {a}\n\ndata: {b}\n\ndata: {stop}"),
        format!("data: {a}\n\ndata: {b}\n\ndata: [DONE]"),
        format!("data:{a}\ndata:{b}\ndata:{}\n", finish("eos_token")),
        format!("\u{FEFF}data: {a}\r\n\r\n: ping\r\n\r\ndata: {b}\r\rdata: [DONE]\r\r"),
        format!(
            "event: ping\ndata: alive\n\ndata:\n\nid: 1\ndata: {a}\n\ndata: {b}\n\ndata: {stop}\n"
        ),
        format!("data: {a}\n\ndata: {{\"choices\":\ndata: {}}}\n\ndata: [DONE]\n", b["choices"]),
        format!("data: {nothing}\n\ndata: {thought}\n\ndata: {a}\n\ndata: {b}\n\ndata: [DONE]\n\n"),
        format!("data: {a}\n\ndata: {b}\n\ndata: {repeated}\n\ndata: {stop}\n\ndata: {{\"us"),
        format!("data: {all}\n\n"),
        format!("{a}\n{b}\n{stop}\n"),
        format!("{all}"),
        format!(": processing\n\n \n{all:#}\n"),
        message(json!({"content": parts}), "stop").to_string(),
        json!({"choices": [{"message": {"content": "안녕, friend.", "reasoning": "Hm."}}]})
            .to_string(),
        json!({"choices": [{"text": "안녕, friend."}]}).to_string(),
    ] {
        for content_type in ["text/event-stream", "application/json", "text/plain"] {
            let reply = Say::raw(200, content_type, body.clone());
            let expected = Reply { text: "안녕, friend.".into(), ..Reply::default() };
            assert_eq!(whole(LOCAL, reply.clone()).await, Ok(expected.clone()), "{body}");
            assert_eq!(
                streamed(LOCAL, reply).await,
                (Ok(expected.clone()), expected.text),
                "{body}"
            );
        }
    }
}

#[tokio::test]
async fn tokens_count_without_the_final_mark() {
    let usage = json!({"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 2}});
    let (reply, _) = streamed(LOCAL, events([delta("Hi"), finish("stop"), usage])).await;
    assert_eq!(reply.unwrap().tokens, Tokens { input: 7, output: 2 });
}

#[tokio::test]
async fn a_200_with_no_reply_is_an_error_in_the_servers_words() {
    let words = "Unexpected endpoint or method";
    for (reply, expected) in [
        (document(json!({"error": words})), words),
        (document(json!({"error": {"message": words, "code": 404}})), words),
        (document(json!([{"error": {"message": words}}])), words),
        (document(json!({"detail": words})), words),
        (document(json!({"object": "error", "message": words})), words),
        (Say::raw(200, "text/plain", words), words),
        (document(json!({})), "not a chat reply"),
        (document(json!({"choices": []})), "not a chat reply"),
        (document(json!({"object": "list", "data": []})), "not a chat reply"),
        (Say::raw(200, "text/html", "<!doctype html>\n<p>Sign in</p>"), "not a chat reply"),
        (Say::raw(200, "application/json", ""), "not a chat reply"),
    ] {
        let (outcome, shown) = streamed(LOCAL, reply.clone()).await;
        assert!(outcome.unwrap_err().to_string().contains(expected), "{reply:?}");
        assert_eq!(shown, "");
        for model in [LOCAL, "groq", "gemini", "anthropic", "openai"] {
            let problem = whole(model, reply.clone()).await.unwrap_err();
            assert!(problem.to_string().contains(expected), "{model}: {problem}");
        }
    }
}

#[tokio::test]
async fn a_stream_that_fails_keeps_its_start_and_says_why() {
    let (start, error) = (delta("The rent is"), json!({"message": "out of memory"}));
    for (rest, told) in [
        (format!("data: {{\"error\":{error}}}\n\ndata: [DONE]\n\n"), "broke off: out of memory"),
        (format!("event: error\ndata: {error}\n\n"), "broke off: out of memory"),
        (format!("error: {error}\n\ndata: [DONE]\n\n"), "broke off: out of memory"),
        ("data: {\"choices\":[{\"del".into(), "broke off."),
        ("data: {\"choices\"]\n\ndata: [DONE]\n\n".into(), "broke off."),
        (String::new(), "broke off."),
    ] {
        let reply = Say::raw(200, "text/event-stream", format!("data: {start}\n\n{rest}"));
        let (outcome, shown) = streamed(LOCAL, reply).await;
        let report = outcome.unwrap_err().report(Lang::En);
        assert!(report.message.ends_with(told), "{rest}: {report}");
        assert_eq!(shown, "The rent is");
    }
}

#[tokio::test]
async fn every_provider_says_when_a_reply_was_cut() {
    let text = json!([{"type": "text", "text": "Half"}]);
    let chat = |reason| {
        (message(json!({"content": "Half"}), reason), events([delta("Half"), finish(reason)]))
    };
    let gemini = |reason| {
        let content = json!({"parts": [{"text": "Half"}]});
        let body = json!({"candidates": [{"content": content, "finishReason": reason}]});
        (body.clone(), events([body]))
    };
    let anthropic = |reason| {
        let stream = [
            json!({"type": "content_block_start", "content_block": {"type": "text", "text": ""}}),
            json!({"type": "content_block_delta", "delta": {"type": "text_delta", "text": "Half"}}),
            json!({"type": "message_delta", "delta": {"stop_reason": reason}}),
            json!({"type": "message_stop"}),
        ];
        (json!({"content": text, "stop_reason": reason}), events(stream))
    };
    let responses = |status| {
        let content = json!([{"type": "output_text", "text": "Half"}]);
        let output = json!([{"type": "message", "role": "assistant", "content": content}]);
        let body = json!({"id": "r", "model": "m", "status": status, "output": output});
        let stream = [
            json!({"type": "response.output_text.delta", "delta": "Half"}),
            json!({"type": format!("response.{status}"), "response": body}),
        ];
        (body, events(stream))
    };
    for (model, (body, stream), cut) in [
        (LOCAL, chat("stop"), false),
        (LOCAL, chat("length"), true),
        (LOCAL, chat("error"), true),
        ("ollama:small", chat("abort"), true),
        ("groq", chat("length"), true),
        ("gemini", gemini("STOP"), false),
        ("gemini", gemini("MAX_TOKENS"), true),
        ("gemini", gemini("OTHER"), true),
        ("anthropic", anthropic("end_turn"), false),
        ("anthropic", anthropic("max_tokens"), true),
        ("openai", responses("completed"), false),
        ("openai", responses("incomplete"), true),
    ] {
        let expected = Ok(Reply { text: "Half".into(), cut, ..Reply::default() });
        assert_eq!(whole(model, document(body.clone())).await, expected, "{body}");
        assert_eq!(streamed(model, stream).await.0, expected, "{body}");
    }
}

#[tokio::test]
async fn a_dropped_stream_is_not_whole_for_any_provider() {
    for (model, event) in [
        ("gemini", json!({"candidates": [{"content": {"parts": [{"text": "Half"}]}}]})),
        ("openai", json!({"type": "response.output_text.delta", "delta": "Half"})),
    ] {
        let (outcome, shown) = streamed(model, events([event])).await;
        assert_eq!((outcome.unwrap_err().code(), &*shown), ("model_broke_off", "Half"));
    }
}
