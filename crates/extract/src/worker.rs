//! The extractor's handle on a worker process.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::protocol::{Answer, Reply, Request};
use crate::{Limits, Skip};

/// How long a worker may take to accept a request. A virus scanner can hold up a first start.
const START_TIME: Duration = Duration::from_secs(30);
/// How often a caller that waits is asked whether it still does.
const POLL: Duration = Duration::from_millis(20);

/// An idle worker process, killed when dropped.
#[derive(Debug)]
pub(crate) struct Worker {
    process: Child,
    replies: Receiver<Reply>,
}

impl Worker {
    pub(crate) fn start(program: &Path, args: &[OsString]) -> io::Result<Self> {
        let mut process = jipsa_platform::worker::spawn(program, args)?;
        let output = process.stdout.take();
        let (sender, replies) = mpsc::channel();
        let worker = Self { process, replies };

        // A pipe can't be read with a time limit, but a channel can.
        let output = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?);
        thread::Builder::new().name("extract-replies".into()).spawn(move || {
            let lines = output.split(b'\n').map_while(Result::ok);
            lines.filter_map(|line| Reply::parse(&line)).try_for_each(|it| sender.send(it)).ok()
        })?;
        Ok(worker)
    }

    pub(crate) fn id(&self) -> u32 {
        self.process.id()
    }

    /// Hands over a request and waits until the worker has accepted it.
    pub(crate) fn submit(mut self, request: &Request) -> io::Result<Job> {
        request.write_to(self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?)?;
        match self.replies.recv_timeout(START_TIME) {
            Ok(Reply::Accepted) => Ok(Job { worker: self, limits: request.limits }),
            _ => Err(io::Error::other("it didn't answer")),
        }
    }

    /// Ends the process and says how it ended.
    fn stop(&mut self) -> String {
        // Killing fails only if it has ended already.
        self.process.kill().ok();
        self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A worker that is reading a file.
pub(crate) struct Job {
    worker: Worker,
    limits: Limits,
}

impl Job {
    /// Waits for the outcome while it `is_wanted`. The worker comes back too, if it is fit for
    /// another file.
    pub(crate) fn finish(
        self,
        is_wanted: &dyn Fn() -> bool,
    ) -> (Result<Answer, Skip>, Option<Worker>) {
        let Self { mut worker, limits } = self;
        let started = Instant::now();
        let reply = loop {
            match worker.replies.recv_timeout(POLL.min(limits.time)) {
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
