//! One of the user's servers, with settings that make sense.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jipsa_fetch::guard::Guard;
use jipsa_messages::{Kind, Lang, Problem, problem};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use tokio::time::timeout;

use crate::cache::{Cache, Known};
use crate::fault::Fault;
use crate::last_seen::LastSeen;
use crate::link::Link;
use crate::local::Local;
use crate::remote::{Remote, Vault};
use crate::route::Route;
use crate::scrubber::Scrubber;
use crate::session::{Caller, Catalog, Session};
use crate::settings::Destination;
use crate::{
    Arguments, Entry, Library, Premises, Tool, ToolResult, Transport, content, fingerprint,
};

/// How long a server that is being left gets to list tools that it may have just changed.
const PARTING_PATIENCE: Duration = Duration::from_secs(1);

/// A server's tools, or why it could not list them.
pub(crate) type Listing = Result<ToolList, Problem>;

pub(crate) struct ToolList {
    pub(crate) tools: Vec<rmcp::model::Tool>,
    /// The server has more tools than it gave.
    pub(crate) is_partial: bool,
}

/// What one reading of the cache tells.
pub(crate) struct Remembered {
    /// Its tools as last listed, or why they could not be.
    pub(crate) listing: Option<Listing>,
    /// Whether it should be asked again.
    pub(crate) is_outdated: bool,
}

pub(crate) struct Configured {
    name: String,
    /// A digest of how it is reached.
    pub(crate) way: String,
    route: Route,
    link: Link,
    cache: Cache,
    pub(crate) last_seen: LastSeen,
    pub(crate) scrubber: Scrubber,
    /// Where the binary parts of its results go.
    received: PathBuf,
}

/// What a server turned out to be.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Examination {
    pub transport: Option<Transport>,
    /// The revision of MCP that was agreed on.
    pub protocol: String,
    /// The name and version that it gives itself.
    pub implementation: Option<String>,
    pub instructions: Option<String>,
    #[schemars(with = "Vec<Arguments>")]
    pub tools: Vec<rmcp::model::Tool>,
    /// The tools that were left out.
    pub malformed: Vec<String>,
    pub has_resources: bool,
    pub has_prompts: bool,
}

impl Configured {
    pub(crate) fn new(name: &str, written: &Entry, premises: &Premises) -> Result<Self, Problem> {
        let Premises { home, variables, search_path } = premises;
        let entry = written.way().expanded(name, variables)?;
        let way = fingerprint(&entry);
        let scrubber = Scrubber::new(written, &entry, variables);
        let last_seen = LastSeen::new(home, name, Destination::of(&entry));
        let route = if entry.url.is_some() {
            let (guard, transport) = (Guard::new(entry.allow_private), entry.transport);
            let vault = Vault::new(home, name).telling(scrubber.clone());
            Route::Remote(Remote::new(name, entry, guard, vault)?.into(), transport)
        } else {
            Route::Local(Local::new(entry, variables, search_path))
        };
        Ok(Self {
            name: name.to_owned(),
            cache: Cache::new(home, name, way.clone()),
            last_seen,
            way,
            route,
            link: Link::default(),
            scrubber,
            received: home.data("received"),
        })
    }

    pub(crate) fn remembered(&self) -> Remembered {
        let known = self.cache.read();
        let is_outdated = known.is_due()
            || self.link.current().is_some_and(|session| session.may_have_other_tools());
        let list = known.tools.map(|tools| ToolList { tools, is_partial: known.is_partial });
        // A list that once worked outlives a bad moment.
        Remembered { listing: list.map(Ok).or(known.failure.map(Err)), is_outdated }
    }

    pub(crate) fn last_failure(&self) -> Option<Problem> {
        self.cache.read().failure
    }

    pub(crate) async fn list(&self, patience: Duration) -> Listing {
        let (_, catalog) = self.catalog(patience).await?;
        Ok(ToolList { tools: catalog.all_tools(), is_partial: catalog.is_partial })
    }

    /// Starts it afresh, and reports on it.
    pub(crate) async fn examine(&self, patience: Duration) -> Result<Examination, Problem> {
        self.link.reset().await;
        let (session, Catalog { tools, library, malformed, .. }) = self.catalog(patience).await?;
        let info = session.info();
        let itself = info.as_ref().and_then(|info| info.server_info.as_ref());
        Ok(Examination {
            transport: self.cache.read().dialect.map(|dialect| dialect.transport),
            protocol: info.iter().map(|info| info.protocol_version.as_str()).collect(),
            implementation: itself
                .map(|it| format!("{} {}", it.name, it.version).trim().to_owned()),
            instructions: info.and_then(|it| it.instructions.clone()).filter(|it| !it.is_empty()),
            tools,
            malformed,
            has_resources: library.contains(&Library::ReadResource),
            has_prompts: library.contains(&Library::GetPrompt),
        })
    }

