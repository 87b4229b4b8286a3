//! A request within a session. rmcp's own takes any 404 for the session's end, unread.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use http::StatusCode;
use http::header::{CONTENT_TYPE, WWW_AUTHENTICATE};
use jipsa_fetch::body_within;
use reqwest::{RequestBuilder, Response};
use rmcp::model::JsonRpcMessage;
use rmcp::transport::streamable_http_client::{
    AuthRequiredError, SseError, StreamableHttpError as Error, StreamableHttpPostResponse as Answer,
};
use sse_stream::{Sse, SseStream};

use crate::fault::{Fault, LARGEST_MESSAGE};
use crate::mend;

/// What servers copied from the SDKs' examples say after a restart, where MCP prescribes a 404.
const LOST_SESSION: [&str; 2] =
    ["Bad Request: No valid session ID provided", "Bad Request: Server not initialized"];

pub(super) enum Posted {
    Answered(Box<Answer>),
    /// The server no longer knows the session, and says so in these words. Nothing has run.
    SessionLost(String),
    /// A 404 that doesn't say whether the session or something that a tool looked for is missing.
    NotFound(String),
    TooLarge,
}

pub(super) async fn send(request: RequestBuilder) -> Result<Posted, Error<reqwest::Error>> {
    let mut response = request.send().await.map_err(Error::Client)?;
    let status = response.status();
    let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
    let kind = header(CONTENT_TYPE);
    let is_refusal = matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN);
    if let Some(challenge) = header(WWW_AUTHENTICATE).filter(|_| is_refusal) {
        return Err(Error::AuthRequired(AuthRequiredError::new(challenge)));
    } else if matches!(status, StatusCode::ACCEPTED | StatusCode::NO_CONTENT) {
        return Ok(Posted::Answered(Answer::Accepted.into()));
    } else if status.is_success()
        && kind.as_ref().is_some_and(|kind| kind.to_lowercase().starts_with("text/event-stream"))
    {
        return Ok(Posted::Answered(Answer::Sse(events(response), None).into()));
    }

    let body = body_within(&mut response, LARGEST_MESSAGE).await.map_err(Error::Client)?;
    let Some(body) = body else { return Ok(Posted::TooLarge) };
    let body = String::from_utf8_lossy(&body);
    let is_not_found = status == StatusCode::NOT_FOUND;
    match mend::message(&body) {
        Some(JsonRpcMessage::Error(error)) if !is_refusal => {
            let words = &*error.error.message;
            // A tool may answer 404 too, having run, for something that it didn't find.
            let is_of_session = is_not_found && says_session_is_lost(words);
            Ok(match is_of_session || LOST_SESSION.contains(&words) {
                true => Posted::SessionLost(format!("HTTP {status}: {words}")),
                false => Posted::Answered(Answer::Json(JsonRpcMessage::Error(error), None).into()),
            })
        }
        Some(message) if status.is_success() => {
            Ok(Posted::Answered(Answer::Json(message, None).into()))
        }
        _ if status.is_success() => Err(Error::UnexpectedServerResponse(
            format!("{} that is no reply", kind.as_deref().unwrap_or("a body")).into(),
        )),
        _ if is_not_found && says_session_is_lost(&body) => {
            Ok(Posted::SessionLost(format!("HTTP {status}: {body}")))
        }
        _ if is_not_found => Ok(Posted::NotFound(format!("HTTP {status}: {body}"))),
        _ => Err(Error::UnexpectedServerResponse(format!("HTTP {status}: {body}").into())),
    }
}

/// Whether it says so and nothing more, as the SDKs do. "Session 7 not found" is a tool's word.
fn says_session_is_lost(text: &str) -> bool {
    const WORDS: [&str; 14] = [
        "not",
        "found",
        "invalid",
        "unknown",
        "expired",
        "terminated",
        "or",
        "has",
        "been",
        "id",
        "mcp",
        "the",
        "is",
        "session",
    ];
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    text.contains("session") && words.all(|word| WORDS.contains(&word))
}

/// The stream ends at an event that is too long.
fn events(response: Response) -> BoxStream<'static, Result<Sse, SseError>> {
    let unfinished = Arc::new(AtomicUsize::new(0));
    let count = unfinished.clone();
    let bytes = response.bytes_stream().map(move |chunk| {
        let chunk = chunk?;
        match count.fetch_add(chunk.len(), Ordering::Relaxed) > LARGEST_MESSAGE {
            true => Err(Fault::TooLarge),
            false => Ok(chunk),
        }
    });
    let events = SseStream::from_bytes_stream(bytes);
    events.inspect_ok(move |_| unfinished.store(0, Ordering::Relaxed)).boxed()
}
