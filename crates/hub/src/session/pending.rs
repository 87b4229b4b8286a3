//! A request that is cancelled at its server when nobody waits for it any more.

use rmcp::model::{ClientRequest, CustomRequest, GetMeta, ProgressToken};
use rmcp::service::{PeerRequestOptions, RequestHandle};
use rmcp::{Peer, RoleClient, ServiceError};
use serde_json::{Value, json};

use crate::errands::Errands;
use crate::fault::Fault;

/// rmcp cancels a dropped request too, but closing the session can overtake its notice.
pub(super) struct Pending<'a> {
    pub(super) progress_token: ProgressToken,
    unanswered: Option<RequestHandle<RoleClient>>,
    cancellations: &'a Errands,
}

impl<'a> Pending<'a> {
    pub(super) async fn send(
        peer: &Peer<RoleClient>,
        method: &str,
        mut params: Value,
        cancellations: &'a Errands,
    ) -> Result<Self, ServiceError> {
        // rmcp writes `_meta` itself, with additions of its own.
        let meta = params.as_object_mut().and_then(|params| params.shift_remove("_meta"));
        let mut request = ClientRequest::CustomRequest(CustomRequest::new(method, Some(params)));
        if let Some(meta) = meta.and_then(|meta| serde_json::from_value(meta).ok()) {
            *request.get_meta_mut() = meta;
        }
        let handle = peer.send_cancellable_request(request, PeerRequestOptions::default()).await?;
        let progress_token = handle.progress_token.clone();
        Ok(Self { progress_token, unanswered: Some(handle), cancellations })
    }

    pub(super) async fn reply(&mut self) -> Result<Value, Fault> {
        let handle = self.unanswered.as_mut().ok_or(ServiceError::TransportClosed)?;
        let reply = (&mut handle.rx).await;
        self.unanswered = None;
        Ok(json!(reply.unwrap_or(Err(ServiceError::TransportClosed))?))
    }
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        if let Some(handle) = self.unanswered.take() {
            self.cancellations.spawn(handle.cancel(None));
        }
    }
}
