//! The vectors of one model, kept under the hash of their text, apart from any file.
//!
//! So a text that is moved, copied or saved again is never embedded twice, the word index can be
//! rebuilt without them, and embedding never holds up a commit of words.

mod shard;
mod vector;

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jipsa_embed::Model;

use self::shard::Shard;
pub(crate) use self::shard::{Head, Passage};
pub(crate) use self::vector::{Probe, quantize};
use crate::store::TextId;
use crate::{Error, Index, Result};

/// Shards below this many passages are merged once there are [`MOST_SMALL_SHARDS`] of them.
/// Merging larger ones would cost memory and gain nothing.
const SMALL_SHARD: usize = 50_000;
const MOST_SMALL_SHARDS: usize = 12;

/// The shards in one folder, as of the last [`refresh`](Self::refresh).
///
/// Anybody may read. Changing them takes the turn for [`Duty::Embed`](crate::turns::Duty).
pub(crate) struct Vectors {
    folder: PathBuf,
    dimensions: usize,
    shards: Vec<Arc<Shard>>,
    texts: HashMap<TextId, Place>,
}

/// A text's shard and its rows there. Places sort as they lie in memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    shard: u32,
    start: u32,
    end: u32,
}

impl Index {
    pub(crate) fn vectors(&self, model: &Model) -> Result<Vectors> {
        let mut vectors = Vectors {
            folder: self.vectors_folder(model),
            dimensions: model.dimensions(),
            shards: Vec::new(),
            texts: HashMap::default(),
        };
        vectors.refresh()?;
        Ok(vectors)
    }
}

impl Vectors {
    /// Catches up with what other processes have written.
    pub(crate) fn refresh(&mut self) -> Result<()> {
        // A shard that vanishes once listed was merged into one that a new listing will show.
        let shards = loop {
            let paths = self.list()?;
            let shards: Vec<_> = paths.iter().filter_map(|path| self.open(path)).collect();
            if shards.len() == paths.len() || paths == self.list()? {
                break shards;
            }
        };
        if !shards.iter().map(Arc::as_ptr).eq(self.shards.iter().map(Arc::as_ptr)) {
            self.texts.clear();
            for (number, shard) in (0..).zip(&shards) {
                self.texts.extend(shard.texts().map(|(text, rows)| {
                    (text, Place { shard: number, start: rows.start, end: rows.end })
                }));
            }
            self.shards = shards;
        }
        Ok(())
    }

    pub(crate) fn has(&self, text: TextId) -> bool {
        self.texts.contains_key(&text)
    }

    /// Where a text's passages are until the next change, if it has been embedded.
    pub(crate) fn place(&self, text: TextId) -> Option<Place> {
        self.texts.get(&text).copied()
    }

    /// The passages of a text, in order.
    pub(crate) fn passages(&self, place: Place) -> impl Iterator<Item = Passage<'_>> {
        let shard = &self.shards[place.shard as usize];
        (place.start..place.end).map(move |row| shard.passage(row))
    }

    /// A passage of any text that reads the same, as most do after an edit.
    pub(crate) fn twin(&self, hash: u64) -> Option<Passage<'_>> {
        self.shards.iter().find_map(|shard| shard.twin(hash))
    }

    /// Stores the passages of some whole texts.
    pub(crate) fn add(&mut self, passages: &[Passage<'_>]) -> Result<()> {
        shard::write(&self.folder, passages).map_err(Error::io(&self.folder))?;
        self.refresh()?;

        let mut small: Vec<_> = self.shards.iter().filter(|it| it.len() < SMALL_SHARD).collect();
        if small.len() < MOST_SMALL_SHARDS {
            return Ok(());
        }
        // The largest wait, so that a few new passages don't have all the old ones rewritten.
        small.sort_by_key(|shard| shard.len());
        let median = small[small.len() / 2].len();
        small.retain(|shard| shard.len() <= median * 4);
        self.rewrite(&small, |_| true)?;
        self.refresh()
    }

    /// Rewrites the shards of which over a quarter belongs to texts that are not `in_use`.
    pub(crate) fn sweep(&mut self, in_use: &HashSet<TextId>) -> Result<()> {
        for shard in &self.shards {
            let unused = shard.texts().filter(|(text, _)| !in_use.contains(text));
            if unused.map(|(_, rows)| rows.len()).sum::<usize>() * 4 > shard.len() {
                self.rewrite(&[shard], |text| in_use.contains(&text))?;
            }
        }
        self.refresh()
    }

    /// Deletes the shards that fail their checksum, so that their texts are embedded again.
    pub(crate) fn discard_damaged(&mut self) -> Result<()> {
        for path in self.list()? {
            if !shard::is_sound(&path).map_err(Error::io(&path))? {
                tracing::warn!(?path, "discarding damaged vectors");
                fs::remove_file(&path).map_err(Error::io(&path))?;
            }
        }
        self.refresh()
    }

    /// Replaces some shards with one. A kill halfway leaves texts stored twice, which is harmless.
    fn rewrite(&self, shards: &[&Arc<Shard>], keep: impl Fn(TextId) -> bool) -> Result<()> {
        let mut seen = HashSet::default();
        let texts = shards.iter().flat_map(|shard| shard.texts().map(move |text| (shard, text)));
        let passages: Vec<_> = texts
            .filter(|(_, (text, _))| keep(*text) && seen.insert(*text))
            .flat_map(|(shard, (_, rows))| rows.map(|row| shard.passage(row)))
            .collect();
        let merged = shard::write(&self.folder, &passages).map_err(Error::io(&self.folder))?;
        for Shard { path, .. } in shards.iter().map(|shard| &***shard) {
            if Some(path) != merged.as_ref()
                && let Err(cause) = fs::remove_file(path)
            {
                tracing::debug!(?path, %cause, "cannot delete merged vectors yet");
            }
        }
        Ok(())
    }

    fn list(&self) -> Result<Vec<PathBuf>> {
        let entries = match self.folder.read_dir() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::io(&self.folder))?,
        };
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension() == Some(OsStr::new(shard::EXTENSION)));
        paths.sort();
        Ok(paths)
    }

    fn open(&self, path: &Path) -> Option<Arc<Shard>> {
        let known = self.shards.iter().find(|shard| shard.is_at(path)).cloned();
        known.or_else(|| Shard::open(path, self.dimensions).ok().map(Arc::new))
    }
}
