use std::num::NonZeroU32;

use aide::axum::routing::{get_with, put_with};
use axum::Json;
use axum::extract::{Path, Query, State};
use jipsa_agent::PastTurn;
use jipsa_messages::problem;
use jipsa_store::Conversation;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Jipsa, Named, Outcome, Routes, Shared};

pub(super) fn routes() -> Routes {
    let one = get_with(read, |it| it.summary("A conversation's turns"))
        .patch_with(rename, |it| it.summary("Rename a conversation"))
        .delete_with(remove, |it| it.summary("Erase a conversation"));
    Routes::new()
        .api_route("/api/conversations", get_with(list, |it| it.summary("The conversations")))
        .api_route("/api/conversations/{name}", one)
        .api_route(
            "/api/conversations/{name}/servers",
            put_with(choose, |it| it.summary("Note which servers it is to use")),
        )
}

#[derive(Serialize, JsonSchema)]
struct ConversationList {
    /// The latest first.
    conversations: Vec<Conversation>,
}

#[derive(Serialize, JsonSchema)]
struct Transcript {
    name: String,
    turns: Vec<PastTurn>,
}

#[derive(Deserialize, JsonSchema)]
struct Search {
    /// Only those with this text in their name, a sentence or a reply.
    #[serde(default)]
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Span {
    /// The number of the last turn to give.
    last: Option<NonZeroU32>,
    /// The most turns to give, counting back from the last.
    limit: Option<NonZeroU32>,
}

#[derive(Deserialize, JsonSchema)]
struct ServerChoice {
    /// For a front end to send with each command. If left out, all of them.
    servers: Option<Vec<String>>,
}

async fn list(jipsa: Jipsa, Query(Search { text }): Query<Search>) -> Outcome<ConversationList> {
    let list = jipsa.run(async move |app| {
        Ok(ConversationList { conversations: app.store().conversations_with(&text)? })
    });
    list.await
}

async fn read(
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Query(Span { last, limit }): Query<Span>,
) -> Outcome<Transcript> {
    let [last, limit] = [last, limit].map(|it| it.map_or(u32::MAX, NonZeroU32::get));
    let read = jipsa.run(async move |app| {
        match PastTurn::up_to(app.store(), &name, last, limit, app.lang())? {
            none if none.is_empty() => Err(problem!(NotFound: "conversation_unknown", name = name)),
            turns => Ok(Transcript { name, turns }),
        }
    });
    read.await
}

async fn rename(jipsa: Jipsa, Path(old): Path<Named>, Json(new): Json<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.store().rename_conversation(&old.name, &new.name)).await
}

async fn choose(
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Json(ServerChoice { servers }): Json<ServerChoice>,
) -> Outcome<()> {
    jipsa.run(async move |app| app.store().choose_servers(&name, servers.as_deref())).await
}

async fn remove(
    State(shared): State<Shared>,
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
) -> Outcome<()> {
    let erase = async move |app: &jipsa_app::App| {
        app.erase_conversation(&name).and(shared.turns.follow_conversations().map(drop))
    };
    jipsa.run(erase).await
}
