//! The first step: compare the disk with the index, and commit what takes no reading.

use std::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jipsa_extract::Format;
use jipsa_platform::files;

use super::scans::is_picture;
use super::{Job, Progress, Run};
use crate::crawl::{Crawl, Sight};
use crate::roots::{Root, Roots};
use crate::scope::{Scope, is_within};
use crate::store::{Change, Entry, Snapshot, Stamp, State};
use crate::{Exclusion, Result};

/// How the disk differed from the index.
#[derive(Default)]
pub(crate) struct Survey {
    /// The files to read, newest first, as those are the likeliest to be looked for.
    pub(crate) jobs: Vec<Job>,
    pub(super) changed: HashSet<OsString>,
    pub(super) removed: usize,
    pub(crate) offline: Vec<PathBuf>,
    /// What is there but can't be looked into.
    obstacles: Vec<PathBuf>,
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
        let roots = self.index.roots.load()?;
        let mut survey = Survey { roots: roots.clone(), ..Survey::default() };
        let mut unseen: HashMap<&OsStr, &Entry> = snapshot
            .within(scope)
            .map(|file| (file.entry().path.as_os_str(), file.entry()))
            .collect();
        let mut fresh = Vec::new();
        let mut found = 0;

        let crawl = Crawl { scope, fences: self.fences(&roots), home: self.index.settings.home() };
        for root in roots.folders.iter().filter(|root| scope.touches(&root.path)) {
            let was_offline = root.is_offline();
            let is_first = snapshot.within(&Scope::below([root.path.clone()])).next().is_none();
            let earlier = fresh.len();
            crawl.walk(&root.path, |sight| {
                match sight {
                    Sight::Folder(path) => entering(&path),
                    Sight::LeftOut(path, reason) => {
                        let known = unseen.get(path.as_os_str()).copied();
                        if reason == Exclusion::Unreachable {
                            survey.obstacles.push(path.clone());
                        }
                        if known.is_some_and(|known| known.state == State::LeftOut(reason)) {
                            unseen.remove(path.as_os_str());
                        } else if scope.covers(&path) {
                            fresh.push(Entry::left_out(path, reason));
                        }
                    }
                    Sight::File(path, metadata) => {
                        found += 1;
                        (self.progress)(Progress::Crawling { found });
                        let known = unseen.remove(path.as_os_str());
                        if !known.is_some_and(|known| still_holds(known, &metadata)) {
                            let state =
                                Format::of(&path).map_or(State::NameOnly, |_| State::Unread);
                            let is_new = known.is_none() && !is_first;
                            let entry = if is_new { Entry::newcomer } else { Entry::new };
                            fresh.push(entry(path, &metadata, state));
                        }
                    }
                }
                self.cancel.check()
            })?;
            if is_first {
                Entry::date_bulk_copies(&mut fresh[earlier..]);
            }
            // A drive may be plugged in or pulled during the walk.
            if was_offline || root.is_offline() {
                survey.offline.push(root.path.clone());
            } else {
                self.remember_identity(root)?;
            }
        }

