use jiff::Timestamp;
use jipsa_messages::{Lang, Message, Problem, problem};
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::Done;

/// One call, as its tool sees it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Call {
    pub lang: Lang,
    /// What the tool takes for the present.
    pub now: Timestamp,
    /// `None` for a call that belongs to no turn, such as another agent's.
    pub turn: Option<TurnId>,
    /// Given when a model or a later step reads the result, since a planner can't know how long a
    /// text is. A tool that gives a page at a time then gives up to so many characters at once.
    pub room: Option<usize>,
    #[serde(skip)]
    pub cancel: CancellationToken,
    /// What [`Self::report`] was last told.
    #[serde(skip)]
    pub status: watch::Sender<String>,
}

/// The same for all calls of one turn, and for no others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnId(pub i64);

impl Call {
    pub fn new(lang: Lang) -> Self {
        let (cancel, status) = Default::default();
        Self { lang, now: Timestamp::now(), turn: None, room: None, cancel, status }
    }

    /// Says what the tool is doing now. The caller hears of it only if the call takes a while.
    pub fn report(&self, status: String) {
        self.status.send_replace(status);
    }

    /// A result, with a sentence that says it to a person.
    pub fn done<T>(&self, data: T, text: &Message) -> Done<T> {
        Done::new(data, [text.render(self.lang).into()])
    }

    /// Blocks on asynchronous work, giving up when the caller does.
    pub fn wait<T>(&self, work: impl Future<Output = T>) -> Result<T, Problem> {
        Handle::current()
            .block_on(self.cancel.run_until_cancelled(work))
            .ok_or(problem!(Cancelled: "cancelled"))
    }
}
