use clap::Args;
use jipsa_app::App;
use jipsa_hub::exchange::Shape;
use jipsa_messages::{Problem, message};

use super::one_of;
use crate::output::{Exit, Output, note};

/// Print the servers for another client, with secrets as variables.
#[derive(Args)]
pub(super) struct Export {
    /// By default, all of them.
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Whose settings it should fit.
    #[arg(long, default_value = "common", value_parser = one_of::<Shape>(&["common", "vscode"]))]
    format: Shape,
}

impl Export {
    pub(super) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let export = app.export_servers(&self.names, self.format)?;
        let exit = output.report(&export.document, [format!("{:#}", export.document)]);
        export.skipped.iter().for_each(|problem| note(&problem.report(output.lang)));
        if !export.variables.is_empty() {
            let variables = export.variables.join(", ");
            note(&message!("export_variables", variables = variables).render(output.lang));
        }
        Ok(exit)
    }
}
