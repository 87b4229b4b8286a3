//! rmcp names the supported versions only when the unknown one is in a request's `_meta`.

use axum::Json;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use rmcp::model::ProtocolVersion;
use serde_json::json;

const UNSUPPORTED_VERSION: i32 = -32022;

/// Names them too when it is only in the header.
pub(super) async fn name_supported(request: Request, next: Next) -> Response {
    let supported = ProtocolVersion::KNOWN_VERSIONS;
    let header = request.headers().get("mcp-protocol-version");
    let unknown = header
        .map(|version| String::from_utf8_lossy(version.as_bytes()).into_owned())
        .filter(|version| supported.iter().all(|known| known.as_str() != version));
    let response = next.run(request).await;
    let is_bare = response.headers().get(CONTENT_TYPE).is_none_or(|it| it != "application/json");
    let Some(requested) = unknown.filter(|_| response.status().is_client_error() && is_bare) else {
        return response;
    };
    let error = json!({
        "code": UNSUPPORTED_VERSION,
        "message": "Unsupported protocol version",
        "data": {"requested": requested, "supported": supported},
    });
    (StatusCode::BAD_REQUEST, Json(json!({"jsonrpc": "2.0", "error": error}))).into_response()
}
