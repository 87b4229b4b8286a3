use std::fs;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use jipsa_extract::Format;
use rayon::prelude::*;
use tantivy::fieldnorm::FieldNormReader;
use tantivy::{DocId, SegmentReader};

use super::directory::Directory;
use super::part::PartKey;
use super::schema::{self, ENTRY_COLUMN, FIELDS};
use super::{Entry, RECORD};
use crate::find::Names;
use crate::scope::{Scope, bytes, is_within};

/// The index as one commit left it.
#[derive(Default)]
pub(crate) struct Snapshot {
    pub(crate) folder: PathBuf,
    pub(crate) segments: Vec<Segment>,
    long_texts: HashMap<PathBuf, LongText>,
}

/// The documents of a text that is stored in parts.
#[derive(Default)]
struct LongText {
    /// That of the file, once it has been stored with these parts.
    file: Option<Place>,
    parts: HashMap<PartKey, Place>,
}

/// A document, and the place of its segment in a snapshot.
type Place = (usize, DocId);
pub(super) type Address<'a> = (&'a Segment, DocId);

/// A set of files that were written together. It never changes, except that files are struck out.
pub(crate) struct Segment {
    pub(crate) reader: SegmentReader,
    /// The [`File::number`] of its first document.
    pub(crate) base: usize,
    lengths: FieldNormReader,
    /// The summed lengths of the parts, for each file that is stored in them.
    long_lengths: HashMap<DocId, u32>,
    catalog: Arc<Catalog>,
}

/// What is kept in memory of a segment, and handed on from one snapshot to the next.
struct Catalog {
    entries: Vec<Entry>,
    /// The documents of long texts: their parts and their files.
    long: Vec<DocId>,
    by_path: OnceLock<Vec<DocId>>,
    names: OnceLock<Vec<Names>>,
    outdated: OnceLock<Vec<DocId>>,
}

/// A file in a snapshot.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    segment: &'a Segment,
    doc: DocId,
}

impl Snapshot {
    pub(super) fn open(folder: &Path, earlier: &Self) -> tantivy::Result<Self> {
        let (mut segments, mut base) = (Vec::new(), 0);
        for reader in segment_readers(folder)? {
            let same = |old: &&Segment| old.reader.segment_id() == reader.segment_id();
            let catalog = match earlier.segments.iter().find(same) {
                Some(old) => Arc::clone(&old.catalog),
                None => Arc::new(Catalog::load(&reader)?),
            };
            let lengths = reader.get_fieldnorms_reader(FIELDS.body)?;
            let length = catalog.entries.len();
            segments.push(Segment {
                reader,
                base,
                lengths,
                long_lengths: HashMap::default(),
                catalog,
            });
            base += length;
        }
        let long_texts = long_texts(&segments);
        for LongText { file, parts } in long_texts.values() {
            let length = parts.values().map(|&(at, doc)| segments[at].lengths.fieldnorm(doc)).sum();
            if let Some((at, doc)) = *file {
                segments[at].long_lengths.insert(doc, length);
            }
        }
        Ok(Self { folder: folder.to_owned(), segments, long_texts })
    }

    /// One more than the highest [`File::number`].
    pub(crate) fn numbers(&self) -> usize {
        self.segments.last().map_or(0, |last| last.base + last.catalog.entries.len())
    }

    /// The files that may be shown.
    pub(crate) fn visible(&self) -> impl Iterator<Item = File<'_>> {
        self.segments.iter().flat_map(Segment::files).filter(|file| file.is_visible())
    }

    /// The files that have a reader, and that another version of Jipsa has dealt with.
    pub(crate) fn outdated(&self) -> impl Iterator<Item = File<'_>> {
        self.segments.iter().flat_map(|segment| {
            let is_due = |it: &Entry| it.is_outdated() && Format::of(&it.path).is_some();
            let entries = (0..).zip(&segment.catalog.entries);
            let docs = || entries.filter(|(_, it)| is_due(it)).map(|(doc, _)| doc).collect();
            segment.catalog.outdated.get_or_init(docs).iter().filter_map(|&doc| segment.file(doc))
        })
    }

    pub(crate) fn get(&self, path: &Path) -> Option<File<'_>> {
        self.segments.iter().find_map(|segment| {
            segment.starting_with(path).next().filter(|file| bytes(&file.path) == bytes(path))
        })
    }

    pub(crate) fn within<'a>(
        &'a self,
        scope: &'a Scope,
    ) -> Box<dyn Iterator<Item = File<'a>> + 'a> {
        let Scope::Below(paths) = scope else {
            return Box::new(self.segments.iter().flat_map(Segment::files));
        };
        Box::new(paths.iter().flat_map(|path| {
            let files = self.segments.iter().flat_map(|segment| segment.starting_with(path));
            files.filter(|file| is_within(&file.path, path))
        }))
    }

    /// The parts that are stored of a file's text, and those prepared for its next.
    pub(super) fn part_keys(&self, path: &Path) -> impl Iterator<Item = PartKey> {
        self.long_texts.get(path).into_iter().flat_map(|text| text.parts.keys().copied())
    }

    pub(super) fn part_address(&self, path: &Path, key: PartKey) -> Option<Address<'_>> {
        let &(at, doc) = self.long_texts.get(path)?.parts.get(&key)?;
        Some((&self.segments[at], doc))
    }

    /// The file that a document is a part of, unless it has been struck out.
    pub(super) fn owner(&self, (segment, doc): Address<'_>) -> Option<File<'_>> {
        let entry = &segment.catalog.entries[doc as usize];
        entry.part_key().filter(|_| !segment.reader.is_deleted(doc))?;
        let (at, doc) = self.long_texts.get(&entry.path)?.file?;
        self.segments[at].file(doc)
    }
}

