//! The worker's side: read what is asked, and keep watch meanwhile.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, iter, thread};

use jipsa_platform::{memory, priority, worker};

use crate::protocol::{Answer, Reply, Request, Task};
use crate::readers::picture::{self, Recognizer};
use crate::{Skip, readers};

/// How often a busy worker looks at its memory. Little can be filled in so short a time, and
/// unlike a limit set in the kernel, looking works on every system and can name the cause.
const MEMORY_CHECK: Duration = Duration::from_millis(10);

/// Parsers recurse on nested structures.
const READER_STACK: usize = 32 << 20;

enum Event {
    Asked(Request),
    Read(Result<Answer, Skip>),
    /// Standard input closed, as it does when the parent dies in any way.
    Orphaned,
}

/// Answers an [`Extractor`](crate::Extractor) on standard input and output.
///
/// Returns when the extractor is gone or the memory limit is passed. A parser may then still be
/// running on another thread, so the process must exit.
pub fn serve() -> io::Result<()> {
    let (events, inbox) = mpsc::channel();
    listen(events.clone())?;
    let reader = start_reader(events)?;

    while let Ok(Event::Asked(request)) = inbox.recv() {
        worker::reply(&Reply::Accepted)?;
        let memory_limit = request.limits.memory;
        reader.send(request).map_err(io::Error::other)?;
        let Some(reply) = watch(&inbox, memory_limit) else { break };
        worker::reply(&reply)?;
        if matches!(reply, Reply::OutOfMemory) {
            break;
        }
    }
    Ok(())
}

/// Waits for the reader. `None` means that nobody is left to reply to.
fn watch(inbox: &Receiver<Event>, memory_limit: u64) -> Option<Reply> {
    while memory::resident().is_none_or(|bytes| bytes <= memory_limit) {
        match inbox.recv_timeout(MEMORY_CHECK) {
            Ok(Event::Read(outcome)) => return Some(Reply::Done(outcome)),
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Event::Asked(_) | Event::Orphaned) | Err(RecvTimeoutError::Disconnected) => {
                return None;
            }
        }
    }
    Some(Reply::OutOfMemory)
}

fn listen(events: Sender<Event>) -> io::Result<()> {
    thread::Builder::new().name("requests".into()).spawn(move || {
        let requests = iter::from_fn(worker::next_request);
        requests.map(Event::Asked).chain([Event::Orphaned]).all(|it| events.send(it).is_ok())
    })?;
    Ok(())
}

fn start_reader(events: Sender<Event>) -> io::Result<Sender<Request>> {
    let (sender, requests) = mpsc::channel();
    thread::Builder::new().name("reader".into()).stack_size(READER_STACK).spawn(move || {
        let mut recognizer = Recognizer::default();
        let read = |request| Event::Read(answer(request, &mut recognizer));
        requests.into_iter().map(read).all(|event| events.send(event).is_ok())
    })?;
    Ok(sender)
}

fn answer(request: Request, recognizer: &mut Recognizer) -> Result<Answer, Skip> {
    let (path, limits) = (Path::new(&request.path), request.limits);
    match request.task {
        Task::Read { format, language } => {
            readers::read_file(path, format, limits, &language).map(Answer::Read)
        }
        Task::Download { served, language } => {
            readers::download::read(path, &served, limits, &language).map(Answer::Download)
        }
        Task::Judge => {
            // A sandbox may forbid this, which is no reason to leave files unread.
            priority::lower().ok();
            picture::judge(path, limits).map(Answer::Judge)
        }
        Task::Recognize { page, model, is_background } => {
            if is_background {
                priority::lower().ok();
            }
            recognizer.page(path, page, model, limits).map(Answer::Recognize)
        }
    }
}
