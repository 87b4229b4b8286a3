//! Turns file events into surveys.
//!
//! An event only says where to look. What happened there is read off the disk, so events may come
//! twice, out of order or in any system's dialect.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode};

use super::Message;
use super::sensor::Sensor;
use crate::crawl::clutter;
use crate::roots::Roots;
use crate::scope::{Scope, is_within, resolve};
use crate::turns::{Duty, Turn};
use crate::update::{Job, Run};
use crate::{Cancel, Error, Index, Result};

/// Changes are looked at after this much quiet, so that a save in several steps counts as one...
const QUIET: Duration = Duration::from_millis(100);
/// ...or after this long, if there is no quiet.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// How many of the newest small files are read ahead of any backlog, and for how long.
const PROMPT_FILES: usize = 32;
const PROMPT_SIZE: u64 = 8 << 20;
const PROMPT_TIME: Duration = Duration::from_millis(700);
/// How often to look whether an unplugged drive is back or a full one has room, which no event tells.
const OFFLINE_CHECK: Duration = Duration::from_secs(2);
/// How often to survey everything while events can't be relied on.
const BLIND_CHECK: Duration = Duration::from_secs(30);
/// The first pause after a failure. It doubles with each further one, up to the second.
const RETRY: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(600));

pub(super) struct Follower<'a> {
    index: &'a Index,
    cancel: &'a Cancel,
    inbox: Sender<Message>,
    backlog: Sender<Vec<Job>>,
    sensor: Sensor,
    roots: Roots,
    /// The folder list's file, and what is never indexed, as events spell them.
    list: PathBuf,
    private: Vec<PathBuf>,
    offline: Vec<PathBuf>,
    /// Where to look next, and whether the folder list is among what changed.
    changed: BTreeSet<PathBuf>,
    list_changed: bool,
    /// Changed files that are resting, and when to come back to each.
    postponed: BTreeMap<PathBuf, Instant>,
    /// When to check the store and survey everything.
    catch_up: Option<Instant>,
    retry: Duration,
    /// Whether work has failed for want of a disk to write to, and goes on once there is one.
    is_blocked: bool,
    /// Tells questions that they needn't look at the disk themselves.
    vouching: Option<Turn>,
}

impl<'a> Follower<'a> {
    pub(super) fn new(
        index: &'a Index,
        cancel: &'a Cancel,
        inbox: Sender<Message>,
        backlog: Sender<Vec<Job>>,
    ) -> Self {
        Self {
            index,
            cancel,
            sensor: Sensor::new(inbox.clone()),
            inbox,
            backlog,
            roots: Roots::default(),
            list: resolve(index.roots.path()),
            private: index.settings.private_paths(),
            offline: Vec::new(),
            changed: BTreeSet::new(),
            list_changed: false,
            postponed: BTreeMap::new(),
            catch_up: Some(Instant::now()),
            retry: RETRY.0,
            is_blocked: false,
            vouching: None,
        }
    }

    pub(super) fn run(mut self, messages: &Receiver<Message>) {
        while self.gather(messages).is_ok() {
            match self.act() {
                Ok(()) => {}
                Err(Error::Cancelled) => return,
                Err(error) => {
                    self.index.disk.failed(error);
                    self.back_off();
                }
            }
        }
    }

