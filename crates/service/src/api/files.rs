use std::path::PathBuf;

use aide::axum::routing::{get_with, post_with};
use axum::Json;
use axum::extract::Query;
use jipsa_index::Depth;
use jipsa_tools_files::{FindFiles, FolderProgress, Found, Gaps, Hits, Places, SearchFiles};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Jipsa, Outcome, Routes};

pub(super) fn routes() -> Routes {
    let folders = get_with(list, |it| it.summary("The indexed folders, with their progress"))
        .post_with(add, |it| {
            it.summary("Add folders, all or none, to be indexed in the background")
        })
        .delete_with(remove, |it| it.summary("Take a folder out of the index"));
    Routes::new()
        .api_route("/api/folders", folders)
        .api_route(
            "/api/folders/skipped",
            get_with(skipped, |it| it.summary("What a folder holds that isn't found by its words")),
        )
        .api_route("/api/places", get_with(places, |it| it.summary("Folders to choose from")))
        .api_route(
            "/api/open",
            post_with(open, |it| it.summary("Open a file, or show it in its folder")),
        )
        .api_route("/api/search", post_with(search, |it| it.summary("Search by what files say")))
        .api_route(
            "/api/find",
            post_with(find, |it| it.summary("Find files by name, kind or date")),
        )
}

#[derive(Serialize, JsonSchema)]
struct FolderList {
    folders: Vec<FolderProgress>,
}

#[derive(Deserialize, JsonSchema)]
struct NewFolder {
    /// A path, or a name such as Downloads.
    path: Option<PathBuf>,
    /// Several at once.
    #[serde(default)]
    paths: Vec<PathBuf>,
    /// Index names and words only, which downloads no model.
    #[serde(default)]
    words_only: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Folder {
    path: PathBuf,
}

#[derive(Deserialize, JsonSchema)]
struct Place {
    /// The user's home if left out.
    path: Option<PathBuf>,
}

#[derive(Deserialize, JsonSchema)]
struct Open {
    path: String,
    #[serde(default)]
    reveal: bool,
    /// The user has said yes to the `question`.
    #[serde(default)]
    agreed: bool,
}

#[derive(Serialize, JsonSchema)]
struct Opening {
    /// Why the user has to agree first. With one, nothing was opened.
    question: Option<String>,
}

async fn list(jipsa: Jipsa) -> Outcome<FolderList> {
    jipsa.run(async |app| Ok(FolderList { folders: app.files().progress()? })).await
}

async fn add(jipsa: Jipsa, Json(new): Json<NewFolder>) -> Outcome<()> {
    let depth = if new.words_only { Depth::Words } else { Depth::Full };
    jipsa
        .run(async move |app| {
            let folders = new.path.iter().chain(&new.paths).map(|it| app.files().typed_folder(it));
            app.files().add_folders(&folders.collect::<Result<Vec<_>, _>>()?, depth)
        })
        .await
}

async fn remove(jipsa: Jipsa, Query(Folder { path }): Query<Folder>) -> Outcome<()> {
    jipsa
        .run(async move |app| {
            app.files().remove_folder(&app.files().typed_folder(&path)?).map(drop)
        })
        .await
}

async fn skipped(jipsa: Jipsa, Query(Folder { path }): Query<Folder>) -> Outcome<Gaps> {
    jipsa.run(async move |app| app.files().gaps(&path, app.lang())).await
}

async fn places(jipsa: Jipsa, Query(Place { path }): Query<Place>) -> Outcome<Places> {
    jipsa.run(async move |app| app.files().browse(path.as_deref())).await
}

async fn open(jipsa: Jipsa, Json(Open { path, reveal, agreed }): Json<Open>) -> Outcome<Opening> {
    jipsa
        .run(async move |app| Ok(Opening { question: app.open_path(&path, reveal, agreed).await? }))
        .await
}

async fn search(jipsa: Jipsa, Json(request): Json<SearchFiles>) -> Outcome<Hits> {
    jipsa.run(async move |app| app.files().search(&request, app.lang())).await
}

async fn find(jipsa: Jipsa, Json(request): Json<FindFiles>) -> Outcome<Found> {
    jipsa.run(async move |app| app.files().find(&request, app.lang())).await
}
