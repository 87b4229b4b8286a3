use clap::{Args, Subcommand};
use jipsa_app::{App, GrantInfo};
use jipsa_messages::{Problem, message};
use jipsa_store::Scope;
use serde_json::json;

use crate::output::{Exit, Output};

/// See or take back what you answered "always" or "trust" to.
#[derive(Args)]
pub(crate) struct Grants {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// List the grants.
    List,
    /// Take back the grants of a tool, or all of a server's.
    Revoke {
        /// A tool's full name, or a server's.
        name: String,
    },
}

impl Grants {
    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        if let Some(Action::Revoke { name }) = self.action {
            let count = app.revoke(&name)?;
            return Ok(
                output.say(&json!({"revoked": count}), &message!("grants_revoked", count = count))
            );
        }
        let grants = app.grants().await?;
        let data = json!({"grants": grants});
        if grants.is_empty() {
            return Ok(output.say(&data, &message!("grants_none")));
        }
        let line = |GrantInfo { grant, lapsed }: &GrantInfo| {
            let (name, what) = match &grant.scope {
                Scope::Trust => (grant.server.clone(), message!("grant_trust")),
                Scope::Tool { tool, .. } => {
                    (format!("{}/{tool}", grant.server), message!("grant_tool"))
                }
                Scope::Flow { tool, source, .. } => {
                    (format!("{}/{tool}", grant.server), message!("grant_flow", source = source))
                }
            };
            let what = if *lapsed { message!("grant_lapsed") } else { what };
            format!("{name}  {}", what.render(output.lang))
        };
        Ok(output.report(&data, grants.iter().map(line)))
    }
}
