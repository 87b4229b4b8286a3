//! Where the disk differs from the index, as far as that can be told in a given time.
//!
//! Unlike a crawl it applies no rules, and starts with what was last worked on.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use jipsa_platform::files;
use rayon::prelude::*;

use super::survey::still_holds;
use crate::roots::Roots;
use crate::scope::{Scope, bytes};
use crate::store::{Entry, File, Snapshot, Stamp};

/// So many folders and files are looked at, however long that takes.
const ALWAYS: (usize, usize) = (256, 1024);
/// How many are handed to a thread at once.
const SHARE: usize = 16;
/// Of the files that wait to be read, so many are brought up.
const UNREAD: usize = 32;

pub(super) struct Differences {
    /// What is new, gone, changed or unread. A folder stands for all that is in it.
    pub(super) paths: Vec<PathBuf>,
    /// Whether everything was looked at.
    pub(super) is_complete: bool,
    /// Whether there is more than is always looked at.
    pub(super) is_large: bool,
}

impl Differences {
    /// Looks at the part of `scope` that belongs to the `chosen` among the `roots`.
    pub(super) fn find(
        snapshot: &Snapshot,
        scope: &Scope,
        roots: &Roots,
        chosen: &[PathBuf],
        time: Duration,
    ) -> Self {
        let is_chosen = |path: &Path| roots.owner(path).is_some_and(|it| chosen.contains(&it.path));
        let entries = snapshot.within(scope).map(File::entry);
        let mut entries: Vec<_> = entries.filter(|it| is_chosen(&it.path)).collect();
        entries.par_sort_unstable_by_key(|entry| Reverse(entry.stamp.modified));

        let mut tops: Vec<_> = chosen.iter().filter(|root| scope.covers(root)).collect();
        if let Scope::Below(paths) = scope {
            tops.extend(paths.iter().filter(|path| is_chosen(path) && !chosen.contains(path)));
        }
        let folders = folders(&tops, &entries);
        let is_listed = |path: &PathBuf| roots.folders.iter().any(|root| root.path == *path);
        let (mut paths, all_folders) =
            in_time(&folders, ALWAYS.0, time / 2, |(folder, known)| strangers(folder, known));
        paths.retain(|path| !is_listed(path));

        entries.retain(|entry| !entry.is_left_out());
        let (changed, all_files) = in_time(&entries, ALWAYS.1, time / 2, |entry| {
            has_changed(entry).then(|| entry.path.clone())
        });
        let unread = entries.iter().filter(|entry| entry.is_unread()).take(UNREAD);
        paths.extend(changed.into_iter().chain(unread.map(|entry| entry.path.clone())));
        let is_large = folders.len() > ALWAYS.0 || entries.len() > ALWAYS.1;
        Self { paths, is_complete: all_folders && all_files, is_large }
    }
}

/// The `tops` and the folders between them and the `entries`, in the order of the latter. Each comes
/// with the files and folders that are known to be directly inside it.
fn folders<'a>(tops: &[&'a PathBuf], entries: &[&'a Entry]) -> Vec<(&'a Path, Vec<&'a Path>)> {
    let mut folders: Vec<_> = tops.iter().map(|top| (top.as_path(), Vec::new())).collect();
    let mut places: HashMap<&OsStr, usize> =
        tops.iter().map(|it| it.as_os_str()).zip(0..).collect();
    for entry in
        entries.iter().filter(|entry| tops.iter().all(|top| bytes(top) != bytes(&entry.path)))
    {
        for (child, folder) in entry.path.ancestors().zip(entry.path.ancestors().skip(1)) {
            let place = *places.entry(folder.as_os_str()).or_insert(folders.len());
            let is_new = place == folders.len();
            if is_new {
                folders.push((folder, Vec::new()));
            }
            folders[place].1.push(child);
            if !is_new {
                break;
            }
        }
    }
    folders
}

/// What is in a folder without being `known`, and the reverse.
fn strangers(folder: &Path, known: &[&Path]) -> Vec<PathBuf> {
    let Some(listing) = list(folder) else { return Vec::new() };
    let mut missing: HashSet<_> = known.iter().map(|path| path.as_os_str()).collect();
    let is_empty = |path: &Path| list(path).is_some_and(|mut it| it.next().is_none());
    let paths = listing.flatten().map(|entry| entry.path());
    let mut strangers: Vec<_> =
        paths.filter(|path| !missing.remove(path.as_os_str()) && !is_empty(path)).collect();
    strangers.extend(missing.into_iter().map(PathBuf::from));
    strangers
}

/// Listing a cloud's placeholder would fetch it.
fn list(folder: &Path) -> Option<fs::ReadDir> {
    fs::symlink_metadata(folder).ok().filter(|it| it.is_dir() && !files::is_placeholder(it))?;
    folder.read_dir().ok()
}

/// Of a file that is out of reach, nothing can be told.
pub(super) fn has_changed(entry: &Entry) -> bool {
    match fs::symlink_metadata(&entry.path) {
        Ok(now) => entry.stamp != Stamp::from(&now) && !still_holds(entry, &now),
        Err(_) => entry.is_gone(),
    }
}

/// What `look` finds in as many of the first `items` as `time` allows, and whether that was all.
fn in_time<T: Sync, I: IntoIterator<Item = PathBuf>>(
    items: &[T],
    least: usize,
    time: Duration,
    look: impl Fn(&T) -> I + Sync,
) -> (Vec<PathBuf>, bool) {
    let (deadline, is_late) = (Instant::now() + time, AtomicBool::new(false));
    let shares = items.chunks(SHARE).enumerate().take_while(|(place, _)| {
        is_late.store(place * SHARE >= least && Instant::now() > deadline, Ordering::Relaxed);
        !is_late.load(Ordering::Relaxed)
    });
    let found = shares.par_bridge().flat_map_iter(|(_, share)| share.iter().flat_map(&look));
    (found.collect(), !is_late.load(Ordering::Relaxed))
}