    /// Sleeps until there is something to do, and then until things have settled.
    fn gather(&mut self, messages: &Receiver<Message>) -> Result<()> {
        let is_waiting = self.is_blocked || !self.offline.is_empty();
        let check = is_waiting.then(|| Instant::now() + OFFLINE_CHECK);
        let rested = self.postponed.values().min().copied();
        let mut settled_by = None;
        loop {
            self.cancel.check()?;
            let now = Instant::now();
            let settled = (self.list_changed || !self.changed.is_empty())
                .then(|| (now + QUIET).min(*settled_by.get_or_insert(now + LONGEST_WAIT)));
            let message = match [settled, self.catch_up, check, rested].into_iter().flatten().min()
            {
                Some(deadline) if deadline <= now => return Ok(()),
                Some(deadline) => messages.recv_timeout(deadline - now),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Noticed(Ok(event))) if !event.need_rescan() => self.note(event),
                // Events were lost.
                Ok(Message::Noticed(_)) => self.catch_up_within(LONGEST_WAIT),
                Ok(Message::Trouble) => self.back_off(),
                Ok(Message::Stop) => {}
                Err(RecvTimeoutError::Timeout) => return Ok(()),
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Cancelled),
            }
        }
    }

    fn note(&mut self, event: Event) {
        let is_write =
            matches!(event.kind, EventKind::Modify(ModifyKind::Any | ModifyKind::Data(_)));
        let is_move =
            matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)) | EventKind::Remove(_));
        for path in event.paths {
            // The watches have gone along with the folder, and another may take its place.
            if is_move && self.roots.folders.iter().any(|root| is_within(&root.path, &path)) {
                self.catch_up_within(QUIET);
            }
            // Some systems call a folder modified whenever a file in it is.
            if is_write && path.is_dir() {
                continue;
            }
            self.list_changed |= path == self.list;
            let place = match (path.file_name(), path.parent()) {
                (Some(name), Some(folder)) if clutter::governs_folder(name) => folder,
                _ => &path,
            };
            if self.may_matter(place, is_write) {
                self.changed.insert(place.to_owned());
            }
        }
    }

    /// Sorts out the busiest of what no survey would find anything in. Of what is hidden, only its
    /// coming and going counts.
    fn may_matter(&self, path: &Path, is_write: bool) -> bool {
        let inside = self.roots.owner(path).and_then(|root| path.strip_prefix(&root.path).ok());
        let way = inside.map(|it| it.parent().filter(|_| !is_write).unwrap_or(it));
        way.is_some_and(|way| !way.iter().any(clutter::is_hidden))
            && !self.private.iter().any(|private| is_within(path, private))
    }

    fn act(&mut self) -> Result<()> {
        let mut changed = std::mem::take(&mut self.changed);
        let rested = self.postponed.extract_if(.., |_, end| *end <= Instant::now());
        changed.extend(rested.map(|(path, _)| path));
        let list_changed = std::mem::take(&mut self.list_changed);
        let is_due = self.catch_up.take_if(|due| *due <= Instant::now()).is_some();
        if self.is_blocked && self.index.disk.probe().is_some() {
            return Ok(());
        }
        if std::mem::take(&mut self.is_blocked) || is_due {
            return self.start_over();
        }
        if list_changed {
            let before = std::mem::replace(&mut self.roots, self.index.roots.load()?);
            let paths = |roots: &Roots| roots.folders.iter().map(|it| it.path.clone()).collect();
            let (before, after): (BTreeSet<_>, BTreeSet<_>) = (paths(&before), paths(&self.roots));
            if !before.is_subset(&after) {
                return self.start_over();
            }
            let is_new = |it: &PathBuf| !before.contains(it) || self.index.unfinished.contains(it);
            changed.extend(after.into_iter().filter(is_new));
        }
        let was_offline = self.roots.folders.iter().filter(|it| self.offline.contains(&it.path));
        changed.extend(was_offline.filter(|root| !root.is_offline()).map(|it| it.path.clone()));
        // Even with nothing to survey, a changed list may have deepened a folder.
        if list_changed || !changed.is_empty() {
            self.follow(&Scope::below(changed))
        } else {
            Ok(())
        }
    }

    /// Sets all watches anew, which frees those of removed folders, and surveys everything.
    fn start_over(&mut self) -> Result<()> {
        self.sensor = Sensor::new(self.inbox.clone());
        if let Some(folder) = self.list.parent() {
            self.sensor.watch(folder, RecursiveMode::NonRecursive);
        }
        self.roots = self.index.roots.load()?;
        self.index.store.ensure_sound(self.cancel)?;
        self.follow(&Scope::Everything)?;
        if self.vouching.is_none() {
            self.vouching = Some(self.index.turns.take(Duty::Vouch, self.cancel)?);
        }
        Ok(())
    }

    fn follow(&mut self, scope: &Scope) -> Result<()> {
        let mut silence = |_| ();
        let mut run = Run::new(self.index, self.cancel, &mut silence);
        let mut survey = run.survey(scope, &mut |folder| {
            self.sensor.cover(folder, self.roots.folders.iter().any(|root| root.path == folder));
        })?;
        self.offline.retain(|root| !scope.touches(root));
        self.offline.extend(survey.offline);
        if !self.sensor.is_complete() {
            self.catch_up_within(BLIND_CHECK);
        }

        survey.jobs.retain(|job| {
            let end = self.index.pace.end_of_rest(&job.path);
            end.inspect(|&end| _ = self.postponed.insert(job.path.clone(), end)).is_none()
        });
        let small = survey.jobs.iter().filter(|job| job.stamp.size <= PROMPT_SIZE);
        run.read_at_once(small.take(PROMPT_FILES).cloned().collect(), PROMPT_TIME)?;
        if survey.jobs.is_empty() {
            self.retry = RETRY.0;
        }
        // The reader passes over what is done by now.
        self.backlog.send(survey.jobs).map_err(|_| Error::Cancelled)
    }

    fn back_off(&mut self) {
        self.is_blocked = self.index.disk.probe().is_some();
        self.catch_up_within(self.retry);
        self.retry = (self.retry * 2).min(RETRY.1);
    }

    fn catch_up_within(&mut self, time: Duration) {
        let due = Instant::now() + time;
        self.catch_up = Some(self.catch_up.map_or(due, |earlier| earlier.min(due)));
    }
}
