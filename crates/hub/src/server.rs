use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jipsa_messages::{Lang, Message, Problem, problem};
use jipsa_store::Permissions;
use jipsa_toolbox::{META_LANG, Toolbox};
use rmcp::model::{CallToolRequestParams, RequestMetaObject};
use serde_json::json;
use tokio::time::timeout;

use crate::cache::{Cache, Listing};
use crate::config::Entry;
use crate::connection::Connection;
use crate::local::Local;
use crate::{Arguments, Tool, ToolResult};

/// How long a server may hold up a turn that only wants to know its tools.
const LISTING_PATIENCE: Duration = Duration::from_secs(10);

/// A toolbox, or one of the user's servers.
pub struct Server {
    name: String,
    kind: Kind,
    standing: Mutex<Standing>,
    connection: tokio::sync::Mutex<Option<Arc<Connection>>>,
}

enum Kind {
    BuiltIn(Toolbox),
    Local(Local, Cache),
    Misconfigured(Problem),
}

/// What the user has settled about a server. It can change while the server runs.
#[derive(Debug, Clone)]
pub struct Standing {
    pub trusted: bool,
    pub permissions: Permissions,
    pub(crate) timeout: Duration,
}

impl Server {
    pub(crate) fn built_in(toolbox: Toolbox, permissions: Permissions) -> Self {
        // A built-in bounds its own waits, and indexing may rightly take an hour.
        let standing = Standing { trusted: false, permissions, timeout: Duration::MAX };
        Self::new(toolbox.name().to_owned(), Kind::BuiltIn(toolbox), standing)
    }

    pub(crate) fn configured(entry: Entry, cache: &Path) -> Self {
        let kind = match entry.launch {
            Ok(local) => {
                let cache = Cache::new(cache, &entry.name, local.fingerprint());
                Kind::Local(local, cache)
            }
            Err(problem) => Kind::Misconfigured(problem),
        };
        Self::new(entry.name, kind, entry.standing)
    }

    fn new(name: String, kind: Kind, standing: Standing) -> Self {
        Self { name, kind, standing: standing.into(), connection: None.into() }
    }

    /// Takes on an entry's standing, if the entry describes this very server.
    pub(crate) fn adopt(&self, entry: &Entry) -> bool {
        let same = entry.name == self.name
            && matches!((&self.kind, &entry.launch), (Kind::Local(old, _), Ok(new)) if old == new);
        if same {
            *self.standing.lock().unwrap_or_else(PoisonError::into_inner) = entry.standing.clone();
        }
        same
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn(_))
    }

    pub fn standing(&self) -> Standing {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn may_have(&self, tool: &str) -> bool {
        match &self.kind {
            Kind::BuiltIn(toolbox) => toolbox.tools().iter().any(|own| own.spec.name == tool),
            _ => tool.strip_prefix(&self.name).is_some_and(|rest| rest.starts_with('/')),
        }
    }

    /// Its tools as last listed. Only a server that has never been asked is started, and a failure
    /// is remembered too.
    pub async fn tools(&self) -> Result<Vec<Tool>, Problem> {
        match &self.kind {
            Kind::BuiltIn(toolbox) => {
                Ok(toolbox.tools().iter().map(|tool| Tool::built_in(&self.name, tool)).collect())
            }
            Kind::Local(_, cache) => {
                let listing = match cache.read() {
                    Some(listing) => listing,
                    None => self.list(cache, LISTING_PATIENCE).await,
                };
                self.named(listing)
            }
            Kind::Misconfigured(problem) => Err(problem.clone()),
        }
    }

    /// Its tools as the running server lists them now.
    pub async fn live_tools(&self) -> Result<Vec<Tool>, Problem> {
        match &self.kind {
            Kind::Local(_, cache) => self.named(self.list(cache, self.standing().timeout).await),
            _ => self.tools().await,
        }
    }

    /// Why a built-in wants the user's agreement to these very arguments.
    pub fn caution(&self, tool: &Tool, arguments: &Arguments) -> Option<Message> {
        match &self.kind {
            Kind::BuiltIn(toolbox) => toolbox.caution(tool.own_name(), arguments),
            _ => None,
        }
    }

    /// Calls a tool, once: a call that may have run is never repeated.
    pub async fn call(&self, tool: &Tool, arguments: Arguments, lang: Lang) -> ToolResult {
        let mut call = CallToolRequestParams::new(tool.spec.name.clone()).with_arguments(arguments);
        if self.is_built_in() {
            let meta = call.meta.insert(RequestMetaObject::new());
            meta.insert(META_LANG.to_owned(), json!(lang));
        }
        let work = async { self.connect().await?.call(call).await };
        match self.within(self.standing().timeout, work).await {
            Ok(result) if self.is_built_in() => ToolResult::of_built_in(result),
            Ok(result) => ToolResult::of_server(&tool.name, result),
            Err(problem) => ToolResult::failed(problem, lang),
        }
    }

    pub(crate) async fn disconnect(&self) {
        if let Some(connection) = self.connection.lock().await.take() {
            connection.close().await;
        }
    }

    async fn list(&self, cache: &Cache, patience: Duration) -> Listing {
        let listing =
            self.within(patience, async { self.connect().await?.list_tools().await }).await;
        // A list that once worked outlives a bad moment.
        if listing.is_ok() || !matches!(cache.read(), Some(Ok(_))) {
            cache.write(&listing);
        }
        listing
    }

    fn named(&self, listing: Listing) -> Result<Vec<Tool>, Problem> {
        Ok(listing?.into_iter().map(|spec| Tool::of_server(&self.name, spec)).collect())
    }

    async fn connect(&self) -> Result<Arc<Connection>, Problem> {
        let mut slot = self.connection.lock().await;
        if let Some(connection) = slot.as_ref().filter(|connection| connection.is_alive()) {
            return Ok(connection.clone());
        }
        let connection = match &self.kind {
            Kind::BuiltIn(toolbox) => Connection::in_process(toolbox.clone()).await?,
            Kind::Local(local, _) => Connection::local(&self.name, local).await?,
            Kind::Misconfigured(problem) => return Err(problem.clone()),
        };
        Ok(slot.insert(Arc::new(connection)).clone())
    }

    async fn within<T>(
        &self,
        patience: Duration,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        timeout(patience, work).await.unwrap_or_else(|_| {
            Err(problem!("server_timed_out", server = self.name, seconds = patience.as_secs()))
        })
    }
}
