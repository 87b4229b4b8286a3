//! The scheduler: it sleeps until the next reminder is due or any process changes one.
//!
//! Several may run on one home. What is due goes to the one that claims it first, which notifies
//! the system. Every listener of every process then hears of it through the database.

mod background;
mod changes;
mod clockwork;
mod plans;
mod rings;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use jipsa_messages::{Problem, problem};
use jipsa_store::{Home, Store};
use tokio_util::sync::CancellationToken;

pub use self::background::Background;
use self::changes::Changes;
use self::clockwork::Clockwork;
pub use self::rings::{Notice, Rings};
use crate::App;

const SNOOZE_MINUTES: u8 = 10;

pub struct Scheduler {
    store: Arc<Store>,
    changes: Arc<Changes>,
    stop: CancellationToken,
    stopped: CancellationToken,
}

/// What kind of process a scheduler runs in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Service {
        /// False if its time zone may be only that of the command which started it.
        follows_zone: bool,
    },
    /// One that may end at any moment, and so lets a service go first.
    Terminal,
}

/// Gives the app for a plan to run in. Reminders need none, so broken settings don't stop them.
type OpenApp = dyn Fn() -> Result<Arc<App>, Problem> + Send + Sync;

impl Scheduler {
    pub fn start(
        home: &Home,
        role: Role,
        app: impl Fn() -> Result<Arc<App>, Problem> + Send + Sync + 'static,
    ) -> Self {
        let (store, changes) = (Arc::new(Store::of(home)), Arc::new(Changes::watch(home)));
        let (stop, stopped) = (CancellationToken::new(), CancellationToken::new());
        let clockwork = Clockwork {
            store: store.clone(),
            zone_file: home.schedule().join("zone"),
            running_file: home.data("schedule.lock"),
            role,
            app: Box::new(app),
            started: Timestamp::now(),
            stop: stop.clone(),
        };
        let (wakes, running) = (changes.subscribe(), stopped.clone().drop_guard());
        tokio::task::spawn_blocking(move || {
            clockwork.run(wakes);
            drop(running);
        });
        Self { store, changes, stop, stopped }
    }

    /// What rings from now on, after what nobody has heard yet.
    pub fn listen(&self) -> Result<Rings, Problem> {
        Rings::new(self.store.clone(), self.changes.clone(), self.stopped.clone())
    }

    pub fn snooze(&self, id: i64) -> Result<Timestamp, Problem> {
        snooze(&self.store, id)
    }

    /// Cancels the plans that are running, and waits for them.
    pub async fn stop(&self) {
        self.stop.cancel();
        self.stopped.cancelled().await;
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

fn snooze(store: &Store, id: i64) -> Result<Timestamp, Problem> {
    let until = Timestamp::now() + SignedDuration::from_mins(SNOOZE_MINUTES.into());
    Ok(store.snooze_reminder(id, until)?.ok_or(problem!(NotFound: "ring_gone"))?.due)
}
