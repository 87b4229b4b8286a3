//! Walks a folder for the files that belong in the index.

pub(crate) mod clutter;
pub(crate) mod ignores;
pub(crate) mod secrets;

use std::fs::{DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use jipsa_platform::files;
use serde::{Deserialize, Serialize};

use self::ignores::Ignores;
use crate::Result;
use crate::scope::Scope;

/// What a walk comes upon.
pub(crate) enum Sight {
    /// A folder, before its entries are read.
    Folder(PathBuf),
    File(PathBuf, Metadata),
    LeftOut(PathBuf, Exclusion),
}

/// Why a file, or a folder with all that is in it, is not indexed. Stored by its place in this list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Exclusion {
    /// It is a link. Its target is either found anyway, or outside what the user has chosen.
    Link,
    /// It is there, but can't be looked into.
    Unreachable,
    /// The user took it off the list, while a folder around it stayed.
    Removed,
    /// It holds credentials.
    Secret,
    /// An ignore file excludes it.
    Ignored,
    /// It is hidden.
    Hidden,
    /// It is a program's: a package tree, a cache, a lock or an unfinished download.
    Clutter,
}

/// A walk through the part of some folders that is in `scope`.
pub(crate) struct Crawl<'a> {
    pub(crate) scope: &'a Scope,
    /// What is not entered, with the reason, or with none if it gets a walk of its own.
    pub(crate) fences: Vec<(PathBuf, Option<Exclusion>)>,
    /// The user's home folder.
    pub(crate) home: Option<PathBuf>,
}

impl Crawl<'_> {
    /// Even for a single changed file the walk starts at the root, so that one set of rules decides
    /// what is indexed. Ignore files above the root don't count: the user asked for this folder.
    pub(crate) fn walk(&self, root: &Path, mut see: impl FnMut(Sight) -> Result<()>) -> Result<()> {
        let mut ignores = Ignores::new(self.home.as_deref());
        let mut folders = vec![root.to_owned()];
        while let Some(folder) = folders.pop() {
            if self.scope.covers(&folder) {
                see(Sight::Folder(folder.clone()))?;
            }
            ignores.enter(&folder);
            let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
            match entries {
                Ok(entries) => {
                    for sight in entries.iter().filter_map(|it| self.look_at(it, &ignores)) {
                        match sight {
                            Sight::Folder(path) => folders.push(path),
                            sight => see(sight)?,
                        }
                    }
                }
                Err(cause) => obstacle(folder, &cause).map_or(Ok(()), &mut see)?,
            }
        }
        Ok(())
    }

    fn look_at(&self, entry: &DirEntry, ignores: &Ignores<'_>) -> Option<Sight> {
        let path = Some(entry.path()).filter(|path| self.scope.touches(path))?;
        let metadata = match entry.metadata() {
            Ok(metadata) => metadata,
            Err(cause) => return obstacle(path, &cause),
        };
        let exclusion = match self.fences.iter().find(|(fence, _)| *fence == path) {
            Some((_, reason)) => Some((*reason)?),
            None => exclusion(&path, &metadata, ignores),
        };
        match exclusion {
            None if metadata.is_dir() => Some(Sight::Folder(path)),
            _ if !self.scope.covers(&path) => None,
            None => Some(Sight::File(path, metadata)),
            Some(reason) => Some(Sight::LeftOut(path, reason)),
        }
    }
}

fn exclusion(path: &Path, metadata: &Metadata, ignores: &Ignores<'_>) -> Option<Exclusion> {
    let (name, is_folder) = (path.file_name()?, metadata.is_dir());
    Some(match is_folder {
        _ if clutter::is_hidden(name) || files::is_hidden(metadata) => Exclusion::Hidden,
        _ if ignores.exclude(path, is_folder) => Exclusion::Ignored,
        _ if metadata.is_symlink() => Exclusion::Link,
        // Listing a placeholder folder, or looking for a file in it, would fetch it.
        true if files::is_placeholder(metadata) => Exclusion::Unreachable,
        true if secrets::is_store(name) || secrets::is_profile(path) => Exclusion::Secret,
        true if clutter::is_generated(path) => Exclusion::Clutter,
        false if !metadata.is_file() || clutter::is_transient(name) => Exclusion::Clutter,
        false if secrets::is_file(path) => Exclusion::Secret,
        _ => return None,
    })
}

/// What has vanished since it was listed is no obstacle.
fn obstacle(path: PathBuf, cause: &io::Error) -> Option<Sight> {
    let is_gone = matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
    (!is_gone).then_some(Sight::LeftOut(path, Exclusion::Unreachable))
}
