//! Adding, removing and listing the indexed folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use jiff::Timestamp;

use crate::crawl::secrets;
use crate::find::key;
use crate::roots::Root;
use crate::scope::{Scope, is_within, resolve};
use crate::store::{Snapshot, State};
use crate::update::{Run, renewable};
use crate::vectors::{Extent, Vectors};
use crate::{Blockage, Cancel, Depth, Embedding, Error, Exclusion, Index, Result, Skip};

/// An indexed folder. Its counts include those of indexed folders inside it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folder {
    /// Where it is, with links resolved.
    pub path: PathBuf,
    /// How far the watcher indexes it.
    pub depth: Depth,
    /// How far indexing has come.
    pub state: FolderState,
    /// Files that can be found by name.
    pub files: usize,
    /// Those of them that can be found by their words.
    pub with_text: usize,
    /// Those of them that can be found by meaning.
    pub with_vectors: usize,
    /// Those of them that can be found by the meaning of any passage, and not just the opening.
    pub with_all_vectors: usize,
    /// Whether all that is left to read is scans and pictures.
    pub is_recognizing: bool,
    /// Whether the vectors or scans that are missing wait for the computer to be plugged in.
    pub is_resting: bool,
    /// Files that have a reader and gave no text.
    pub skipped: usize,
    /// Files of a kind that has no reader.
    pub without_reader: usize,
    /// Files and whole folders that are not indexed.
    pub left_out: usize,
    /// Those of them that can't be looked into.
    pub unreachable: usize,
    /// Those of them that an ignore file excludes.
    pub ignored: usize,
    /// When the most recent of its files was modified.
    pub newest: Option<Timestamp>,
}

/// How far the indexing of a folder has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FolderState {
    /// It is missing or its drive is unplugged. Its files stay in the index.
    Offline,
    /// It is there, but may not be listed. Its files stay in the index.
    Unreadable,
    /// Nothing can be indexed. What has been is still found.
    Blocked(Blockage),
    /// Some files have yet to be found or read.
    Reading,
    /// Names and words are done, and some files are still without the vectors asked for.
    Embedding,
    /// Nothing is known to be left to do.
    Ready,
}

/// How much of a folder is indexed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// Nothing.
    None,
    /// Some folders inside it.
    Part,
    /// It is on the list, or inside a folder that is.
    Whole,
}

/// A folder directly inside another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subfolder {
    /// Where it is.
    pub path: PathBuf,
    /// The indexed files in it, at any depth.
    pub files: usize,
}

impl Index {
    /// Puts folders on the list, all or none. An update or a watcher then indexes them. Adding one
    /// again can deepen it, but never makes it shallower.
    ///
    /// A folder may lie inside another. Its files are indexed once, at its own depth, even if the
    /// outer folder's crawl would have passed it by.
    pub fn add_folders(&self, folders: &[impl AsRef<Path>], depth: Depth) -> Result<()> {
        let paths = folders.iter().map(|folder| self.listable(folder.as_ref()));
        let paths = paths.collect::<Result<Vec<_>>>()?;
        if paths.is_empty() {
            return Ok(());
        }
        let added = self.roots.edit(|roots| {
            if roots.is_empty() {
                // An empty index is right for an empty list, and isn't to be taken for a lost one.
                self.store.ensure_sound(&Cancel::default())?;
                self.store.mark_whole()?;
            }
            for path in paths.iter().cloned() {
                roots.removed.retain(|removed| removed.path != path);
                if let Some(root) = roots.folders.iter_mut().find(|root| root.path == path) {
                    root.depth = root.depth.max(depth);
                } else {
                    self.unfinished.insert(&path)?;
                    let root = Root { path, depth, identity: None };
                    roots.folders.push(Root { identity: root.current_identity(), ..root });
                }
            }
            Ok(())
        });
        added.map_err(|error| self.disk.explain(error))
    }

