//! Walks a folder for the files that belong in the index.

pub(crate) mod clutter;
pub(crate) mod ignores;
pub(crate) mod secrets;

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use jipsa_platform::files;

use crate::scope::Scope;

/// What a walk comes upon.
pub(crate) enum Sight {
    /// A folder, before its entries are read.
    Folder(PathBuf),
    File(PathBuf, Metadata),
    /// A file or folder that is there but can't be looked into.
    Obstacle(PathBuf, String),
}

/// Walks the part of `root` that is in `scope`, without entering `fences`.
///
/// Even for a single changed file the walk starts at the root, so that one set of rules decides
/// what is indexed. Links are not followed: their targets are either found anyway or outside.
pub(crate) fn walk(
    root: &Path,
    scope: &Scope,
    fences: Vec<PathBuf>,
) -> impl Iterator<Item = Sight> {
    let mut builder = WalkBuilder::new(root);
    // Rules from above the root don't count: the user asked for this folder.
    builder.standard_filters(false).ignore(true).git_ignore(true).require_git(false);
    builder.add_custom_ignore_filename(ignores::FILES[0]);
    let wanted = scope.clone();
    builder.filter_entry(move |entry| {
        let path = entry.path();
        wanted.touches(path) && !fences.iter().any(|fence| fence == path) && admits(entry)
    });
    builder.build().filter_map(move |entry| match entry {
        Ok(entry) if scope.covers(entry.path()) => look_at(entry),
        Ok(_) => None,
        Err(error) => obstacle(&error, root),
    })
}

fn admits(entry: &DirEntry) -> bool {
    let (path, name) = (entry.path(), entry.file_name());
    match entry.file_type() {
        _ if clutter::is_hidden(name) => false,
        Some(kind) if kind.is_dir() => {
            // Listing a placeholder folder, or looking for a file in it, would fetch it.
            let is_veiled = |it: Metadata| files::is_hidden(&it) || files::is_placeholder(&it);
            !(entry.metadata().is_ok_and(is_veiled)
                || secrets::is_store(name)
                || clutter::is_generated(path)
                || secrets::is_profile(path))
        }
        Some(kind) if kind.is_file() => !clutter::is_transient(name) && !secrets::is_file(path),
        _ => false,
    }
}

fn look_at(entry: DirEntry) -> Option<Sight> {
    if entry.depth() == 0 || entry.file_type()?.is_dir() {
        return Some(Sight::Folder(entry.into_path()));
    }
    match entry.metadata() {
        Ok(metadata) if files::is_hidden(&metadata) => None,
        Ok(metadata) => Some(Sight::File(entry.into_path(), metadata)),
        Err(error) => obstacle(&error, entry.path()),
    }
}

/// What has vanished since it was listed is no obstacle, and neither is a bad line in an ignore
/// file.
fn obstacle(error: &ignore::Error, near: &Path) -> Option<Sight> {
    match error {
        ignore::Error::WithPath { path, err } => obstacle(err, path),
        ignore::Error::WithDepth { err, .. } => obstacle(err, near),
        ignore::Error::Io(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Some(Sight::Obstacle(near.to_owned(), cause.kind().to_string()))
        }
        _ => None,
    }
}
