use clap::Args;
use jipsa_app::App;
use jipsa_hub::exchange::{Kept, Shape, Values};
use jipsa_messages::{Problem, message};

use super::one_of;
use crate::output::{Exit, Output, note};

#[derive(Args)]
pub(super) struct Export {
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[arg(long, default_value = "common", value_parser = one_of::<Shape>(&["common", "vscode"]))]
    format: Shape,
    #[arg(long)]
    all_values: bool,
}

impl Export {
    pub(super) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let values = if self.all_values { Values::All } else { Values::Plain };
        let export = app.export_servers(&self.names, self.format, values)?;
        let exit = output.report(&export.document, [format!("{:#}", export.document)]);
        export.skipped.iter().for_each(|problem| note(&problem.report(output.lang)));
        // Secrets go only where the output was sent, and not to the terminal as well.
        for Kept { server, values } in export.kept.iter().filter(|_| !self.all_values) {
            let kept = message!("export_kept", server = server, values = values.join(", "));
            note(&kept.render(output.lang));
        }
        if !export.variables.is_empty() {
            let variables = export.variables.join(", ");
            note(&message!("export_variables", variables = variables).render(output.lang));
        }
        Ok(exit)
    }
}
