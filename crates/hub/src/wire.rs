//! A transport made of a way to send and a stream to read.

use std::sync::Arc;

use futures::future::{BoxFuture, ready};
use futures::stream::{self, BoxStream};
use futures::{FutureExt, StreamExt};
use parking_lot::Mutex;
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;

use crate::fault::Fault;
use crate::lines::{Awaited, Lines, Noise};

type Sending = BoxFuture<'static, Result<(), Fault>>;

pub(crate) struct Wire {
    /// Dropped on closing, which is what tells the other side.
    send: Option<Box<dyn Fn(ClientJsonRpcMessage) -> Sending + Send>>,
    inbox: BoxStream<'static, ServerJsonRpcMessage>,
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
        let awaited = Arc::new(Mutex::new(Awaited::default()));
        let lines = Lines::new(input, awaited.clone(), on_noise);
        let send = move |message| {
            awaited.lock().note(&message);
            let sent = outbox.send(format!("{}\n", serde_json::json!(message)));
            ready(sent.map_err(|closed| Fault::Stopped(closed.to_string()))).boxed()
        };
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
