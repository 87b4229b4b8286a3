//! Picking the messages out of what comes down a pipe.

use std::sync::Arc;

use parking_lot::Mutex;
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

use crate::fault::LARGEST_MESSAGE;
use crate::mend;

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
    on_noise: F,
    awaited: Arc<Mutex<Awaited>>,
    has_spoken: bool,
}

impl<R: AsyncRead + Unpin, F: Fn(Noise<'_>)> Lines<R, F> {
    pub(crate) fn new(input: R, awaited: Arc<Mutex<Awaited>>, on_noise: F) -> Self {
        Self { input: BufReader::new(input), on_noise, awaited, has_spoken: false }
    }

    pub(crate) async fn next_message(&mut self) -> Option<ServerJsonRpcMessage> {
        let mut message = self.read().await?;
        self.has_spoken = true;
        self.awaited.lock().settle(&mut message);
        Some(message)
    }

    async fn read(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let mut line = Vec::new();
            let mut input = (&mut self.input).take(LARGEST_MESSAGE as u64);
            match input.read_until(b'\n', &mut line).await.ok()? {
                0 => return None,
                LARGEST_MESSAGE => {
                    (self.on_noise)(Noise::Flood);
                    return None;
                }
                _ => {}
            }
            match self.message_in(&String::from_utf8_lossy(&line)) {
                Some(message) => return Some(message),
                None => (self.on_noise)(Noise::Line(&line)),
            }
        }
    }

    fn message_in(&self, line: &str) -> Option<ServerJsonRpcMessage> {
        let is_wanted = |reply: &ServerJsonRpcMessage| self.awaited.lock().wants(reply);
        whole(line).or_else(|| match self.has_spoken {
            true => unreadable(line).filter(is_wanted),
            // A launcher's banner or a byte order mark runs into the greeting, which is no result.
            false => whole(&line[line.find('{')?..]).filter(is_wanted),
        })
    }
}

/// The keys of a message. A log of JSON objects has ids and results too, beside keys of its own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "only its shape is checked")]
struct Envelope {
    jsonrpc: String,
    id: Option<IgnoredAny>,
    method: Option<IgnoredAny>,
    params: Option<IgnoredAny>,
    result: Option<IgnoredAny>,
    error: Option<IgnoredAny>,
}

/// A line that is a message and nothing else.
fn whole(line: &str) -> Option<ServerJsonRpcMessage> {
    serde_json::from_str::<Envelope>(line).ok().and_then(|_| mend::message(line))
}

/// An error for a line that starts as a reply and is no JSON, so that its caller stops waiting.
fn unreadable(line: &str) -> Option<ServerJsonRpcMessage> {
    let values = serde_json::Deserializer::from_str(line);
    values.into_iter::<Value>().next()?.err()?;
    let (head, _) = line.split_once("\"result\"").or(line.split_once("\"error\""))?;
    whole(&format!("{head}\"error\": \"its reply is not valid JSON\"}}"))
}

fn answered(message: &ServerJsonRpcMessage) -> Option<&RequestId> {
    match message {
        JsonRpcMessage::Response(response) => Some(&response.id),
        JsonRpcMessage::Error(error) => error.id.as_ref(),
        _ => None,
    }
}
