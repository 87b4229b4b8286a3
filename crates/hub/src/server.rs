use std::path::PathBuf;
use std::time::Duration;

use futures::FutureExt;
use jipsa_messages::{Cure, Lang, Message, Problem, problem};
use jipsa_store::{Permission, Permissions};
use jipsa_toolbox::{Call, META_CALL, Toolbox};
use parking_lot::Mutex;
use serde_json::json;

use crate::configured::{Configured, Listing, Remembered, ToolList};
use crate::fault::Fault;
use crate::link::Link;
use crate::scrubber::Scrubber;
use crate::session::{Caller, Patience, Session};
use crate::{
    Arguments, Attendant, CallKey, Entry, Examination, Premises, Tool, ToolResult, Written,
    near_miss,
};

/// How long a server may hold up a turn that only wants to know its tools.
const LISTING_PATIENCE: Duration = Duration::from_secs(10);

/// A toolbox, or one of the user's servers.
pub struct Server {
    name: String,
    kind: Kind,
    standing: Mutex<Standing>,
    outline: Mutex<Option<Outline>>,
}

/// What is kept of the list of tools that one of the user's servers last handed out.
struct Outline {
    names: Vec<String>,
    is_partial: bool,
}

impl Outline {
    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }
}

enum Kind {
    BuiltIn(Toolbox, Link),
    Configured(Box<Configured>),
    Misconfigured(Problem),
}

/// What the user has settled about a server. It can change while the server runs.
#[derive(Debug, Clone)]
pub struct Standing {
    pub trusted: bool,
    pub permissions: Permissions,
    pub(crate) patience: Patience,
}

impl Standing {
    pub(crate) fn of(entry: Entry) -> Self {
        let limit = entry.timeout.and_then(|it| Duration::try_from_secs_f64(it.as_f64()?).ok());
        let patience = limit.filter(|it| !it.is_zero()).map_or(Patience::USUAL, Patience::exactly);
        Self { trusted: entry.trusted, permissions: entry.permissions, patience }
    }
}

impl Server {
    pub(crate) fn built_in(toolbox: Toolbox, permissions: Permissions) -> Self {
        // A built-in bounds its own waits, and indexing may rightly take an hour.
        let patience = Patience::exactly(Duration::MAX);
        Self {
            name: toolbox.name().to_owned(),
            kind: Kind::BuiltIn(toolbox, Link::default()),
            standing: Standing { trusted: false, permissions, patience }.into(),
            outline: Mutex::default(),
        }
    }

    pub(crate) fn configured(written: Written, premises: &Premises) -> Self {
        let entry = written.entry();
        let kind = match entry.clone().and_then(|it| Configured::new(&written.name, &it, premises))
        {
            Ok(configured) => Kind::Configured(configured.into()),
            Err(problem) => Kind::Misconfigured(problem),
        };
        let standing = Standing::of(entry.unwrap_or_default()).into();
        Self { name: written.name, kind, standing, outline: Mutex::default() }
    }

