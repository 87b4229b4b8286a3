//! Policy, grants, hooks and the log: the only way to call a tool.
//!
//! A call needs a [`Pass`], and only the [`Gate`] makes one. Only it has the hub's [`CallKey`].

mod files;
mod hooks;
mod mask;
mod offer;
mod policy;
mod question;
mod request;

use std::sync::Arc;
use std::time::Instant;

use jipsa_hub::{Arguments, Attendant, CallKey, Elicitation, Hub, Reply, Server, Tool, ToolResult};
use jipsa_messages::{Cure, Kind, Problem, problem};
use jipsa_secrets::HIDDEN;
use jipsa_store::{Decision, LoggedFailure, Permission, Store};
use jipsa_toolbox::{Call, Effect};
use serde_json::Value;

pub use files::{may_replace, places};
pub use hooks::Hooks;
pub use mask::Mask;
pub use offer::{Offer, Selection};
pub use policy::FREE_SPENDING;
pub use question::{Answer, Question};
pub use request::{Caller, Exposure, Inexact, Request};

use crate::policy::{Case, Verdict};

pub struct Gate {
    hub: Arc<Hub>,
    key: CallKey,
    store: Arc<Store>,
    hooks: Hooks,
    mask: Mask,
}

/// Leave to make one call.
pub struct Pass {
    server: Arc<Server>,
    tool: Tool,
    arguments: Arguments,
    logged: Arguments,
    decision: Decision,
}

impl Pass {
    pub fn arguments(&self) -> &Arguments {
        &self.arguments
    }

    /// Whether the user was asked about this call.
    pub fn was_asked(&self) -> bool {
        !matches!(self.decision, Decision::Ran | Decision::Direct)
    }
}

impl Gate {
    pub fn new(hub: Arc<Hub>, key: CallKey, store: Arc<Store>, hooks: Hooks, mask: Mask) -> Self {
        Self { hub, key, store, hooks, mask }
    }

    /// Picks up changes to `mcp.json`.
    pub fn reload(&self) -> Result<(), Problem> {
        self.hub.reload()
    }

    pub async fn shutdown(&self) {
        self.hub.shutdown().await;
    }

    /// Applies the policy to a step, putting a question to `ask` if it calls for one.
    pub async fn clear<F: Future<Output = Answer>>(
        &self,
        request: Request,
        caller: Caller,
        ask: impl FnOnce(Question) -> F,
    ) -> Result<Vec<Pass>, Problem> {
        let logged = request.logged();
        let refuse = |why| self.refuse(&request.tool, &logged, caller, why);
        let (server, tool) = self.admit(&request.tool, &request.calls).await.map_err(refuse)?;
        let case = Case {
            request: &request,
            tool: &tool,
            server: &server,
            standing: server.standing(),
            grants: self.store.grants()?,
            caution: request.calls.iter().find_map(|call| server.caution(&tool, call)),
        };
        if let Some(refusal) = case.refusal() {
            return Err(refuse(refusal));
        }
        let decision = match case.judge() {
            Verdict::Run => Decision::Ran,
            Verdict::Ask { why, lasting } => {
                let question = Question {
                    tool: tool.name.clone(),
                    fingerprint: (!tool.is_built_in()).then(|| tool.fingerprint()),
                    calls: request.calls.clone(),
                    reasons: why,
                    exposed: request.exposure.into(),
                    lasting: lasting.as_ref().map(|lasting| lasting.answer),
                };
                // A turn that is stopped drops this future while the question stands.
                let unanswered =
                    Unanswered { gate: self, tool: &tool.name, calls: &logged, caller };
                let answer = ask(question).await;
                std::mem::forget(unanswered);
                // The user may have denied the tool, or changed its server, while the question stood.
                self.hub.reload()?;
                let now = self.admit(&request.tool, &request.calls).await.map_err(refuse)?;
                let is_as_shown =
                    Arc::ptr_eq(&now.0, &server) && now.1.fingerprint() == tool.fingerprint();
                match (answer, lasting) {
                    (Answer::No, _) => {
                        let why = problem!(Declined: "declined", tool = tool.name);
                        self.log_refusal(&tool.name, &logged, caller, Decision::Declined, &why);
                        return Err(why);
                    }
                    _ if !is_as_shown => {
                        return Err(refuse(
                            problem!(Refused: "changed_since_asked", tool = tool.name),
                        ));
                    }
                    (answer, Some(lasting)) if answer == lasting.answer => {
                        lasting.grants.iter().try_for_each(|grant| self.store.grant(grant))?;
                        if answer == Answer::Trust { Decision::Trust } else { Decision::Always }
                    }
                    // An answer that wasn't offered covers no more than the calls shown.
                    _ => Decision::Once,
                }
            }
        };
        let pass = |(arguments, logged)| Pass {
            server: server.clone(),
            tool: tool.clone(),
            arguments,
            logged,
            decision,
        };
        Ok(request.calls.into_iter().zip(logged).map(pass).collect())
    }

    /// Makes a call that the user spelled out in person. Only power is worth a question then.
    pub async fn call_directly(
        &self,
        tool: &str,
        arguments: Arguments,
        caller: Caller,
        attendant: &dyn Attendant,
    ) -> ToolResult {
        let calls = std::slice::from_ref(&arguments);
        let (server, tool) = match self.admit(tool, calls).await {
            Ok(admitted) => admitted,
            Err(why) => {
                return ToolResult::failed(self.refuse(tool, calls, caller, why), caller.lang);
            }
        };
        let mut decision = Decision::Direct;
        if tool.effects().contains(&Effect::Power)
            && let Some(why) = server.caution(&tool, &arguments)
        {
            let (server, message) = (tool.server.clone(), why.render(caller.lang));
            let question = Elicitation { server, message, fields: Vec::new(), url: None };
            if !matches!(attendant.reply(&question).await, Reply::Accept(_)) {
                let why = problem!(Declined: "declined", tool = tool.name);
                self.log_refusal(&tool.name, calls, caller, Decision::Declined, &why);
                return ToolResult::failed(why, caller.lang);
            }
            decision = Decision::Once;
        }
        let logged = arguments.clone();
        self.call(Pass { server, tool, arguments, logged, decision }, caller, attendant).await
    }

