//! The toolboxes, for other agents.

mod arguments;
mod reads;
mod spending;

use jipsa_gate::{Answer, Caller, Exposure, Question, Request, Selection};
use jipsa_hub::exchange::{self, Client, Connection};
use jipsa_hub::{Arguments, Nobody, Tool, ToolResult};
use jipsa_messages::{Cure, Problem, problem};
use jipsa_store::Origin;
use jipsa_toolbox::Effect;

pub(crate) use self::reads::Reads;
use self::spending::Spending;
use crate::App;
use crate::service::{Address, Audience, DEFAULT_PORT, Tokens};

/// Another agent's call of a built-in.
pub struct AgentCall<'a> {
    pub tool: &'a str,
    pub arguments: Arguments,
    /// Whether its client can put a question to the user.
    pub can_ask: bool,
    /// Whether it comes again, with the answer to a question about it.
    pub has_answer: bool,
}

impl App {
    /// The built-in tools that aren't denied: of these toolboxes, or of all if none is named.
    /// The user's own servers are never lent.
    pub async fn lent_tools(&self, toolboxes: &[String]) -> Result<Vec<Tool>, Problem> {
        Ok(self.gate.offer(&self.lent_toolboxes(toolboxes)?).await?.tools)
    }

    /// Calls a built-in for another agent. `ask` gets the questions that even a clean plan would.
    pub async fn lend<F: Future<Output = Answer>>(
        &self,
        toolboxes: &[String],
        call: AgentCall<'_>,
        ask: impl FnOnce(Question) -> F,
    ) -> Result<ToolResult, Problem> {
        let AgentCall { tool: name, mut arguments, can_ask, has_answer } = call;
        if !self.gate.has_all(&self.lent_toolboxes(toolboxes)?, [name].into_iter())? {
            return Err(problem!(NotFound: "unknown_tool", tool = name).with_cure(Cure::ListTools));
        }
        // A denied tool isn't listed, and is for the gate to refuse.
        let tool = self.lent_tools(toolboxes).await?.into_iter().find(|tool| tool.name == name);
        if let Some(tool) = &tool {
            arguments::mend(&mut arguments, &tool.spec.input_schema);
        }
        let spends = tool.as_ref().is_some_and(|tool| tool.effects().contains(&Effect::Spend));
        let mut spending = spends.then(|| Spending::begin(self.home(), has_answer));
        let request = Request {
            spent: spending.as_ref().map_or(0, Spending::spent),
            lent: true,
            client_can_ask: can_ask,
            has_read: self.agents_reads.are_recent(),
            ..Request::new(name, vec![arguments.clone()], Exposure::Clean)
        };
        let caller = Caller::new(Origin::Mcp, self.lang());
        let pass = self
            .gate
            .clear(request, caller, ask)
            .await?
            .pop()
            .ok_or(problem!(Cancelled: "cancelled"))?;
        spending.iter_mut().for_each(|spending| spending.proceed(pass.was_asked()));
        tool.iter().for_each(|tool| self.agents_reads.note(tool));
        let result = self.gate.call(pass, caller, &Nobody).await;
        spending.into_iter().for_each(|spending| spending.end(result.problem()));
        Ok(self.confirmed(name, &arguments, result).await)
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

    fn lent_toolboxes(&self, names: &[String]) -> Result<Selection, Problem> {
        let servers = self.hub.servers();
        let built_in = servers.iter().filter(|server| server.is_built_in());
        let known: Vec<String> = built_in.map(|server| server.name().to_owned()).collect();
        match names.iter().find(|name| !known.contains(name)) {
            Some(name) => Err(
                problem!(UnknownServer: "unknown_server", server = name, known = known.join(", ")),
            ),
            None => Ok(Selection::Only(if names.is_empty() { known } else { names.to_vec() })),
        }
    }
}