    fn listable(&self, folder: &Path) -> Result<PathBuf> {
        let path = jipsa_platform::paths::canonical(folder).map_err(Error::io(folder))?;
        if !path.is_dir() {
            return Err(Error::NotAFolder(path));
        }
        if self.settings.is_private(&path, &path) || secrets::is_in_store(&path) {
            return Err(Error::Secret(path));
        }
        Ok(path)
    }

    /// Takes a folder off the list and its files out of the index. A listed folder around it leaves
    /// it out until it is added again, and one inside it stays. It need not exist any more.
    pub fn remove_folder(&self, folder: &Path) -> Result<()> {
        let spellings = [folder.to_owned(), resolve(folder)];
        let remove = || {
            let path = self.roots.edit(|roots| {
                let place = roots.folders.iter().position(|root| spellings.contains(&root.path));
                Ok(roots.remove(place.ok_or_else(|| Error::NotListed(folder.to_owned()))?))
            })?;
            self.unfinished.remove(&path)?;
            let cancel = Cancel::default();
            self.store.ensure_sound(&cancel)?;
            Run::new(self, &cancel, &mut |_| ()).survey(&Scope::below([path]), &mut |_| ())?;
            self.forget_recognized()
        };
        remove().map_err(|error| self.disk.explain(error))
    }

    /// Whether a crawl has yet to finish in `folder`, or anywhere, so that files may be missing.
    pub fn is_unfinished(&self, folder: Option<&Path>) -> Result<bool> {
        let (roots, folder) = (self.roots.load()?, folder.map(resolve));
        let matters = |root: &&Root| {
            folder.as_ref().is_none_or(|it| is_within(it, &root.path) || is_within(&root.path, it))
        };
        Ok(roots.folders.iter().filter(matters).any(|root| self.unfinished.contains(&root.path)))
    }

    /// The indexed folders, sorted by path.
    pub fn folders(&self) -> Result<Vec<Folder>> {
        let roots = self.roots.load()?;
        let model = self.settings.embedding.as_ref().and_then(Embedding::cached_model);
        let vectors = model.map(|model| self.vectors(&model)).transpose()?;
        self.consult(|snapshot| {
            let describe = |root| self.describe(root, snapshot, vectors.as_ref());
            Ok(roots.folders.iter().map(describe).collect())
        })
    }

    /// How much of `folder` is on the list, or of the whole computer without one.
    pub fn coverage(&self, folder: Option<&Path>) -> Result<Coverage> {
        let (roots, folder) = (self.roots.load()?, folder.map(resolve));
        let is_inside = |root: &Root| folder.as_ref().is_none_or(|it| is_within(&root.path, it));
        Ok(if folder.as_ref().is_some_and(|folder| roots.owner(folder).is_some()) {
            Coverage::Whole
        } else if roots.folders.iter().any(is_inside) {
            Coverage::Part
        } else {
            Coverage::None
        })
    }

    /// The listed folders with this name, whatever its case and spacing. If there is none, the
    /// shallowest such folders that hold indexed files.
    pub fn folders_named(&self, name: &str) -> Result<Vec<PathBuf>> {
        let (roots, wanted) = (self.roots.load()?, key(name));
        let is_named = |folder: &&Path| {
            folder.file_name().is_some_and(|own| key(&own.to_string_lossy()) == wanted)
        };
        let listed = roots.folders.iter().map(|root| root.path.as_path()).filter(is_named);
        let listed: Vec<_> = listed.map(Path::to_owned).collect();
        if !listed.is_empty() {
            return Ok(listed);
        }
        self.consult(|snapshot| {
            let mut seen = HashSet::default();
            let mut found = Vec::new();
            for file in snapshot.visible() {
                let above = file.entry().path.ancestors().skip(1);
                let new = above.take_while(|it| seen.insert(it.as_os_str()));
                found.extend(new.filter(|it| roots.owner(it).is_some()).filter(is_named));
            }
            found.sort();
            let depth = |folder: &Path| folder.components().count();
            let least = found.iter().map(|folder| depth(folder)).min();
            Ok(found
                .into_iter()
                .filter(|it| Some(depth(it)) == least)
                .map(Path::to_owned)
                .collect())
        })
    }

