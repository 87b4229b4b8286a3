use clap::{Args, Subcommand};
use jipsa_app::App;
use jipsa_messages::Problem;
use serde_json::{Value, json};

use super::{call, interruptible};
use crate::attendant::AtTerminal;
use crate::output::{Exit, Output};

#[derive(Args)]
pub(crate) struct Reminders {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    List,
    Cancel { id: i64 },
}

impl Reminders {
    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let (tool, arguments) = match self.action.unwrap_or(Action::List) {
            Action::List => ("list_reminders", json!({"limit": u32::MAX})),
            Action::Cancel { id } => ("cancel_reminder", json!({"id": id})),
        };
        let (arguments, attendant) = (arguments.to_string(), AtTerminal(output.lang));
        let result = interruptible(app.call(tool, &arguments, &attendant)).await?;
        if result.problem().is_some() {
            return call::report(&result, output);
        }
        // A reply numbers its lines, but `cancel` takes an id.
        let data = result.data().unwrap_or_default();
        let rows = data["reminders"].as_array().filter(|_| tool == "list_reminders");
        let line =
            |row: &Value| format!("{}  {}", row["id"], row["line"].as_str().unwrap_or_default());
        Ok(match rows.filter(|rows| !rows.is_empty()) {
            Some(rows) => output.report(&data, rows.iter().map(line)),
            None => output.report(&data, [result.text()]),
        })
    }
}
