//! Shows a turn in the terminal, and asks its questions.

use std::io::{BufRead, IsTerminal, Read, stderr, stdin};

use futures::FutureExt;
use futures::future::BoxFuture;
use jipsa_agent::{Done, Event, Listener, Status};
use jipsa_app::{App, Command, Part, View};
use jipsa_gate::Answer;
use jipsa_hub::{ANSWERS, Attendant, Elicitation, Reply};
use jipsa_messages::{Problem, message, problem};
use jipsa_platform::input::discard_typed;
use parking_lot::Mutex;
use rustyline::{Behavior, Config, DefaultEditor};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::attendant::AtTerminal;
use crate::output::{Output, note, print, print_json, progress};

const LONGEST_LINE: usize = 1 << 20;

/// Runs a turn until it ends or `stop` does. `yes` answers clean plans' questions.
pub(crate) async fn run_turn(
    app: &App,
    command: Command,
    output: Output,
    yes: bool,
    stop: impl Future<Output = ()>,
) -> Done {
    let cancel = CancellationToken::new();
    let terminal = Terminal {
        output: Output { lang: app.lang_of(&command.order), ..output },
        yes,
        dry_run: command.dry_run,
        streamed: Mutex::default(),
        cancel: cancel.clone(),
    };
    let turn = app.turn(command, &terminal, cancel.clone());
    let interruption = async {
        stop.await;
        cancel.cancel();
        std::future::pending().await
    };
    tokio::select! { biased; never = interruption => never, done = turn => done }
}

/// The next line of standard input, or `None` at its end.
pub(crate) fn read_line() -> Result<Option<String>, Problem> {
    let mut line = Vec::new();
    match stdin().lock().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line) {
        Ok(0) => Ok(None),
        Ok(..=LONGEST_LINE) => match str::from_utf8(&line) {
            Ok(line) => Ok(Some(line.trim_end_matches(['\r', '\n']).to_owned())),
            Err(_) => Err(problem!(Invalid: "line_not_utf8")),
        },
        Ok(_) => Err(problem!(TooLarge: "line_too_long", megabytes = LONGEST_LINE >> 20)),
        Err(cause) => Err(problem!("terminal_failed", cause = cause)),
    }
}

/// Whether a person is there to answer.
pub(crate) fn is_attended() -> bool {
    stdin().is_terminal() && stderr().is_terminal()
}

/// Tells how a turn's offer is accepted, if it made one.
pub(crate) fn explain_offer(done: &Done, output: Output) {
    if done.first_choice().is_some() {
        // An Enter from before the offer was shown accepts nothing.
        discard_typed();
        progress(&message!("offer_keys").render(output.lang));
    }
}

/// Reads a line from the terminal. `None` if the user backed out with Ctrl-C or Ctrl-D.
pub(crate) async fn prompt(label: String) -> Option<String> {
    let read = move || {
        let config = Config::builder().behavior(Behavior::PreferTerm).build();
        DefaultEditor::with_config(config).ok()?.readline(&format!("{label} ")).ok()
    };
    Some(tokio::task::spawn_blocking(read).await.ok()??.trim().to_owned())
}

struct Terminal {
    output: Output,
    yes: bool,
    dry_run: bool,
    /// The answer so far.
    streamed: Mutex<String>,
    cancel: CancellationToken,
}

impl Listener for Terminal {
    fn event(&self, event: &Event) {
        let is_watched = stderr().is_terminal();
        match event {
            _ if self.output.json => print_json(event),
            Event::Planning if is_watched => {
                progress(&message!("planning").render(self.output.lang))
            }
            Event::Plan { steps, at, repeat, .. } if self.dry_run => {
                at.iter().for_each(|at| print(&format!("at {at}\n")));
                repeat.iter().for_each(|rule| print(&format!("repeat {rule}\n")));
                steps.iter().for_each(|step| print(&format!("{step}\n")));
            }
            Event::Call { tool, .. } if is_watched => progress(&format!("· {tool}")),
            Event::Progress { progress, .. } => {
                AtTerminal(self.output.lang).progress(progress.clone());
            }
            Event::Text { delta } => {
                self.streamed.lock().push_str(delta);
                print(delta);
            }
            Event::Done(done) => self.conclude(done),
            _ => {}
        }
    }

