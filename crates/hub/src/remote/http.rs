//! The HTTP requests of a session, each with a good token.

use std::collections::HashMap;
use std::sync::Arc;

use futures::stream::BoxStream;
use http::{HeaderName, HeaderValue, StatusCode};
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpError as Error, StreamableHttpPostResponse,
};
use sse_stream::Sse;

use super::oauth::Credentials;
use crate::fault::Fault;

pub(super) type Headers = HashMap<HeaderName, HeaderValue>;

/// What servers copied from the SDKs' examples say after a restart, where MCP prescribes a 404.
/// The request has not run, so rmcp may open a new session and send it there.
const LOST_SESSION: [&str; 2] =
    ["Bad Request: No valid session ID provided", "Bad Request: Server not initialized"];

#[derive(Clone)]
pub(crate) struct Http {
    pub(super) client: reqwest::Client,
    pub(super) credentials: Option<Arc<Credentials>>,
}

impl Http {
    pub(super) async fn token(&self, rejected: Option<&str>) -> Result<Option<String>, Fault> {
        match &self.credentials {
            Some(credentials) => credentials.token(rejected).await,
            None => Ok(None),
        }
    }

    /// Sends a request again with a new token if the old one is refused. A request that was turned
    /// away at the door has not run.
    async fn authorized<T, F>(&self, send: impl Fn(Option<String>) -> F) -> Result<T, Error<Fault>>
    where
        F: Future<Output = Result<T, Error<reqwest::Error>>>,
    {
        let token = self.token(None).await.map_err(Error::Client)?;
        let mut outcome = send(token.clone()).await;
        if let Some(rejected) = token.filter(|_| challenge(&outcome).is_some())
            && let Some(renewed) = self.token(Some(&rejected)).await.map_err(Error::Client)?
        {
            outcome = send(Some(renewed)).await;
        }
        match (challenge(&outcome), &self.credentials) {
            (Some(challenge), Some(credentials)) => {
                Err(Error::Client(credentials.refused(challenge)))
            }
            (Some(challenge), None) => Err(Error::Client(Fault::Rejected(challenge.to_owned()))),
            (None, _) => outcome.map_err(reword),
        }
    }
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
            // An error page says nothing that its status doesn't.
            let before_markup = text.split('<').next().unwrap_or_default();
            Fault::Answered(before_markup.trim_end_matches([':', ' ', '\n']).to_owned())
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
        let mut response = self.authorized(post).await?;
        if let StreamableHttpPostResponse::Json(JsonRpcMessage::Error(refusal), _) = &mut response
            && let JsonRpcMessage::Request(request) = &message
        {
            if session.is_some() && LOST_SESSION.contains(&&*refusal.error.message) {
                return Err(Error::SessionExpired);
            }
            // Servers often leave the id out of a refusal, and its caller would wait in vain.
            refusal.id = Some(request.id.clone());
        }
        Ok(response)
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
        self.authorized(get).await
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
        self.authorized(delete).await
    }
}