/// A writer deletes files only after a commit, so they were all there if none came in between.
fn segment_readers(folder: &Path) -> tantivy::Result<Vec<SegmentReader>> {
    let index = schema::open(Directory::for_reading(folder)?)?;
    loop {
        let record = fs::read(folder.join(RECORD))?;
        let readers = index.searchable_segments()?.iter().map(SegmentReader::open).collect();
        if record == fs::read(folder.join(RECORD))? {
            return readers;
        }
    }
}

fn long_texts(segments: &[Segment]) -> HashMap<PathBuf, LongText> {
    let mut texts = HashMap::<_, LongText>::default();
    for (at, Segment { reader, catalog, .. }) in segments.iter().enumerate() {
        for &doc in catalog.long.iter().filter(|&&doc| !reader.is_deleted(doc)) {
            let entry = &catalog.entries[doc as usize];
            let text = texts.entry(entry.path.clone()).or_default();
            match entry.part_key() {
                Some(key) => _ = text.parts.insert(key, (at, doc)),
                None => text.file = Some((at, doc)),
            }
        }
    }
    texts
}

impl Segment {
    /// The file of a document, unless it has been struck out or is only a part of a text.
    pub(crate) fn file(&self, doc: DocId) -> Option<File<'_>> {
        let is_part = || {
            self.catalog.long.binary_search(&doc).is_ok()
                && self.catalog.entries[doc as usize].part_key().is_some()
        };
        (!self.reader.is_deleted(doc) && !is_part()).then_some(File { segment: self, doc })
    }

    /// The name of every document, struck out or not, in blocks, each with its first document and
    /// its entries.
    pub(crate) fn names(&self) -> impl Iterator<Item = (DocId, (&Names, &[Entry]))> {
        let block = |entries: &[Entry]| entries.iter().map(|it| &*it.path).collect();
        let blocks = || self.catalog.entries.par_chunks(Names::BLOCK).map(block).collect();
        let names = self.catalog.names.get_or_init(blocks).iter();
        (0..).step_by(Names::BLOCK).zip(names.zip(self.catalog.entries.chunks(Names::BLOCK)))
    }

    fn files(&self) -> impl Iterator<Item = File<'_>> {
        (0..self.reader.max_doc()).filter_map(|doc| self.file(doc))
    }

    /// The files whose path starts with these very bytes, in order.
    fn starting_with<'a>(&'a self, prefix: &Path) -> impl Iterator<Item = File<'a>> {
        let path = |doc: &DocId| bytes(&self.catalog.entries[*doc as usize].path);
        let sorted = self.catalog.by_path.get_or_init(|| {
            let is_file = |doc: &DocId| self.catalog.entries[*doc as usize].part_key().is_none();
            let mut docs: Vec<DocId> = (0..self.reader.max_doc()).filter(is_file).collect();
            docs.sort_unstable_by_key(path);
            docs
        });
        let first = sorted.partition_point(|doc| path(doc) < bytes(prefix));
        let docs =
            sorted[first..].iter().take_while(move |doc| path(doc).starts_with(bytes(prefix)));
        docs.filter_map(|&doc| self.file(doc))
    }
}

impl Catalog {
    fn load(reader: &SegmentReader) -> tantivy::Result<Self> {
        let missing = || io::Error::other("a file has no entry");
        let column = reader.fast_fields().bytes(ENTRY_COLUMN)?.ok_or_else(missing)?;
        let (mut encoded, mut spans) = (Vec::new(), Vec::with_capacity(column.num_terms()));
        let mut stream = column.dictionary().stream()?;
        while stream.advance() {
            spans.push(encoded.len()..encoded.len() + stream.key().len());
            encoded.extend_from_slice(stream.key());
        }
        let mut entries = Vec::with_capacity(reader.max_doc() as usize);
        for doc in 0..reader.max_doc() {
            let span = column.ords().first(doc).and_then(|ord| spans.get(ord as usize));
            let entry = Entry::decode(&encoded[span.ok_or_else(missing)?.clone()]);
            entries.push(entry.map_err(io::Error::other)?);
        }
        let is_long = |entry: &Entry| entry.is_in_parts() || entry.part_key().is_some();
        Ok(Self {
            long: (0..).zip(&entries).filter(|(_, it)| is_long(it)).map(|(doc, _)| doc).collect(),
            entries,
            by_path: OnceLock::new(),
            names: OnceLock::new(),
            outdated: OnceLock::new(),
        })
    }
}

impl<'a> File<'a> {
    /// Its place among all documents of the snapshot.
    pub(crate) fn number(self) -> usize {
        self.segment.base + self.doc as usize
    }

    /// About how many terms its text has.
    pub(crate) fn length(self) -> u32 {
        match self.segment.lengths.fieldnorm(self.doc) {
            0 => self.segment.long_lengths.get(&self.doc).copied().unwrap_or(0),
            length => length,
        }
    }

    pub(super) fn address(self) -> Address<'a> {
        (self.segment, self.doc)
    }

    pub(crate) fn entry(self) -> &'a Entry {
        &self.segment.catalog.entries[self.doc as usize]
    }
}

impl Deref for File<'_> {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        self.entry()
    }
}
