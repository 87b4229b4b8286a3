//! Asks the system for file events.

use std::path::Path;
use std::sync::mpsc::Sender;

use notify::{
    Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher, WatcherKind,
};

use super::Message;

/// A set of watches, which may be incomplete. Dropping it removes them.
pub(super) struct Sensor {
    watcher: Option<RecommendedWatcher>,
    is_complete: bool,
}

impl Sensor {
    pub(super) fn new(inbox: Sender<Message>) -> Self {
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let watcher =
            RecommendedWatcher::new(move |it| drop(inbox.send(Message::Noticed(it))), config)
                .inspect_err(|error| tracing::warn!(%error, "no file events; looking now and then"))
                .ok();
        Self { is_complete: watcher.is_some(), watcher }
    }

    /// Whether every watch that was asked for is in place.
    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Watches a folder that a crawl has come to.
    ///
    /// inotify needs a watch for each folder and has only so many, so none is spent on what the
    /// crawl passes by. The other systems watch a whole tree from its root.
    pub(super) fn cover(&mut self, folder: &Path, is_root: bool) {
        if RecommendedWatcher::kind() == WatcherKind::Inotify {
            // A watch moves with its folder, and hears nothing when one further up is renamed.
            for folder in folder.ancestors().take(if is_root { usize::MAX } else { 1 }) {
                self.watch(folder, RecursiveMode::NonRecursive);
            }
        } else if is_root {
            self.watch(folder, RecursiveMode::Recursive);
        }
    }

    pub(super) fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        let Some(Err(error)) = self.watcher.as_mut().map(|it| it.watch(folder, mode)) else {
            return;
        };
        // Nothing is missed in a folder that is gone or can't be entered.
        let is_exhausted = matches!(error.kind, ErrorKind::MaxFilesWatch);
        if self.is_complete && (is_exhausted || folder.read_dir().is_ok()) {
            tracing::warn!(%error, ?folder, "cannot watch every folder; looking now and then");
            self.is_complete = false;
        }
    }
}
