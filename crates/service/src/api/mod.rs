//! The HTTP API. A handler only translates: the work is the [`App`]'s, as it is for the terminal.

mod attachments;
mod conversations;
mod events;
mod files;
mod routines;
mod servers;
mod session;
mod settings;
mod tools;
mod turns;

use std::sync::Arc;

use aide::axum::ApiRouter;
use aide::generate::GenContext;
use aide::openapi::{self, OpenApi, Operation, SecurityScheme};
use aide::{OperationInput, OperationOutput};
use axum::extract::{DefaultBodyLimit, FromRequestParts};
use axum::http::request::Parts;
use axum::routing::get;
use axum::{Json, Router};
use jipsa_app::App;
use jipsa_app::schedule::Scheduler;
use jipsa_app::service::{Resident, Sessions};
use jipsa_messages::{Problem, problem};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::runtime::Handle;

use crate::failure::Failure;
use crate::turns::Turns;

/// Room for an attachment of the largest size, escaped.
pub(crate) const LARGEST_REQUEST: usize = 2 * App::LARGEST_ATTACHMENT;

type Routes = ApiRouter<Shared>;
type Outcome<T> = Result<Json<T>, Failure>;

#[derive(Clone)]
struct Shared {
    resident: Arc<Resident>,
    sessions: Arc<Sessions>,
    turns: Arc<Turns>,
    scheduler: Arc<Scheduler>,
}

/// The app under the present settings.
struct Jipsa(Arc<App>);

#[derive(Deserialize, JsonSchema)]
struct Named {
    name: String,
}

pub(crate) fn router(
    resident: Arc<Resident>,
    sessions: Arc<Sessions>,
    turns: Arc<Turns>,
    scheduler: Arc<Scheduler>,
) -> Router {
    let shared = Shared { resident, sessions, turns, scheduler };
    // Made when asked for, so that an idle service doesn't hold it.
    let describe = async || Json(routes().1);
    let router = routes().0.route("/api/openapi.json", get(describe));
    router.layer(DefaultBodyLimit::max(LARGEST_REQUEST)).with_state(shared)
}

fn routes() -> (Router<Shared>, OpenApi) {
    aide::generate::reset_context();
    aide::generate::infer_responses(true);
    let parts = [
        turns::routes(),
        events::routes(),
        conversations::routes(),
        servers::routes(),
        tools::routes(),
        files::routes(),
        routines::routes(),
        settings::routes(),
        attachments::routes(),
        session::routes(),
    ];
    let bearer = SecurityScheme::Http {
        scheme: "bearer".into(),
        bearer_format: None,
        description: Some("From `jipsa token --api`.".into()),
        extensions: Default::default(),
    };
    let mut schema = OpenApi::default();
    let router = parts.into_iter().fold(Routes::new(), Routes::merge);
    let router = router.finish_api_with(&mut schema, |api| {
        let api = api.title("Jipsa").version(env!("CARGO_PKG_VERSION"));
        api.security_scheme("token", bearer).security_requirement("token")
    });
    (router, schema)
}

impl Jipsa {
    /// Runs a handler on a thread of its own, since most of them block on a file or the keychain.
    async fn run<T: Send + 'static>(
        self,
        work: impl AsyncFnOnce(&App) -> Result<T, Problem> + Send + 'static,
    ) -> Outcome<T> {
        Ok(Json(blocking(move || Handle::current().block_on(work(&self.0))).await?))
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.map_err(|_| problem!(Internal: "service_failed"))?
}

/// Describes a response of Server-Sent Events, each of which is a `T`.
fn event_stream<T: JsonSchema>(
    description: &str,
    context: &mut GenContext,
    operation: &mut Operation,
) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
    let describe = |mut response: openapi::Response| {
        response.description = description.into();
        let event = response.content.drain(..).map(|(_, it)| ("text/event-stream".into(), it));
        response.content = event.collect();
        (Some(openapi::StatusCode::Code(200)), response)
    };
    Json::<T>::operation_response(context, operation).map(describe).into_iter().collect()
}

impl FromRequestParts<Shared> for Jipsa {
    type Rejection = Failure;

    async fn from_request_parts(_: &mut Parts, shared: &Shared) -> Result<Self, Failure> {
        Ok(Self(shared.resident.app().await?))
    }
}

impl OperationInput for Jipsa {}
