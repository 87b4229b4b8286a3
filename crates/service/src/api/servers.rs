//! The user's MCP servers. Whoever holds the token is the user, so nothing here asks: a front end
//! shows what `preview` gives before it adds or imports.

use std::collections::BTreeMap;

use aide::axum::routing::{get_with, post_with};
use axum::Json;
use axum::extract::{Path, Query};
use jipsa_app::App;
use jipsa_app::servers::{Imports, Proposal, ServerInfo, Source};
use jipsa_hub::exchange::{Client, Export, Kept, Shape, Values};
use jipsa_hub::{Arguments, Examination, Variables};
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
        .api_route(
            "/api/servers/{name}/preview",
            post_with(preview_edit, |it| {
                it.summary("The settings that a patch would leave behind")
            }),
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
            "/api/export/preview",
            get_with(preview_export, |it| {
                it.summary("An export, with what it keeps and leaves out")
            }),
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
    /// As in `mcp.json`, with secrets hidden. What is sent back unchanged keeps its value. To
    /// rename a variable or a header, give the new name the value `{"from": OLD_NAME}`.
    entry: Value,
    /// Its tools as last listed, the denied ones too, each with its description.
    descriptions: BTreeMap<String, String>,
    /// Of those tools, for accepting exactly them.
    digest: String,
    /// The tools that ask, since a restriction that names no tool was probably meant for them.
    doubted: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Edited {
    #[serde(flatten)]
    info: ServerInfo,
    /// What was taken out, in the user's words, since it now leads to another host or program.
    left_behind: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Seen {
    /// The `digest` of the tools that the user has read. If they have changed since, it fails.
    digest: Option<String>,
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
    /// By server, the `digest` that the preview gave. A server that has changed since is refused,
    /// and one from another client's file runs only with it.
    #[serde(default)]
    reviewed: BTreeMap<String, String>,
    /// By server, values to write in the place of its variables.
    #[serde(default)]
    values: BTreeMap<String, Variables>,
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
    /// Stands for exactly this entry, in `reviewed`.
    digest: String,
}

#[derive(Deserialize, JsonSchema)]
struct ExportChoice {
    #[serde(default)]
    shape: Shape,
    #[serde(default)]
    values: Values,
}

#[derive(Serialize, JsonSchema)]
struct Exported {
    document: Value,
    /// The variables that stand in for what may be secret.
    variables: Vec<String>,
    kept: Vec<Kept>,
    skipped: Vec<Report>,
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
        app.add_server(&app.propose_server(&name, &entry.into())?)?;
        app.server(&name)
    });
    add.await
}

async fn read(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<ServerDetails> {
    let read = jipsa.run(async move |app| {
        let entry = app.server_form(&name).unwrap_or_default();
        let (digest, descriptions) = (app.server_tools_digest(&name), app.server_tools(&name));
        let doubted = app.doubted_tools(&name);
        Ok(ServerDetails { info: app.server(&name)?, entry, descriptions, digest, doubted })
    });
    read.await
}

async fn edit(
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Json(patch): Json<Arguments>,
) -> Outcome<Edited> {
    let edit = jipsa.run(async move |app| {
        let left_behind = app.submit_server_form(&name, patch.into())?;
        Ok(Edited { info: app.server(&name)?, left_behind })
    });
    edit.await
}

async fn preview_edit(
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Json(patch): Json<Arguments>,
) -> Outcome<Vec<String>> {
    jipsa.run(async move |app| app.preview_server_form(&name, patch.into())).await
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

async fn accept(
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Query(Seen { digest }): Query<Seen>,
) -> Outcome<()> {
    let accept = jipsa.run(async move |app| {
        if digest.is_some_and(|seen| seen != app.server_tools_digest(&name)) {
            return Err(problem!(Conflict: "review_outdated", server = name));
        }
        app.accept_tools(&name).await
    });
    accept.await
}

async fn preview(jipsa: Jipsa, Json(import): Json<Import>) -> Outcome<Imported> {
    jipsa.run(async move |app| import.find(app).map(Imported::from)).await
}

async fn try_out(jipsa: Jipsa, Json(import): Json<Import>) -> Outcome<Examination> {
    let import = Import { enable: true, ..import };
    let examine = jipsa.run(async move |app| match import.permitted(app)?.proposals.as_slice() {
        [only] => app.try_server(only).await,
        [] => Err(problem!(Invalid: "import_empty")),
        many => Err(problem!(Usage: "import_name_ambiguous", count = many.len())),
    });
    examine.await
}

async fn import(jipsa: Jipsa, Json(import): Json<Import>) -> Outcome<Imported> {
    let add = jipsa.run(async move |app| {
        let imports = import.permitted(app)?;
        imports.proposals.iter().try_for_each(|proposal| app.add_server(proposal))?;
        Ok(imports.into())
    });
    add.await
}

async fn export(jipsa: Jipsa, Query(choice): Query<ExportChoice>) -> Outcome<Value> {
    jipsa
        .run(async move |app| Ok(app.export_servers(&[], choice.shape, choice.values)?.document))
        .await
}

async fn preview_export(jipsa: Jipsa, Query(choice): Query<ExportChoice>) -> Outcome<Exported> {
    let preview = jipsa.run(async move |app| {
        let Export { document, variables, kept, skipped } =
            app.export_servers(&[], choice.shape, choice.values)?;
        let skipped = skipped.iter().map(|problem| problem.report(app.lang())).collect();
        Ok(Exported { document, variables, kept, skipped })
    });
    preview.await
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
        self.check_reviewed(&imports.proposals)?;
        for Proposal { name, entry, needs_allow_private, .. } in &mut imports.proposals {
            self.values.get(name).into_iter().for_each(|values| entry.fill_in(values));
            entry.disabled |= !self.enable;
            entry.allow_private = self.allow_private && std::mem::take(needs_allow_private);
        }
        Ok(imports)
    }

    /// Pasted text comes with the request, but a file may have changed since it was shown.
    fn check_reviewed(&self, proposals: &[Proposal]) -> Result<(), Problem> {
        let is_outdated = |(name, digest): &(&String, &String)| {
            !proposals.iter().any(|it| it.name == **name && it.digest() == **digest)
        };
        let outdated = self.reviewed.iter().find(is_outdated).map(|(name, _)| name);
        let needs_review = !self.reviewed.is_empty() || self.enable && self.text.is_none();
        let mut names = proposals.iter().map(|it| &it.name).filter(|_| needs_review);
        match outdated.or(names.find(|name| !self.reviewed.contains_key(*name))) {
            Some(name) => Err(problem!(Conflict: "review_outdated", server = name)),
            None => Ok(()),
        }
    }
}

impl From<Imports> for Imported {
    fn from(Imports { proposals, present, skipped }: Imports) -> Self {
        let show = |proposal: Proposal| {
            let masked = proposal.entry.masked();
            Candidate {
                target: masked.target(),
                entry: json!(masked),
                digest: proposal.digest(),
                proposal,
            }
        };
        Self { servers: proposals.into_iter().map(show).collect(), present, skipped }
    }
}
