use aide::axum::routing::get_with;
use axum::Json;
use axum::extract::Path;
use jipsa_agent::PastTurn;
use jipsa_messages::problem;
use jipsa_store::Conversation;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Jipsa, Named, Outcome, Routes};

pub(super) fn routes() -> Routes {
    let one = get_with(read, |it| it.summary("A conversation's turns"))
        .patch_with(rename, |it| it.summary("Rename a conversation"))
        .delete_with(remove, |it| it.summary("Erase a conversation"));
    Routes::new()
        .api_route("/api/conversations", get_with(list, |it| it.summary("The conversations")))
        .api_route("/api/conversations/{name}", one)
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

async fn list(jipsa: Jipsa) -> Outcome<ConversationList> {
    jipsa
        .run(async |app| Ok(ConversationList { conversations: app.store().conversations()? }))
        .await
}

async fn read(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<Transcript> {
    let read = jipsa.run(async |app| match PastTurn::all(app.store(), &name)? {
        none if none.is_empty() => Err(problem!("conversation_unknown", name = name)),
        turns => Ok(Transcript { name, turns }),
    });
    read.await
}

async fn rename(jipsa: Jipsa, Path(old): Path<Named>, Json(new): Json<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.store().rename_conversation(&old.name, &new.name)).await
}

async fn remove(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.store().remove_conversation(&name)).await
}
