//! The vectors of one model, kept under the hash of their text, apart from any file.
//!
//! So a text that is moved, copied or saved again is never embedded twice, the word index can be
//! rebuilt without them, and embedding never holds up a commit of words.

mod shard;
mod vector;

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jipsa_embed::Model;

use self::shard::Shard;
pub(crate) use self::shard::{Head, Passage};
pub(crate) use self::vector::{Probe, quantize};
use crate::store::TextId;
use crate::{Embedding, Error, Index, Result};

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

/// How much of a text has vectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    None,
    /// Its opening, and perhaps some passages after it.
    Part,
    Whole,
}

/// A text's shard and its rows there. Places sort as they lie in memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    shard: u32,
    start: u32,
    end: u32,
    is_whole: bool,
}

impl Place {
    /// A text is stored again each time that more of it is done, and the best copy counts.
    fn merit(self) -> (bool, u32) {
        (self.is_whole, self.end - self.start)
    }
}

impl Index {
    /// The model that answers until the chosen one has caught up, if it has vectors here.
    pub(crate) fn former_model(&self) -> Option<Model> {
        let Embedding { former, cache, .. } = self.settings.embedding.as_ref()?;
        Model::cached(former.as_ref()?, cache).filter(|model| self.vectors_folder(model).exists())
    }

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
                for (text, Range { start, end }) in shard.texts() {
                    let is_whole = shard.passage(start).head.is_whole();
                    let place = Place { shard: number, start, end, is_whole };
                    let best = self.texts.entry(text).or_insert(place);
                    if place.merit() > best.merit() {
                        *best = place;
                    }
                }
            }
            self.shards = shards;
        }
        Ok(())
    }

    pub(crate) fn has(&self, text: TextId) -> bool {
        self.texts.contains_key(&text)
    }

    pub(crate) fn extent(&self, text: TextId) -> Extent {
        match self.place(text) {
            None => Extent::None,
            Some(place) if place.is_whole => Extent::Whole,
            Some(_) => Extent::Part,
        }
    }

    /// Where a text's passages are until the next change, if it has been embedded.
    pub(crate) fn place(&self, text: TextId) -> Option<Place> {
        self.texts.get(&text).copied()
    }

    /// The passages of a text in order, the first being its opening.
    pub(crate) fn passages(&self, place: Place) -> impl Iterator<Item = Passage<'_>> {
        let shard = &self.shards[place.shard as usize];
        (place.start..place.end).map(move |row| shard.passage(row))
    }

    /// A passage of any text that reads the same, as most do after an edit.
    pub(crate) fn twin(&self, hash: u64) -> Option<Passage<'_>> {
        self.shards.iter().find_map(|shard| shard.twin(hash))
    }

    /// Stores the passages of some texts, each from its opening on.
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

    /// Rewrites the shards of which over a quarter is outdone, or of texts that are not `in_use`.
    pub(crate) fn sweep(&mut self, in_use: &HashSet<TextId>) -> Result<()> {
        for shard in &self.shards {
            let needed = self.current(shard).filter(|(text, _)| in_use.contains(text));
            if needed.map(|(_, rows)| rows.len()).sum::<usize>() * 4 < shard.len() * 3 {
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

    /// Deletes them all. Whatever is still in use goes another time.
    pub(crate) fn discard(self) {
        drop(self.shards);
        if let Err(cause) = fs::remove_dir_all(&self.folder) {
            tracing::debug!(path = ?self.folder, %cause, "cannot delete old vectors yet");
        }
    }

    /// The texts of a shard that are stored no better elsewhere, with their rows.
    fn current(&self, shard: &Arc<Shard>) -> impl Iterator<Item = (TextId, Range<u32>)> {
        shard.texts().filter(move |(text, _)| {
            self.place(*text).is_some_and(|it| Arc::ptr_eq(&self.shards[it.shard as usize], shard))
        })
    }

    /// Replaces some shards with one. A kill halfway leaves texts stored twice, which is harmless.
    fn rewrite(&self, shards: &[&Arc<Shard>], keep: impl Fn(TextId) -> bool) -> Result<()> {
        let texts = shards.iter().flat_map(|shard| self.current(shard).map(move |it| (shard, it)));
        let passages: Vec<_> = texts
            .filter(|(_, (text, _))| keep(*text))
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
