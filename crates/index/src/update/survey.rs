//! The first step: compare the disk with the index, and commit what takes no reading.

use std::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jipsa_extract::Format;
use jipsa_platform::files;

use super::{Job, Progress, Run, Skipped};
use crate::crawl::{self, Sight};
use crate::roots::{Root, Roots};
use crate::scope::{Scope, is_within};
use crate::store::{Change, Entry, Snapshot, Stamp, State};
use crate::{Result, Skip};

/// How the disk differed from the index.
#[derive(Default)]
pub(crate) struct Survey {
    /// The files to read, newest first, as those are the likeliest to be looked for.
    pub(crate) jobs: Vec<Job>,
    pub(super) changed: HashSet<OsString>,
    pub(super) removed: usize,
    pub(crate) offline: Vec<PathBuf>,
    pub(super) obstacles: Vec<Skipped>,
    roots: Roots,
}

impl Run<'_> {
    /// Makes the index agree with the disk on which files are in `scope`. `entering` hears of each
    /// folder before it is listed.
    pub(crate) fn survey(
        &mut self,
        scope: &Scope,
        entering: &mut dyn FnMut(&Path),
    ) -> Result<Survey> {
        let snapshot = self.index.store.snapshot()?;
        let mut survey = Survey { roots: self.index.roots.load()?, ..Survey::default() };
        let mut unseen: HashMap<&OsStr, &Entry> = snapshot
            .within(scope)
            .map(|file| (file.entry().path.as_os_str(), file.entry()))
            .collect();
        let mut fresh = Vec::new();
        let mut found = 0;

        let roots = survey.roots.folders.clone();
        let mut fences = self.index.settings.private_paths();
        fences.extend(roots.iter().map(|root| root.path.clone()));
        for root in roots.iter().filter(|root| scope.touches(&root.path)) {
            let was_offline = root.is_offline();
            for sight in crawl::walk(&root.path, scope, fences.clone()) {
                self.cancel.check()?;
                match sight {
                    Sight::Folder(path) => entering(&path),
                    Sight::Obstacle(path, cause) => {
                        survey.obstacles.push(Skipped { path, reason: Skip::Unavailable(cause) });
                    }
                    Sight::File(path, metadata) => {
                        found += 1;
                        (self.progress)(Progress::Crawling { found });
                        let known = unseen.remove(path.as_os_str());
                        if !known.is_some_and(|known| still_holds(known, &metadata)) {
                            let state =
                                Format::of(&path).map_or(State::NameOnly, |_| State::Unread);
                            fresh.push(Entry::new(path, &metadata, state));
                        }
                    }
                }
            }
            // A drive may be plugged in or pulled during the walk.
            if was_offline || root.is_offline() {
                survey.offline.push(root.path.clone());
            } else {
                self.remember_identity(root)?;
            }
        }

        let gone: Vec<&Entry> =
            unseen.into_values().filter(|entry| !survey.could_not_see(&entry.path)).collect();
        survey.removed = gone.iter().filter(|entry| entry.is_visible()).count();
        survey.changed = fresh.iter().map(|entry| entry.path.clone().into()).collect();
        survey.jobs = jobs(&fresh, &gone, &snapshot);
        self.commit_names(fresh, &gone)?;
        if matches!(scope, Scope::Everything) {
            self.index.store.mark_whole()?;
            self.index.discard_other_formats();
        }
        Ok(survey)
    }

    /// Commits the findings that nobody has overtaken since the walk.
    fn commit_names(&self, fresh: Vec<Entry>, gone: &[&Entry]) -> Result<()> {
        if fresh.is_empty() && gone.is_empty() {
            return Ok(());
        }
        self.index.store.commit(self.cancel, |latest| {
            let roots = self.index.roots.load()?;
            let removals = gone
                .iter()
                .filter(|entry| latest.get(&entry.path).is_some_and(|it| it.stamp == entry.stamp))
                .map(|entry| Change::Remove(entry.path.clone()));
            let names = fresh.into_iter().filter(|entry| {
                // A changed file keeps its old text until the new one has been read.
                let replaces = |known: &Entry| entry.state == State::NameOnly && known != entry;
                latest.get(&entry.path).is_none_or(|known| replaces(&known))
                    && roots.owner(&entry.path).is_some()
                    && Stamp::of(&entry.path).is_some()
            });
            Ok(removals.chain(names.map(|entry| Change::Put(entry, None))).collect())
        })
    }

    fn remember_identity(&self, root: &Root) -> Result<()> {
        let identity = root.current_identity();
        if identity == root.identity {
            return Ok(());
        }
        self.index.roots.edit(|roots| {
            roots
                .iter_mut()
                .filter(|it| it.path == root.path)
                .for_each(|it| it.identity = identity);
            Ok(())
        })
    }
}

impl Survey {
    /// Whether the walk could not tell if there is a file at `path`.
    pub(super) fn could_not_see(&self, path: &Path) -> bool {
        self.roots.owner(path).is_some_and(|root| self.offline.contains(&root.path))
            || self.obstacles.iter().any(|obstacle| is_within(path, &obstacle.path))
    }
}

/// A file that a cloud service has since taken off the disk keeps the text that was read from it.
fn still_holds(known: &Entry, metadata: &Metadata) -> bool {
    let stamp = Stamp::from(metadata);
    known.is_current(stamp)
        || files::is_placeholder(metadata)
            && known.text().is_some()
            && (known.stamp.size, known.stamp.modified) == (stamp.size, stamp.modified)
}

/// The reading to do. A file whose folder was moved takes its text along from where it was.
fn jobs(fresh: &[Entry], gone: &[&Entry], snapshot: &Arc<Snapshot>) -> Vec<Job> {
    fn likeness(entry: &Entry) -> (Option<&OsStr>, Stamp, u64) {
        (entry.path.file_name(), entry.stamp, entry.identity)
    }
    let texts = gone.iter().filter(|entry| entry.text().is_some());
    let origins: HashMap<_, _> = texts.map(|entry| (likeness(entry), &entry.path)).collect();
    let unread = fresh.iter().filter(|entry| entry.is_unread());
    let mut jobs: Vec<Job> = unread
        .map(|entry| Job {
            path: entry.path.clone(),
            stamp: entry.stamp,
            origin: origins.get(&likeness(entry)).map(|&path| (Arc::clone(snapshot), path.clone())),
        })
        .collect();
    jobs.sort_by_key(|job| Reverse(job.stamp.modified));
    jobs
}
