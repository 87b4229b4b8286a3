//! Commands, their events, and answers to their questions.

use std::path::PathBuf;
use std::sync::Arc;

use aide::OperationOutput;
use aide::axum::routing::{get_with, post_with};
use aide::generate::GenContext;
use aide::openapi::{self, Operation};
use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures::StreamExt;
use jipsa_agent::{Attachment, Event, Order, PastOrder};
use jipsa_app::{App, Command, ToolCall};
use jipsa_gate::{Answer, Selection};
use jipsa_hub::{Arguments, Reply};
use jipsa_messages::{Problem, problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Jipsa, Outcome, Routes, Shared, blocking, event_stream};
use crate::failure::Failure;
use crate::turns::Turn;

pub(super) fn routes() -> Routes {
    Routes::new()
        .api_route("/api/command", post_with(command, |it| it.summary("Start a turn")))
        .api_route("/api/turns", get_with(list, |it| it.summary("Running and recent turns")))
        .api_route("/api/turns/{id}/events", get_with(events, |it| it.summary("Pick a turn up")))
        .api_route("/api/turns/{id}/cancel", post_with(cancel, |it| it.summary("Cancel a turn")))
        .api_route("/api/confirm/{id}", post_with(confirm, |it| it.summary("Answer a `confirm`")))
        .api_route("/api/reply/{id}", post_with(reply, |it| it.summary("Answer an `elicit`")))
}

