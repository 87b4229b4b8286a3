//! A server's resources and prompts.

use clap::Args;
use jipsa_app::App;
use jipsa_hub::{Arguments, Library};
use jipsa_messages::Problem;

use super::Named;
use super::details::pairs;
use crate::attendant::AtTerminal;
use crate::commands::{call, interruptible};
use crate::output::{Exit, Output};

#[derive(Args)]
pub(super) struct Resources {
    #[command(flatten)]
    server: Named,
    uri: Option<String>,
}

#[derive(Args)]
pub(super) struct Prompts {
    #[command(flatten)]
    server: Named,
    prompt: Option<String>,
    #[arg(value_name = "NAME=VALUE")]
    arguments: Vec<String>,
}

impl Resources {
    pub(super) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let what = if self.uri.is_some() { Library::ReadResource } else { Library::ListResources };
        let arguments = self.uri.map(|uri| ("uri".into(), uri.into())).into_iter().collect();
        consult(app, output, &self.server, what, arguments).await
    }
}

impl Prompts {
    pub(super) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let Some(prompt) = self.prompt else {
            return consult(app, output, &self.server, Library::ListPrompts, Arguments::new())
                .await;
        };
        let values = pairs(&self.arguments, '=', "NAME=VALUE")?;
        let arguments = [("name".into(), prompt.into()), ("arguments".into(), values.into())];
        consult(app, output, &self.server, Library::GetPrompt, arguments.into_iter().collect())
            .await
    }
}

async fn consult(
    app: &App,
    output: Output,
    server: &Named,
    what: Library,
    arguments: Arguments,
) -> Result<Exit, Problem> {
    let attendant = AtTerminal(output.lang);
    let result = interruptible(app.consult(&server.name, what, arguments, &attendant)).await??;
    call::report(&result, output)
}
