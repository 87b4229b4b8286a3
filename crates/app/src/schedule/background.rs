//! The service that Jipsa starts by itself, so that a reminder rings after the command has ended.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use jipsa_messages::Problem;
use jipsa_platform::process::{spawn_detached, windowless};
use jipsa_store::{Home, Store, file};

use super::Scheduler;
use crate::model::Setup;
use crate::service::Address;
use crate::{App, Environment};

/// How long it stays with nothing to ring, which leaves time to snooze.
const LINGER: Duration = Duration::from_mins(30);
/// How long a service may take to start or to end.
const PATIENCE: Duration = Duration::from_secs(10);
const GLANCE: Duration = Duration::from_millis(10);
/// What the mark holds once the service is ending for want of work.
const IDLE: &[u8] = b"idle";

/// It runs only while its mark is there, so it also ends when the home is deleted.
pub struct Background {
    home: Home,
    mark: PathBuf,
}

impl Background {
    pub fn of(home: &Home) -> Self {
        Self { home: home.clone(), mark: home.schedule().join("background") }
    }

    /// Starts it unless some service runs, and returns whether one does now. It may block.
    pub fn start(&self, environment: &Environment) -> bool {
        if self.is_served() || environment.get("JIPSA_BACKGROUND") == Some("off") {
            return self.is_served();
        }
        let [_, folder] = self.home.folders();
        let mut serve = windowless(&environment.executable);
        // It must not hold on to the folder that the user was in, nor to its own.
        serve
            .args(["serve", "--background"])
            .current_dir(folder.ancestors().last().unwrap_or(folder));
        serve.envs(environment.get("JIPSA_HOME").map(|_| ("JIPSA_HOME", folder)));
        let (Ok(mut service), began) = (spawn_detached(&mut serve), Instant::now()) else {
            return false;
        };
        while !self.is_served() && service.wait(GLANCE).is_none() && began.elapsed() < PATIENCE {}
        self.is_served()
    }

    /// Starts it if any reminder is waiting.
    pub fn resume(&self, environment: &Environment) {
        if self.is_needed() {
            self.start(environment);
        }
    }

    /// Whether a reminder is waiting, with no service to ring it.
    pub fn is_needed(&self) -> bool {
        !self.is_served() && matches!(Store::of(&self.home).next_due(), Ok(Some(_)))
    }

    /// Called once it has ended. A reminder that was set while it was ending counted on it.
    pub fn leave(&self, environment: &Environment) {
        if fs::read(&self.mark).is_ok_and(|mark| mark == IDLE) {
            fs::remove_file(&self.mark).ok();
            self.resume(environment);
        }
    }

    /// Called by the service itself, before it can be found.
    pub fn enter(&self) -> Result<(), Problem> {
        file::write(&self.mark, b"")
    }

    /// Has it make way for a service that the user starts. Returns whether there was one.
    pub fn dismiss(&self) -> bool {
        let (was_there, began) = (fs::remove_file(&self.mark).is_ok(), Instant::now());
        while was_there && self.is_served() && began.elapsed() < PATIENCE {
            thread::sleep(GLANCE);
        }
        was_there
    }

    /// Ends when it is dismissed, or has long had nothing to ring and nobody listening.
    pub async fn until_needless(&self, scheduler: &Scheduler) {
        let mut changes = scheduler.changes.subscribe();
        while self.mark.exists() {
            let store = scheduler.store.clone();
            let next = tokio::task::spawn_blocking(move || store.next_due()).await;
            tokio::select! {
                _ = changes.changed() => {}
                () = tokio::time::sleep(LINGER), if matches!(next, Ok(Ok(None))) => {
                    if Arc::strong_count(&scheduler.changes) == 1 {
                        fs::write(&self.mark, IDLE).ok();
                        return;
                    }
                }
            }
        }
    }

    fn is_served(&self) -> bool {
        matches!(Address::running(&self.home), Ok(Some(_)))
    }
}

impl App {
    /// Starts it if a reminder is waiting, as one is after the computer has restarted.
    pub fn resume_ringing(&self) {
        if let Ok(Some(_)) = self.store.next_due() {
            self.setup.will_ring();
        }
    }
}

impl Setup {
    /// Sees to it that a reminder will ring, and returns whether one will.
    pub(crate) fn will_ring(&self) -> bool {
        Background::of(&self.home).start(&self.environment)
    }
}
