//! A transport made of a way to send and a stream to read.

use futures::future::{BoxFuture, ready};
use futures::stream::{self, BoxStream};
use futures::{FutureExt, StreamExt};
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;

use crate::fault::{Fault, LARGEST_MESSAGE};

type Sending = BoxFuture<'static, Result<(), Fault>>;

pub(crate) struct Wire {
    /// Dropped on closing, which is what tells the other side.
    send: Option<Box<dyn Fn(ClientJsonRpcMessage) -> Sending + Send>>,
    inbox: BoxStream<'static, ServerJsonRpcMessage>,
}

/// What came down a pipe in place of a message.
pub(crate) enum Noise<'a> {
    Line(&'a [u8]),
    /// A line that is too long. Nothing is read after it.
    Flood,
}

impl Wire {
    pub(crate) fn new(
        send: impl Fn(ClientJsonRpcMessage) -> Sending + Send + 'static,
        inbox: BoxStream<'static, ServerJsonRpcMessage>,
    ) -> Self {
        Self { send: Some(Box::new(send)), inbox }
    }

    /// One message a line. Unlike rmcp's own, it gives up on an endless line and reports noise.
    pub(crate) fn over_pipes(
        input: impl AsyncRead + Send + Unpin + 'static,
        mut output: impl AsyncWrite + Send + Unpin + 'static,
        on_noise: impl Fn(Noise<'_>) + Send + 'static,
    ) -> Self {
        // A task does the writing, so that a cancelled call never leaves half a line behind.
        let (outbox, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            while let Some(line) = queue.recv().await {
                output.write_all(line.as_bytes()).await?;
            }
            output.shutdown().await
        });
        let send = move |message| {
            let sent = outbox.send(format!("{}\n", serde_json::json!(message)));
            ready(sent.map_err(|closed| Fault::Stopped(closed.to_string()))).boxed()
        };
        let lines = Lines { input: BufReader::new(input), on_noise, has_spoken: false };
        let next = |mut lines: Lines<_, _>| async { Some((lines.next_message().await?, lines)) };
        Self::new(send, stream::unfold(lines, next).fuse().boxed())
    }
}

impl rmcp::transport::Transport<RoleClient> for Wire {
    type Error = Fault;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        match &self.send {
            Some(send) => send(message),
            None => ready(Err(rmcp::ServiceError::TransportClosed.into())).boxed(),
        }
    }

    fn receive(&mut self) -> impl Future<Output = Option<ServerJsonRpcMessage>> + Send {
        self.inbox.next()
    }

    async fn close(&mut self) -> Result<(), Fault> {
        self.send = None;
        Ok(())
    }
}

struct Lines<R, F> {
    input: BufReader<R>,
    on_noise: F,
    has_spoken: bool,
}

impl<R: AsyncRead + Unpin, F: Fn(Noise<'_>)> Lines<R, F> {
    async fn next_message(&mut self) -> Option<ServerJsonRpcMessage> {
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
            let text = String::from_utf8_lossy(&line);
            let message = match serde_json::from_str(&text) {
                Ok(message) => Some(message),
                Err(_) if self.has_spoken => None,
                Err(_) => behind_banner(&text),
            };
            match message {
                Some(message) => {
                    self.has_spoken = true;
                    return Some(message);
                }
                None => (self.on_noise)(Noise::Line(&line)),
            }
        }
    }
}

/// A banner with no line break runs into the answer to the first request. Any other message in the
/// middle of a line is only being quoted by a log.
fn behind_banner(line: &str) -> Option<ServerJsonRpcMessage> {
    let json = &line[line.find('{')?..];
    let message: Value = serde_json::from_str(json).ok()?;
    let is_first_answer = message["id"] == 0 && message.get("method").is_none();
    serde_json::from_str(json).ok().filter(|_| is_first_answer)
}