    /// Takes on the standing of `newer`, if that is this very server.
    pub(crate) fn adopt(&self, newer: &Self) -> bool {
        let is_same = match (&self.kind, &newer.kind) {
            (Kind::Configured(old), Kind::Configured(new)) => {
                self.name == newer.name && old.way == new.way
            }
            _ => false,
        };
        if is_same {
            *self.standing.lock() = newer.standing.lock().clone();
        }
        is_same
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn(..))
    }

    /// Each of its doubted tools is set to ask.
    pub fn standing(&self) -> Standing {
        let mut standing = self.standing.lock().clone();
        self.doubted_tools()
            .iter()
            .for_each(|tool| standing.permissions.set(tool, Permission::Ask));
        standing
    }

    /// Of the tools that it last gave, those that a mistyped restriction was probably meant for.
    pub fn doubted_tools(&self) -> Vec<String> {
        let permissions = self.standing.lock().permissions.clone();
        let outline = self.outline.lock();
        let names = outline.as_ref().map(Outline::names).unwrap_or_default();
        let doubted = near_miss::doubted(&self.name, &permissions, &names);
        doubted.into_iter().map(String::from).collect()
    }

    pub(crate) fn may_have(&self, tool: &str) -> bool {
        match &self.kind {
            Kind::BuiltIn(toolbox, _) => toolbox.tools().iter().any(|own| own.name == tool),
            _ => tool.strip_prefix(&self.name).is_some_and(|rest| rest.starts_with('/')),
        }
    }

    /// Its tools as last listed, or why they could not be. `None` if it has to be asked.
    pub fn known_tools(&self) -> Option<Result<Vec<Tool>, Problem>> {
        match &self.kind {
            Kind::BuiltIn(toolbox, _) => {
                Some(Ok(toolbox.tools().iter().map(|it| Tool::built_in(&self.name, it)).collect()))
            }
            Kind::Configured(server) => Some(self.named(server.remembered().listing?)),
            Kind::Misconfigured(problem) => Some(Err(problem.clone())),
        }
    }

    /// Why it could not be listed the last time that this was tried.
    pub fn last_failure(&self) -> Option<Problem> {
        match &self.kind {
            Kind::BuiltIn(..) => None,
            Kind::Configured(server) => server.last_failure(),
            Kind::Misconfigured(problem) => Some(problem.clone()),
        }
    }

    /// What the user should know about the list of tools that it last gave.
    pub fn warnings(&self) -> Vec<Problem> {
        let (server, doubted) = (&self.name, self.doubted_tools().join(", "));
        let permissions = self.standing.lock().permissions.clone();
        let outline = self.outline.lock();
        let Some(outline) = &*outline else { return Vec::new() };
        let names = outline.names();
        let partial = outline.is_partial.then(|| problem!("server_list_partial", server = server));
        let strays = permissions.strays(&names);
        let strays = strays.map(|key| {
            problem!("permission_stray", key = key, server = server).with_cure(Cure::ListTools)
        });
        let doubted = (!doubted.is_empty())
            .then(|| problem!("permission_doubted", tools = doubted, server = server));
        partial.into_iter().chain(strays).chain(doubted).collect()
    }

    /// Runs `forget` if the name has led to another host or program since this was last asked.
    pub fn if_moved(&self, forget: impl FnOnce() -> Result<(), Problem>) -> Result<(), Problem> {
        self.reachable().map_or(Ok(()), |server| server.last_seen.update(forget))
    }

    /// Its tools as last listed, unless that list is missing, old or may have changed. A server
    /// that fails is left alone for a while, and an earlier list stands in.
    pub async fn tools(&self) -> Result<Vec<Tool>, Problem> {
        let Kind::Configured(server) = &self.kind else {
            return self.known_tools().unwrap_or(Ok(Vec::new()));
        };
        let Remembered { listing, is_outdated } = server.remembered();
        match listing.map(|listing| self.named(listing)) {
            Some(known) if !is_outdated => known,
            known => {
                let listed = self.list(LISTING_PATIENCE.min(self.patience())).await;
                listed.or_else(|problem| known.and_then(Result::ok).ok_or(problem))
            }
        }
    }

    /// Its tools as the server lists them now. It is asked each time.
    pub async fn live_tools(&self) -> Result<Vec<Tool>, Problem> {
        match self.is_built_in() {
            true => self.tools().await,
            false => self.list(self.patience()).await,
        }
    }

    /// Starts one of the user's servers afresh, and reports on it.
    pub async fn examine(&self) -> Result<Examination, Problem> {
        self.reachable()?.examine(self.patience()).boxed().await
    }

    /// Gets the server's tokens. If that takes a browser, `show` is given the page to open in it.
    pub async fn sign_in(&self, lang: Lang, show: impl FnOnce(&str) + Send) -> Result<(), Problem> {
        self.reachable()?.sign_in(self.patience(), lang, show).boxed().await
    }

    /// Why a built-in wants the user's agreement to these very arguments.
    pub fn caution(&self, tool: &Tool, arguments: &Arguments) -> Option<Message> {
        match &self.kind {
            Kind::BuiltIn(toolbox, _) => toolbox.caution(tool.own_name(), arguments),
            _ => None,
        }
    }

    /// What a toolbox has to tell a planner of its tools.
    pub fn hint(&self) -> Option<&'static str> {
        match &self.kind {
            Kind::BuiltIn(toolbox, _) => toolbox.hint(),
            _ => None,
        }
    }

    /// The folders from which a server on this computer may take a relative path.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.reachable().map(Configured::folders).unwrap_or_default()
    }

    /// Calls a tool. A call that may have changed something is never repeated.
    pub async fn call(
        &self,
        _: &CallKey,
        tool: &Tool,
        arguments: Arguments,
        call: &Call,
        attendant: &dyn Attendant,
    ) -> ToolResult {
        let lang = call.lang;
        let caller = Caller { attendant, patience: self.standing().patience };
        let outcome = match &self.kind {
            Kind::BuiltIn(toolbox, link) => {
                let params =
                    json!({"name": tool.name, "arguments": arguments, "_meta": {META_CALL: call}});
                let call = async {
                    let session = link.session(Session::of_toolbox(toolbox.clone())).await?;
                    serde_json::from_value(session.call("tools/call", params, caller).await?)
                        .map_err(|cause| Fault::Unintelligible(cause.to_string()))
                };
                let explain = |fault: Fault| fault.explain(&self.name, "", str::to_owned);
                call.boxed().await.map(ToolResult::of_built_in).map_err(explain)
            }
            Kind::Configured(server) => server.call(tool, arguments, lang, caller).boxed().await,
            Kind::Misconfigured(problem) => Err(problem.clone()),
        };
        outcome.unwrap_or_else(|problem| ToolResult::failed(problem, lang))
    }

    pub(crate) fn scrubber(&self) -> Option<Scrubber> {
        Some(self.reachable().ok()?.scrubber.clone())
    }

    pub(crate) async fn disconnect(&self) {
        match &self.kind {
            Kind::BuiltIn(_, link) => link.reset().await,
            Kind::Configured(server) => server.disconnect().boxed().await,
            Kind::Misconfigured(_) => {}
        }
    }

    /// Ends it for good, even for those who still hold it.
    pub(crate) async fn retire(&self) {
        if let Kind::Configured(server) = &self.kind {
            server.retire().await;
        }
    }

    async fn list(&self, patience: Duration) -> Result<Vec<Tool>, Problem> {
        self.named(self.reachable()?.list(patience).boxed().await)
    }

    fn named(&self, listing: Listing) -> Result<Vec<Tool>, Problem> {
        let ToolList { tools, is_partial } = listing?;
        let names = tools.iter().map(|spec| spec.name.to_string()).collect();
        *self.outline.lock() = Some(Outline { names, is_partial });
        Ok(tools.into_iter().map(|spec| Tool::of_server(&self.name, spec)).collect())
    }

    fn patience(&self) -> Duration {
        self.standing.lock().patience.silence
    }

    fn reachable(&self) -> Result<&Configured, Problem> {
        match &self.kind {
            Kind::Configured(server) => Ok(server),
            Kind::Misconfigured(problem) => Err(problem.clone()),
            Kind::BuiltIn(..) => {
                Err(problem!(UnknownServer: "server_not_configured", server = self.name)
                    .with_cure(Cure::ListServers))
            }
        }
    }
}
