//! Gives memory back when the service falls quiet, or it would keep that of its busiest moment.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::Notify;
use tokio::time::timeout;

/// Longer than the pauses of someone typing.
const QUIET: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
pub(crate) struct Rest(Arc<Notify>);

impl Rest {
    pub(crate) fn after_work(&self) {
        self.0.notify_one();
    }

    /// Never ends, and never wakes while nothing is done.
    pub(crate) async fn keep(&self) {
        loop {
            self.0.notified().await;
            while timeout(QUIET, self.0.notified()).await.is_ok() {}
            jipsa_platform::memory::release();
        }
    }
}

pub(crate) async fn after_request(
    State(rest): State<Rest>,
    request: Request,
    next: Next,
) -> Response {
    let response = next.run(request).await;
    rest.after_work();
    response
}