#[derive(Deserialize, JsonSchema)]
struct Sentence {
    /// Needed unless there is `again`.
    text: Option<String>,
    /// Makes this call in place of planning. It is judged like a step of a clean plan.
    call: Option<ToolCall>,
    #[serde(flatten)]
    options: TurnOptions,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TurnOptions {
    /// Continues this conversation, or starts it. Without one, only the log remembers the turn.
    conversation: Option<String>,
    /// Limits the turn to these toolboxes and servers.
    servers: Option<Vec<String>>,
    attachments: Option<Vec<Attached>>,
    /// Also attaches what came with the conversation's turn of this number.
    attachments_of: Option<u32>,
    /// Tries the conversation's turn of this number again, with its attachments, and as if no turn
    /// had come since.
    again: Option<u32>,
    #[serde(default)]
    dry_run: bool,
    #[serde(default)]
    no_model: bool,
}

/// A text, or the path of a file on this computer.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an attachment is a path, {path} or {name, text}")]
enum Attached {
    Path(PathBuf),
    Text { name: Option<String>, text: String },
    File { path: PathBuf },
}

#[derive(Deserialize, JsonSchema)]
struct Id {
    id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Position {
    /// How many events to leave out. `Last-Event-ID` does the same.
    after: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct TurnList {
    turns: Vec<TurnInfo>,
}

#[derive(Serialize, JsonSchema)]
struct TurnInfo {
    id: String,
    conversation: Option<String>,
    text: Option<String>,
    /// Their names.
    attachments: Vec<String>,
    done: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Confirmation {
    answer: Answer,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Filled {
    Accept {
        #[serde(default)]
        content: Arguments,
    },
    Decline,
    Cancel,
}

/// A turn's events after the first `seen`, as Server-Sent Events.
pub(super) struct Events {
    turn: Arc<Turn>,
    seen: usize,
}

async fn command(
    State(shared): State<Shared>,
    jipsa: Jipsa,
    Json(Sentence { text, call, options }): Json<Sentence>,
) -> Result<Events, Failure> {
    let order = text.map(|sentence| match call {
        Some(ToolCall { tool, args }) => Order::Call { sentence, tool, args },
        None => Order::Sentence(sentence),
    });
    start(&shared, jipsa, order, options).await
}

pub(super) async fn start(
    shared: &Shared,
    jipsa: Jipsa,
    order: Option<Order>,
    options: TurnOptions,
) -> Result<Events, Failure> {
    let TurnOptions {
        conversation,
        servers,
        attachments,
        attachments_of,
        again,
        dry_run,
        no_model,
    } = options;
    let app = jipsa.0.clone();
    let gather = async move |app: &App| {
        let name = conversation.as_deref().unwrap_or_default();
        let past = again.or(attachments_of).map(|it| PastOrder::of(app.store(), name, it));
        let (order, follows, earlier) = match (past.transpose()?, order) {
            (Some(past), _) if again.is_some() => {
                (past.order, Some(past.follows), past.attachments)
            }
            (past, Some(order)) => (order, None, past.map(|it| it.attachments).unwrap_or_default()),
            (_, None) => {
                return Err(problem!(Malformed: "request_invalid", cause = "missing field `text`"));
            }
        };
        let new = attachments.into_iter().flatten().map(|it| it.read(app));
        let attachments = App::gather(earlier.into_iter().map(Ok).chain(new))?;
        let servers = servers.map_or(Selection::All, Selection::Only);
        Ok(Command { order, conversation, follows, attachments, servers, dry_run, no_model })
    };
    let Json(command) = jipsa.run(gather).await?;
    let turns = shared.turns.clone();
    Ok(Events { turn: blocking(move || turns.start(app, command)).await?, seen: 0 })
}

async fn list(State(shared): State<Shared>) -> Outcome<TurnList> {
    let describe = |(turn, conversation): (Arc<Turn>, _)| TurnInfo {
        id: turn.id.clone(),
        conversation,
        text: turn.text.clone(),
        attachments: turn.attachments.clone(),
        done: turn.is_done(),
    };
    let turns = blocking(move || shared.turns.follow_conversations()).await?;
    Ok(Json(TurnList { turns: turns.into_iter().map(describe).collect() }))
}

async fn events(
    State(shared): State<Shared>,
    Path(Id { id }): Path<Id>,
    Query(Position { after }): Query<Position>,
    headers: HeaderMap,
) -> Result<Events, Failure> {
    let last = || headers.get("last-event-id")?.to_str().ok()?.parse().ok();
    let turn = blocking(move || shared.turns.follow_conversations().and(shared.turns.get(&id)));
    Ok(Events { turn: turn.await?, seen: last().or(after).unwrap_or(0) })
}

async fn cancel(State(shared): State<Shared>, Path(Id { id }): Path<Id>) -> Outcome<()> {
    shared.turns.get(&id)?.cancel.cancel();
    Ok(Json(()))
}

async fn confirm(
    State(shared): State<Shared>,
    Path(Id { id }): Path<Id>,
    Json(Confirmation { answer }): Json<Confirmation>,
) -> Outcome<()> {
    Ok(Json(shared.turns.confirm(&id, answer)?))
}

async fn reply(
    State(shared): State<Shared>,
    Path(Id { id }): Path<Id>,
    Json(filled): Json<Filled>,
) -> Outcome<()> {
    let reply = match filled {
        Filled::Accept { content } => Reply::Accept(content),
        Filled::Decline => Reply::Decline,
        Filled::Cancel => Reply::Cancel,
    };
    Ok(Json(shared.turns.reply(&id, reply)?))
}

impl Attached {
    fn read(self, app: &App) -> Result<Attachment, Problem> {
        match self {
            Self::Path(path) | Self::File { path } => app.attach_file(&path),
            Self::Text { name, text } => {
                app.attach_bytes(name.as_deref().unwrap_or("text"), text.as_bytes())
            }
        }
    }
}

impl IntoResponse for Events {
    fn into_response(self) -> Response {
        let frame = |(number, event): (usize, Event)| {
            sse::Event::default().id(number.to_string()).json_data(event)
        };
        let stream = Sse::new(self.turn.events(self.seen).map(frame));
        ([("jipsa-turn", self.turn.id.clone())], stream.keep_alive(KeepAlive::new()))
            .into_response()
    }
}

impl OperationOutput for Events {
    type Inner = Event;

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
        let about = "Numbered events. `Jipsa-Turn` holds the turn's id.";
        event_stream::<Event>(about, context, operation)
    }
}
