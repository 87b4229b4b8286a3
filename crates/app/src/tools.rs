//! Tools, and what the user has granted them.

mod grants;

use jipsa_gate::{Answer, Caller, Exposure, Question, Request, Selection};
use jipsa_hub::{Arguments, Attendant, Nobody, ToolResult};
use jipsa_messages::{Problem, Report, problem};
use jipsa_store::Origin;
use jipsa_store::Settings;
use jipsa_toolbox::Toolbox;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub use self::grants::GrantList;
use crate::App;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ToolList {
    pub tools: Vec<ToolInfo>,
    /// Why each server that is missing from the list could not be listed.
    pub errors: Vec<Report>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ToolInfo {
    pub name: String,
    pub server: String,
    pub description: String,
    /// New or changed since the user last accepted this server's tools.
    pub changed: bool,
    /// Its schemas and annotations, as MCP names them.
    #[serde(flatten)]
    pub details: Arguments,
}

impl App {
    /// The tools as last listed, which starts only servers that were never asked.
    pub async fn tools(&self) -> Result<ToolList, Problem> {
        self.hub.reload()?;
        Ok(self.tool_list(self.gate.offer(&Selection::All).await?))
    }

    /// The tools as every server lists them now.
    pub async fn refresh_tools(&self) -> Result<ToolList, Problem> {
        self.hub.reload()?;
        Ok(self.tool_list(self.gate.refresh(&Selection::All).await?))
    }

    /// Accepts a server's new and changed tool descriptions.
    pub async fn accept_tools(&self, server: &str) -> Result<(), Problem> {
        self.hub.reload()?;
        self.gate.accept(server).await
    }

    /// Calls one tool, with no planning and no question.
    pub async fn call(&self, tool: &str, arguments: &str, attendant: &dyn Attendant) -> ToolResult {
        let caller = Caller::new(Origin::Call, self.lang());
        let arguments = serde_json::from_str::<Arguments>(arguments)
            .map_err(|cause| problem!(Invalid: "arguments_not_json", cause = cause));
        match self.hub.reload().and(arguments) {
            Ok(arguments) => {
                let result = self.gate.call_directly(tool, arguments.clone(), caller, attendant);
                self.confirmed(tool, &arguments, result.await).await
            }
            Err(problem) => ToolResult::failed(problem, caller.lang),
        }
    }

    /// Opens a file that the user clicked. If it could be a program and they haven't `agreed`,
    /// nothing is opened, and the question for them is returned.
    pub async fn open_path(
        &self,
        path: &str,
        reveal: bool,
        agreed: bool,
    ) -> Result<Option<String>, Problem> {
        let arguments = [("path".into(), path.into()), ("reveal".into(), reveal.into())];
        let mut unanswered = None;
        let ask = |question: Question| {
            unanswered = (!agreed).then(|| question.why(self.lang()));
            async move { if agreed { Answer::Once } else { Answer::No } }
        };
        let result = self.call_asking("open_path", arguments.into_iter().collect(), ask).await;
        match result.problem() {
            Some(problem) if unanswered.is_none() => Err(problem.clone()),
            _ => Ok(unanswered),
        }
    }

    /// Calls one tool. `ask` gets the questions that even a clean plan would.
    async fn call_asking<F: Future<Output = Answer>>(
        &self,
        tool: &str,
        arguments: Arguments,
        ask: impl FnOnce(Question) -> F,
    ) -> ToolResult {
        let caller = Caller::new(Origin::Call, self.lang());
        let request = Request::new(tool, vec![arguments], Exposure::Clean);
        let cleared = self.gate.clear(request, caller, ask).await;
        match cleared.and_then(|mut passes| passes.pop().ok_or(problem!(Cancelled: "cancelled"))) {
            Ok(pass) => {
                let arguments = pass.arguments().clone();
                self.confirmed(tool, &arguments, self.gate.call(pass, caller, &Nobody).await).await
            }
            Err(problem) => ToolResult::failed(problem, caller.lang),
        }
    }

    fn tool_list(&self, offer: jipsa_gate::Offer) -> ToolList {
        let describe = |tool: &jipsa_hub::Tool| {
            let Value::Object(mut details) = serde_json::json!(tool.spec) else { return None };
            details.retain(|key, _| {
                ["inputSchema", "outputSchema", "annotations"].contains(&key.as_str())
            });
            Some(ToolInfo {
                name: tool.name.clone(),
                server: tool.server.clone(),
                description: tool.description().to_owned(),
                changed: offer.unaccepted.contains(&tool.name),
                details,
            })
        };
        ToolList {
            tools: offer.tools.iter().filter_map(describe).collect(),
            errors: offer.failures.iter().map(|(_, problem)| problem.report(self.lang())).collect(),
        }
    }
}

/// A mistyped denial would leave its tool running.
pub(crate) fn check_permissions(settings: &Settings, toolboxes: &[Toolbox]) -> Result<(), Problem> {
    let tools = toolboxes.iter().flat_map(Toolbox::tools);
    let names: Vec<&str> = tools.map(|tool| tool.name).collect();
    match settings.permissions.strays(&names).next() {
        Some(key) => {
            Err(problem!(Invalid: "permission_unknown", key = key, known = names.join(", ")))
        }
        None => Ok(()),
    }
}
