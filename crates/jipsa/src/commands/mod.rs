//! One module per command.

mod ask;
mod call;
mod chat;
mod completions;
mod connect;
mod conversations;
mod doctor;
mod folders;
mod grants;
mod index;
mod log;
mod mcp;
mod page;
mod reminders;
mod routines;
mod search;
mod serve;
mod servers;
mod setup;
mod token;
mod tools;

use std::sync::Arc;

use clap::Subcommand;
use jipsa_agent::{Done, Event};
use jipsa_app::{App, Environment};
use jipsa_messages::Problem;

use crate::output::{Exit, Output, note, print_json};

#[derive(Subcommand, Default)]
pub(crate) enum Command {
    #[default]
    #[command(skip)]
    Page,
    #[command(flatten)]
    Errand(Box<Errand>),
    Mcp(mcp::Mcp),
    Serve(serve::Serve),
    Doctor(doctor::Doctor),
    Completions(completions::Completions),
}

/// The commands that open the home once, and need it to be sound.
#[derive(Subcommand)]
pub(crate) enum Errand {
    Ask(ask::Ask),
    Chat(chat::Chat),
    Setup(setup::Setup),
    Index(index::Index),
    Search(search::Search),
    Folders(folders::Folders),
    Conversations(conversations::Conversations),
    Reminders(reminders::Reminders),
    Routines(routines::Routines),
    Servers(servers::Servers),
    Tools(tools::Tools),
    Call(call::Call),
    Grants(grants::Grants),
    Log(log::Log),
    Connect(connect::Connect),
    Token(token::Token),
}

impl Command {
    /// Whether it may act on the desktop. The others show their addresses where they were typed.
    pub(crate) fn runs_tools(&self) -> bool {
        use Errand::{Ask, Call, Chat, Routines};
        match self {
            Self::Errand(errand) => matches!(**errand, Ask(_) | Chat(_) | Call(_) | Routines(_)),
            Self::Mcp(_) | Self::Serve(_) | Self::Doctor(_) => true,
            Self::Page | Self::Completions(_) => false,
        }
    }

    pub(crate) async fn run(self, environment: Environment, mut output: Output) -> Exit {
        let outcome = match self {
            Self::Page => page::open(environment, output).await,
            Self::Errand(errand) => return errand.run(environment, output).await,
            Self::Mcp(command) => {
                // Standard output is the protocol's alone.
                output.json = false;
                command.run(environment).await
            }
            Self::Serve(command) => command.run(environment, output).await,
            Self::Doctor(command) => command.run(environment, output).await,
            Self::Completions(command) => Ok(command.run()),
        };
        outcome.unwrap_or_else(|problem| output.fail(&problem))
    }
}

impl Errand {
    async fn run(self, environment: Environment, mut output: Output) -> Exit {
        let is_turn =
            matches!(&self, Self::Ask(_)) || matches!(&self, Self::Routines(r) if r.is_turn());
        let sentence = if let Self::Ask(ask) = &self { Some(ask.sentence()) } else { None };
        output.lang = environment.lang(None, sentence.as_deref());
        let prepared = match &self {
            Self::Servers(command) => command.prepare(&environment).await,
            _ => Ok(()),
        };
        let outcome = match prepared.and_then(|()| App::open(environment)).map(Arc::new) {
            Ok(app) => {
                output.lang = app.lang();
                let outcome = self.run_in(&app, output).await;
                app.shutdown().await;
                outcome
            }
            Err(problem) => Err(problem),
        };
        match outcome {
            Ok(exit) => exit,
            // A stream of events ends in `done`, even one that never began.
            Err(problem) if is_turn && output.json => {
                print_json(&Event::Done(Done::failed(&problem, output.lang)));
                note(&problem.report(output.lang));
                Exit::of(problem.kind())
            }
            Err(problem) => output.fail(&problem),
        }
    }

    async fn run_in(self, app: &Arc<App>, output: Output) -> Result<Exit, Problem> {
        match self {
            Self::Ask(command) => command.run(app, output).await,
            Self::Chat(command) => command.run(app, output).await,
            Self::Setup(command) => command.run(app, output).await,
            Self::Index(command) => command.run(app, output).await,
            Self::Search(command) => command.run(app, output),
            Self::Folders(command) => command.run(app, output),
            Self::Conversations(command) => command.run(app, output),
            Self::Reminders(command) => command.run(app, output).await,
            Self::Routines(command) => command.run(app, output).await,
            Self::Servers(command) => command.run(app, output).await,
            Self::Tools(command) => command.run(app, output).await,
            Self::Call(command) => command.run(app, output).await,
            Self::Grants(command) => command.run(app, output).await,
            Self::Log(command) => command.run(app, output),
            Self::Connect(command) => command.run(app, output),
            Self::Token(command) => command.run(app, output),
        }
    }
}

/// Runs work that Ctrl-C may end, leaving time to stop the servers that it started.
async fn interruptible<T>(work: impl Future<Output = T>) -> Result<T, Problem> {
    tokio::select! {
        biased;
        () = crate::signals::any() => Err(jipsa_messages::problem!(Cancelled: "cancelled")),
        outcome = work => Ok(outcome),
    }
}
