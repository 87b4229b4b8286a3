//! Hearing that some process has changed the reminders, without looking at the database.

use std::time::Duration;

use jipsa_store::Home;
use notify::{Config, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use tokio::sync::watch;

/// How often the folder is read where the system has no watch to spare.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub(super) struct Changes {
    sender: watch::Sender<()>,
    _watcher: Mutex<Option<Box<dyn Watcher + Send>>>,
}

impl Changes {
    pub(super) fn watch(home: &Home) -> Self {
        let (folder, sender) = (home.schedule(), watch::Sender::new(()));
        let tell = || {
            let sender = sender.clone();
            move |_| sender.send_replace(())
        };
        let cover = |mut watcher: Box<dyn Watcher + Send>| {
            jipsa_platform::files::create_private_folder(&folder)?;
            watcher.watch(&folder, RecursiveMode::NonRecursive).map(|()| watcher)
        };
        let events = Config::default().with_event_kinds(EventKindMask::CORE);
        let looks = Config::default().with_poll_interval(LOOK_EVERY).with_compare_contents(true);
        let watcher = RecommendedWatcher::new(tell(), events)
            .and_then(|watcher| cover(Box::new(watcher)))
            .or_else(|_| cover(Box::new(PollWatcher::new(tell(), looks)?)))
            .inspect_err(|cause| tracing::debug!(%cause, "new reminders will not be noticed"));
        Self { sender, _watcher: Mutex::new(watcher.ok()) }
    }

    pub(super) fn subscribe(&self) -> watch::Receiver<()> {
        self.sender.subscribe()
    }
}
