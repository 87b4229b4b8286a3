use std::io::{IsTerminal, Read, stderr, stdin};
use std::path::{Path, PathBuf};

use clap::Args;
use jipsa_agent::{Attachment, Done, Order};
use jipsa_app::{App, Command};
use jipsa_gate::Selection;
use jipsa_messages::{Problem, message};
use jipsa_platform::input::{self, Unread};
use jipsa_store::file;

use crate::output::{Exit, Output, note};
use crate::signals;
use crate::terminal::run_turn;

#[derive(Args)]
pub(crate) struct Ask {
    #[arg(required = true)]
    sentence: Vec<String>,
    #[command(flatten)]
    turn: OneTurn,
}

/// The options of a command that is one turn.
#[derive(Args)]
pub(crate) struct OneTurn {
    #[arg(long, value_name = "FILE")]
    attach: Vec<PathBuf>,
    #[command(flatten)]
    options: TurnOptions,
}

#[derive(Args)]
pub(crate) struct TurnOptions {
    #[arg(long, short, value_name = "NAME")]
    pub(crate) conversation: Option<String>,
    #[arg(id = "only", long = "servers", value_delimiter = ',', value_name = "A,B")]
    servers: Vec<String>,
    #[arg(long)]
    pub(crate) dry_run: bool,
    #[arg(long)]
    no_model: bool,
    #[arg(long, short)]
    yes: bool,
}

impl Ask {
    pub(crate) fn sentence(&self) -> String {
        self.sentence.join(" ")
    }

    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let order = Order::Sentence(self.sentence());
        let lang = app.lang_of(&order);
        let exit = self.turn.run(app, order, output).await?;
        // After the turn, by when a slow writer has had the most time.
        if self.turn.ignores_input() {
            note(&message!("pipe_ignored").render(lang));
        }
        if !self.turn.options.dry_run {
            app.resume_ringing();
        }
        Ok(exit)
    }
}

impl OneTurn {
    pub(crate) async fn run(
        &self,
        app: &App,
        order: Order,
        output: Output,
    ) -> Result<Exit, Problem> {
        let attachments = App::gather(self.attach.iter().map(|path| attach(app, path)))?;
        Ok(Exit::of_turn(&self.options.run(app, order, attachments, output, signals::any()).await))
    }

    /// Standard input is never read unasked: it may be a script's own, or never end.
    fn ignores_input(&self) -> bool {
        let is_piped = match input::unread() {
            Unread::Data => true,
            // Programs hand an idle pipe to whatever they start. A person writes `|` on purpose.
            Unread::EmptyPipe => stderr().is_terminal(),
            Unread::Nothing => false,
        };
        is_piped && !self.attach.iter().any(|path| path == "-" || path == "/dev/stdin")
    }
}

impl TurnOptions {
    pub(crate) async fn run(
        &self,
        app: &App,
        order: Order,
        attachments: Vec<Attachment>,
        output: Output,
        stop: impl Future<Output = ()>,
    ) -> Done {
        let servers = match self.servers.as_slice() {
            [] => Selection::All,
            names => Selection::Only(names.iter().map(|name| name.trim().to_owned()).collect()),
        };
        let command = Command {
            order,
            conversation: self.conversation.clone(),
            follows: None,
            attachments,
            servers,
            dry_run: self.dry_run,
            no_model: self.no_model,
        };
        run_turn(app, command, output, self.yes, stop).await
    }
}

fn attach(app: &App, path: &Path) -> Result<Attachment, Problem> {
    if path != "-" {
        return app.attach_file(path);
    }
    let mut bytes = Vec::new();
    // One byte more than is allowed is enough to refuse it.
    let mut input = stdin().take(App::LARGEST_ATTACHMENT as u64 + 1);
    input.read_to_end(&mut bytes).map_err(|cause| file::unreadable(path, cause))?;
    app.attach_bytes("stdin", &bytes)
}
