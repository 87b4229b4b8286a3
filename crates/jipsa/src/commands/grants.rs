use clap::{Args, Subcommand};
use jipsa_app::App;
use jipsa_messages::{Problem, message};
use serde_json::json;

use crate::output::{Exit, Output};

#[derive(Args)]
pub(crate) struct Grants {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    List,
    Revoke { name: String },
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
