//! Connections to MCP servers, and their settings.
//!
//! Built-in toolboxes and the user's servers are reached the same way. Nothing starts until it is
//! needed, and what has started is kept.

mod attendant;
mod cache;
mod configured;
mod content;
mod elicitation;
mod errands;
pub mod exchange;
mod fault;
#[cfg(test)]
mod fuzz;
mod last_seen;
mod lines;
mod link;
mod local;
mod mend;
mod near_miss;
mod remote;
mod result;
mod route;
mod screen;
mod scrubber;
mod server;
mod session;
mod settings;
mod tool;
mod wire;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::join_all;
use jipsa_messages::{Cure, Problem};
use jipsa_store::{Home, Permissions};
use jipsa_toolbox::Toolbox;
use parking_lot::Mutex;
use tokio::time::sleep;

pub use attendant::{Attendant, Nobody, Progress};
pub use configured::Examination;
pub use elicitation::{ANSWERS, Elicitation, Field, Reply, yes_or_no};
pub use result::ToolResult;
pub use server::{Server, Standing};
pub use session::Library;
pub use settings::{
    Disclosure, Edit, Entry, GrantType, Moved, OAuth, SettingsFile, Transport, Written, form,
};
pub use tool::{Arguments, Tool};

use crate::cache::Cache;
use crate::configured::Configured;
use crate::errands::Errands;
use crate::local::SearchPath;
use crate::remote::Vault;
use crate::scrubber::Scrubber;

/// How often a running Jipsa looks at the date of `mcp.json`.
const GLANCE: Duration = Duration::from_secs(2);
const RETIRING_PATIENCE: Duration = Duration::from_secs(10);

/// Jipsa's own environment variables.
pub type Variables = BTreeMap<String, String>;

/// Every server that Jipsa can reach.
pub struct Hub {
    built_in: Vec<Arc<Server>>,
    configured: Mutex<Vec<Arc<Server>>>,
    settings: SettingsFile,
    premises: Premises,
    retirements: Errands,
}

/// What it takes to call a tool. A hub has one, and the gate keeps it.
pub struct CallKey(());

/// What all of the user's servers share.
struct Premises {
    home: Home,
    variables: Variables,
    search_path: Arc<SearchPath>,
}

impl Hub {
    /// `permissions` are the user's standing answers for the toolboxes. A broken `mcp.json` gives
    /// no servers, and is left for whoever needs them to find with [`Self::reload`].
    pub fn open(
        home: &Home,
        variables: Variables,
        toolboxes: Vec<Toolbox>,
        permissions: &Permissions,
    ) -> (Self, CallKey) {
        let built_in = |toolbox| Arc::new(Server::built_in(toolbox, permissions.clone()));
        let search_path = Arc::new(SearchPath::new(variables.clone()));
        let hub = Self {
            built_in: toolboxes.into_iter().map(built_in).collect(),
            configured: Mutex::default(),
            settings: SettingsFile(home.servers_file()),
            premises: Premises { home: home.clone(), variables, search_path },
            retirements: Errands::default(),
        };
        hub.reload().ok();
        (hub, CallKey(()))
    }

    /// A change to it takes effect with [`Self::reload`].
    pub fn settings(&self) -> &SettingsFile {
        &self.settings
    }

    /// Reads `mcp.json` again. A server that is reached as before keeps running, and any other ends.
    pub fn reload(&self) -> Result<(), Problem> {
        let enabled = self.settings.read()?.into_iter().filter(Written::is_enabled);
        let mut configured = self.configured.lock();
        let mut earlier = std::mem::take(&mut *configured);
        for newer in enabled.map(|written| Server::configured(written, &self.premises)) {
            configured.push(match earlier.iter().position(|server| server.adopt(&newer)) {
                Some(at) => earlier.swap_remove(at),
                None => Arc::new(newer),
            });
        }
        for server in earlier {
            self.retirements.spawn(async move { server.retire().await });
        }
        Ok(())
    }

