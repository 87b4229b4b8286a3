use clap::Args;
use jipsa_app::App;
use jipsa_messages::{Problem, message};
use jipsa_store::LogEntry;
use serde_json::json;

use crate::output::{Exit, Output, note};

#[derive(Args)]
pub(crate) struct Log {
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: u32,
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
        let log = app.store().read_log(self.limit, output.lang)?;
        log.errors.iter().for_each(|error| note(error));
        if log.entries.is_empty() && log.errors.is_empty() {
            return Ok(output.say(&log, &message!("log_empty")));
        }
        let lines = |LogEntry { time, tool, args, words, .. }: &LogEntry| {
            let outcome = words.outcome.replace('\n', " ");
            format!("{time}  {tool} {args}\n    {} · {} · {outcome}", words.origin, words.decision)
        };
        Ok(output.report(&log, log.entries.iter().map(lines)))
    }
}
