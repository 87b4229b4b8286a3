//! Storing a plan for later, and running it then with nobody there to ask.

use std::sync::atomic::{AtomicBool, Ordering};

use futures::future::BoxFuture;
use jiff::ZonedDateTime;
use jipsa_agent::{Agreement, Event, Listener, Order, Scheduled, Status};
use jipsa_gate::{Answer, Selection};
use jipsa_messages::{Lang, Problem, message};
use jipsa_store::{NewReminder, Outcome, Run};
use jipsa_toolbox::{Part, View};
use jipsa_tools_agenda::item;
use tokio_util::sync::CancellationToken;

use crate::{App, Command};

/// Stands by what the user agreed to, and stops the turn at any other question.
struct Absent {
    agreed: Vec<Agreement>,
    was_asked: AtomicBool,
    cancel: CancellationToken,
}

impl App {
    /// See [`World::schedule`](jipsa_agent::World::schedule).
    pub(crate) fn schedule(
        &self,
        new: &NewReminder,
        plan: &Scheduled,
        said: String,
    ) -> Result<Vec<Part>, Problem> {
        let item = item(&self.store.add_plan(new, plan)?, &ZonedDateTime::now(), new.lang);
        let mut parts =
            vec![said.into(), Part::new(String::new(), View::List { items: vec![item] })];
        if !self.setup.will_ring() {
            parts.push(message!("nothing_will_ring").render(new.lang).into());
        }
        Ok(parts)
    }

    /// Runs it as a turn of a conversation, where the user can see it and try it again.
    pub(super) async fn run_scheduled(&self, plan: Scheduled, cancel: CancellationToken) -> Run {
        let Scheduled { routine, agreed } = plan;
        let conversation = message!("scheduled_conversation").render(self.lang());
        let command = Command {
            order: Order::Scheduled(routine.into()),
            conversation: Some(conversation.clone()),
            follows: Some(0),
            attachments: Vec::new(),
            servers: Selection::All,
            dry_run: false,
            no_model: false,
        };
        let user = Absent { agreed, was_asked: false.into(), cancel: cancel.clone() };
        let done = self.turn(command, &user, cancel).await;
        let outcome = match done.status {
            _ if user.was_asked.into_inner() => Outcome::Waiting,
            Status::Ok => Outcome::Done,
            _ => Outcome::Failed,
        };
        Run { outcome, conversation, turn: done.turn }
    }
}

/// The run of a plan that could not begin or end.
pub(super) fn failed(problem: &Problem, lang: Lang) -> Run {
    tracing::warn!(%problem, "a scheduled command was not run to its end");
    let conversation = message!("scheduled_conversation").render(lang);
    Run { outcome: Outcome::Failed, conversation, turn: None }
}

impl Listener for Absent {
    fn event(&self, _event: &Event) {}

    fn agreements(&self) -> &[Agreement] {
        &self.agreed
    }

    /// Saying no would put a refusal on record that the user never made.
    fn answer<'a>(&'a self, _confirm: &'a Event) -> BoxFuture<'a, Answer> {
        self.was_asked.store(true, Ordering::Relaxed);
        self.cancel.cancel();
        Box::pin(std::future::pending())
    }
}
