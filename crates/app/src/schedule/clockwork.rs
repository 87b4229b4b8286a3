//! The scheduler's own thread.

use std::fs::{self, File};
use std::future::pending;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, Scope};
use std::time::{Duration, SystemTime};

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use jipsa_agent::Scheduled;
use jipsa_language::Recurrence;
use jipsa_messages::{Problem, problem};
use jipsa_platform::clock::sleep_until;
use jipsa_store::{Claimed, Reminder, Ring, Run, Store, file};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::{OpenApp, Role, plans, rings};

/// What is claimed later than this was missed: the computer slept, or its clock was set.
const ON_TIME: SignedDuration = SignedDuration::from_secs(10);
/// What came due while the scheduler was starting was not missed.
const STARTING: SignedDuration = SignedDuration::from_secs(1);
const SERVICES_HEAD_START: SignedDuration = SignedDuration::from_millis(400);
const RETRY: SignedDuration = SignedDuration::from_secs(10);
/// No system tells of a new time zone in a way that the others do.
const ZONE_CHECK: Duration = Duration::from_secs(60);

pub(super) struct Clockwork {
    pub(super) store: Arc<Store>,
    /// It names the time zone that the service was last in.
    pub(super) zone_file: PathBuf,
    /// Every process that is running a plan holds a share of this lock.
    pub(super) running_file: PathBuf,
    pub(super) role: Role,
    pub(super) app: Box<OpenApp>,
    pub(super) started: Timestamp,
    pub(super) stop: CancellationToken,
}

impl Clockwork {
    /// Blocks until it is stopped.
    pub(super) fn run(&self, mut changes: watch::Receiver<()>) {
        let runtime = Handle::current();
        let mut last_zone = fs::read_to_string(&self.zone_file).unwrap_or_default();
        thread::scope(|scope| {
            while !self.stop.is_cancelled() {
                let zone = TimeZone::system();
                let next = self.follow(&zone, &mut last_zone).and_then(|()| self.ring(scope));
                let next = next.unwrap_or_else(|problem| {
                    tracing::debug!(%problem, "no reminder could ring");
                    Some(Timestamp::now() + RETRY)
                });
                let due = async {
                    let Some(Ok(next)) = next.map(SystemTime::try_from) else {
                        return pending().await;
                    };
                    tokio::select! { () = sleep_until(next) => {}, () = leaving(&zone) => {} }
                };
                runtime.block_on(self.stop.run_until_cancelled(async {
                    tokio::select! { () = due => {}, Ok(()) = changes.changed() => {} }
                }));
            }
        });
    }

    /// Rings what is due, and returns when to look again.
    fn ring<'a>(&'a self, scope: &'a Scope<'a, '_>) -> Result<Option<Timestamp>, Problem> {
        self.report_interrupted()?;
        let wait = match self.role {
            Role::Service { .. } => SignedDuration::ZERO,
            Role::Terminal => SERVICES_HEAD_START,
        };
        let next = || Ok(self.store.next_due()?.map(|due| due.checked_add(wait).unwrap_or(due)));
        let (first, now) = (next()?, ZonedDateTime::now());
        if first.is_none_or(|first| first > now.timestamp()) {
            return Ok(first);
        }
        let missed = (now.timestamp() - ON_TIME).max(self.started - STARTING);
        let running = Arc::new(self.running_lock().filter(|lock| lock.lock_shared().is_ok()));
        let (mut rung, mut due) = (Vec::new(), Vec::new());
        for claimed in self.store.claim_due(&now, missed, repetition)? {
            match claimed {
                Claimed::Ring(ring) => rung.push(ring),
                Claimed::Plan(ring, plan) => due.push((ring, plan)),
            }
        }
        // Neither a slow plan nor a notification service that hangs may hold up the next ring.
        scope.spawn(move || rings::notify(&self.store, &rung));
        for (ring, plan) in due {
            let (runtime, running) = (Handle::current(), running.clone());
            scope.spawn(move || {
                self.run_plan(&runtime, &ring, plan);
                drop(running);
            });
        }
        next()
    }

    fn run_plan(&self, runtime: &Handle, ring: &Ring, plan: Result<Scheduled, Problem>) {
        let _entered = runtime.enter();
        let ready = plan.and_then(|plan| Ok(((self.app)()?, plan)));
        let run = match ready {
            Ok((app, plan)) => runtime.block_on(app.run_scheduled(plan, self.stop.child_token())),
            Err(problem) => plans::failed(&problem, ring.lang),
        };
        self.finish(ring, run);
    }

    fn finish(&self, ring: &Ring, run: Run) {
        match self.store.finish_ring(ring, run) {
            Ok(ring) => rings::notify(&self.store, &[ring]),
            Err(problem) => tracing::warn!(%problem, "a scheduled command's outcome was not kept"),
        }
    }

    /// Tells of the plans whose process died while they ran.
    fn report_interrupted(&self) -> Result<(), Problem> {
        if !self.store.unfinished_rings()?.is_empty()
            && let Some(_alone) = self.running_lock().filter(|lock| lock.try_lock().is_ok())
        {
            for ring in self.store.unfinished_rings()? {
                self.finish(&ring, plans::failed(&problem!(Cancelled: "cancelled"), ring.lang));
            }
        }
        Ok(())
    }

    fn running_lock(&self) -> Option<File> {
        file::open_lock(&self.running_file).ok()
    }

    /// Moves what was set by the clock to this zone's, if the service was last in another.
    fn follow(&self, zone: &TimeZone, last: &mut String) -> Result<(), Problem> {
        let Some(name) =
            zone.iana_name().filter(|_| self.role == Role::Service { follows_zone: true })
        else {
            return Ok(());
        };
        if last != name {
            if let Ok(left) = TimeZone::get(last) {
                self.store.move_reminders(&left, zone)?;
            }
            name.clone_into(last);
            // If this fails, the next start only finds nothing to move.
            file::write(&self.zone_file, name.as_bytes()).ok();
        }
        Ok(())
    }
}

/// Ends once the computer is in another time zone.
async fn leaving(zone: &TimeZone) {
    while TimeZone::system().iana_name() == zone.iana_name() {
        tokio::time::sleep(ZONE_CHECK).await;
    }
}

fn repetition(reminder: &Reminder, after: &ZonedDateTime) -> Option<ZonedDateTime> {
    reminder.repeat.as_ref()?.parse::<Recurrence>().ok()?.next(reminder.start, after)
}
