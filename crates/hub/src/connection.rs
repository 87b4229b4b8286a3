//! A live MCP session with one server.

use jipsa_messages::{Problem, problem};
use jipsa_toolbox::Toolbox;
use rmcp::model::{
    self, CallToolRequestParams, CallToolResult, ClientCapabilities, ClientConfig, Implementation,
    ProtocolVersion,
};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::{RoleClient, ServiceError, ServiceExt};
use tokio::sync::{Mutex, OnceCell};

use crate::local::{Child, Local};

pub(crate) struct Connection {
    server: String,
    client: RunningService<RoleClient, ClientConfig>,
    child: Option<Mutex<Child>>,
    tools: OnceCell<Vec<model::Tool>>,
}

impl Connection {
    pub(crate) async fn in_process(toolbox: Toolbox) -> Result<Self, Problem> {
        let server = toolbox.name().to_owned();
        let (ours, theirs) = tokio::io::duplex(64 * 1024);
        tokio::spawn(async move { toolbox.serve(theirs).await.ok()?.waiting().await.ok() });
        match introduction().serve(ours).await {
            Ok(client) => Ok(Self { server, client, child: None, tools: OnceCell::new() }),
            Err(cause) => Err(problem!("server_not_started", server = server, cause = cause)),
        }
    }

    /// Starts a local server in the older protocol generation, which nearly all of them speak and
    /// none dies of. Only one that refuses is started again in the newer.
    pub(crate) async fn local(server: &str, local: &Local) -> Result<Self, Problem> {
        let newer =
            ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] };

        let mut cause = String::new();
        for mode in [ClientLifecycleMode::Initialize, newer] {
            let (mut child, pipes) = local.spawn(server)?;
            match introduction().serve_with_lifecycle(pipes, mode).await {
                Ok(client) => {
                    let (server, child) = (server.to_owned(), Some(child.into()));
                    return Ok(Self { server, client, child, tools: OnceCell::new() });
                }
                Err(ClientInitializeError::JsonRpcError(refusal)) => cause = refusal.message.into(),
                Err(error) => {
                    let last_words =
                        Some(child.last_words().await).filter(|words| !words.is_empty());
                    cause = last_words.unwrap_or_else(|| error.to_string());
                    break;
                }
            }
        }
        Err(problem!("server_not_started", server = server, cause = cause))
    }

    pub(crate) fn is_alive(&self) -> bool {
        !self.client.is_closed() && !self.client.is_transport_closed()
    }

    pub(crate) async fn list_tools(&self) -> Result<Vec<model::Tool>, Problem> {
        let list = || async { self.explain(self.client.list_all_tools().await).await };
        self.tools.get_or_try_init(list).await.cloned()
    }

    pub(crate) async fn call(
        &self,
        call: CallToolRequestParams,
    ) -> Result<CallToolResult, Problem> {
        self.explain(self.client.call_tool(call).await).await
    }

    /// Closes the session, and lets a local server end by itself before it is ended.
    pub(crate) async fn close(&self) {
        self.client.cancellation_token().cancel();
        if let Some(child) = &self.child {
            child.lock().await.last_words().await;
        }
    }

    async fn explain<T>(&self, outcome: Result<T, ServiceError>) -> Result<T, Problem> {
        let server = &self.server;
        match (outcome, &self.child) {
            (Ok(value), _) => Ok(value),
            (Err(ServiceError::TransportClosed | ServiceError::TransportSend(_)), Some(child)) => {
                let cause = child.lock().await.last_words().await;
                Err(problem!("server_stopped", server = server, cause = cause))
            }
            (Err(ServiceError::McpError(error)), _) => {
                Err(problem!("server_error", server = server, cause = error.message))
            }
            (Err(cause), _) => Err(problem!("server_error", server = server, cause = cause)),
        }
    }
}

fn introduction() -> ClientConfig {
    let jipsa = Implementation::new("jipsa", env!("CARGO_PKG_VERSION"));
    ClientConfig::new(ClientCapabilities::default(), jipsa)
        .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
}
