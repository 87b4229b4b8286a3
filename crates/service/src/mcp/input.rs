//! rmcp gathers a line of any length, so its input is watched from outside.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, ReadBuf, Stdin};
use tokio_util::sync::CancellationToken;

/// The same as a request over HTTP.
pub(super) const LONGEST_LINE: usize = 4 << 20;

pub(super) struct Input {
    stdin: Stdin,
    /// The bytes since the last line break.
    unfinished: usize,
    flooded: CancellationToken,
}

impl Input {
    /// The token is cancelled when a line grows too long.
    pub(super) fn new(stdin: Stdin) -> (Self, CancellationToken) {
        let flooded = CancellationToken::new();
        (Self { stdin, unfinished: 0, flooded: flooded.clone() }, flooded)
    }
}

impl AsyncRead for Input {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.unfinished > LONGEST_LINE {
            self.flooded.cancel();
            return Poll::Pending;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stdin).poll_read(context, buffer))?;
        let new = &buffer.filled()[before..];
        let after_break = new.iter().rev().position(|byte| *byte == b'\n');
        self.unfinished = after_break.unwrap_or(self.unfinished + new.len());
        Poll::Ready(Ok(()))
    }
}
