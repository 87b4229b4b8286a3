//! The user's MCP servers. Whoever holds the token is the user, so nothing here asks: a front end
//! shows what `preview` gives before it adds or imports.

use std::collections::BTreeMap;

use aide::axum::routing::{get_with, post_with};
use axum::Json;
use axum::extract::{Path, Query};
use jipsa_app::App;
use jipsa_app::servers::{Imports, Proposal, ServerInfo, Source};
use jipsa_hub::exchange::{Client, Shape};
use jipsa_hub::{Arguments, Examination};
use jipsa_messages::{Problem, Report, problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Jipsa, Named, Outcome, Routes};

pub(super) fn routes() -> Routes {
    let all = get_with(list, |it| it.summary("The servers, without starting any"))
        .post_with(add, |it| it.summary("Add a server"));
    let one = get_with(read, |it| it.summary("A server, with its secrets masked"))
        .patch_with(edit, |it| it.summary("Change its entry by a JSON merge patch"))
        .delete_with(remove, |it| it.summary("Remove it, with its tokens and grants"));
    let login = post_with(sign_in, |it| it.summary("Sign in, in the browser"))
        .delete_with(sign_out, |it| it.summary("Erase its tokens"));
    let accept = post_with(accept, |it| it.summary("Accept its changed tool descriptions"));
    Routes::new()
        .api_route("/api/servers", all)
        .api_route("/api/servers/{name}", one)
        .api_route(
            "/api/servers/{name}/test",
            post_with(test, |it| it.summary("List its tools afresh")),
        )
        .api_route("/api/servers/{name}/login", login)
        .api_route("/api/servers/{name}/accept", accept)
        .api_route(
            "/api/import/preview",
            post_with(preview, |it| it.summary("What an import would add")),
        )
        .api_route(
            "/api/import/test",
            post_with(try_out, |it| {
                it.summary("Start the one server that an import would add, and list its tools")
            }),
        )
        .api_route("/api/import", post_with(import, |it| it.summary("Import servers")))
        .api_route(
            "/api/connect/{client}",
            get_with(connect, |it| it.summary("The block that has an agent start `jipsa mcp`")),
        )
        .api_route(
            "/api/export",
            get_with(export, |it| it.summary("The servers, for another client")),
        )
}

#[derive(Serialize, JsonSchema)]
struct ServerList {
    servers: Vec<ServerInfo>,
}

#[derive(Serialize, JsonSchema)]
struct ServerDetails {
    #[serde(flatten)]
    info: ServerInfo,
    /// As in `mcp.json`, with secrets hidden. What is sent back unchanged keeps its value.
    entry: Value,
    /// Its tools as last listed, the denied ones too, each with its description.
    descriptions: BTreeMap<String, String>,
}

#[derive(Deserialize, JsonSchema)]
struct NewServer {
    name: String,
    /// As in `mcp.json`.
    entry: Arguments,
}

#[derive(Deserialize, JsonSchema)]
struct Import {
    /// Pasted settings. Without them, the usual places of other clients are looked in.
    text: Option<String>,
    /// What to call the server, if there is only one.
    name: Option<String>,
    /// Leaves out all servers but these.
    only: Option<Vec<String>>,
    /// Lets them run.
    #[serde(default)]
    enable: bool,
    /// Permits plain HTTP and private addresses, where a server needs them.
    #[serde(default)]
    allow_private: bool,
}

#[derive(Serialize, JsonSchema)]
struct Imported {
    servers: Vec<Candidate>,
    /// The names of those that Jipsa has already.
    present: Vec<String>,
    skipped: Vec<Report>,
}

#[derive(Serialize, JsonSchema)]
struct Candidate {
    #[serde(flatten)]
    proposal: Proposal,
    /// The command that would run, or the address, with secrets masked.
    target: String,
    /// As it would be in `mcp.json`, with secrets masked.
    entry: Value,
}

#[derive(Deserialize, JsonSchema)]
struct ExportShape {
    #[serde(default)]
    shape: Shape,
}

#[derive(Deserialize, JsonSchema)]
struct Agent {
    client: Client,
}

