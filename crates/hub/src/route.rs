//! The way to one of the user's servers, and finding out what it speaks.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use crate::Transport;
use crate::fault::Fault;
use crate::local::Local;
use crate::remote::Remote;
use crate::screen::Screen;
use crate::scrubber::Scrubber;
use crate::session::{Generation, Session};

/// How long a guess that a server might meet with silence holds up the next one.
const PROBE_PATIENCE: Duration = Duration::from_secs(4);

pub(crate) enum Route {
    Local(Local),
    /// With the transport that its settings name.
    Remote(Box<Remote>, Option<Transport>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dialect {
    pub(crate) transport: Transport,
    generation: Generation,
}

const OLD_STDIO: Dialect = Dialect { transport: Transport::Stdio, generation: Generation::Old };
const NEW_STDIO: Dialect = Dialect { transport: Transport::Stdio, generation: Generation::New };
const OLD_HTTP: Dialect = Dialect { transport: Transport::Http, generation: Generation::Old };
const NEW_HTTP: Dialect = Dialect { transport: Transport::Http, generation: Generation::New };
const SSE: Dialect = Dialect { transport: Transport::Sse, generation: Generation::Old };

impl Route {
    /// Tries each dialect that the server may speak, starting with the one that worked last.
    pub(crate) async fn open(
        &self,
        server: &str,
        remembered: Option<Dialect>,
        scrubber: &Scrubber,
    ) -> Result<(Session, Dialect), Fault> {
        // The failure worth reporting is that of the dialect which worked, or which is implied.
        let (mut guesses, implied) = match self {
            // Nearly all local servers speak the older generation, and some die of the newer.
            Self::Local(_) => (vec![OLD_STDIO, NEW_STDIO], OLD_STDIO),
            Self::Remote(_, Some(Transport::Sse)) => (vec![SSE, NEW_HTTP, OLD_HTTP], SSE),
            Self::Remote(..) => (vec![NEW_HTTP, OLD_HTTP, SSE], OLD_HTTP),
        };
        guesses.sort_by_key(|guess| Some(*guess) != remembered);
        if let Self::Remote(remote, _) = self {
            remote.prepare().await?;
        }
        let probe = |guess| match guess {
            OLD_STDIO | OLD_HTTP => (guess, Duration::MAX),
            _ => (guess, PROBE_PATIENCE),
        };
        let mut queue: VecDeque<_> = guesses.into_iter().map(probe).collect();
        let mut failure = Fault::TimedOut(PROBE_PATIENCE);
        while let Some((guess, patience)) = queue.pop_front() {
            match timeout(patience, self.speak(server, guess, scrubber)).await {
                Ok(Ok(session)) => return Ok((session, guess)),
                Ok(Err(fault)) if !guess.may_be_the_cause_of(&fault) => return Err(fault),
                Ok(Err(fault)) if guess == remembered.unwrap_or(implied) => failure = fault,
                Ok(Err(_)) => {}
                // It may only be slow.
                Err(_) => queue.push_back((guess, Duration::MAX)),
            }
        }
        Err(failure)
    }

    /// The end of what a local server wrote to stderr.
    pub(crate) fn stderr(&self) -> String {
        match self {
            Self::Local(local) => local.stderr.text(),
            Self::Remote(..) => String::new(),
        }
    }

    async fn speak(
        &self,
        server: &str,
        dialect: Dialect,
        scrubber: &Scrubber,
    ) -> Result<Session, Fault> {
        let generation = dialect.generation;
        match self {
            Self::Local(local) => {
                let (child, wire) = local.spawn().await?;
                Session::of_child(server, child, Screen::new(wire, scrubber), generation).await
            }
            Self::Remote(remote, _) if dialect == SSE => {
                let wire = remote.legacy().await?;
                Session::open(server, Screen::new(wire, scrubber), generation).await
            }
            Self::Remote(remote, _) => {
                let transport = remote.streamable().await?;
                Session::open(server, Screen::new(transport, scrubber), generation).await
            }
        }
    }
}

impl Dialect {
    fn may_be_the_cause_of(self, fault: &Fault) -> bool {
        match fault {
            Fault::Answered(_) | Fault::Unintelligible(_) | Fault::Stopped(_) => true,
            Fault::NotStarted(_) => self == NEW_STDIO,
            _ => false,
        }
    }
}
