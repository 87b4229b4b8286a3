use clap::Args;
use jipsa_app::{App, ToolInfo};
use jipsa_messages::{Problem, message};

use super::interruptible;
use crate::output::{Exit, Output, note};

#[derive(Args)]
pub(crate) struct Tools {
    #[arg(long)]
    refresh: bool,
    #[arg(long, value_name = "SERVER")]
    accept: Option<String>,
}

impl Tools {
    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        if let Some(server) = &self.accept {
            app.accept_tools(server).await?;
        }
        let list = match self.refresh {
            true => interruptible(app.refresh_tools()).await??,
            false => interruptible(app.tools()).await??,
        };
        let width = list.tools.iter().map(|tool| console::measure_text_width(&tool.name)).max();
        let line = |tool: &ToolInfo| {
            let name =
                console::pad_str(&tool.name, width.unwrap_or(0), console::Alignment::Left, None);
            if tool.changed {
                // In full, since this is what the user is asked to accept.
                let mark = message!("tool_changed", server = tool.server).render(output.lang);
                return format!(
                    "{name}  {mark}\n{}\n{}",
                    tool.description, tool.details["inputSchema"]
                );
            }
            let summary = tool.description.trim().lines().next().unwrap_or_default();
            format!("{name}  {}", summary.split_inclusive(". ").next().unwrap_or_default().trim())
        };
        let exit = output.report(&list, list.tools.iter().map(line));
        list.errors.iter().for_each(|error| note(error));
        Ok(exit)
    }
}
