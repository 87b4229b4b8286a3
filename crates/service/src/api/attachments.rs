//! Bytes that a browser can't reach by their path: dropped files in, and pictures out.

use std::path::PathBuf;

use aide::axum::routing::{get_with, post_with};
use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::Query;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use jipsa_app::{Image, Upload};
use jipsa_messages::problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Jipsa, Outcome, Routes};
use crate::failure::Failure;

/// A deck full of photos may hold little text.
const LARGEST_UPLOAD: usize = 100 << 20;

pub(super) fn routes() -> Routes {
    let upload = post_with(upload, |it| it.summary("Read the file whose bytes are the body"));
    let picture = get_with(picture, |it| {
        it.summary("The bytes of a PNG, JPEG or WebP file").response::<200, Vec<u8>>()
    });
    Routes::new().api_route("/api/upload", upload).api_route("/api/picture", picture)
}

#[derive(Deserialize, JsonSchema)]
struct Picture {
    path: PathBuf,
}

#[derive(Deserialize, JsonSchema)]
struct Dropped {
    name: String,
    /// With `false`, a picture is only checked, and no copy is kept.
    keep: Option<bool>,
}

async fn upload(
    jipsa: Jipsa,
    Query(Dropped { name, keep }): Query<Dropped>,
    body: Body,
) -> Outcome<Upload> {
    let too_large = |_| problem!(TooLarge: "attachment_too_large", name = name, megabytes = LARGEST_UPLOAD >> 20);
    let bytes = to_bytes(body, LARGEST_UPLOAD).await.map_err(too_large)?;
    jipsa.run(async move |app| app.upload(&name, &bytes, keep.unwrap_or(true))).await
}

async fn picture(
    jipsa: Jipsa,
    Query(Picture { path }): Query<Picture>,
) -> Result<Response, Failure> {
    let Json(image) = jipsa.run(async move |_| Image::read(&path)).await?;
    Ok(([(CONTENT_TYPE, image.mime_type)], image.bytes).into_response())
}
