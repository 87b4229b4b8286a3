use aide::axum::routing::post_with;
use axum::Json;
use axum::extract::State;
use jipsa_app::service::Sessions;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Outcome, Routes, Shared};

pub(super) fn routes() -> Routes {
    let summary = "Spend a link's code on a token. This route alone needs none";
    Routes::new().api_route("/api/session", post_with(sign_in, |it| it.summary(summary)))
}

#[derive(Deserialize, JsonSchema)]
struct SignIn {
    code: String,
    /// An earlier session's token, which is kept if it still counts.
    token: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Session {
    token: String,
}

async fn sign_in(
    State(shared): State<Shared>,
    Json(SignIn { code, token }): Json<SignIn>,
) -> Outcome<Session> {
    Ok(Json(Session { token: Sessions::of(shared.resident.home()).redeem(&code, token)? }))
}
