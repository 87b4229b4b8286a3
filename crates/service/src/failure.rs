//! Errors as responses: `{"error": {"code", "message", "hint"}}`, in the user's language.

use std::sync::Arc;

use aide::OperationOutput;
use aide::generate::GenContext;
use aide::openapi::{self, Operation};
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use jipsa_app::service::Resident;
use jipsa_messages::{Kind, Problem, Report, problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::api::LARGEST_REQUEST;

pub(crate) struct Failure(Problem);

/// Why a request failed.
#[derive(Serialize, JsonSchema)]
struct Error {
    error: Report,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

impl IntoResponse for Failure {
    /// Its words are left to [`put_into_words`], which knows the language.
    fn into_response(self) -> Response {
        let status = match self.0.kind() {
            Kind::Unauthorized => StatusCode::UNAUTHORIZED,
            Kind::Refused => StatusCode::FORBIDDEN,
            Kind::NotFound | Kind::UnknownServer => StatusCode::NOT_FOUND,
            Kind::Conflict => StatusCode::CONFLICT,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::Malformed => StatusCode::UNPROCESSABLE_ENTITY,
            Kind::Busy => StatusCode::TOO_MANY_REQUESTS,
            Kind::DiskFull | Kind::Unwritable => StatusCode::INSUFFICIENT_STORAGE,
            Kind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Kind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Extension(self.0)).into_response()
    }
}

impl OperationOutput for Failure {
    type Inner = Report;

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
        let response = Json::<Error>::operation_response(context, operation);
        response.map(|response| (None, response)).into_iter().collect()
    }
}

/// Gives every error the one shape, those of axum's extractors too. MCP's own stay as they are.
pub(crate) async fn put_into_words(
    State(resident): State<Arc<Resident>>,
    request: Request,
    next: Next,
) -> Response {
    let is_mcp = request.uri().path() == "/mcp";
    let (mut head, body) = next.run(request).await.into_parts();
    let problem = match (head.extensions.remove::<Problem>(), head.status) {
        (Some(problem), _) => problem,
        (None, status) if is_mcp || !status.is_client_error() => {
            return Response::from_parts(head, body);
        }
        (None, StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED) => {
            problem!(NotFound: "route_unknown")
        }
        (None, StatusCode::PAYLOAD_TOO_LARGE) => {
            problem!(TooLarge: "request_too_large", megabytes = LARGEST_REQUEST >> 20)
        }
        (None, _) => {
            let said = axum::body::to_bytes(body, 1 << 10).await.unwrap_or_default();
            problem!(Malformed: "request_invalid", cause = String::from_utf8_lossy(&said))
        }
    };
    // An internal fault's cause is for the log, not for the caller.
    let problem = if head.status == StatusCode::INTERNAL_SERVER_ERROR {
        tracing::error!(%problem, "a request failed");
        problem!(Internal: "service_failed")
    } else {
        problem
    };
    head.headers.remove(CONTENT_LENGTH);
    head.headers.remove(CONTENT_TYPE);
    match head.status {
        StatusCode::UNAUTHORIZED => {
            head.headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
        }
        StatusCode::TOO_MANY_REQUESTS => head.headers.insert(RETRY_AFTER, HeaderValue::from(10)),
        _ => None,
    };
    let error = problem.report(resident.lang().await);
    (head.status, head.headers, Json(Error { error })).into_response()
}
