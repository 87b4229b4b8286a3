//! The list of indexed folders, which is all that the index can't make again.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jipsa_format::Format;
use jipsa_platform::files;
use serde::{Deserialize, Serialize};

use crate::scope::is_within;
use crate::turns::{Duty, Turn, Turns};
use crate::{Cancel, Error, Result};

const LIST: Format = Format(&[]);

/// The file that holds the list.
#[derive(Debug, Clone)]
pub(crate) struct RootList {
    path: PathBuf,
    turns: Turns,
}

/// The list as it was at one moment, sorted by path.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roots {
    pub(crate) folders: Vec<Root>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) removed: Vec<Removed>,
}

/// A folder that the user took off the list, and that a listed one around it must leave out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Removed {
    #[serde(with = "spelling")]
    pub(crate) path: PathBuf,
}

/// A folder that the user asked to have indexed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Root {
    #[serde(with = "spelling")]
    pub(crate) path: PathBuf,
    pub(crate) depth: Depth,
    /// Which folder was at the path when it last held anything.
    pub(crate) identity: Option<u64>,
}

/// How far indexing goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    /// Names and words, which needs no model.
    Words,
    /// Names and words, then vectors.
    Full,
}

impl RootList {
    pub(crate) fn new(path: PathBuf, turns: Turns) -> Self {
        Self { path, turns }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn load(&self) -> Result<Roots> {
        match fs::read(&self.path) {
            Ok(json) => LIST
                .read(&json)
                .map_err(|cause| Error::FolderList { path: self.path.clone(), cause }),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Roots::default()),
            Err(cause) => Err(Error::io(&self.path)(cause)),
        }
    }

    /// Changes the list, whole or not at all, while nobody else does.
    pub(crate) fn edit<T>(&self, change: impl Fn(&mut Roots) -> Result<T>) -> Result<T> {
        self.turns.hold(Duty::List, &Cancel::default(), |turn| {
            let before = self.load()?;
            let mut roots = before.clone();
            let outcome = change(&mut roots)?;
            roots.folders.sort_by(|a, b| a.path.cmp(&b.path));
            if roots != before {
                self.save(&roots, turn)?;
            }
            Ok(outcome)
        })
    }

    fn save(&self, roots: &Roots, turn: &Turn) -> Result<()> {
        let draft = self.path.with_extension("draft");
        let write = || {
            let mut file = fs::File::create(&draft)?;
            file.write_all(&serde_json::to_vec_pretty(&LIST.versioned(roots))?)?;
            file.sync_all()
        };
        write().map_err(Error::io(&self.path))?;
        turn.check()?;
        files::replace(&draft, &self.path).map_err(Error::io(&self.path))
    }
}

impl Roots {
    pub(crate) fn is_empty(&self) -> bool {
        self.folders.is_empty()
    }

    /// The innermost folder around `path`, which alone crawls it.
    pub(crate) fn owner(&self, path: &Path) -> Option<&Root> {
        let root = self.folders.iter().rfind(|root| is_within(path, &root.path))?;
        let lies_between =
            |it: &Removed| is_within(path, &it.path) && is_within(&it.path, &root.path);
        (!self.removed.iter().any(lies_between)).then_some(root)
    }

    /// `path` from the name of the outermost listed folder on. The folders above that say nothing
    /// of a file.
    pub(crate) fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        let root = self.folders.iter().find(|root| is_within(path, &root.path));
        root.and_then(|root| path.strip_prefix(root.path.parent()?).ok()).unwrap_or(path)
    }

    /// Takes the folder at this place off the list, and out of any around it.
    pub(crate) fn remove(&mut self, place: usize) -> PathBuf {
        let Root { path, .. } = self.folders.remove(place);
        self.removed.push(Removed { path: path.clone() });
        let is_needed = |it: &&Removed| it.path.parent().is_some_and(|it| self.owner(it).is_some());
        self.removed = self.removed.iter().filter(is_needed).cloned().collect();
        path
    }

    /// What tells whether a file's folder is offline, having looked at each folder once.
    pub(crate) fn offline_test(&self) -> impl Fn(&Path) -> bool + Sync {
        let offline: Vec<_> = self.folders.iter().filter(|root| root.is_offline()).collect();
        move |path| !offline.is_empty() && self.owner(path).is_some_and(|it| offline.contains(&it))
    }
}

impl Root {
    /// Whether the folder's drive seems unplugged: the folder is missing, or a different, empty
    /// one stands in its place, as a mount point does. One that the user emptied is not offline.
    pub(crate) fn is_offline(&self) -> bool {
        let is_empty = || self.path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        self.current_identity().is_none_or(|now| Some(now) != self.identity && is_empty())
    }

    /// Whether the system refuses to list the folder, or to tell of what is in it.
    pub(crate) fn is_unreadable(&self) -> bool {
        let first = self.path.read_dir().and_then(|mut entries| entries.next().transpose());
        let look = first.and_then(|first| first.map(|it| it.metadata()).transpose());
        look.is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
    }

    pub(crate) fn current_identity(&self) -> Option<u64> {
        fs::metadata(&self.path).ok().filter(fs::Metadata::is_dir).as_ref().map(files::identity)
    }
}

/// Writes a path as text where it is Unicode, and otherwise as bytes.
mod spelling {
    use serde::{Deserializer, Serializer};

    use super::{Deserialize, Path, PathBuf, Serialize, files};

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Spelling {
        Text(String),
        Bytes(Vec<u8>),
    }

    pub(super) fn serialize<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
        match path.to_str() {
            Some(text) => Spelling::Text(text.to_owned()),
            None => Spelling::Bytes(files::path_to_bytes(path).into_owned()),
        }
        .serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
        Ok(match Spelling::deserialize(from)? {
            Spelling::Text(text) => text.into(),
            Spelling::Bytes(bytes) => files::path_from_bytes(&bytes),
        })
    }
}
