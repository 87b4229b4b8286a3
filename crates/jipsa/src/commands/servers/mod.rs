use clap::{Args, Subcommand};
use jipsa_app::App;
use jipsa_messages::Problem;
use serde_json::json;

use crate::output::{Exit, Output};

/// Manage MCP servers.
#[derive(Args)]
pub(crate) struct Servers {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// List the servers.
    List,
}

impl Servers {
    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let Action::List = self.action;
        let names = app.servers();
        let servers: Vec<_> = names.iter().map(|name| json!({"name": name})).collect();
        Ok(output.report(&json!({"servers": servers}), names))
    }
}
