//! Keeping one session with a server, and opening another when it is lost.

use std::sync::Arc;
use std::time::Duration;

use jipsa_messages::problem;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::fault::Fault;
use crate::session::Session;

const FIRST_REST: Duration = Duration::from_millis(500);
const LONGEST_REST: Duration = Duration::from_secs(30);
/// A longer rest is reported rather than sat out.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// A crash this long after the last start is no part of a series.
const STEADY: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Link {
    state: Mutex<State>,
    /// The server was disabled, changed or removed, and must not start again.
    retired: CancellationToken,
}

#[derive(Default)]
struct State {
    session: Option<Arc<Session>>,
    backoff: Backoff,
}

impl Link {
    pub(crate) async fn session(
        &self,
        open: impl Future<Output = Result<Session, Fault>>,
    ) -> Result<Arc<Session>, Fault> {
        let connect = async {
            let mut state = self.state.lock().await;
            match &state.session {
                Some(session) if session.is_sound().await => return Ok(session.clone()),
                _ => state.session = None,
            }
            match state.backoff.rest(Instant::now()) {
                Duration::ZERO => {}
                rest if rest <= LONGEST_WAIT => sleep(rest).await,
                rest => return Err(Fault::Resting(rest)),
            }
            let opened = open.await;
            // Only what may have crashed counts: a refusal is cheap to hear again.
            if matches!(opened, Ok(_) | Err(Fault::NotStarted(_))) {
                state.backoff.started(Instant::now());
            }
            Ok(state.session.insert(Arc::new(opened?)).clone())
        };
        let connected = self.retired.run_until_cancelled(Box::pin(connect)).await;
        connected.unwrap_or_else(|| Err(problem!(Cancelled: "cancelled").into()))
    }

    /// The session, if one is open now.
    pub(crate) fn current(&self) -> Option<Arc<Session>> {
        self.state.try_lock().ok()?.session.clone()
    }

    /// Closes the session. The next one opens with no rest, whatever came before.
    pub(crate) async fn reset(&self) {
        let state = std::mem::take(&mut *self.state.lock().await);
        if let Some(session) = state.session {
            session.close().await;
        }
    }

    pub(crate) async fn retire(&self) {
        self.retired.cancel();
        self.reset().await;
    }
}

/// The first restart comes at once, and each further one after twice the last rest.
#[derive(Default)]
struct Backoff {
    last_start: Option<Instant>,
    rest: Duration,
}

impl Backoff {
    fn rest(&self, now: Instant) -> Duration {
        self.last_start.map_or(Duration::ZERO, |last| (last + self.rest).duration_since(now))
    }

    fn started(&mut self, now: Instant) {
        self.rest = match self.last_start.replace(now) {
            Some(last) if now - last < STEADY => (self.rest * 2).clamp(FIRST_REST, LONGEST_REST),
            _ => Duration::ZERO,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rests_double_up_to_a_limit_and_a_steady_run_ends_the_series() {
        let (mut backoff, mut now) = (Backoff::default(), Instant::now());
        let mut crash_after = |running: Duration| {
            backoff.started(now);
            now += running;
            let rest = backoff.rest(now);
            now += rest;
            rest.as_secs_f64()
        };
        let rests = [Duration::ZERO; 9].map(&mut crash_after);
        assert_eq!(rests, [0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 30.0, 30.0]);
        assert_eq!([STEADY, Duration::ZERO, Duration::ZERO].map(crash_after), [0.0, 0.0, 0.5]);
    }
}
