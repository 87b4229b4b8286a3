//! The HTTP requests of a session, each with a good token.

use std::collections::HashMap;
use std::sync::Arc;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use http::header::ACCEPT;
use http::{HeaderName, HeaderValue, StatusCode};
use parking_lot::Mutex;
use reqwest::RequestBuilder;
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpError as Error, StreamableHttpPostResponse,
};
use serde_json::json;
use sse_stream::Sse;

use super::oauth::Credentials;
use super::post::{self, Posted};
use crate::fault::Fault;
use crate::mend;

pub(super) type Headers = HashMap<HeaderName, HeaderValue>;

#[derive(Clone)]
pub(crate) struct Http {
    pub(super) client: reqwest::Client,
    pub(super) credentials: Option<Arc<Credentials>>,
    /// The requests that rmcp is about to send again, in a new session.
    pub(super) turned_away: Arc<Mutex<Vec<RequestId>>>,
}

/// When a request that was refused may be sent again.
#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Freely,
    /// A tool may pass on another service's 401 or 404, after it has done half of its work.
    IfNotRun,
}

impl Http {
    pub(super) async fn token(&self, rejected: Option<&str>) -> Result<Option<String>, Fault> {
        match &self.credentials {
            Some(credentials) => credentials.token(rejected).await,
            None => Ok(None),
        }
    }

    /// Gets a new token if the old one is refused, and sends the request again if that is safe.
    async fn authorized<T, F>(
        &self,
        repeat: Repeat,
        send: impl Fn(Option<String>) -> F,
    ) -> Result<T, Error<Fault>>
    where
        F: Future<Output = Result<T, Error<reqwest::Error>>>,
    {
        let token = self.token(None).await.map_err(Error::Client)?;
        let mut outcome = send(token.clone()).await;
        if let Some(rejected) = token.filter(|_| challenge(&outcome).is_some())
            && let Some(renewed) = self.token(Some(&rejected)).await.map_err(Error::Client)?
        {
            if repeat == Repeat::IfNotRun && !challenge(&outcome).is_some_and(is_about_token) {
                return Err(Error::Client(Fault::MayHaveRun(refusal_words(&outcome))));
            }
            outcome = send(Some(renewed)).await;
        }
        let Some(challenge) = challenge(&outcome) else { return outcome.map_err(reword) };
        Err(Error::Client(match &self.credentials {
            Some(credentials) if credentials.needs_browser() => credentials.refused(challenge),
            _ => Fault::Rejected(refusal_words(&outcome)),
        }))
    }

    /// If the session is lost, rmcp opens another and sends the request there, once.
    async fn request_in_session(
        &self,
        id: &RequestId,
        repeat: Repeat,
        request: impl Fn() -> RequestBuilder,
    ) -> Result<StreamableHttpPostResponse, Error<Fault>> {
        let is_second = self.turned_away.lock().extract_if(.., |it| it == id).count() > 0;
        let send = |token: Option<String>| {
            post::send(token.into_iter().fold(request(), RequestBuilder::bearer_auth))
        };
        match self.authorized(repeat, send).await? {
            Posted::Answered(answer) => Ok(*answer),
            Posted::TooLarge => Err(Error::Client(Fault::TooLarge)),
            Posted::NotFound(words) if repeat == Repeat::IfNotRun => {
                Err(Error::Client(Fault::MayHaveRun(without_markup(&words))))
            }
            Posted::SessionLost(words) | Posted::NotFound(words) if is_second => {
                Err(Error::Client(Fault::TurnedAwayTwice(without_markup(&words))))
            }
            Posted::SessionLost(_) | Posted::NotFound(_) => {
                self.turned_away.lock().push(id.clone());
                Err(Error::SessionExpired)
            }
        }
    }
}

/// An error page says nothing that its status doesn't.
fn without_markup(text: &str) -> String {
    text.split('<').next().unwrap_or_default().trim_end_matches([':', ' ', '\n']).to_owned()
}

/// Writes a reply that is slightly odd the way that rmcp reads it.
fn mended(mut event: Sse) -> Sse {
    let is_odd = |data: &&str| serde_json::from_str::<ServerJsonRpcMessage>(data).is_err();
    if let Some(message) = event.data.as_deref().filter(is_odd).and_then(mend::message) {
        event.data = Some(json!(message).to_string());
    }
    event
}

