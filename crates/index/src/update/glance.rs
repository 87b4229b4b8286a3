//! Answering from the disk as it is now, when nobody has been watching it.
//!
//! A look at every file would make a search slow in a large home. So a question gets a glance
//! first, and a long look only if its answer is empty or names a file that has changed.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::differences::{Differences, has_changed};
use super::{Job, MOMENT, Run};
use crate::scope::Scope;
use crate::store::Snapshot;
use crate::turns::Duty;
use crate::{Cancel, Found, Hits, Index, Result};

/// How long to look for changes, and to read the changed files.
#[derive(Clone, Copy)]
struct Effort {
    looking: Duration,
    reading: Duration,
    /// The bytes that a file may have gained and still be read.
    largest: u64,
}

const GLANCE: Effort =
    Effort { looking: Duration::from_millis(60), reading: MOMENT, largest: 2 << 20 };
const LONG_LOOK: Effort =
    Effort { looking: Duration::from_secs(2), reading: Duration::from_secs(5), largest: u64::MAX };
/// In a large home, a process that is asked again and again rests this many times as long as it
/// has looked.
const REST: u32 = 50;

/// An answer that lists files.
pub trait Listed {
    /// Whether it depends on what the files say.
    const NEEDS_TEXT: bool;

    /// The files that match.
    fn paths(&self) -> impl Iterator<Item = &Path>;
}

/// What a look has left undone.
#[derive(Default)]
struct Left {
    unseen: bool,
    unread: bool,
}

impl Index {
    /// The answer to a `question` about `folder` or all folders, with what has been added, moved or
    /// changed there while no process was watching.
    pub fn freshly<T: Listed>(
        &self,
        folder: Option<&Path>,
        question: impl Fn() -> Result<T>,
    ) -> Result<T> {
        if !self.is_unattended() {
            return question();
        }
        let scope = Scope::of(folder);
        let left = self.glance_at(&scope);
        let answer = question()?;
        let roots = self.roots.load()?;
        let is_offline = roots.offline_test();
        let changed: Vec<_> = self.consult(|snapshot| {
            let files = answer.paths().filter_map(|path| snapshot.get(path));
            let changed = files.filter(|file| has_changed(file) && !is_offline(&file.path));
            Ok(changed.map(|file| file.path.clone()).collect())
        })?;
        let is_doubtful = match left {
            None => !changed.is_empty(),
            Some(Left { unseen, unread }) => {
                (unseen || unread && T::NEEDS_TEXT)
                    && (!changed.is_empty() || answer.paths().next().is_none())
            }
        };
        if !is_doubtful {
            return Ok(answer);
        }
        let effort = Effort { looking: LONG_LOOK.looking, ..GLANCE };
        self.look(&scope, changed, if T::NEEDS_TEXT { LONG_LOOK } else { effort });
        question()
    }

    /// Takes note of the changes in `folder`, or anywhere, that a short look finds, unless a
    /// process is watching.
    pub fn glance(&self, folder: Option<&Path>) {
        if self.is_unattended() {
            self.glance_at(&Scope::of(folder));
        }
    }

    /// Stores a file's text as it is now, however long that takes.
    pub(crate) fn read_now(&self, path: &Path) -> Result<()> {
        let (cancel, mut silence) = (Cancel::default(), |_| ());
        let mut run = Run::new(self, &cancel, &mut silence);
        let survey = run.survey(&Scope::below([path.to_owned()]), &mut |_| ())?;
        run.read(survey.jobs)
    }

    /// Whether nobody is keeping the index current, and the user hasn't asked for that.
    fn is_unattended(&self) -> bool {
        self.store.is_whole()
            && !self.turns.is_at_work(Duty::Vouch)
            && !self.turns.is_at_work(Duty::Read)
            && !self.turns.is_taken(Duty::Pause)
    }

    /// `None` means that it is resting.
    fn glance_at(&self, scope: &Scope) -> Option<Left> {
        let is_resting = self.resting_until.lock().is_some_and(|end| Instant::now() < end);
        (!is_resting).then(|| self.look(scope, Vec::new(), GLANCE))
    }

    /// The question can be answered whether or not the index can be written.
    fn look(&self, scope: &Scope, changed: Vec<PathBuf>, effort: Effort) -> Left {
        self.try_look(scope, changed, effort).unwrap_or_else(|error| {
            tracing::debug!(%error, "cannot catch up");
            Left::default()
        })
    }

    fn try_look(&self, scope: &Scope, mut changed: Vec<PathBuf>, effort: Effort) -> Result<Left> {
        let (started, roots) = (Instant::now(), self.roots.load()?);
        let idle = (roots.folders.iter())
            .filter(|root| !root.is_offline() && !self.unfinished.contains(&root.path));
        let idle: Vec<_> = idle.map(|root| root.path.clone()).collect();
        let Differences { paths, is_complete, is_large } = self.consult(|snapshot| {
            Ok(Differences::find(snapshot, scope, &roots, &idle, effort.looking))
        })?;
        *self.resting_until.lock() = is_large.then(|| Instant::now() + started.elapsed() * REST);
        changed.extend(paths);
        if changed.is_empty() {
            return Ok(Left { unseen: !is_complete, unread: false });
        }

        let (cancel, mut silence) = (Cancel::default(), |_| ());
        let mut run = Run::new(self, &cancel, &mut silence);
        let jobs = run.survey(&Scope::below(changed), &mut |_| ())?.jobs;
        let before = self.store.snapshot()?;
        let small = jobs.iter().filter(|job| gain(job, &before) <= effort.largest);
        run.read_at_once(small.cloned().collect(), effort.reading)?;
        let after = self.store.snapshot()?;
        let is_unread =
            |job: &Job| after.get(&job.path).is_some_and(|it| !it.is_current(job.stamp));
        Ok(Left { unseen: !is_complete, unread: jobs.iter().any(is_unread) })
    }
}

/// About how many bytes there are to store. The parts of a long text that are there will stay.
fn gain(job: &Job, snapshot: &Snapshot) -> u64 {
    let known = snapshot.get(&job.path).filter(|file| file.is_in_parts());
    job.stamp.size.abs_diff(known.map_or(0, |file| file.stamp.size))
}

impl Listed for Hits {
    const NEEDS_TEXT: bool = true;

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.hits.iter().map(|hit| hit.path.as_path())
    }
}

impl Listed for Found {
    const NEEDS_TEXT: bool = false;

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.hits.iter().map(|hit| hit.path.as_path())
    }
}
