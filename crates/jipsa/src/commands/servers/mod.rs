mod add;
mod consent;
mod details;
mod edit;
mod export;
mod import;
mod library;
mod list;
mod test;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use jipsa_app::{App, Environment};
use jipsa_hub::exchange::Client;
use jipsa_messages::{Message, Problem, message};
use serde::de::DeserializeOwned;
use serde_json::json;

use self::consent::Consent;
use super::interruptible;
use crate::output::{Exit, Output, note};

const CLIENTS: &[&str] = &[
    "claude-desktop",
    "claude-code",
    "cursor",
    "vscode",
    "codex",
    "gemini",
    "kiro",
    "windsurf",
    "zed",
];

#[derive(Args)]
pub(crate) struct Servers {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Add(add::Add),
    List,
    Test(test::Test),
    Login(Named),
    Logout(Named),
    Edit(edit::Edit),
    Enable {
        #[command(flatten)]
        server: Named,
        #[arg(long, short)]
        yes: bool,
    },
    Disable(Named),
    Remove(Named),
    Import(import::Import),
    Export(export::Export),
    Resources(library::Resources),
    Prompts(library::Prompts),
}

#[derive(Args)]
struct Named {
    name: String,
}

impl Servers {
    /// Does what must work even when the home can't be opened.
    pub(crate) async fn prepare(&self, environment: &Environment) -> Result<(), Problem> {
        match &self.action {
            Action::Edit(command) => command.prepare(environment).await,
            _ => Ok(()),
        }
    }

    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        match self.action {
            Action::Add(command) => command.run(app, output).await,
            Action::List => list::run(app, output),
            Action::Test(command) => command.run(app, output).await,
            Action::Login(Named { name }) => {
                let show = |url: &str| note(&message!("login_open", url = url).render(output.lang));
                interruptible(app.sign_in(&name, show)).await??;
                let tools = interruptible(app.test_server(&name)).await??.tools.len();
                changed(app, output, &name, message!("login_done", server = name, count = tools))
            }
            Action::Logout(Named { name }) => {
                app.sign_out(&name)?;
                changed(app, output, &name, message!("logout_done", server = name))
            }
            Action::Edit(command) => command.run(app, output),
            Action::Enable { server: Named { name }, yes } => {
                // With nobody to ask, giving this command is the agreement.
                let consent = Consent { output, yes: yes || !crate::terminal::is_attended() };
                consent.enable(app, &name).await?;
                changed(app, output, &name, message!("server_enabled", server = name))
            }
            Action::Disable(Named { name }) => {
                app.disable_server(&name)?;
                changed(app, output, &name, message!("server_now_disabled", server = name))
            }
            Action::Remove(Named { name }) => {
                app.remove_server(&name)?;
                Ok(output
                    .say(&json!({"removed": name}), &message!("server_removed", server = name)))
            }
            Action::Import(command) => command.run(app, output).await,
            Action::Export(command) => command.run(app, output),
            Action::Resources(command) => command.run(app, output).await,
            Action::Prompts(command) => command.run(app, output).await,
        }
    }
}

/// Reports a change: in words, or as the server now is.
fn changed(app: &App, output: Output, name: &str, words: Message) -> Result<Exit, Problem> {
    Ok(output.say(&app.server(name)?, &words))
}

pub(super) fn client() -> impl TypedValueParser<Value = Client> {
    one_of(CLIENTS)
}

/// A parser for one of these words, which are how `T` is spelled in JSON.
fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.into()))
}