/// What a server that wants other credentials says of them.
fn challenge<T>(outcome: &Result<T, Error<reqwest::Error>>) -> Option<&str> {
    const BARE: &str = "HTTP 401";
    match outcome.as_ref().err()? {
        Error::AuthRequired(refusal) => Some(&refusal.www_authenticate_header),
        Error::InsufficientScope(refusal) => Some(&refusal.www_authenticate_header),
        Error::UnexpectedServerResponse(text) if text.starts_with(BARE) => Some(BARE),
        Error::Client(error) if error.status() == Some(StatusCode::UNAUTHORIZED) => Some(BARE),
        _ => None,
    }
}

/// Whether a challenge comes from the check of our token, which stands before every tool.
fn is_about_token(challenge: &str) -> bool {
    ["invalid_token", "insufficient_scope", "resource_metadata"]
        .iter()
        .any(|it| challenge.contains(it))
}

fn refusal_words<T>(outcome: &Result<T, Error<reqwest::Error>>) -> String {
    match outcome {
        Err(Error::UnexpectedServerResponse(text)) => without_markup(text),
        _ => challenge(outcome).unwrap_or_default().to_owned(),
    }
}

fn reword(error: Error<reqwest::Error>) -> Error<Fault> {
    Error::Client(match error {
        // The transports act on these.
        Error::SessionExpired => return Error::SessionExpired,
        Error::ServerDoesNotSupportSse => return Error::ServerDoesNotSupportSse,
        Error::UnexpectedContentType(kind) => return Error::UnexpectedContentType(kind),

        Error::Client(error) => error.into(),
        Error::ResponseBodyTooLarge { .. } => Fault::TooLarge,
        Error::HttpStatus(status) => Fault::Answered(status.to_string()),
        Error::UnexpectedServerResponse(text) if text.starts_with("HTTP ") => {
            Fault::Answered(without_markup(&text))
        }
        error => Fault::Unintelligible(error.to_string()),
    })
}

impl StreamableHttpClient for Http {
    type Error = Fault;

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _token: Option<String>,
        headers: Headers,
    ) -> Result<StreamableHttpPostResponse, Error<Fault>> {
        let post = |token| {
            let (uri, session) = (uri.clone(), session.clone());
            self.client.post_message(uri, message.clone(), session, token, headers.clone())
        };
        let id = if let JsonRpcMessage::Request(it) = &message { Some(&it.id) } else { None };
        let repeat = match &message {
            JsonRpcMessage::Request(it) if it.request.method() == "tools/call" => Repeat::IfNotRun,
            _ => Repeat::Freely,
        };
        let response = match (id, &session) {
            (Some(id), Some(session)) => {
                let request = || {
                    let request = self.client.post(&*uri).json(&message);
                    request
                        .headers(headers.clone().into_iter().collect())
                        .header(ACCEPT, "text/event-stream, application/json")
                        .header("mcp-session-id", &**session)
                };
                self.request_in_session(id, repeat, request).await?
            }
            _ => self.authorized(repeat, post).await?,
        };
        Ok(match response {
            StreamableHttpPostResponse::Json(JsonRpcMessage::Error(mut refusal), session) => {
                // Servers often leave the id out of a refusal, and its caller would wait in vain.
                refusal.id = id.cloned().or(refusal.id);
                StreamableHttpPostResponse::Json(JsonRpcMessage::Error(refusal), session)
            }
            StreamableHttpPostResponse::Sse(events, session) => {
                StreamableHttpPostResponse::Sse(events.map_ok(mended).boxed(), session)
            }
            response => response,
        })
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _token: Option<String>,
        headers: Headers,
    ) -> Result<BoxStream<'static, Result<Sse, SseError>>, Error<Fault>> {
        let get = |token| {
            let (uri, session) = (uri.clone(), session.clone());
            self.client.get_stream(uri, session, last_event.clone(), token, headers.clone())
        };
        Ok(self.authorized(Repeat::Freely, get).await?.map_ok(mended).boxed())
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        _token: Option<String>,
        headers: Headers,
    ) -> Result<(), Error<Fault>> {
        let delete = |token| {
            self.client.delete_session(uri.clone(), session.clone(), token, headers.clone())
        };
        self.authorized(Repeat::Freely, delete).await
    }
}
