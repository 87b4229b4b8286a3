use clap::{Args, Subcommand};
use jipsa_app::App;
use jipsa_messages::{Problem, message};
use jipsa_store::Conversation;
use serde_json::json;

use crate::output::{Exit, Output};

#[derive(Args)]
pub(crate) struct Conversations {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    List,
    Remove { name: String },
}

impl Conversations {
    pub(crate) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        if let Some(Action::Remove { name }) = self.action {
            app.erase_conversation(&name)?;
            let said = message!("conversation_removed", name = name);
            return Ok(output.say(&json!({"removed": name}), &said));
        }
        let all = app.store().conversations()?;
        let data = json!({"conversations": all});
        if all.is_empty() {
            return Ok(output.say(&data, &message!("conversations_none")));
        }
        let line = |Conversation { name, turns, updated, .. }: &Conversation| {
            format!("{updated}  {turns:>4}  {name}")
        };
        Ok(output.report(&data, all.iter().map(line)))
    }
}
