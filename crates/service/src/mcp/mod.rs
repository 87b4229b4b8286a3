//! The toolboxes as one MCP server, in both protocol generations.

mod approval;
mod input;
mod versions;

use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};
use jipsa_app::AgentCall;
use jipsa_app::service::Resident;
use jipsa_hub::ToolResult;
use jipsa_messages::{Kind, Problem, problem};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio_util::sync::CancellationToken;

use self::approval::{Approvals, Verdict};
use self::input::{Input, LONGEST_LINE};

const INSTRUCTIONS: &str = include_str!("instructions.txt");
/// An agent left open overnight expects its session to be there.
const SESSION_IDLE: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone)]
struct Toolboxes {
    resident: Arc<Resident>,
    /// All of them, if empty.
    names: Arc<[String]>,
    approvals: Arc<Approvals>,
}

/// Serves these toolboxes, or all if none is named, until standard input closes.
pub async fn serve_stdio(resident: Arc<Resident>, names: Vec<String>) -> Result<(), Problem> {
    resident.app().await?.lent_tools(&names).await?;
    let toolboxes = Toolboxes { resident, names: names.into(), approvals: Arc::default() };
    let (stdin, stdout) = rmcp::transport::stdio();
    let (input, flooded) = Input::new(stdin);
    let serve = async {
        match toolboxes.serve((input, stdout)).await {
            Ok(running) => {
                running.waiting().await.map(drop).map_err(|_| problem!(Internal: "service_failed"))
            }
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(problem!("client_unintelligible", cause = cause)),
        }
    };
    let outcome = flooded.run_until_cancelled(serve).await;
    outcome.unwrap_or(Err(problem!(TooLarge: "line_too_long", megabytes = LONGEST_LINE >> 20)))
}

pub(crate) fn over_http(resident: Arc<Resident>, closing: CancellationToken) -> Router {
    let toolboxes = Toolboxes { resident, names: Arc::default(), approvals: Arc::default() };
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(SESSION_IDLE);
    let config = StreamableHttpServerConfig::default().with_cancellation_token(closing);
    let service =
        StreamableHttpService::new(move || Ok(toolboxes.clone()), Arc::new(sessions), config);
    Router::new()
        .route_service("/mcp", service)
        .route_layer(middleware::from_fn(versions::name_supported))
}

impl ServerHandler for Toolboxes {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("jipsa", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS.trim())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = async { self.resident.app().await?.lent_tools(&self.names).await }.await;
        let tools =
            tools.map_err(|problem| ErrorData::internal_error(problem.to_string(), None))?;
        Ok(ListToolsResult::with_all_items(tools.into_iter().map(|tool| tool.spec).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        // Dropping the call is what cancels it.
        match context.ct.run_until_cancelled(self.call(&request, &context)).await {
            Some(Ok(response)) => Ok(response),
            Some(Err(problem)) if problem.kind() == Kind::NotFound => {
                Err(ErrorData::invalid_params(problem.to_string(), None))
            }
            failed => {
                let problem =
                    failed.and_then(Result::err).unwrap_or(problem!(Cancelled: "cancelled"));
                Ok(ToolResult::failed(problem, self.resident.lang().await).into_mcp().into())
            }
        }
    }
}

impl Toolboxes {
    async fn call(
        &self,
        request: &CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, Problem> {
        let app = self.resident.app().await?;
        let approval = self.approvals.begin(request, context, app.lang());
        let call = AgentCall {
            tool: &request.name,
            arguments: request.arguments.clone().unwrap_or_default(),
            can_ask: approval.can_elicit(),
            has_answer: request.request_state.is_some(),
        };
        let call = app.lend(&self.names, call, |question| approval.ask(question));
        match approval.around(call).await {
            Verdict::Ended(result) => Ok(result?.into_mcp().into()),
            Verdict::Deferred(question) => Ok(question.into()),
            Verdict::NobodyToAsk(problem) => Err(problem),
        }
    }
}
