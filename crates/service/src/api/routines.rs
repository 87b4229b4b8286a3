use std::collections::BTreeMap;

use aide::axum::routing::{get_with, post_with, put_with};
use axum::Json;
use axum::extract::{Path, State};
use jipsa_agent::{Order, Routine};
use jipsa_app::App;
use jipsa_messages::Report;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::turns::{self, Events, TurnOptions};
use super::{Jipsa, Named, Outcome, Routes, Shared};
use crate::failure::Failure;

pub(super) fn routes() -> Routes {
    let one = put_with(save, |it| it.summary("Save a turn's plan"))
        .delete_with(remove, |it| it.summary("Remove a routine"));
    let approve = post_with(approve, |it| it.summary("Vouch for an exposed routine's steps"));
    Routes::new()
        .api_route("/api/routines", get_with(list, |it| it.summary("The routines")))
        .api_route("/api/routines/{name}", one)
        .api_route("/api/routines/{name}/approve", approve)
        .api_route("/api/routines/{name}/run", post_with(run, |it| it.summary("Run a routine")))
}

#[derive(Serialize, JsonSchema)]
struct RoutineList {
    routines: Vec<Routine>,
    /// Why each routine that is missing from the list could not be read.
    errors: Vec<Report>,
}

#[derive(Deserialize, JsonSchema)]
struct NewRoutine {
    conversation: String,
    /// The number of the turn to save. If left out, the last one that had a plan.
    turn: Option<u32>,
    /// Each parameter, with the literal in the plan that it replaces.
    #[serde(default)]
    params: BTreeMap<String, String>,
    /// Needed to overwrite a routine of this name.
    #[serde(default)]
    replace: bool,
}

#[derive(Deserialize, JsonSchema)]
struct RoutineRun {
    #[serde(default)]
    params: BTreeMap<String, String>,
    #[serde(flatten)]
    options: TurnOptions,
}

async fn list(jipsa: Jipsa) -> Outcome<RoutineList> {
    let list = async |app: &App| {
        let (routines, errors) = Routine::all(app.store())?;
        Ok(RoutineList {
            routines,
            errors: errors.iter().map(|it| it.report(app.lang())).collect(),
        })
    };
    jipsa.run(list).await
}

async fn save(
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Json(new): Json<NewRoutine>,
) -> Outcome<Routine> {
    let params = Vec::from_iter(new.params);
    let save = async move |app: &App| {
        let store = app.store();
        let mut routine = Routine::from_turn(store, &name, &new.conversation, new.turn, &params)?;
        let saved = if new.replace { routine.replace(store).map(drop) } else { routine.add(store) };
        saved.map(|()| routine)
    };
    jipsa.run(save).await
}

async fn approve(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<Routine> {
    jipsa.run(async move |app| Routine::approve(app.store(), &name)).await
}

async fn remove(jipsa: Jipsa, Path(Named { name }): Path<Named>) -> Outcome<()> {
    jipsa.run(async move |app| Routine::remove(app.store(), &name).map(drop)).await
}

async fn run(
    State(shared): State<Shared>,
    jipsa: Jipsa,
    Path(Named { name }): Path<Named>,
    Json(RoutineRun { params, options }): Json<RoutineRun>,
) -> Result<Events, Failure> {
    let order = Order::Routine { name, params: Vec::from_iter(params) };
    turns::start(&shared, jipsa, Some(order), options).await
}
