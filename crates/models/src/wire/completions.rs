//! OpenAI's chat completions. Dozens of servers speak it, each a little differently, and `genai`
//! reads only those that keep to the letter.

use futures::{StreamExt, stream};
use genai::chat::{JsonSchemaDialect, sanitize_json_schema};
use serde_json::{Value, json};
use url::Url;

use super::frames::{Frame, Frames};
use super::{Delivery, Piece, Pieces, Stop};
use crate::failure::Failure;
use crate::{Request, Target, Tokens, search};

/// The reasons to stop that leave a reply unfinished. Servers have many more words for its proper end.
const UNFINISHED: [&str; 9] =
    ["length", "max_", "limit", "error", "fail", "abort", "cancel", "incomplete", "insufficient"];

pub(crate) struct Completions {
    http: reqwest::Client,
    url: Url,
    key: Option<String>,
    model: String,
}

impl Completions {
    pub(super) fn new(http: reqwest::Client, mut url: Url, target: &Target) -> Self {
        url.set_path(&format!("{}chat/completions", url.path()));
        Self { http, url, key: target.key.clone(), model: target.model.name.clone() }
    }

    pub(super) async fn send(
        &self,
        request: &Request,
        delivery: Delivery,
    ) -> Result<Pieces<'static>, Failure> {
        let mut post = self.http.post(self.url.clone()).json(&self.body(request, delivery));
        if let Some(key) = &self.key {
            post = post.bearer_auth(key);
        }
        let response = post.send().await?;
        let status = response.status();
        if !status.is_success() {
            let headers = response.headers().clone();
            return Err(Failure::of_response(status.as_u16(), &headers, &response.text().await?));
        }
        let frames = stream::unfold(Some((response, Frames::default())), async |reading| {
            let (mut response, mut frames) = reading?;
            Some(match response.chunk().await {
                Ok(Some(bytes)) => (frames.push(&bytes), Some((response, frames))),
                Ok(None) => (frames.finish(), None),
                Err(error) => (vec![Err(error.into())], None),
            })
        });
        let pieces = frames.flat_map(stream::iter).flat_map(|frame| stream::iter(pieces(frame)));
        Ok(pieces.boxed())
    }

    fn body(&self, request: &Request, delivery: Delivery) -> Value {
        let mut body = json!({
            "model": self.model,
            "stream": delivery == Delivery::Streamed,
            "messages": [
                {"role": "system", "content": request.instructions},
                {"role": "user", "content": request.input},
            ],
        });
        if let Some((name, schema)) = &request.format {
            let schema = sanitize_json_schema(schema, JsonSchemaDialect::OpenAiStrict);
            let format = json!({"name": name, "strict": true, "schema": schema});
            body["response_format"] = json!({"type": "json_schema", "json_schema": format});
        }
        if delivery == Delivery::Streamed {
            body["stream_options"] = json!({"include_usage": true});
        }
        body
    }
}

/// What a whole reply holds, or one event of a streamed one.
fn pieces(frame: Result<Frame, Failure>) -> Vec<Result<Piece, Failure>> {
    let body = match frame {
        Ok(Frame::Event(body)) => return event(&body),
        Ok(Frame::Document(body)) => body,
        Ok(Frame::Done) => return vec![Ok(Piece::End)],
        Err(failure) => return vec![Err(failure)],
    };
    let choice = &body["choices"][0];
    let is_whole = choice["message"].is_object() || choice["text"].is_string();
    let mut pieces = event(&body);
    if is_whole {
        pieces.extend([Piece::Sources(search::sources(choice)), Piece::End].map(Ok));
    } else if !choice["delta"].is_object() {
        pieces.push(Err(Failure::of_no_reply(&body.to_string())));
    }
    pieces
}

fn event(body: &Value) -> Vec<Result<Piece, Failure>> {
    let choice = &body["choices"][0];
    // Some servers repeat the whole message beside the last delta.
    let said = if choice["delta"].is_object() { &choice["delta"] } else { &choice["message"] };
    let is_given = |field: &Value| field.as_str().is_some_and(|text| !text.is_empty());
    let mut pieces = Vec::new();
    if is_given(&said["reasoning_content"]) || is_given(&said["reasoning"]) {
        pieces.push(Ok(Piece::Aside));
    }
    match if said.is_null() { &choice["text"] } else { &said["content"] } {
        Value::Array(parts) => pieces.extend(parts.iter().filter_map(part).map(Ok)),
        content => pieces.extend(part(content).map(Ok)),
    }
    pieces.extend(Failure::within(body).map(Err));
    pieces.extend(tokens(body).map(Piece::Tokens).map(Ok));
    pieces.extend(choice["finish_reason"].as_str().filter(|it| !it.is_empty()).map(stop));
    pieces
}

fn part(part: &Value) -> Option<Piece> {
    match part["type"].as_str() {
        Some("thinking" | "reasoning" | "reasoning_text") => Some(Piece::Aside),
        _ => {
            let text = part.as_str().or(part["text"].as_str()).filter(|text| !text.is_empty());
            Some(Piece::Text(text?.to_owned()))
        }
    }
}

fn tokens(body: &Value) -> Option<Tokens> {
    let usage = [&body["usage"], &body["x_groq"]["usage"]].into_iter().find(|it| it.is_object())?;
    let count = |name: &str| usage[name].as_u64().and_then(|n| n.try_into().ok()).unwrap_or(0);
    Some(Tokens { input: count("prompt_tokens"), output: count("completion_tokens") })
}

fn stop(reason: &str) -> Result<Piece, Failure> {
    let reason = reason.to_lowercase();
    if reason == "content_filter" {
        return Err(Failure::Refused(reason));
    }
    let is_cut = UNFINISHED.iter().any(|sign| reason.contains(sign));
    Ok(Piece::Stop(if is_cut { Stop::Cut } else { Stop::Finished }))
}
