//! Results go to stdout, everything else to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use jipsa_agent::Status;
use jipsa_messages::{Kind, Lang, Message, Problem};
use serde::Serialize;
use serde_json::json;

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    Failed = 1,
    Usage = 2,
    NotApproved = 3,
    NeedsModel = 4,
}

impl Exit {
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Usage | Kind::UnknownServer => Self::Usage,
            Kind::Declined => Self::NotApproved,
            Kind::NeedsModel => Self::NeedsModel,
            _ => Self::Failed,
        }
    }

    pub(crate) fn of_turn(done: &jipsa_agent::Done) -> Self {
        match (&done.error, done.status) {
            (Some(error), _) => Self::of(error.kind),
            (None, Status::Ok) => Self::Done,
            (None, _) => Self::Failed,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Output {
    pub(crate) json: bool,
    pub(crate) lang: Lang,
}

impl Output {
    /// Prints a command's result: `data` for a script, or the lines of `text` for a person.
    pub(crate) fn report<T: Display>(
        self,
        data: &impl Serialize,
        text: impl IntoIterator<Item = T>,
    ) -> Exit {
        if self.json {
            print_json(data);
        } else {
            text.into_iter().for_each(|line| print(&format!("{line}\n")));
        }
        Exit::Done
    }

    /// Prints a result that is only a sentence.
    pub(crate) fn say(self, data: &impl Serialize, message: &Message) -> Exit {
        self.report(data, [message.render(self.lang)])
    }

    pub(crate) fn fail(self, problem: &Problem) -> Exit {
        let report = problem.report(self.lang);
        if self.json {
            print_json(&json!({"error": report}));
        }
        note(&report);
        Exit::of(problem.kind())
    }
}

pub(crate) fn print_json(data: &impl Serialize) {
    write(io::stdout().lock(), &format!("{}\n", json!(data)));
}

pub(crate) fn print(text: &str) {
    write(io::stdout().lock(), &printable(text));
}

/// Prints a part of a result so that it stands out, where the terminal can show that.
pub(crate) fn print_marked(text: &str) {
    write(io::stdout().lock(), &console::style(printable(text)).yellow().bold().to_string());
}

/// Tells the user something that is no part of the result.
pub(crate) fn note(text: &dyn Display) {
    write(io::stderr().lock(), &format!("{}\n", printable(&text.to_string())));
}

/// Prints a dimmed line of progress.
pub(crate) fn progress(text: &str) {
    write(
        io::stderr().lock(),
        &format!("{}\n", console::style(printable(text)).for_stderr().dim()),
    );
}

/// A stranger's text must not drive the terminal, or reorder what a question shows.
pub(crate) fn printable(text: &str) -> String {
    let is_steering =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace('\r', "").replace(|c| is_steering(c) && c != '\n' && c != '\t', "\u{FFFD}")
}

/// A reader that has gone, like `head`, is no reason to stop half-way through an action.
fn write(mut stream: impl Write, text: &str) {
    let _ = stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
}
