//! A live MCP session with one server.

use std::time::Duration;

use jipsa_messages::{Problem, problem};
use jipsa_toolbox::Toolbox;
use rmcp::model::{
    self, CallToolRequest, CallToolRequestParams, CallToolResult, ClientCapabilities, ClientConfig,
    Implementation, ProtocolVersion, ServerResult,
};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::{RoleClient, ServiceError, ServiceExt};
use tokio::sync::{Mutex, OnceCell};

use crate::local::{Child, Local};
use crate::pending::{Errands, Pending};

/// How long a server gets to hear of a cancelled call before its session is closed.
const PARTING_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Connection {
    server: String,
    client: RunningService<RoleClient, ClientConfig>,
    child: Option<Mutex<Child>>,
    tools: OnceCell<Vec<model::Tool>>,
    cancellations: Errands,
    /// A built-in's own end of the session.
    serving: Errands,
}

impl Connection {
    pub(crate) async fn in_process(toolbox: Toolbox) -> Result<Self, Problem> {
        let server = toolbox.name().to_owned();
        let (ours, theirs) = tokio::io::duplex(64 * 1024);
        let serving = Errands::default();
        serving.spawn(async move { toolbox.serve(theirs).await.ok()?.waiting().await.ok() });
        match introduction().serve(ours).await {
            Ok(client) => Ok(Self { serving, ..Self::new(&server, client, None) }),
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
                Ok(client) => return Ok(Self::new(server, client, Some(child))),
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

    fn new(
        server: &str,
        client: RunningService<RoleClient, ClientConfig>,
        child: Option<Child>,
    ) -> Self {
        Self {
            server: server.to_owned(),
            client,
            child: child.map(Mutex::new),
            tools: OnceCell::new(),
            cancellations: Errands::default(),
            serving: Errands::default(),
        }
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
        let work = async {
            let request = CallToolRequest::new(call).into();
            match Pending::send(&self.client, request, &self.cancellations).await?.reply().await? {
                ServerResult::CallToolResult(result) => Ok(result),
                _ => Err(ServiceError::UnexpectedResponse),
            }
        };
        self.explain(work.await).await
    }

    /// Closes the session, and lets a local server end by itself before it is ended.
    pub(crate) async fn close(&self) {
        self.cancellations.finish(PARTING_PATIENCE).await;
        self.client.cancellation_token().cancel();
        self.serving.finish(PARTING_PATIENCE).await;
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
