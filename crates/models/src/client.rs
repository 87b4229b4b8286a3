use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt};
use jipsa_messages::Problem;
use tokio::time::{Instant, sleep, timeout_at};

use crate::draft::{Draft, Suspicion};
use crate::failure::Failure;
use crate::search;
use crate::wire::{Delivery, Piece, Stop, Wire};
use crate::{Model, ModelName, Provider, Reply, Request, Tokens};

const RETRIES: u32 = 2;
const FIRST_BACK_OFF: Duration = Duration::from_millis(500);
/// Past this, the user would rather be told when to come back than be kept waiting.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// Far more than any plan or answer; a server that never stops is cut off here.
const LONGEST_REPLY: usize = 1 << 20;
/// How long the token counts are waited for, from a server that leaves a finished stream open.
const LINGER: Duration = Duration::from_secs(2);
/// Keeps a deadline within what a clock can hold.
const LONGEST_TIMEOUT: Duration = Duration::from_hours(365 * 24);

/// A model, and how to reach it.
#[derive(Clone, PartialEq)]
pub struct Target {
    pub model: ModelName,
    /// In place of the provider's own.
    pub url: Option<String>,
    pub key: Option<String>,
    /// For a whole reply, or between the pieces of a streamed one.
    pub timeout: Duration,
}

/// A [`Model`] behind a provider's HTTP API.
pub struct Client {
    wire: Wire,
    target: Target,
    /// Whether its replies begin with thinking that no tag opens.
    thinks_unmarked: AtomicBool,
}

impl Client {
    pub fn new(target: Target) -> Result<Self, Problem> {
        Ok(Self { wire: Wire::new(&target)?, target, thinks_unmarked: AtomicBool::new(false) })
    }

    pub fn model(&self) -> &ModelName {
        &self.target.model
    }

    /// Has the model answer from its provider's own search of the web.
    pub async fn search(&self, request: &Request) -> Result<Reply, Problem> {
        let target = search::target(&self.target)?;
        let wire = Wire::searching(&target)?;
        let client = Self { wire, target, thinks_unmarked: AtomicBool::new(false) };
        client.retrying(request, Delivery::Searched, &|_| {}).await
    }

    async fn retrying(
        &self,
        request: &Request,
        delivery: Delivery,
        on_text: &(dyn Fn(&str) + Sync),
    ) -> Result<Reply, Problem> {
        let mut retries = 0;
        loop {
            let failure = match self.attempt(request, delivery, on_text).await {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            match failure.wait(FIRST_BACK_OFF * 2u32.pow(retries)) {
                Some(wait) if retries < RETRIES && wait <= LONGEST_WAIT => sleep(wait).await,
                _ => return Err(failure.problem(&self.target)),
            }
            retries += 1;
        }
    }

    async fn attempt(
        &self,
        request: &Request,
        delivery: Delivery,
        on_text: &(dyn Fn(&str) + Sync),
    ) -> Result<Reply, Failure> {
        let mut pieces = self.wire.send(request, delivery);
        let mut draft = Draft::new(self.suspicion(), on_text);
        let (mut tokens, mut stop, mut sources) = (Tokens::default(), None, Vec::new());
        let patience = self.target.timeout.min(LONGEST_TIMEOUT);
        let mut deadline = Instant::now() + patience;
        let ending = loop {
            let wake = draft.held_until().map_or(deadline, |until| until.min(deadline));
            let piece = match timeout_at(wake, pieces.next()).await {
                Ok(Some(Ok(piece))) => piece,
                Ok(Some(Err(failure))) => break Err(failure),
                Ok(None) => break Err(Failure::BrokenOff(None)),
                Err(_) if wake == deadline => break Err(Failure::TimedOut),
                Err(_) => {
                    draft.stop_holding();
                    continue;
                }
            };
            match piece {
                Piece::Text(text) if draft.len() + text.len() > LONGEST_REPLY => {
                    return Err(Failure::BrokenOff(None));
                }
                Piece::Text(text) => draft.push(&text),
                Piece::Aside => draft.trust(),
                Piece::Tokens(counted) => tokens = counted,
                Piece::Sources(found) => sources = found,
                Piece::Stop(how) => stop = Some(how),
                Piece::End => break Ok(Stop::Finished),
            }
            deadline = Instant::now() + if stop.is_some() { LINGER } else { patience };
        };
        // Once the server has said how the reply stopped, it doesn't matter how the stream ends.
        let stop = match stop.map_or(ending, Ok) {
            Ok(stop) => stop,
            Err(failure) if draft.abandon() => return Err(failure.midway()),
            Err(failure) => return Err(failure),
        };
        // A schema or a cut may hide the habit, so only a whole, free reply shows that it is gone.
        let is_unmarked = draft.has_unmarked_thinking();
        if is_unmarked || (stop == Stop::Finished && request.format.is_none()) {
            self.thinks_unmarked.store(is_unmarked, Ordering::Relaxed);
        }
        Ok(Reply { text: draft.finish(stop), tokens, cut: stop == Stop::Cut, sources })
    }

    fn suspicion(&self) -> Suspicion {
        match self.target.model.provider {
            _ if self.thinks_unmarked.load(Ordering::Relaxed) => Suspicion::Known,
            Provider::Ollama | Provider::Compatible => Suspicion::Possible,
            _ => Suspicion::None,
        }
    }
}

impl Model for Client {
    fn complete<'a>(&'a self, request: &'a Request) -> BoxFuture<'a, Result<Reply, Problem>> {
        self.retrying(request, Delivery::Whole, &|_| {}).boxed()
    }

    fn stream<'a>(
        &'a self,
        request: &'a Request,
        on_text: &'a (dyn Fn(&str) + Sync),
    ) -> BoxFuture<'a, Result<Reply, Problem>> {
        self.retrying(request, Delivery::Streamed, on_text).boxed()
    }
}
