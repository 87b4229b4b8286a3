//! Where whatever a server says unasked arrives.

use std::sync::atomic::{AtomicBool, Ordering};

use rmcp::model::{
    ClientCapabilities, ClientConfig, ElicitRequestParams, ElicitResult, ElicitationAction,
    ElicitationCapability, FormElicitationCapability, Implementation, JsonObject,
    ProgressNotificationParam, ProtocolVersion, TASKS_EXTENSION_ID, UrlElicitationCapability,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ClientHandler, ErrorData, RoleClient};
use serde_json::{Value, json};
use tokio::sync::{Mutex, broadcast, mpsc, oneshot};

use super::Generation;
use super::clock::Clock;

/// The parameters of `elicitation/create`, and where its result goes.
pub(super) type Asked = (Value, oneshot::Sender<Value>);

pub(super) struct Desk {
    pub(super) generation: Generation,
    /// Every call in progress listens here.
    pub(super) progress: broadcast::Sender<ProgressNotificationParam>,
    pub(super) tools_changed: AtomicBool,
    pub(super) clock: Clock,
    ask: mpsc::Sender<Asked>,
    questions: Mutex<mpsc::Receiver<Asked>>,
}

impl Desk {
    pub(super) fn new(generation: Generation) -> Self {
        let (ask, questions) = mpsc::channel(1);
        Self {
            generation,
            progress: broadcast::Sender::new(32),
            tools_changed: AtomicBool::new(false),
            clock: Clock::default(),
            ask,
            questions: questions.into(),
        }
    }

    /// Over stdio a question doesn't say which call it belongs to, so any call may take it.
    pub(super) async fn next_question(&self) -> Option<Asked> {
        self.questions.lock().await.recv().await
    }

    async fn pass_on(&self, params: Value) -> Option<ElicitResult> {
        let (reply, replied) = oneshot::channel();
        let relay = async {
            self.ask.send((params, reply)).await.ok()?;
            serde_json::from_value(replied.await.ok()?).ok()
        };
        tokio::select! {
            biased;
            // With no call in progress, nobody is there to ask.
            () = self.progress.closed() => None,
            result = relay => result,
        }
    }
}

impl ClientHandler for Desk {
    fn get_info(&self) -> ClientConfig {
        let mut capabilities = ClientCapabilities::default();
        let elicitation = ElicitationCapability::new().with_form(FormElicitationCapability::new());
        capabilities.elicitation = Some(elicitation.with_url(UrlElicitationCapability::new()));
        if self.generation == Generation::New {
            capabilities.extensions = Some([(TASKS_EXTENSION_ID.into(), JsonObject::new())].into());
        }
        ClientConfig::new(capabilities, Implementation::new("jipsa", env!("CARGO_PKG_VERSION")))
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
    }

    async fn create_elicitation(
        &self,
        params: ElicitRequestParams,
        context: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let result = context.ct.run_until_cancelled(self.pass_on(json!(params))).await;
        Ok(result.flatten().unwrap_or_else(|| ElicitResult::new(ElicitationAction::Cancel)))
    }

    async fn on_progress(
        &self,
        progress: ProgressNotificationParam,
        _context: NotificationContext<RoleClient>,
    ) {
        // It fails when the call has ended.
        self.progress.send(progress).ok();
    }

    async fn on_tool_list_changed(&self, _context: NotificationContext<RoleClient>) {
        self.tools_changed.store(true, Ordering::Relaxed);
    }

    /// A first resource brings the tools that read it.
    async fn on_resource_list_changed(&self, context: NotificationContext<RoleClient>) {
        self.on_tool_list_changed(context).await;
    }

    async fn on_prompt_list_changed(&self, context: NotificationContext<RoleClient>) {
        self.on_tool_list_changed(context).await;
    }
}
