//! The only routes that need no token.

use aide::axum::routing::post_with;
use axum::Json;
use axum::extract::State;
use jipsa_app::service::{Proof, Session};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Outcome, Routes, Shared};

pub(super) fn routes() -> Routes {
    let sign_in = post_with(sign_in, |it| it.summary("Sign a page in. It needs no token"));
    let prove = post_with(prove, |it| it.summary("Prove to a page that this is Jipsa"));
    Routes::new().api_route("/api/session", sign_in).api_route("/api/session/proof", prove)
}

#[derive(Deserialize, JsonSchema)]
struct SignIn {
    /// A link's code. Without one, `token` or `ticket` must still count.
    code: Option<String>,
    /// The last token that the page had.
    token: Option<String>,
    /// What the page made as it was left.
    ticket: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Challenge {
    /// The session's.
    id: String,
    /// A text that was never sent before.
    challenge: String,
}

async fn sign_in(
    State(Shared { sessions, .. }): State<Shared>,
    Json(SignIn { code, token, ticket }): Json<SignIn>,
) -> Outcome<Session> {
    Ok(Json(match code {
        Some(code) => sessions.redeem(&code, token.as_deref()),
        None => sessions.resume(token.as_deref(), ticket.as_deref()),
    }?))
}

async fn prove(
    State(shared): State<Shared>,
    Json(Challenge { id, challenge }): Json<Challenge>,
) -> Outcome<Proof> {
    Ok(Json(shared.sessions.prove(&id, &challenge)?))
}