    pub(crate) async fn call(
        &self,
        tool: &Tool,
        arguments: Arguments,
        lang: Lang,
        caller: Caller<'_>,
    ) -> Result<ToolResult, Problem> {
        let attempt = || async {
            let session = self.within(caller.patience.silence, self.session()).await?;
            Ok::<_, Problem>(match Library::named(tool.own_name()) {
                Some(library) => session.consult(library, arguments.clone(), lang, caller).await,
                None => {
                    let params = json!({"name": tool.own_name(), "arguments": arguments});
                    session.call("tools/call", params, caller).await
                }
            })
        };
        let result = match attempt().await? {
            Err(Fault::MayHaveRun(_)) if tool.claims_read_only() => attempt().await?,
            result => result,
        };
        let result = result.map_err(|fault| self.explain(fault))?;
        let (result, files) = content::take_in(result, &self.received, lang)?;
        Ok(ToolResult::of_server(&tool.name, result, files))
    }

    pub(crate) async fn sign_in(
        &self,
        patience: Duration,
        lang: Lang,
        show: impl FnOnce(&str),
    ) -> Result<(), Problem> {
        let nothing_to_do = || problem!(Invalid: "login_not_applicable", server = self.name);
        let Route::Remote(remote, _) = &self.route else { return Err(nothing_to_do()) };
        let credentials = self.within(patience, remote.credentials()).await?;
        let credentials = credentials.ok_or_else(nothing_to_do)?;
        if !credentials.needs_browser() {
            return self.within(patience, remote.prepare()).await;
        }
        // Its refusal says who issues its tokens. Any other fault will show again below.
        self.list(patience).await.ok();
        credentials.sign_in(lang, show).await.map_err(|fault| self.explain(fault))?;
        self.link.reset().await;
        Ok(())
    }

    /// Ends its session, having noted any last change to its tools for the next process.
    pub(crate) async fn disconnect(&self) {
        if let Some(session) = self.link.current().filter(|it| it.may_have_other_tools()) {
            match timeout(PARTING_PATIENCE, session.catalog()).await {
                Ok(Ok(it)) => {
                    self.cache.update(|known| known.note_list(it.all_tools(), it.is_partial))
                }
                _ => self.cache.update(Known::expire),
            }
        }
        self.link.reset().await;
    }

    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        match &self.route {
            Route::Local(local) => local.folders(),
            Route::Remote(..) => Vec::new(),
        }
    }

    pub(crate) async fn retire(&self) {
        self.link.retire().await;
    }

    async fn catalog(&self, patience: Duration) -> Result<(Arc<Session>, Catalog), Problem> {
        let list = async {
            let session = self.session().await?;
            session.catalog().await.map(|catalog| (session, catalog))
        };
        let outcome = self.within(patience, list).await;
        self.cache.update(|known| match &outcome {
            Ok((_, catalog)) => known.note_list(catalog.all_tools(), catalog.is_partial),
            Err(problem) if problem.kind() == Kind::Cancelled => {}
            Err(problem) => known.note_failure(problem.clone()),
        });
        outcome
    }

    async fn session(&self) -> Result<Arc<Session>, Fault> {
        let open = async {
            let remembered = self.cache.read().dialect;
            let (session, dialect) =
                self.route.open(&self.name, remembered, &self.scrubber).await?;
            self.cache.update(|known| known.dialect = Some(dialect));
            session.subscribe().await;
            Ok(session)
        };
        self.link.session(Box::pin(open)).await
    }

    async fn within<T>(
        &self,
        patience: Duration,
        work: impl Future<Output = Result<T, Fault>>,
    ) -> Result<T, Problem> {
        let outcome = timeout(patience, work).await.unwrap_or_else(|_| {
            self.link.current().inspect(|session| session.suspect());
            Err(Fault::TimedOut(patience))
        });
        outcome.map_err(|fault| self.explain(fault))
    }

    fn explain(&self, fault: Fault) -> Problem {
        fault.explain(&self.name, &self.route.stderr(), |text| self.scrubber.scrub(text))
    }
}