    /// Reloads whenever the file changes, so that another process can disable a server here.
    pub fn follow_settings(self: &Arc<Self>) {
        let hub = Arc::downgrade(self);
        tokio::spawn(async move {
            let mut seen = None;
            while let Some(hub) = sleep(GLANCE).map(|()| hub.upgrade()).await {
                let modified = hub.settings.path().metadata().and_then(|it| it.modified()).ok();
                // A broken file is reported by the next turn.
                if std::mem::replace(&mut seen, modified) != modified
                    && let Err(problem) = hub.reload()
                {
                    tracing::debug!(%problem, "mcp.json was not reloaded");
                }
            }
        });
    }

    /// Finds what is wrong with an entry, short of trying it. A variable may yet be set.
    pub fn check(&self, name: &str, entry: &Entry) -> Result<(), Problem> {
        match Configured::new(name, entry, &self.premises) {
            Err(problem) if !matches!(problem.cure(), Some(Cure::SetVariable { .. })) => {
                Err(problem)
            }
            _ => Ok(()),
        }
    }

    /// Starts a server that is not in `mcp.json`, reports on it, and keeps nothing of it.
    pub async fn try_out(&self, name: &str, entry: &Entry) -> Result<Examination, Problem> {
        let server = Configured::new(name, entry, &self.premises)?;
        let examination =
            server.examine(Standing::of(entry.clone()).patience.silence).boxed().await;
        server.retire().await;
        Cache::erase(&self.premises.home, name);
        examination
    }

    /// The toolboxes, then the enabled servers in the order of `mcp.json`.
    pub fn servers(&self) -> Vec<Arc<Server>> {
        self.built_in.iter().chain(self.configured.lock().iter()).cloned().collect()
    }

    /// One of the user's enabled servers.
    pub fn server(&self, name: &str) -> Option<Arc<Server>> {
        self.configured.lock().iter().find(|server| server.name() == name).cloned()
    }

    /// The server that a full tool name belongs to.
    pub fn server_of(&self, tool: &str) -> Option<Arc<Server>> {
        // Names of servers and of tools may both hold a slash, so the longest server name wins.
        let servers = self.servers().into_iter();
        servers.filter(|server| server.may_have(tool)).max_by_key(|server| server.name().len())
    }

    /// A copy without the secrets of any server in `mcp.json`, enabled or not.
    pub fn without_secrets(&self, arguments: &Arguments) -> Arguments {
        let entries = self.settings.read().into_iter().flatten().filter_map(|it| it.parse().ok());
        let written = entries.map(|entry| Scrubber::new(&entry, &entry, &self.premises.variables));
        let running = self.servers().into_iter().filter_map(|server| server.scrubber());
        let mut arguments = arguments.clone();
        for scrubber in running.chain(written) {
            arguments.values_mut().for_each(|value| scrubber.scrub_value(value));
        }
        arguments
    }

    pub fn is_signed_in(&self, name: &str) -> bool {
        Vault::new(&self.premises.home, name).is_in_use()
    }

    /// Erases a server's tokens and its cached tools. It blocks, as the keychain does.
    pub fn forget(&self, name: &str) -> Result<(), Problem> {
        Cache::erase(&self.premises.home, name);
        Vault::new(&self.premises.home, name).erase()
    }

    /// Ends every connection, and the process behind it.
    pub async fn shutdown(&self) {
        join_all(self.servers().iter().map(|server| server.disconnect())).await;
        self.retirements.finish(RETIRING_PATIENCE).await;
    }
}

/// A short, stable digest of some JSON.
pub fn fingerprint(value: &impl serde::Serialize) -> String {
    let mut value = serde_json::json!(value);
    value.sort_all_objects();
    digest(value.to_string().as_bytes())
}

fn digest(bytes: &[u8]) -> String {
    use sha2::Digest;
    hex::encode(&sha2::Sha256::digest(bytes)[..16])
}
