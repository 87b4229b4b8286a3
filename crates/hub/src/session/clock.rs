//! How long a server is waited for.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Patience {
    /// For any sign of life.
    pub(crate) silence: Duration,
    /// For a call that keeps reporting progress.
    pub(crate) total: Duration,
}

impl Patience {
    pub(crate) const USUAL: Self =
        Self { silence: Duration::from_secs(60), total: Duration::from_secs(10 * 60) };

    pub(crate) const fn exactly(limit: Duration) -> Self {
        Self { silence: limit, total: limit }
    }
}

/// The time that a server has had. It stands still while the user is being asked something.
pub(super) struct Clock {
    time: Mutex<Time>,
    /// One question at a time.
    floor: tokio::sync::Mutex<()>,
}

struct Time {
    before: Duration,
    running_since: Option<Instant>,
}

impl Default for Clock {
    fn default() -> Self {
        let time = Time { before: Duration::ZERO, running_since: Some(Instant::now()) };
        Self { time: time.into(), floor: ().into() }
    }
}

impl Clock {
    pub(super) fn now(&self) -> Duration {
        let time = self.time.lock();
        time.before + time.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Waits until it shows the time that `deadline` gives, which may move on meanwhile.
    pub(super) async fn reach(&self, deadline: impl Fn() -> Duration) {
        while let Some(left) = deadline().checked_sub(self.now()).filter(|left| !left.is_zero()) {
            sleep(left).await;
        }
    }

    pub(super) async fn stopped_for<T>(&self, question: impl Future<Output = T>) -> T {
        struct Restart<'a>(&'a Clock);
        impl Drop for Restart<'_> {
            fn drop(&mut self) {
                self.0.time.lock().running_since = Some(Instant::now());
            }
        }

        let _floor = self.floor.lock().await;
        let before = self.now();
        *self.time.lock() = Time { before, running_since: None };
        let _restart = Restart(self);
        question.await
    }
}
