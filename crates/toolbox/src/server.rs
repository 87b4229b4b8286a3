//! A toolbox as an MCP server. What only Jipsa needs travels in `_meta`, since clients check the
//! structured content against the output schema.

use std::convert::Infallible;
use std::time::Duration;

use jipsa_messages::{Cure, Lang, Problem, problem};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, MetaObject, PaginatedRequestParams, ProgressNotificationParam,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::{Call, Done, Part, Toolbox};

/// In a request: the [`Call`].
pub const META_CALL: &str = "jipsa/call";
/// In a failed result: the [`Problem`].
pub const META_PROBLEM: &str = "jipsa/problem";
/// In a result: what is [`Declared`](crate::Declared) of it.
pub const META_DECLARED: &str = "jipsa/declared";
/// In a result: the same result with its secrets hidden.
pub const META_CONCEALED: &str = "jipsa/concealed";

const STATUS_GAP: Duration = Duration::from_millis(500);

impl ServerHandler for Toolbox {
    fn get_info(&self) -> ServerConfig {
        let name = format!("jipsa-{}", self.name());
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(name, env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools().iter().map(|t| t.spec.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = context.meta.get(META_CALL).and_then(|call| Call::deserialize(call).ok());
        let call = call.unwrap_or_else(|| Call::new(Lang::default()));
        let call = Call { cancel: context.ct.clone(), ..call };
        let (toolbox, name, lang) = (self.clone(), request.name.clone(), call.lang);
        let status = call.status.subscribe();
        let work = tokio::task::spawn_blocking(move || {
            let tool = toolbox.find(&request.name);
            let tool = tool.ok_or_else(|| {
                problem!(NotFound: "unknown_tool", tool = request.name).with_cure(Cure::ListTools)
            })?;
            (tool.run)(&request.arguments.unwrap_or_default(), &call)
        });
        let outcome = tokio::select! {
            outcome = work => outcome,
            // The pattern fails once there is nothing more to tell, and the work is waited for.
            Some(never) = tell(status, &context) => match never {},
        };
        let outcome = outcome.unwrap_or(Err(problem!("tool_crashed", tool = name)));
        Ok(outcome.unwrap_or_else(|problem| failure(&problem, lang)).into())
    }
}

/// Passes a tool's latest status on as progress, if the client has asked for that.
async fn tell(
    mut status: watch::Receiver<String>,
    context: &RequestContext<RoleServer>,
) -> Option<Infallible> {
    let (token, mut count) = (context.meta.get_progress_token()?, 0.0);
    loop {
        status.changed().await.ok()?;
        tokio::time::sleep(STATUS_GAP).await;
        count += 1.0;
        let news = ProgressNotificationParam::new(token.clone(), count);
        let news = news.with_message(status.borrow_and_update().as_str());
        context.peer.notify_progress(news).await.ok()?;
    }
}

/// A problem as a tool's result.
pub fn failure(problem: &Problem, lang: Lang) -> CallToolResult {
    let text = ContentBlock::text(problem.report(lang).to_string());
    let mut result = CallToolResult::error(vec![text]);
    result.meta = Some(meta([(META_PROBLEM, json!(problem))]));
    result
}

pub(crate) fn success<T: Serialize>(done: Done<T>, concealed: Option<Done<T>>) -> CallToolResult {
    let Done { data, declared } = done;
    let mut result = CallToolResult::success(vec![ContentBlock::text(Part::join(&declared.parts))]);
    let concealed = concealed.map(|it| (META_CONCEALED, json!(success(it, None))));
    result.structured_content = Some(json!(data));
    result.meta = Some(meta([(META_DECLARED, json!(declared))].into_iter().chain(concealed)));
    result
}

fn meta(entries: impl IntoIterator<Item = (&'static str, Value)>) -> MetaObject {
    MetaObject(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}
