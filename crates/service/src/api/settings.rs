use aide::axum::routing::{get_with, put_with};
use axum::Json;
use axum::extract::State;
use jipsa_app::{Finding, ModelChoice, PreferenceChanges, Preferences};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Jipsa, Outcome, Routes, Shared};

pub(super) fn routes() -> Routes {
    let settings = get_with(read, |it| it.summary("The settings, without any key"))
        .patch_with(change, |it| it.summary("Change settings"));
    let model = put_with(set_model, |it| it.summary("Try a model, and keep it if it answers"))
        .delete_with(forget_model, |it| it.summary("Use no model, and erase the stored keys"));
    Routes::new()
        .api_route("/api/settings", settings)
        .api_route("/api/settings/model", model)
        .api_route("/api/doctor", get_with(doctor, |it| it.summary("Check each part")))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewModel {
    /// `PROVIDER:NAME`, or a provider for its default model.
    model: String,
    url: Option<String>,
    /// Without one, the key that is known for that host is kept.
    key: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Checkup {
    checks: Vec<Finding>,
}

async fn read(jipsa: Jipsa) -> Outcome<Preferences> {
    jipsa.run(async |app| app.preferences()).await
}

async fn change(jipsa: Jipsa, Json(changes): Json<PreferenceChanges>) -> Outcome<()> {
    jipsa.run(async move |app| app.change_preferences(&changes)).await
}

async fn set_model(
    jipsa: Jipsa,
    Json(NewModel { model, url, key }): Json<NewModel>,
) -> Outcome<()> {
    let key = key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    let choice = ModelChoice { model: model.parse()?, url, key };
    jipsa.run(async |app| app.set_up_model(choice).await.map(drop)).await
}

async fn forget_model(jipsa: Jipsa) -> Outcome<()> {
    jipsa.run(async |app| app.forget_model()).await
}

async fn doctor(State(shared): State<Shared>) -> Outcome<Checkup> {
    let jipsa = match shared.resident.app().await {
        Ok(app) => Jipsa(app),
        Err(problem) => {
            let checks = vec![Finding::of_settings(problem, shared.resident.lang().await)];
            return Ok(Json(Checkup { checks }));
        }
    };
    jipsa.run(async |app| Ok(Checkup { checks: app.doctor().await })).await
}