#[derive(Serialize, JsonSchema)]
struct Block {
    /// In that agent's own syntax.
    block: String,
    /// The file that it belongs in.
    file: String,
}

async fn list(jipsa: Jipsa) -> Outcome<ServerList> {
    jipsa.run(async |app| Ok(ServerList { servers: app.servers()? })).await
}

async fn add(
    jipsa: Jipsa,
    Json(NewServer { name, entry }): Json<NewServer>,
) -> Outcome<ServerInfo> {
    let add = jipsa.run(async move |app| {
        app.add_server(&name, &app.propose_server(&name, &entry.into())?.entry)?;
        app.server(&name)
    });
    add.await
}

async fn read(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<ServerDetails> {
    let read = jipsa.run(async move |app| {
        let entry = app.server_form(&name).unwrap_or_default();
        Ok(ServerDetails { info: app.server(&name)?, entry, descriptions: app.server_tools(&name) })
    });
    read.await
}

async fn edit(
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Json(patch): Json<Arguments>,
) -> Outcome<ServerInfo> {
    jipsa
        .run(async move |app| {
            app.submit_server_form(&name, patch.into()).and_then(|()| app.server(&name))
        })
        .await
}

async fn remove(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.remove_server(&name)).await
}

async fn test(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<Examination> {
    jipsa.run(async move |app| app.test_server(&name).await).await
}

async fn sign_in(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.sign_in(&name, |_| ()).await).await
}

async fn sign_out(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.sign_out(&name)).await
}

async fn accept(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<()> {
    jipsa.run(async move |app| app.accept_tools(&name).await).await
}

async fn preview(jipsa: Jipsa, Json(import): Json<Import>) -> Outcome<Imported> {
    jipsa.run(async move |app| import.find(app).map(Imported::from)).await
}

async fn try_out(jipsa: Jipsa, Json(import): Json<Import>) -> Outcome<Examination> {
    let examine = jipsa.run(async move |app| match import.permitted(app)?.proposals.as_slice() {
        [only] => app.try_server(only).await,
        [] => Err(problem!("import_empty")),
        many => Err(problem!("import_name_ambiguous", count = many.len())),
    });
    examine.await
}

async fn import(jipsa: Jipsa, Json(import): Json<Import>) -> Outcome<Imported> {
    let add = jipsa.run(async move |app| {
        let imports = import.permitted(app)?;
        for Proposal { name, entry, .. } in &imports.proposals {
            app.add_server(name, entry)?;
        }
        Ok(imports.into())
    });
    add.await
}

async fn export(jipsa: Jipsa, Query(ExportShape { shape }): Query<ExportShape>) -> Outcome<Value> {
    jipsa.run(async move |app| Ok(app.export_servers(&[], shape)?.document)).await
}

async fn connect(jipsa: Jipsa, Path(Agent { client }): Path<Agent>) -> Outcome<Block> {
    let block = jipsa.run(async move |app| {
        let connection = app.connection(client, false)?;
        Ok(Block { block: connection.block()?, file: connection.file.display().to_string() })
    });
    block.await
}

impl Import {
    fn find(&self, app: &App) -> Result<Imports, Problem> {
        let source = self.text.clone().map_or(Source::Clients(Client::ALL.into()), Source::Pasted);
        let mut imports = app.find_servers(&source, self.name.as_deref())?;
        imports
            .proposals
            .retain(|it| self.only.as_ref().is_none_or(|only| only.contains(&it.name)));
        Ok(imports)
    }

    /// What is found, with the leave that this request gives.
    fn permitted(&self, app: &App) -> Result<Imports, Problem> {
        let mut imports = self.find(app)?;
        for Proposal { entry, needs_allow_private, .. } in &mut imports.proposals {
            entry.disabled |= !self.enable;
            entry.allow_private = self.allow_private && std::mem::take(needs_allow_private);
        }
        Ok(imports)
    }
}

impl From<Imports> for Imported {
    fn from(Imports { proposals, present, skipped }: Imports) -> Self {
        let show = |proposal: Proposal| {
            let masked = proposal.entry.masked();
            Candidate { target: masked.target(), entry: json!(masked), proposal }
        };
        Self { servers: proposals.into_iter().map(show).collect(), present, skipped }
    }
}
