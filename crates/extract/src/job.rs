//! The extractor's side of one request to its worker.

use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use crate::protocol::{Answer, Reply, Request};
use crate::{Limits, Skip};

/// How long a worker may take to accept a request. A virus scanner can hold up a first start.
const START_TIME: Duration = Duration::from_secs(30);
/// How often a caller that waits is asked whether it still does.
const POLL: Duration = Duration::from_millis(20);

pub(crate) type Worker = jipsa_platform::worker::Worker<Reply>;

/// A worker that is reading a file.
pub(crate) struct Job {
    worker: Worker,
    limits: Limits,
}

impl Job {
    /// Hands over a request and waits until the worker has accepted it.
    pub(crate) fn submit(mut worker: Worker, request: &Request) -> io::Result<Self> {
        worker.send(request)?;
        match worker.receive(START_TIME) {
            Ok(Reply::Accepted) => Ok(Self { worker, limits: request.limits }),
            _ => Err(io::Error::other("it didn't answer")),
        }
    }

    /// Waits for the outcome while it `is_wanted`. The worker comes back too, if it is fit for
    /// another file.
    pub(crate) fn finish(
        self,
        is_wanted: &dyn Fn() -> bool,
    ) -> (Result<Answer, Skip>, Option<Worker>) {
        let Self { mut worker, limits } = self;
        let started = Instant::now();
        let reply = loop {
            match worker.receive(POLL.min(limits.time)) {
                Err(RecvTimeoutError::Timeout) if started.elapsed() < limits.time => {}
                reply => break reply,
            }
            if !is_wanted() {
                return (Err(Skip::unavailable("the reading was called off")), None);
            }
        };
        let skip = match reply {
            Ok(Reply::Done(outcome)) => return (outcome, Some(worker)),
            Ok(Reply::OutOfMemory) => Skip::exceeds("the memory to read it", limits.memory),
            Err(RecvTimeoutError::Timeout) => {
                Skip::TooLarge(format!("the time to read it exceeds {:?}", limits.time))
            }
            Ok(Reply::Accepted) | Err(RecvTimeoutError::Disconnected) => {
                Skip::Unreadable(format!("the reader crashed ({})", worker.stop()))
            }
        };
        (Err(skip), None)
    }
}