    fn answer<'a>(&'a self, confirm: &'a Event) -> BoxFuture<'a, Answer> {
        async move {
            match confirm {
                Event::Confirm { exposed: false, .. } if self.yes => Answer::Once,
                Event::Confirm { answers, .. } if is_attended() => {
                    // What was typed before the question was shown is no answer to it.
                    discard_typed();
                    self.describe(confirm);
                    self.choose(answers).await
                }
                _ if self.output.json => Answer::No,
                _ => {
                    self.describe(confirm);
                    Answer::No
                }
            }
        }
        .boxed()
    }

    /// `--yes` never speaks for the user to a server.
    fn reply<'a>(&'a self, _id: &'a str, question: &'a Elicitation) -> BoxFuture<'a, Reply> {
        async move { AtTerminal(self.output.lang).reply(question).await }.boxed()
    }

    fn follow_up<'a>(&'a self, done: &'a Done) -> BoxFuture<'a, Option<String>> {
        async move {
            let is_question = done.parts.iter().any(|it| it.part.view == View::Question);
            if self.output.json || !is_question && done.first_choice().is_none() {
                return None;
            } else if !is_attended() {
                if is_question {
                    note(&message!("question_unanswered").render(self.output.lang));
                }
                return None;
            }
            explain_offer(done, self.output);
            let typed = prompt(">".into()).await?;
            if typed.is_empty() { done.first_choice().map(String::from) } else { Some(typed) }
        }
        .boxed()
    }
}

impl Terminal {
    fn describe(&self, confirm: &Event) {
        if let Event::Confirm { tool, calls, why, .. } = confirm {
            note(why);
            calls.iter().for_each(|call| note(&format_args!("  {tool} {}", json!(call))));
        }
    }

    /// Answers are numbered too, since a Korean keyboard may be switched to Hangul.
    async fn choose(&self, answers: &[Answer]) -> Answer {
        let label = |answer: &Answer| match answer {
            Answer::Once => message!("answer_once"),
            Answer::Always => message!("answer_always"),
            Answer::Trust => message!("answer_trust"),
            Answer::No => message!("answer_no"),
        };
        let labels =
            (1..).zip(answers).map(|(n, a)| format!("{n}) {}", label(a).render(self.output.lang)));
        let menu = labels.collect::<Vec<_>>().join("  ") + " >";
        loop {
            let Some(typed) = prompt(menu.clone()).await else {
                self.cancel.cancel();
                return std::future::pending().await;
            };
            let chosen = match (ANSWERS.key_of(&typed.to_lowercase()), typed.parse::<usize>()) {
                _ if typed.is_empty() => Some(&Answer::No),
                (_, Ok(number)) => number.checked_sub(1).and_then(|at| answers.get(at)),
                (Some("once" | "yes" | "also yes"), _) => Some(&Answer::Once),
                (Some("always"), _) => Some(&Answer::Always),
                (Some("trust"), _) => Some(&Answer::Trust),
                (Some("no"), _) => Some(&Answer::No),
                _ => None,
            };
            if let Some(answer) = chosen.filter(|answer| answers.contains(answer)) {
                return *answer;
            }
        }
    }

    fn conclude(&self, done: &Done) {
        let streamed = self.streamed.lock();
        if !streamed.is_empty() && !streamed.ends_with('\n') {
            print("\n");
        }
        if done.hits.as_ref().is_some_and(|hits| !hits.is_empty()) {
            note(&message!("matching_files").render(self.output.lang));
        }
        match done.status {
            _ if done.reply.is_empty() => {}
            Status::Ok if !streamed.is_empty() => {}
            Status::Ok | Status::NeedsModel => print(&format!("{}\n", done.reply)),
            _ if streamed.is_empty() => note(&done.reply),
            _ => {
                let parts = done.parts.iter().map(|it| &it.part);
                note(&Part::join(parts.filter(|part| !matches!(part.view, View::Prose { .. }))));
            }
        }
        done.notices.iter().for_each(|notice| note(notice));
    }
}
