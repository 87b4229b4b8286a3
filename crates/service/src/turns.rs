//! Turns that outlive the request that began them, so that a client can drop and come back.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use futures::future::BoxFuture;
use futures::{FutureExt, Stream, stream};
use jipsa_agent::{Done, Event, Listener};
use jipsa_app::{App, Command, Conversation};
use jipsa_gate::Answer;
use jipsa_hub::{Elicitation, Reply};
use jipsa_messages::{Lang, Problem, problem};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::{oneshot, watch};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::rest::Rest;

const MOST_RUNNING: usize = 100;
/// So many finished turns can still be picked up.
const KEPT: usize = 50;
/// A question that nobody answers in this time is declined.
const PATIENCE: Duration = Duration::from_secs(10 * 60);

pub(crate) struct Turns {
    /// Oldest first.
    all: Mutex<Vec<Arc<Turn>>>,
    closing: CancellationToken,
    rest: Rest,
}

/// A turn, and what its conversation is called now.
type Named = (Arc<Turn>, Option<String>);

pub(crate) struct Turn {
    pub(crate) id: String,
    conversation: Option<Conversation>,
    /// What its conversation was called when it began. A dry run's may never come to be.
    first_name: Option<String>,
    pub(crate) text: Option<String>,
    pub(crate) attachments: Vec<String>,
    pub(crate) cancel: CancellationToken,
    events: watch::Sender<Vec<Event>>,
    ended: OnceLock<Instant>,
    confirmations: Questions<Answer>,
    elicitations: Questions<Reply>,
}

impl Turns {
    /// `closing` cancels every turn.
    pub(crate) fn new(closing: CancellationToken, rest: Rest) -> Self {
        Self { all: Mutex::default(), closing, rest }
    }

    pub(crate) fn start(&self, app: Arc<App>, command: Command) -> Result<Arc<Turn>, Problem> {
        let turn = Arc::new(Turn {
            id: Uuid::new_v4().simple().to_string(),
            conversation: app.enter_conversation(&command)?,
            first_name: command.conversation.clone(),
            text: command.order.sentence().map(String::from),
            attachments: command.attachments.iter().map(|it| it.name.clone()).collect(),
            cancel: self.closing.child_token(),
            events: watch::Sender::new(Vec::new()),
            ended: OnceLock::new(),
            confirmations: Questions::default(),
            elicitations: Questions::default(),
        });
        self.admit(turn.clone())?;
        let (lang, runtime) = (app.lang(), Handle::current());
        let (own, rest) = (turn.clone(), self.rest.clone());
        // A thread each, since rules and retrieval block. A pool would keep all the threads of a
        // burst, with their memory, for as long as turns keep coming.
        let thread = thread::Builder::new().name("turn".into()).spawn(move || {
            let work = app.turn_in(own.conversation.as_ref(), command, &*own, own.cancel.clone());
            if runtime.block_on(AssertUnwindSafe(work).catch_unwind()).is_err() {
                own.fail(lang);
            }
            rest.after_work();
        });
        if thread.is_err() {
            turn.fail(lang);
        }
        Ok(turn)
    }

    /// Ends and forgets the turns whose conversation any process has erased, and lists the others.
    pub(crate) fn follow_conversations(&self) -> Result<Vec<Named>, Problem> {
        let mut kept = Vec::new();
        for turn in self.list() {
            match turn.conversation.as_ref().map(Conversation::name).transpose()? {
                Some(None) => {
                    turn.cancel.cancel();
                    self.all.lock().retain(|other| other.id != turn.id);
                }
                name => kept.push((turn.clone(), name.unwrap_or_else(|| turn.first_name.clone()))),
            }
        }
        Ok(kept)
    }

    fn list(&self) -> Vec<Arc<Turn>> {
        self.all.lock().clone()
    }

    pub(crate) fn get(&self, id: &str) -> Result<Arc<Turn>, Problem> {
        self.list().into_iter().find(|turn| turn.id == id).ok_or(problem!(NotFound: "turn_unknown"))
    }

    pub(crate) fn confirm(&self, id: &str, answer: Answer) -> Result<(), Problem> {
        let open = self.list().iter().find_map(|turn| turn.confirmations.take(id));
        open.and_then(|open| open.send(answer).ok()).ok_or(problem!(NotFound: "question_unknown"))
    }

