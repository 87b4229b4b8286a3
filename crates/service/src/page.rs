//! The page's files, which are built into the program, and the video player. None needs a token.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY};
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use include_dir::{Dir, File, include_dir};
use jipsa_app::service::Resident;
use serde::Deserialize;

use crate::failure::Failure;

static FILES: Dir = include_dir!("$OUT_DIR/page");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; \
    base-uri 'none'; form-action 'none'";

#[derive(Deserialize)]
struct Video {
    v: String,
    #[serde(default)]
    t: u64,
}

pub(crate) fn router(resident: Arc<Resident>) -> Router {
    Router::new().route("/player", get(player)).fallback(send).with_state(resident)
}

pub(crate) fn has(path: &str) -> bool {
    path == "/player" || file(path).is_some()
}

fn file(path: &str) -> Option<&'static File<'static>> {
    FILES.get_file(if matches!(path, "/" | "/widget") { "index.html" } else { path.get(1..)? })
}

async fn send(uri: Uri) -> Response {
    let Some(file) = file(uri.path()) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = mime_guess::from_path(file.path()).first_or_octet_stream();
    // An asset's name changes with its contents.
    let is_asset = file.path().starts_with("assets");
    let headers = [
        (CONTENT_TYPE, kind.as_ref()),
        (CACHE_CONTROL, if is_asset { "max-age=31536000, immutable" } else { "no-store" }),
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
    ];
    (headers, file.contents()).into_response()
}

/// A page with no script around YouTube's player, which plays only for a page with an address.
async fn player(
    State(resident): State<Arc<Resident>>,
    Query(Video { v, t }): Query<Video>,
) -> Result<Response, Failure> {
    let embed = resident.app().await?.embed_url(&v, t)?;
    let policy = format!(
        "default-src 'none'; style-src 'self'; frame-src {}; frame-ancestors 'self'",
        embed.origin().ascii_serialization()
    );
    let headers = [(CONTENT_SECURITY_POLICY, policy.as_str()), (REFERRER_POLICY, "strict-origin")];
    // A URL's quotes and angle brackets are percent-encoded.
    let page =
        include_str!("player.html").replace("{embed}", &embed.as_str().replace('&', "&amp;"));
    Ok((headers, Html(page)).into_response())
}
