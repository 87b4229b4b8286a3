use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use jipsa_messages::{Lang, Message, Problem, problem};
use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    JsonObject, ListToolsResult, MetaObject, PaginatedRequestParams, ProgressNotificationParam,
    ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::{Call, Done, Effect, META_CONCEALED, META_LANG, META_PROBLEM, Tool, schema};

const STATUS_GAP: Duration = Duration::from_millis(500);

/// A set of built-in tools, served as an MCP server. Clones share their state.
#[derive(Clone)]
pub struct Toolbox {
    name: &'static str,
    tools: Arc<[Definition]>,
}

/// One tool, with its types erased.
pub struct Definition {
    pub spec: model::Tool,
    pub effect: Effect,
    caution: Box<Caution>,
    run: Box<Run>,
}

type Caution = dyn Fn(&JsonObject) -> Option<Message> + Send + Sync;
type Run = dyn Fn(&JsonObject, &Call) -> Result<CallToolResult, Problem> + Send + Sync;

pub struct Builder<H> {
    name: &'static str,
    host: Arc<H>,
    tools: Vec<Definition>,
}

impl Toolbox {
    pub fn builder<H>(name: &'static str, host: Arc<H>) -> Builder<H> {
        Builder { name, host, tools: Vec::new() }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn tools(&self) -> &[Definition] {
        &self.tools
    }

    /// See [`Tool::caution`].
    pub fn caution(&self, tool: &str, arguments: &JsonObject) -> Option<Message> {
        (self.find(tool)?.caution)(arguments)
    }

    fn find(&self, tool: &str) -> Option<&Definition> {
        self.tools.iter().find(|definition| definition.spec.name == tool)
    }
}

impl<H: Send + Sync + 'static> Builder<H> {
    pub fn tool<T: Tool<Host = H>>(mut self) -> Self {
        let (description, input) = schema::input::<T>();
        let annotations = ToolAnnotations::new()
            .read_only(matches!(T::EFFECT, Effect::Read | Effect::OutsideRead))
            .destructive(T::DESTRUCTIVE)
            .open_world(T::OPEN_WORLD);
        let spec = model::Tool::new(T::NAME, description, input)
            .with_raw_output_schema(schema::output::<T::Output>().into())
            .with_annotations(annotations);
        let (host, cautious_host) = (self.host.clone(), self.host.clone());
        self.tools.push(Definition {
            spec,
            effect: T::EFFECT,
            caution: Box::new(move |arguments| parse::<T>(arguments).ok()?.caution(&cautious_host)),
            run: Box::new(move |arguments, call| {
                let done = parse::<T>(arguments)?.run(&host, call)?;
                let concealed = T::concealed(&done.data, call).map(success);
                let mut result = success(done);
                result.meta = concealed.map(|it| meta(META_CONCEALED, json!(it)));
                Ok(result)
            }),
        });
        self
    }

    pub fn build(self) -> Toolbox {
        Toolbox { name: self.name, tools: self.tools.into() }
    }
}

fn parse<T: Tool>(arguments: &JsonObject) -> Result<T, Problem> {
    T::deserialize(arguments)
        .map_err(|cause| problem!("invalid_arguments", tool = T::NAME, cause = cause))
}

impl ServerHandler for Toolbox {
    fn get_info(&self) -> ServerConfig {
        let name = format!("jipsa-{}", self.name);
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(name, env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|t| t.spec.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let lang = context.meta.get(META_LANG).and_then(|lang| Lang::deserialize(lang).ok());
        let lang = lang.unwrap_or_default();
        let (toolbox, name) = (self.clone(), request.name.clone());
        let call = Call { cancel: context.ct.clone(), ..Call::new(lang) };
        let status = call.status.subscribe();
        let work = tokio::task::spawn_blocking(move || {
            let tool = toolbox.find(&request.name);
            let tool = tool.ok_or_else(|| problem!("unknown_tool", tool = request.name))?;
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
    result.meta = Some(meta(META_PROBLEM, json!(problem)));
    result
}

fn success(Done { data, text }: Done<impl Serialize>) -> CallToolResult {
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.structured_content = Some(json!(data));
    result
}

fn meta(key: &str, value: Value) -> MetaObject {
    MetaObject([(key.to_owned(), value)].into_iter().collect())
}