        let gone: Vec<&Entry> = unseen.into_values().filter(|it| survey.could_see(it)).collect();
        survey.removed = gone.iter().filter(|entry| entry.is_visible()).count();
        survey.changed = fresh.iter().map(|entry| entry.path.clone().into()).collect();
        survey.jobs = follow_moves(&mut fresh, &gone, &snapshot);
        self.commit_names(&fresh, &gone)?;
        self.finish(scope, &survey)?;
        Ok(survey)
    }

    fn fences(&self, roots: &Roots) -> Vec<(PathBuf, Option<Exclusion>)> {
        let listed = roots.folders.iter().map(|root| (root.path.clone(), None));
        let removed = roots.removed.iter().map(|it| (it.path.clone(), Some(Exclusion::Removed)));
        let private = self.index.settings.private_paths().into_iter();
        listed.chain(removed).chain(private.map(|it| (it, Some(Exclusion::Clutter)))).collect()
    }

    /// Commits the findings that nobody has overtaken since the walk.
    fn commit_names(&self, fresh: &[Entry], gone: &[&Entry]) -> Result<()> {
        if fresh.is_empty() && gone.is_empty() {
            return Ok(());
        }
        self.index.store.commit(self.cancel, |latest| {
            let roots = self.index.roots.load()?;
            let removals = gone
                .iter()
                .filter(|entry| latest.get(&entry.path).is_some_and(|it| it.stamp == entry.stamp))
                .map(|entry| Change::Remove(entry.path.clone()));
            let names = fresh.iter().cloned().filter_map(|mut entry| {
                if let Some(known) = latest.get(&entry.path) {
                    entry.succeed(&known);
                    if !replaces(&entry, &known) {
                        return None;
                    }
                }
                let is_there = if entry.is_left_out() {
                    entry.path.ancestors().take(2).any(|it| roots.owner(it).is_some())
                } else {
                    roots.owner(&entry.path).is_some() && Stamp::of(&entry.path).is_some()
                };
                is_there.then_some(Change::Put(entry, None))
            });
            Ok(removals.chain(names).collect())
        })
    }

    /// Takes note of what no longer waits for a crawl.
    fn finish(&self, scope: &Scope, survey: &Survey) -> Result<()> {
        for Root { path, .. } in &survey.roots.folders {
            if scope.covers(path) && self.index.unfinished.contains(path) {
                self.index.unfinished.remove(path)?;
            }
        }
        if matches!(scope, Scope::Everything) {
            self.index.store.mark_whole()?;
            self.index.discard_other_formats();
            if survey.jobs.is_empty() {
                self.index.disk.recovered();
            }
        }
        Ok(())
    }

    fn remember_identity(&self, root: &Root) -> Result<()> {
        let identity = root.current_identity();
        if identity == root.identity {
            return Ok(());
        }
        self.index.roots.edit(|roots| {
            let own = roots.folders.iter_mut().filter(|it| it.path == root.path);
            own.for_each(|it| it.identity = identity);
            Ok(())
        })
    }
}

impl Survey {
    /// Whether the walk could tell what has become of an entry.
    pub(super) fn could_see(&self, entry: &Entry) -> bool {
        let Some(root) = self.roots.owner(&entry.path) else { return true };
        let hides = |obstacle: &PathBuf| {
            is_within(&entry.path, obstacle) && !(entry.is_left_out() && entry.path == *obstacle)
        };
        !self.offline.contains(&root.path) && !self.obstacles.iter().any(hides)
    }
}

/// A file that a cloud service has since taken off the disk keeps the text that was read from it.
pub(super) fn still_holds(known: &Entry, metadata: &Metadata) -> bool {
    let stamp = Stamp::from(metadata);
    known.is_current(stamp)
        || files::is_placeholder(metadata)
            && known.text().is_some()
            && (known.stamp.size, known.stamp.modified) == (stamp.size, stamp.modified)
}

/// A file keeps its old text until the new one has been read, and while it is out of reach.
fn replaces(fresh: &Entry, known: &Entry) -> bool {
    match fresh.state {
        State::Unread | State::LeftOut(Exclusion::Unreachable) => known.is_left_out(),
        _ => fresh != known,
    }
}

/// Returns the reading to do. A file that was renamed, or whose folder was, has not newly arrived,
/// and in the second case it takes its text along.
fn follow_moves(fresh: &mut [Entry], gone: &[&Entry], snapshot: &Arc<Snapshot>) -> Vec<Job> {
    let origins: HashMap<_, _> = gone.iter().map(|&entry| (entry.likeness(), entry)).collect();
    let mut jobs = Vec::new();
    for entry in fresh.iter_mut().filter(|entry| !entry.is_left_out()) {
        let origin = origins.get(&entry.likeness());
        let namesake = origin.filter(|it| it.path.file_name() == entry.path.file_name());
        let text = namesake.filter(|it| it.text().is_some() && it.is_current(entry.stamp));
        let sibling = origin.filter(|it| it.path.parent() == entry.path.parent());
        if let Some(earlier) = sibling.or(namesake.filter(|it| it.stamp == entry.stamp)) {
            entry.arrive_with(earlier);
        }
        if entry.is_unread() {
            let origin = text.map(|it| (Arc::clone(snapshot), it.path.clone()));
            jobs.push(Job { path: entry.path.clone(), stamp: entry.stamp, origin });
        }
    }
    // Pictures have no words to give yet, and may be very many.
    jobs.sort_by_cached_key(|job| (is_picture(&job.path), Reverse(job.stamp.modified)));
    jobs
}
