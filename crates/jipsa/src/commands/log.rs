use clap::Args;
use jipsa_app::App;
use jipsa_messages::{Problem, message};
use jipsa_store::LogEntry;
use serde_json::json;

use crate::output::{Exit, Output};

/// Show the tool calls that were made or refused.
#[derive(Args)]
pub(crate) struct Log {
    /// How many of the newest to show.
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: u32,
    /// Erase the log.
    #[arg(long)]
    clear: bool,
}

impl Log {
    pub(crate) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        if self.clear {
            let count = app.store().clear_log()?;
            return Ok(
                output.say(&json!({"erased": count}), &message!("log_erased", count = count))
            );
        }
        let entries = app.store().log_entries(self.limit)?;
        let data = json!({"entries": entries});
        if entries.is_empty() {
            return Ok(output.say(&data, &message!("log_empty")));
        }
        let line = |LogEntry { time, origin, tool, args, decision, outcome, .. }: &LogEntry| {
            format!("{time}  {origin:<7}  {decision:<8}  {tool} {args} -> {outcome}")
        };
        Ok(output.report(&data, entries.iter().map(line)))
    }
}
