use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// Keeps a costly value between uses, and drops it once it has lain idle.
pub(crate) struct Lease<T>(Arc<Mutex<Slot<T>>>);

/// The value and when it expires. While there is one, one thread is waiting to drop it.
type Slot<T> = Option<(T, Instant)>;

impl<T: Send + 'static> Lease<T> {
    /// Runs `work` on the value, which `make` supplies if need be, then keeps it for `idle`.
    pub(crate) fn with<R, E>(
        &self,
        idle: Duration,
        make: impl FnOnce() -> Result<T, E>,
        work: impl FnOnce(&mut T) -> R,
    ) -> Result<R, E> {
        let mut slot = self.0.lock();
        let (mut value, attended) = match slot.take() {
            Some((value, _)) => (value, true),
            None => (make()?, false),
        };
        let outcome = work(&mut value);
        let weak = Arc::downgrade(&self.0);
        let attend = || thread::Builder::new().name("lease".into()).spawn(move || expire(&weak));
        if attended || attend().is_ok() {
            *slot = Some((value, Instant::now() + idle));
        }
        Ok(outcome)
    }
}

fn expire<T>(slot: &Weak<Mutex<Slot<T>>>) {
    let time_left = || {
        let slot = slot.upgrade()?;
        let mut slot = slot.lock();
        let now = Instant::now();
        slot.take_if(|(_, expiry)| *expiry <= now);
        slot.as_ref().map(|(_, expiry)| *expiry - now)
    };
    while let Some(time) = time_left() {
        thread::sleep(time);
    }
}

impl<T> Default for Lease<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Lease<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn the_value_is_reused_while_it_lasts() {
        let lease = Lease::default();
        let hour = Duration::from_secs(3600);
        let get = |fresh| lease.with(hour, || Ok::<_, ()>(fresh), |value| *value);
        assert_eq!([get(1), get(2)], [Ok(1), Ok(1)]);
    }

    #[test]
    fn an_idle_value_is_dropped() {
        let lease = Lease::default();
        let (sender, receiver) = mpsc::channel::<()>();
        lease.with(Duration::from_millis(1), || Ok::<_, ()>(sender), |_| ()).unwrap();
        let outcome = receiver.recv_timeout(Duration::from_secs(60));
        assert_eq!(outcome, Err(mpsc::RecvTimeoutError::Disconnected));
    }
}
