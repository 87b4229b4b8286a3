//! The one door through which a server's messages come in, whatever the transport.

use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use serde_json::json;

use crate::mend;
use crate::scrubber::Scrubber;

/// A transport whose messages arrive without the server's secrets.
pub(crate) struct Screen<T> {
    transport: T,
    scrubber: Scrubber,
    has_greeted: bool,
}

impl<T> Screen<T> {
    pub(crate) fn new(transport: T, scrubber: &Scrubber) -> Self {
        Self { transport, scrubber: scrubber.clone(), has_greeted: false }
    }

    /// `None` if nothing can be made of it once it is scrubbed.
    fn pass(&mut self, message: ServerJsonRpcMessage) -> Option<ServerJsonRpcMessage> {
        let mut json = json!(message);
        let result = json.get_mut("result");
        let is_first = result.is_some() && !std::mem::replace(&mut self.has_greeted, true);
        let is_mended = result.filter(|_| is_first).is_some_and(mend::greeting);
        match self.scrubber.scrub_message(&mut json) || is_mended {
            true => serde_json::from_str(&json.to_string()).ok(),
            false => Some(message),
        }
    }
}

impl<T: Transport<RoleClient>> Transport<RoleClient> for Screen<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.transport.send(message)
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let message = self.transport.receive().await?;
            if let Some(message) = self.pass(message) {
                return Some(message);
            }
        }
    }

    fn close(&mut self) -> impl Future<Output = Result<(), T::Error>> + Send {
        self.transport.close()
    }
}