    /// The folders directly inside `folder` that hold indexed files, sorted by path.
    pub fn subfolders(&self, folder: &Path) -> Result<Vec<Subfolder>> {
        let folder = resolve(folder);
        if self.coverage(Some(&folder))? == Coverage::None {
            return Err(Error::Outside(folder));
        }
        let scope = Scope::below([folder.clone()]);
        self.consult(|snapshot| {
            let mut counts = BTreeMap::new();
            for file in snapshot.within(&scope).filter(|file| file.is_visible()) {
                let inside = file.path.parent().and_then(|it| it.strip_prefix(&folder).ok());
                if let Some(name) = inside.and_then(|inside| inside.iter().next()) {
                    *counts.entry(folder.join(name)).or_default() += 1;
                }
            }
            Ok(counts.into_iter().map(|(path, files)| Subfolder { path, files }).collect())
        })
    }

    fn describe(&self, root: &Root, snapshot: &Snapshot, vectors: Option<&Vectors>) -> Folder {
        let Root { path, depth, .. } = root.clone();
        let mut folder = Folder {
            path,
            depth,
            state: FolderState::Ready,
            files: 0,
            with_text: 0,
            with_vectors: 0,
            with_all_vectors: 0,
            is_recognizing: false,
            is_resting: false,
            skipped: 0,
            without_reader: 0,
            left_out: 0,
            unreachable: 0,
            ignored: 0,
            newest: None,
        };
        let (mut awaits_ocr, has_ocr_failed) = (false, self.has_ocr_failed());
        let mut is_unread = self.unfinished.contains(&root.path)
            || renewable(snapshot).any(|file| is_within(&file.path, &root.path));
        for file in snapshot.within(&Scope::Everything).filter(|it| is_within(&it.path, &root.path))
        {
            match &file.state {
                State::Text(text) => {
                    folder.with_text += 1;
                    awaits_ocr |= file.lacks_pages() && !has_ocr_failed;
                    let extent = vectors.map_or(Extent::None, |it| it.extent(text.id));
                    folder.with_vectors += usize::from(extent != Extent::None);
                    folder.with_all_vectors += usize::from(extent == Extent::Whole);
                }
                State::Skipped(reason) => {
                    folder.skipped += 1;
                    awaits_ocr |= **reason == Skip::Unrecognized;
                }
                State::NameOnly => folder.without_reader += 1,
                State::Unread => is_unread = true,
                State::Secret | State::LeftOut(_) => folder.left_out += 1,
            }
            folder.unreachable += usize::from(file.state == State::LeftOut(Exclusion::Unreachable));
            folder.ignored += usize::from(file.state == State::LeftOut(Exclusion::Ignored));
            if file.is_visible() {
                folder.files += 1;
                folder.newest = folder.newest.max(Some(file.modified()));
            }
        }
        let wants_vectors = depth == Depth::Full && self.settings.embedding.is_some();
        if root.is_unreadable() {
            folder.state = FolderState::Unreadable;
        } else if root.is_offline() {
            folder.state = FolderState::Offline;
        } else if let Some(blockage) = self.blockage() {
            folder.state = FolderState::Blocked(blockage);
        } else if is_unread {
            folder.state = FolderState::Reading;
        } else if wants_vectors && folder.with_all_vectors < folder.with_text {
            folder.is_resting =
                self.settings.embedding.as_ref().is_some_and(|it| (it.should_rest)());
            folder.state = FolderState::Embedding;
        } else if let Some(ocr) =
            self.settings.ocr.as_ref().filter(|_| awaits_ocr && depth == Depth::Full)
        {
            folder.is_recognizing = true;
            folder.is_resting = (ocr.should_rest)();
            folder.state = FolderState::Reading;
        }
        folder
    }
}
