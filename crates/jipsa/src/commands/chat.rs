use std::io::ErrorKind;
use std::sync::Arc;

use clap::Args;
use jipsa_agent::Order;
use jipsa_app::{App, Conversation};
use jipsa_hub::ANSWERS;
use jipsa_messages::{Kind, Problem, message, problem};
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};
use tokio::task::block_in_place;

use super::ask::TurnOptions;
use crate::output::{Exit, Output, note, progress};
use crate::ringing::Ringing;
use crate::signals;
use crate::terminal::{explain_offer, is_attended, read_line};

/// How many earlier sentences the Up key reaches.
const HISTORY: u32 = 100;

#[derive(Args)]
pub(crate) struct Chat {
    #[command(flatten)]
    options: TurnOptions,
}

impl Chat {
    pub(crate) async fn run(mut self, app: &Arc<App>, output: Output) -> Result<Exit, Problem> {
        let started = jiff::ZonedDateTime::now().strftime("chat-%Y%m%d-%H%M%S%.3f").to_string();
        let name = self.options.conversation.get_or_insert(started);
        let attended = is_attended();
        if attended {
            progress(&message!("chat_welcome", name = name).render(output.lang));
        }
        let config =
            Config::builder().behavior(Behavior::PreferTerm).auto_add_history(true).build();
        let mut editor = DefaultEditor::with_config(config).map_err(failed)?;
        // Taken from the conversations, so that a sentence is erased with its own.
        for sentence in app.store().sentences(if attended { HISTORY } else { 0 })? {
            editor.add_history_entry(sentence).map_err(failed)?;
        }
        let _watch = app.files().watch()?;
        app.follow_servers();
        let printer = attended.then(|| editor.create_external_printer().ok()).flatten();
        let ringing = (!self.options.dry_run).then(|| Ringing::start(app, printer, output));
        let ringing = ringing.transpose()?;

        let mut conversation = None;
        let mut offered = None;
        loop {
            let read =
                || if attended { edit_line(&mut editor, offered.take()) } else { read_line() };
            match block_in_place(read) {
                Ok(None) => break,
                Ok(Some(line)) if ANSWERS.key_of(line.trim()) == Some("exit") => break,
                Ok(Some(line)) if line.trim().is_empty() => {}
                Ok(Some(line)) => {
                    if let Err(problem) = self.follow(&mut conversation, app) {
                        note(&problem.report(output.lang));
                    }
                    let order = Order::Sentence(line);
                    let lang = app.lang_of(&order);
                    let done = self
                        .options
                        .run(app, order, Vec::new(), output, signals::interrupt())
                        .await;
                    if attended {
                        explain_offer(&done, Output { lang, ..output });
                        offered = done.first_choice().map(String::from);
                    }
                }
                Err(problem) if problem.kind() == Kind::Invalid => {
                    note(&problem.report(output.lang));
                }
                Err(problem) => return Err(problem),
            }
        }
        if let Some(ringing) = ringing {
            ringing.stop().await;
            app.resume_ringing();
        }
        Ok(Exit::Done)
    }

    /// Stays with the conversation if it was renamed elsewhere.
    fn follow(
        &mut self,
        conversation: &mut Option<Conversation>,
        app: &App,
    ) -> Result<(), Problem> {
        if let Some(Some(name)) = conversation.as_ref().map(Conversation::name).transpose()? {
            self.options.conversation = Some(name);
        } else if let Some(name) = &self.options.conversation {
            *conversation = app.conversation(name)?;
        }
        Ok(())
    }
}

/// A line that the user types, or `None` when they leave. Ctrl-C gives an empty one, and Enter
/// alone gives what was `offered`.
fn edit_line(
    editor: &mut DefaultEditor,
    offered: Option<String>,
) -> Result<Option<String>, Problem> {
    match editor.readline("> ") {
        Ok(line) => Ok(offered.filter(|_| line.is_empty()).or(Some(line))),
        Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
            Err(problem!(Invalid: "line_not_utf8"))
        }
        Err(cause) => Err(failed(cause)),
    }
}

fn failed(cause: ReadlineError) -> Problem {
    problem!("terminal_failed", cause = cause)
}
