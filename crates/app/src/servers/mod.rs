//! The user's MCP servers.

mod changes;
mod exchange;

use std::collections::BTreeMap;
use std::sync::Arc;

use jipsa_gate::Selection;
use jipsa_hub::{
    Arguments, Attendant, Examination, Library, Server, Tool, ToolResult, Written, fingerprint,
};
use jipsa_messages::{Cure, Kind, Problem, Report, problem};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::changes::Proposal;
pub use self::exchange::{Imports, Source};
use crate::App;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ServerInfo {
    pub name: String,
    pub enabled: bool,
    /// Its address or command line, without secrets.
    pub target: String,
    /// How many tools it last listed, if it has been asked.
    pub tools: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Report>,
    pub warnings: Vec<Report>,
}

impl App {
    /// Every entry of `mcp.json`, with what is known of it. Nothing is started.
    pub fn servers(&self) -> Result<Vec<ServerInfo>, Problem> {
        self.hub.reload()?;
        Ok(self.hub.settings().read()?.iter().map(|written| self.describe(written)).collect())
    }

    pub fn server(&self, name: &str) -> Result<ServerInfo, Problem> {
        Ok(self.describe(&self.hub.settings().get(name)?))
    }

    /// Starts a server afresh and lists its tools, whatever is remembered of it.
    pub async fn test_server(&self, name: &str) -> Result<Examination, Problem> {
        let examination = self.enabled(name)?.examine().await?;
        // The first list that the user sees is the one to pin.
        self.gate.offer(&Selection::Only(vec![name.to_owned()])).await?;
        Ok(examination)
    }

    /// The same for a server that has yet to be added.
    pub async fn try_server(&self, proposal: &Proposal) -> Result<Examination, Problem> {
        self.hub.try_out(&proposal.name, &proposal.entry).await
    }

    /// An enabled server's tools as last listed, the denied ones too, each with its description.
    pub fn server_tools(&self, name: &str) -> BTreeMap<String, String> {
        let tools = self.hub.server(name).and_then(|server| server.known_tools()?.ok());
        let describe = |tool: Tool| (tool.own_name().to_owned(), tool.description().to_owned());
        tools.into_iter().flatten().map(describe).collect()
    }

    /// Those of them that ask, since a mistyped restriction was probably meant for them.
    pub fn doubted_tools(&self, name: &str) -> Vec<String> {
        self.hub.server(name).map(|server| server.doubted_tools()).unwrap_or_default()
    }

    /// Changes with anything that a planner reads of those tools.
    pub fn server_tools_digest(&self, name: &str) -> String {
        let tools = self.hub.server(name).and_then(|server| server.known_tools()?.ok());
        fingerprint(&tools.iter().flatten().map(Tool::fingerprint).collect::<Vec<_>>())
    }

    /// Signs in, with the user's browser if the server needs that. `show` is told the page too,
    /// for when no browser opens.
    pub async fn sign_in(&self, name: &str, show: impl FnOnce(&str) + Send) -> Result<(), Problem> {
        let open = |page: &str| {
            show(page);
            let (page, environment) = (page.to_owned(), self.setup.environment.clone());
            // An opener may not return before the browser has been answered.
            std::thread::spawn(move || environment.browse(&page));
        };
        self.enabled(name)?.sign_in(self.lang(), open).await
    }

    /// Erases a server's tokens.
    pub fn sign_out(&self, name: &str) -> Result<(), Problem> {
        self.hub.forget(&self.hub.settings().get(name)?.name)
    }

    /// Lists or reads a server's resources or prompts, through the gate like any call.
    pub async fn consult(
        &self,
        name: &str,
        what: Library,
        arguments: Arguments,
        attendant: &dyn Attendant,
    ) -> Result<ToolResult, Problem> {
        self.enabled(name)?;
        let tool = format!("{name}/{}", what.name());
        let result = self.call(&tool, &serde_json::json!(arguments).to_string(), attendant).await;
        match (result.problem().map(Problem::kind), what) {
            (Some(Kind::NotFound), Library::ListResources | Library::ReadResource) => {
                Err(problem!("server_has_no_resources", server = name))
            }
            (Some(Kind::NotFound), _) => Err(problem!("server_has_no_prompts", server = name)),
            _ => Ok(result),
        }
    }

    /// From now on, applies each change to `mcp.json` as it is made. For a process that stays.
    pub fn follow_servers(&self) {
        self.hub.follow_settings();
    }

    fn enabled(&self, name: &str) -> Result<Arc<Server>, Problem> {
        self.hub.reload()?;
        self.hub.settings().get(name)?;
        self.hub.server(name).ok_or_else(|| {
            problem!(Declined: "server_disabled", server = name)
                .with_cure(Cure::EnableServer { server: name.into() })
        })
    }

    fn describe(&self, written: &Written) -> ServerInfo {
        let server = self.hub.server(&written.name);
        let tools = server.as_ref().and_then(|server| server.known_tools()?.ok());
        let failure = written.entry().err().or_else(|| server.as_ref()?.last_failure());
        let mut warnings = written.warnings();
        warnings.extend(server.iter().flat_map(|server| server.warnings()));
        ServerInfo {
            name: written.name.clone(),
            enabled: written.is_enabled(),
            target: written.parse().unwrap_or_default().masked().target(),
            tools: tools.map(|tools| tools.iter().filter(|tool| !tool.is_of_library()).count()),
            error: failure.map(|problem| problem.report(self.lang())),
            warnings: self.reports(warnings),
        }
    }

    fn reports(&self, problems: Vec<Problem>) -> Vec<Report> {
        problems.iter().map(|problem| problem.report(self.lang())).collect()
    }
}
