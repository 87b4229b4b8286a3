use clap::Args;
use jipsa_app::App;
use jipsa_hub::ToolResult;
use jipsa_messages::Problem;

use super::interruptible;
use crate::attendant::AtTerminal;
use crate::output::{Exit, Output};

#[derive(Args)]
pub(crate) struct Call {
    tool: String,
    #[arg(value_name = "JSON", default_value = "{}")]
    arguments: String,
}

impl Call {
    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let attendant = AtTerminal(output.lang);
        report(&interruptible(app.call(&self.tool, &self.arguments, &attendant)).await?, output)
    }
}

pub(super) fn report(result: &ToolResult, output: Output) -> Result<Exit, Problem> {
    match result.problem() {
        Some(problem) if !output.json => Err(problem.clone()),
        problem => {
            output.report(result, [result.text()]);
            Ok(problem.map_or(Exit::Done, |problem| Exit::of(problem.kind())))
        }
    }
}