    pub async fn call(&self, pass: Pass, caller: Caller, attendant: &dyn Attendant) -> ToolResult {
        let Pass { server, tool, arguments, logged, decision } = pass;
        let started = Instant::now();
        // Written first, so that a call that is cancelled or killed half-way is on record too.
        let entry = match self.log(&tool.name, &logged, caller, decision) {
            Ok(entry) => Some(entry),
            // The user needs their programs most when the disk is full.
            Err(problem) if problem.kind().is_unsaved() => {
                tracing::warn!(%problem, "a call was not logged");
                None
            }
            Err(problem) => return ToolResult::failed(problem, caller.lang),
        };
        let result = match self.hooks.before(&tool.name, &arguments, caller).await {
            Ok(()) => {
                let call = Call { turn: caller.turn, room: caller.room, ..Call::new(caller.lang) };
                let result =
                    server.call(&self.key, &tool, arguments.clone(), &call, attendant).await;
                self.hooks.after(&tool.name, &arguments, &result, caller).await;
                result
            }
            Err(problem) => ToolResult::failed(problem, caller.lang),
        };
        let ms = started.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        let outcome = result.problem().map(|problem| self.masked_failure(problem, &logged));
        if let Some(Err(problem)) = entry.map(|it| self.store.log_outcome(it, outcome, ms)) {
            tracing::warn!(%problem, "a call's outcome was not logged");
        }
        result
    }

    /// Puts on record that a call which seemed to go well has failed after all.
    pub fn correct(&self, tool: &str, arguments: &Arguments, failure: &Problem) {
        let correct = || match self.store.logged_success(tool, &self.masked(arguments))? {
            Some((id, ms)) => {
                self.store.log_outcome(id, Some(self.masked_failure(failure, arguments)), ms)
            }
            None => Ok(()),
        };
        if let Err(problem) = correct() {
            tracing::warn!(%problem, "a correction was not logged");
        }
    }

    /// Puts on record that a plan wanted a denied tool, and says so.
    pub fn deny(&self, tool: &str, arguments: &Arguments, caller: Caller) -> Problem {
        self.refuse(
            tool,
            std::slice::from_ref(arguments),
            caller,
            problem!(Declined: "denied", tool = tool),
        )
    }

    /// What holds for every call, whoever makes it: the tool exists, isn't denied, and takes these
    /// arguments. It is judged as its server describes it now, not as it was cached.
    async fn admit(&self, name: &str, calls: &[Arguments]) -> Result<(Arc<Server>, Tool), Problem> {
        let unknown = || problem!(NotFound: "unknown_tool", tool = name).with_cure(Cure::ListTools);
        let server = self.hub.server_of(name).ok_or_else(unknown)?;
        let own_name = if server.is_built_in() { name } else { &name[server.name().len() + 1..] };
        if server.standing().permissions.of(own_name) == Some(Permission::Deny) {
            return Err(problem!(Declined: "denied", tool = name));
        }
        let tools = server.live_tools().await?;
        self.pins(&server, &tools)?;
        let tool = tools.into_iter().find(|tool| tool.name == name).ok_or_else(unknown)?;
        calls.iter().try_for_each(|call| tool.check(call, &[]))?;
        Ok((server, tool))
    }

    fn refuse(&self, tool: &str, calls: &[Arguments], caller: Caller, why: Problem) -> Problem {
        let decision = match why.kind() {
            Kind::Declined => Decision::Denied,
            Kind::Cancelled => Decision::Unanswered,
            _ => Decision::Refused,
        };
        self.log_refusal(tool, calls, caller, decision, &why);
        why
    }

    fn log_refusal(
        &self,
        tool: &str,
        calls: &[Arguments],
        caller: Caller,
        decision: Decision,
        why: &Problem,
    ) {
        for call in calls {
            let finish = |id| self.store.log_outcome(id, Some(self.masked_failure(why, call)), 0);
            if let Err(problem) = self.log(tool, call, caller, decision).and_then(finish) {
                tracing::warn!(%problem, "a refusal was not logged");
            }
        }
    }

    fn log(
        &self,
        tool: &str,
        arguments: &Arguments,
        caller: Caller,
        decision: Decision,
    ) -> Result<i64, Problem> {
        self.store.log(caller.conversation, caller.origin, tool, &self.masked(arguments), decision)
    }

    /// An error may repeat an argument without what marked it as a secret, so its details are kept
    /// only if the log holds the arguments whole.
    fn masked_failure<'a>(&self, problem: &'a Problem, arguments: &Arguments) -> LoggedFailure<'a> {
        let masked = self.masked(arguments);
        let is_whole =
            masked.as_object() == Some(arguments) && !masked.to_string().contains(HIDDEN);
        (problem.code(), is_whole.then(|| self.masked(problem.args())))
    }

    fn masked(&self, arguments: &Arguments) -> Value {
        self.mask.arguments(&self.hub.without_secrets(arguments))
    }
}

/// Puts a question on record that got no answer.
struct Unanswered<'a> {
    gate: &'a Gate,
    tool: &'a str,
    calls: &'a [Arguments],
    caller: Caller,
}

impl Drop for Unanswered<'_> {
    fn drop(&mut self) {
        self.gate.refuse(self.tool, self.calls, self.caller, problem!(Cancelled: "cancelled"));
    }
}
