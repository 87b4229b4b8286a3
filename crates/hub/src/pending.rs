//! A request that is cancelled at its server when nobody waits for it any more.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rmcp::model::{ClientRequest, ServerResult};
use rmcp::service::{PeerRequestOptions, RequestHandle};
use rmcp::{Peer, RoleClient, ServiceError};
use tokio::runtime::Handle;
use tokio::task::JoinSet;

/// rmcp cancels a dropped request too, but closing the session can overtake its notice.
pub(crate) struct Pending<'a> {
    unanswered: Option<RequestHandle<RoleClient>>,
    cancellations: &'a Errands,
}

impl<'a> Pending<'a> {
    pub(crate) async fn send(
        peer: &Peer<RoleClient>,
        request: ClientRequest,
        cancellations: &'a Errands,
    ) -> Result<Self, ServiceError> {
        let handle = peer.send_cancellable_request(request, PeerRequestOptions::default()).await?;
        Ok(Self { unanswered: Some(handle), cancellations })
    }

    pub(crate) async fn reply(&mut self) -> Result<ServerResult, ServiceError> {
        let handle = self.unanswered.as_mut().ok_or(ServiceError::TransportClosed)?;
        let reply = (&mut handle.rx).await;
        self.unanswered = None;
        reply.unwrap_or(Err(ServiceError::TransportClosed))
    }
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        if let Some(handle) = self.unanswered.take() {
            self.cancellations.spawn(handle.cancel(None));
        }
    }
}

/// Background work that should get to finish before the process does.
#[derive(Default)]
pub(crate) struct Errands(Mutex<JoinSet<()>>);

impl Errands {
    pub(crate) fn spawn(&self, errand: impl Future + Send + 'static) {
        // A drop may come after the runtime's own.
        let Ok(runtime) = Handle::try_current() else { return };
        let mut running = self.running();
        while running.try_join_next().is_some() {}
        running.spawn_on(async { drop(errand.await) }, &runtime);
    }

    /// Waits for them, and abandons those that take longer than `patience`.
    pub(crate) async fn finish(&self, patience: Duration) {
        let mut running = std::mem::take(&mut *self.running());
        let all = async { while running.join_next().await.is_some() {} };
        if tokio::time::timeout(patience, all).await.is_err() {
            tracing::debug!("background work was abandoned");
        }
    }

    fn running(&self) -> MutexGuard<'_, JoinSet<()>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
