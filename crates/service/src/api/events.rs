//! What happens outside any turn.

use aide::OperationOutput;
use aide::axum::routing::{get_with, post_with};
use aide::generate::GenContext;
use aide::openapi::{self, Operation};
use axum::Json;
use axum::extract::{Path, State};
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures::stream;
use jipsa_app::schedule::{Notice, Rings};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Outcome, Routes, Shared, blocking, event_stream};
use crate::failure::Failure;

pub(super) fn routes() -> Routes {
    Routes::new()
        .api_route("/api/events", get_with(listen, |it| it.summary("Hear reminders ring")))
        .api_route(
            "/api/reminders/{id}/snooze",
            post_with(snooze, |it| it.summary("Have a reminder ring again in ten minutes")),
        )
}

struct Notices(Rings);

#[derive(Deserialize, JsonSchema)]
struct ReminderId {
    id: i64,
}

#[derive(Serialize, JsonSchema)]
struct Snoozed {
    /// ISO 8601.
    due: String,
}

async fn listen(State(shared): State<Shared>) -> Result<Notices, Failure> {
    Ok(Notices(blocking(move || shared.scheduler.listen()).await?))
}

async fn snooze(
    State(shared): State<Shared>,
    Path(ReminderId { id }): Path<ReminderId>,
) -> Outcome<Snoozed> {
    let due = blocking(move || shared.scheduler.snooze(id)).await?;
    Ok(Json(Snoozed { due: format!("{due:.0}") }))
}

impl IntoResponse for Notices {
    fn into_response(self) -> Response {
        let next = async |mut rings: Rings| {
            Some((sse::Event::default().json_data(rings.next().await?), rings))
        };
        Sse::new(stream::unfold(self.0, next)).keep_alive(KeepAlive::new()).into_response()
    }
}

impl OperationOutput for Notices {
    type Inner = Notice;

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
        let about = "Events, the first of them those that nobody has heard yet.";
        event_stream::<Notice>(about, context, operation)
    }
}
