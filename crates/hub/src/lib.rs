//! Connections to MCP servers, and their settings.
//!
//! Built-in toolboxes and the user's servers are reached the same way. Nothing starts until it is
//! needed, and what has started is kept. Calls go through the gate, never straight here.

mod cache;
mod config;
mod connection;
mod local;
mod pending;
mod result;
mod server;
mod tool;
mod variables;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures::future::join_all;
use jipsa_messages::Problem;
use jipsa_store::{Home, Permissions};
use jipsa_toolbox::Toolbox;

pub use result::ToolResult;
pub use server::{Server, Standing};
pub use tool::{Arguments, Tool};

/// Jipsa's own environment variables.
pub type Variables = BTreeMap<String, String>;

/// Every server that Jipsa can reach.
pub struct Hub {
    built_in: Vec<Arc<Server>>,
    configured: Mutex<Vec<Arc<Server>>>,
    config_file: PathBuf,
    cache: PathBuf,
    variables: Variables,
}

impl Hub {
    /// Reads `mcp.json`. `permissions` are the user's standing answers for the toolboxes.
    pub fn open(
        home: &Home,
        variables: Variables,
        toolboxes: Vec<Toolbox>,
        permissions: &Permissions,
    ) -> Result<Self, Problem> {
        let built_in = |toolbox| Arc::new(Server::built_in(toolbox, permissions.clone()));
        let hub = Self {
            built_in: toolboxes.into_iter().map(built_in).collect(),
            configured: Mutex::default(),
            config_file: home.servers_file(),
            cache: home.data("tool-lists"),
            variables,
        };
        hub.reload()?;
        Ok(hub)
    }

    /// Reads `mcp.json` again. A server whose way of starting is unchanged keeps running.
    pub fn reload(&self) -> Result<(), Problem> {
        let entries = config::read(&self.config_file, &self.variables)?;
        let mut configured = self.configured();
        let renew = |entry: config::Entry| {
            let kept = configured.iter().find(|server| server.adopt(&entry)).cloned();
            kept.unwrap_or_else(|| Arc::new(Server::configured(entry, &self.cache)))
        };
        *configured = entries.into_iter().map(renew).collect();
        Ok(())
    }

    /// The toolboxes, then the enabled servers in the order of `mcp.json`.
    pub fn servers(&self) -> Vec<Arc<Server>> {
        self.built_in.iter().chain(self.configured().iter()).cloned().collect()
    }

    /// The server that a full tool name belongs to.
    pub fn server_of(&self, tool: &str) -> Option<Arc<Server>> {
        // Names of servers and of tools may both hold a slash, so the longest server name wins.
        let servers = self.servers().into_iter();
        servers.filter(|server| server.may_have(tool)).max_by_key(|server| server.name().len())
    }

    /// Ends every connection, and the process behind it.
    pub async fn shutdown(&self) {
        join_all(self.servers().iter().map(|server| server.disconnect())).await;
    }

    fn configured(&self) -> MutexGuard<'_, Vec<Arc<Server>>> {
        self.configured.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A short, stable digest of some JSON.
fn fingerprint(value: &impl serde::Serialize) -> String {
    use sha2::Digest;
    let mut value = serde_json::json!(value);
    value.sort_all_objects();
    let digest = sha2::Sha256::digest(value.to_string());
    digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
