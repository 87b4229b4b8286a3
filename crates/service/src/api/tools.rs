//! Tools, what was granted to them, and the log of their calls.

use aide::axum::routing::{delete_with, get_with, post_with};
use axum::Json;
use axum::extract::{Path, Query};
use jipsa_app::{GrantList, ToolCall, ToolList};
use jipsa_hub::Nobody;
use jipsa_store::Log;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Jipsa, Named, Outcome, Routes};

const DEFAULT_ENTRIES: u32 = 100;

pub(super) fn routes() -> Routes {
    let log = get_with(log, |it| it.summary("The newest calls, oldest first"))
        .delete_with(clear_log, |it| it.summary("Erase the log"));
    Routes::new()
        .api_route("/api/tools", get_with(list, |it| it.summary("The tools")))
        .api_route("/api/call", post_with(call, |it| it.summary("Call a tool, with no question")))
        .api_route("/api/grants", get_with(grants, |it| it.summary("All that runs unasked")))
        .api_route(
            "/api/grants/{name}",
            delete_with(revoke, |it| it.summary("Revoke one by its id, or a tool's or a server's")),
        )
        .api_route("/api/log", log)
}

#[derive(Deserialize, JsonSchema)]
struct Limit {
    /// 100 if left out.
    limit: Option<u32>,
}

async fn list(jipsa: Jipsa) -> Outcome<ToolList> {
    jipsa.run(async |app| app.tools().await).await
}

/// Gives the MCP result.
async fn call(jipsa: Jipsa, Json(ToolCall { tool, args }): Json<ToolCall>) -> Outcome<Value> {
    jipsa
        .run(async move |app| Ok(json!(app.call(&tool, &json!(args).to_string(), &Nobody).await)))
        .await
}

async fn grants(jipsa: Jipsa) -> Outcome<GrantList> {
    jipsa.run(async |app| app.grants().await).await
}

async fn revoke(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.revoke(&name).map(drop)).await
}

async fn log(jipsa: Jipsa, Query(Limit { limit }): Query<Limit>) -> Outcome<Log> {
    let limit = limit.unwrap_or(DEFAULT_ENTRIES);
    jipsa.run(async move |app| app.store().read_log(limit, app.lang())).await
}

async fn clear_log(jipsa: Jipsa) -> Outcome<()> {
    jipsa.run(async |app| app.store().clear_log().map(drop)).await
}
