use clap::{Args, Subcommand};
use jipsa_app::App;
use jipsa_messages::{Problem, message};
use serde_json::json;

use crate::output::{Exit, Output};

/// See or take back what runs without a question.
#[derive(Args)]
pub(crate) struct Grants {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// List the grants.
    List,
    /// Take back one grant, or all of a tool's or a server's.
    Revoke {
        /// A grant's id from the list, a tool's full name, or a server's.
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
        let list = app.grants().await?;
        if list.grants.is_empty() && list.from_settings.is_empty() {
            return Ok(output.say(&list, &message!("grants_none")));
        }
        let lines = list.grants.iter().chain(&list.from_settings).map(|grant| {
            let remarks: Vec<_> = grant.remarks().map(|it| it.render(output.lang)).collect();
            format!("{}  {}  {}", grant.id, grant.name(), remarks.join("; "))
        });
        Ok(output.report(&list, lines))
    }
}
