use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::task::JoinSet;

/// Background work that should get to finish before the process does.
#[derive(Default)]
pub(crate) struct Errands(Mutex<JoinSet<()>>);

impl Errands {
    pub(crate) fn spawn(&self, errand: impl Future + Send + 'static) {
        // A drop may come after the runtime's own.
        let Ok(runtime) = Handle::try_current() else { return };
        let mut running = self.0.lock();
        while running.try_join_next().is_some() {}
        running.spawn_on(async { drop(errand.await) }, &runtime);
    }

    /// Waits for them, and abandons those that take longer than `patience`.
    pub(crate) async fn finish(&self, patience: Duration) {
        let mut running = std::mem::take(&mut *self.0.lock());
        let all = async { while running.join_next().await.is_some() {} };
        if tokio::time::timeout(patience, all).await.is_err() {
            tracing::debug!("background work was abandoned");
        }
    }
}
