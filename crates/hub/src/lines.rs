//! Picking the messages out of what comes down a pipe.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use serde::Deserialize;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::time::{Instant, sleep_until};

use crate::fault::LARGEST_MESSAGE;
use crate::{lock, mend};

/// How long a reply that may only be a log's quotation waits for a proper one to overrule it.
const DOUBT: Duration = Duration::from_secs(1);
/// How many of a line's braces are tried as the start of a reply.
const MOST_STARTS: usize = 4;

/// What came down a pipe in place of a message.
pub(crate) enum Noise<'a> {
    Line(&'a [u8]),
    /// A line that is too long. Nothing is read after it.
    Flood,
}

/// What the server has been sent, and has not answered.
#[derive(Default)]
pub(crate) struct Awaited {
    requests: Vec<RequestId>,
    /// Messages that need no answer. Some servers answer them with an error all the same.
    notices: usize,
}

impl Awaited {
    pub(crate) fn note(&mut self, sent: &ClientJsonRpcMessage) {
        match sent {
            // A subscription stays unanswered for as long as it lasts.
            JsonRpcMessage::Request(it) if it.request.method() == "subscriptions/listen" => {}
            JsonRpcMessage::Request(it) => self.requests.push(it.id.clone()),
            notice => {
                let cancelled = RequestId::deserialize(&json!(notice)["params"]["requestId"]).ok();
                self.requests.retain(|id| Some(id) != cancelled.as_ref());
                self.notices += 1;
            }
        }
    }

    /// Strikes off the request that is answered. An error with no id gets one, if only one fits.
    fn settle(&mut self, message: &mut ServerJsonRpcMessage) {
        if let JsonRpcMessage::Error(error) = message
            && error.id.is_none()
        {
            match (self.notices, self.requests.as_slice()) {
                (0, [only]) => error.id = Some(only.clone()),
                _ => self.notices = self.notices.saturating_sub(1),
            }
        }
        if let Some(answered) = answered(message) {
            self.requests.retain(|id| id != answered);
            self.notices = 0;
        }
    }

    fn wants(&self, message: &ServerJsonRpcMessage) -> bool {
        answered(message).is_some_and(|id| self.requests.contains(id))
    }
}

pub(crate) struct Lines<R, F> {
    input: BufReader<R>,
    line: Vec<u8>,
    on_noise: F,
    awaited: Arc<Mutex<Awaited>>,
    /// Each with the time from which it counts.
    doubtful: VecDeque<(Instant, ServerJsonRpcMessage)>,
    has_spoken: bool,
}

impl<R: AsyncRead + Unpin, F: Fn(Noise<'_>)> Lines<R, F> {
    pub(crate) fn new(input: R, awaited: Arc<Mutex<Awaited>>, on_noise: F) -> Self {
        let (input, line, doubtful) = (BufReader::new(input), Vec::new(), VecDeque::new());
        Self { input, line, on_noise, awaited, doubtful, has_spoken: false }
    }

    pub(crate) async fn next_message(&mut self) -> Option<ServerJsonRpcMessage> {
        let mut message = self.read().await?;
        self.has_spoken = true;
        let mut awaited = lock(&self.awaited);
        awaited.settle(&mut message);
        self.doubtful.retain(|(_, reply)| awaited.wants(reply));
        Some(message)
    }

    async fn read(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let due = self.doubtful.front().map(|(due, _)| *due);
            let mut input = (&mut self.input).take((LARGEST_MESSAGE - self.line.len()) as u64);
            let is_over = tokio::select! {
                biased;
                read = input.read_until(b'\n', &mut self.line) => read.is_err() || self.line.is_empty(),
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => true,
            };
            if is_over {
                return self.doubtful.pop_front().map(|(_, reply)| reply);
            } else if self.line.len() == LARGEST_MESSAGE {
                (self.on_noise)(Noise::Flood);
                return None;
            }
            let line = std::mem::take(&mut self.line);
            let text = String::from_utf8_lossy(&line);
            if let Some(message) = whole(&text) {
                return Some(message);
            }
            match partial(&text).filter(|reply| lock(&self.awaited).wants(reply)) {
                Some(reply) if self.has_spoken => {
                    self.doubtful.push_back((Instant::now() + DOUBT, reply));
                }
                // A banner with no line break runs into the first answer.
                Some(reply) => return Some(reply),
                None => (self.on_noise)(Noise::Line(&line)),
            }
        }
    }
}

/// A line that is a message and nothing else.
fn whole(line: &str) -> Option<ServerJsonRpcMessage> {
    line.contains("\"jsonrpc\"").then(|| mend::message(line))?
}

/// A reply behind other text, or an error in the place of a reply that is broken off.
fn partial(line: &str) -> Option<ServerJsonRpcMessage> {
    let mut starts = line.match_indices('{').take(MOST_STARTS).map(|(at, _)| &line[at..]);
    if let Some(json) = starts.find_map(|text| mend::json(text).filter(|it| it.get("id").is_some()))
    {
        // A log of JSON objects has ids and errors of its own.
        let is_reply = json.get("jsonrpc").or(json.get("result")).is_some();
        return mend::reply(json).filter(|_| is_reply);
    }
    let (head, _) = line.split_once("\"result\"").or(line.split_once("\"error\""))?;
    let head = mend::json(&format!("{head}\"error\": \"its reply is not valid JSON\"}}"))?;
    mend::reply(head)
}

fn answered(message: &ServerJsonRpcMessage) -> Option<&RequestId> {
    match message {
        JsonRpcMessage::Response(response) => Some(&response.id),
        JsonRpcMessage::Error(error) => error.id.as_ref(),
        _ => None,
    }
}