    pub(crate) fn reply(&self, id: &str, reply: Reply) -> Result<(), Problem> {
        let open = self.list().iter().find_map(|turn| turn.elicitations.take(id));
        open.and_then(|open| open.send(reply).ok()).ok_or(problem!(NotFound: "question_unknown"))
    }

    /// Waits until every turn is done.
    pub(crate) async fn ended(&self) {
        for turn in self.list() {
            turn.events.subscribe().wait_for(|events| is_done(events)).await.ok();
        }
    }

    fn admit(&self, turn: Arc<Turn>) -> Result<(), Problem> {
        let mut all = self.all.lock();
        let mut ends: Vec<Instant> = all.iter().filter_map(|it| it.ended.get().copied()).collect();
        if all.len() - ends.len() >= MOST_RUNNING {
            return Err(problem!(Busy: "too_many_turns", count = MOST_RUNNING));
        }
        ends.sort();
        let oldest_kept = ends.iter().nth_back(KEPT - 1);
        all.retain(|turn| turn.ended.get().is_none_or(|end| Some(end) >= oldest_kept));
        all.push(turn);
        Ok(())
    }
}

impl Turn {
    pub(crate) fn is_done(&self) -> bool {
        self.ended.get().is_some()
    }

    /// Its events after the first `seen`, each with its number from 1, up to and including `done`.
    pub(crate) fn events(&self, seen: usize) -> impl Stream<Item = (usize, Event)> + use<> {
        stream::unfold((self.events.subscribe(), seen), async |(mut events, seen)| {
            let next = events.wait_for(|all| all.len() > seen || is_done(all)).await;
            let event = next.ok()?.get(seen)?.clone();
            Some(((seen + 1, event), (events, seen + 1)))
        })
    }

    fn fail(&self, lang: Lang) {
        self.event(&Event::Done(Done::failed(&problem!(Internal: "service_failed"), lang)));
    }
}

impl Listener for Turn {
    fn event(&self, event: &Event) {
        // A question is opened before anyone can hear of it.
        match event {
            Event::Confirm { id, .. } => self.confirmations.open(id),
            Event::Elicit { id, .. } => self.elicitations.open(id),
            Event::Done(_) => {
                self.ended.get_or_init(Instant::now);
                self.confirmations.close();
                self.elicitations.close();
            }
            _ => {}
        }
        self.events.send_modify(|events| events.push(event.clone()));
    }

    fn answer<'a>(&'a self, confirm: &'a Event) -> BoxFuture<'a, Answer> {
        let id = if let Event::Confirm { id, .. } = confirm { id } else { "" };
        self.confirmations.wait(id).map(|answer| answer.unwrap_or(Answer::No)).boxed()
    }

    fn reply<'a>(&'a self, id: &'a str, _: &'a Elicitation) -> BoxFuture<'a, Reply> {
        self.elicitations.wait(id).map(|reply| reply.unwrap_or(Reply::Cancel)).boxed()
    }
}

fn is_done(events: &[Event]) -> bool {
    matches!(events.last(), Some(Event::Done(_)))
}

/// A turn's open questions, each of which can be answered once.
struct Questions<T> {
    senders: Mutex<HashMap<String, oneshot::Sender<T>>>,
    receivers: Mutex<HashMap<String, oneshot::Receiver<T>>>,
}

impl<T> Default for Questions<T> {
    fn default() -> Self {
        Self { senders: Mutex::default(), receivers: Mutex::default() }
    }
}

impl<T> Questions<T> {
    fn open(&self, id: &str) {
        let (sender, receiver) = oneshot::channel();
        self.senders.lock().insert(id.to_owned(), sender);
        self.receivers.lock().insert(id.to_owned(), receiver);
    }

    fn take(&self, id: &str) -> Option<oneshot::Sender<T>> {
        self.senders.lock().remove(id)
    }

    async fn wait(&self, id: &str) -> Option<T> {
        let receiver = self.receivers.lock().remove(id)?;
        tokio::time::timeout(PATIENCE, receiver).await.ok()?.ok()
    }

    fn close(&self) {
        self.senders.lock().clear();
    }
}
