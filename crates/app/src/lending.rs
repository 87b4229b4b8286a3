//! The toolboxes, for other agents.

use jipsa_gate::{Answer, Question, Selection};
use jipsa_hub::exchange::{self, Client, Connection};
use jipsa_hub::{Arguments, Tool, ToolResult};
use jipsa_messages::{Problem, problem};

use crate::App;
use crate::service::{Address, Audience, DEFAULT_PORT, Tokens};

impl App {
    /// The built-in tools that aren't denied: of these toolboxes, or of all if none is named.
    /// The user's own servers are never lent.
    pub async fn lent_tools(&self, toolboxes: &[String]) -> Result<Vec<Tool>, Problem> {
        Ok(self.gate.offer(&self.toolboxes(toolboxes)?).await?.tools)
    }

    /// Calls a built-in for another agent. `ask` gets the questions that even a clean plan would.
    pub async fn lend<F: Future<Output = Answer>>(
        &self,
        toolboxes: &[String],
        tool: &str,
        arguments: Arguments,
        ask: impl FnOnce(Question) -> F,
    ) -> Result<ToolResult, Problem> {
        if !self.gate.has_all(&self.toolboxes(toolboxes)?, [tool].into_iter())? {
            return Err(problem!("unknown_tool", tool = tool));
        }
        Ok(self.call_asking("mcp", tool, arguments, ask).await)
    }

    /// How `client` reaches the toolboxes: by starting this program, or else at the service.
    pub fn connection(&self, client: Client, over_http: bool) -> Result<Connection, Problem> {
        let way = if over_http {
            let address =
                Address::running(&self.setup.home)?.unwrap_or(Address::of_port(DEFAULT_PORT));
            let token = Tokens::of(&self.setup.home).reveal(Audience::Mcp)?;
            exchange::Way::Http { url: address.mcp_url, token }
        } else {
            let [folder, _] = self.setup.home.folders();
            exchange::Way::Stdio {
                program: self.setup.environment.executable.display().to_string(),
                home: self
                    .setup
                    .environment
                    .get("JIPSA_HOME")
                    .map(|_| folder.display().to_string()),
            }
        };
        Connection::new(client, &way, &self.setup.environment.variables)
    }

    fn toolboxes(&self, names: &[String]) -> Result<Selection, Problem> {
        let servers = self.hub.servers();
        let built_in = servers.iter().filter(|server| server.is_built_in());
        let known: Vec<String> = built_in.map(|server| server.name().to_owned()).collect();
        match names.iter().find(|name| !known.contains(name)) {
            Some(name) => Err(problem!("unknown_server", server = name, known = known.join(", "))),
            None => Ok(Selection::Only(if names.is_empty() { known } else { names.to_vec() })),
        }
    }
}
