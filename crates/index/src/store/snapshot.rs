use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use jipsa_extract::Format;
use rayon::prelude::*;
use tantivy::fieldnorm::FieldNormReader;
use tantivy::schema::Value;
use tantivy::{DocId, ReloadPolicy, SegmentReader, TantivyDocument, TantivyError};

use super::schema::{self, ENTRY_COLUMN, FIELDS};
use super::{Content, Entry};
use crate::find::Names;
use crate::scope::{Scope, bytes, is_within};
use crate::{Error, Result};

/// The index as one commit left it.
#[derive(Default)]
pub(crate) struct Snapshot {
    pub(crate) folder: PathBuf,
    pub(crate) segments: Vec<Segment>,
}

/// A set of files that were written together. It never changes, except that files are struck out.
pub(crate) struct Segment {
    pub(crate) reader: SegmentReader,
    /// The [`File::number`] of its first document.
    pub(crate) base: usize,
    lengths: FieldNormReader,
    catalog: Arc<Catalog>,
}

/// What is kept in memory of a segment, and handed on from one snapshot to the next.
struct Catalog {
    entries: Vec<Entry>,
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
        let index = schema::open(folder)?;
        let (mut segments, mut base) = (Vec::new(), 0);
        for reader in segment_readers(&index)? {
            let same = |old: &&Segment| old.reader.segment_id() == reader.segment_id();
            let catalog = match earlier.segments.iter().find(same) {
                Some(old) => Arc::clone(&old.catalog),
                None => Arc::new(Catalog::load(&reader)?),
            };
            let lengths = reader.get_fieldnorms_reader(FIELDS.body)?;
            let length = catalog.entries.len();
            segments.push(Segment { reader, base, lengths, catalog });
            base += length;
        }
        Ok(Self { folder: folder.to_owned(), segments })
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

    /// The beginning of a file's text, by which its meaning is judged: a mebibyte at most.
    pub(crate) fn opening(&self, file: File<'_>) -> Result<String> {
        let mut text = self.content(file)?.text;
        text.truncate(text.floor_char_boundary(super::content::OPENING));
        Ok(text)
    }

    /// The text of a file, which is empty if it has none.
    pub(crate) fn content(&self, file: File<'_>) -> Result<Content> {
        let store = file.segment.reader.get_store_reader(0).map_err(Error::store(&self.folder))?;
        let document: TantivyDocument = store.get(file.doc).map_err(Error::store(&self.folder))?;
        match document.get_first(FIELDS.content).and_then(|value| value.as_bytes()) {
            Some(bytes) => Content::decode(bytes, &file.path).map_err(Error::store(&self.folder)),
            None => Ok(Content::default()),
        }
    }
}

fn segment_readers(index: &tantivy::Index) -> tantivy::Result<Vec<SegmentReader>> {
    match index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into() {
        // The lock is a file, and only keeps a writer from deleting segments. Where it can't be
        // made, nobody is writing.
        Err(TantivyError::LockFailure(..)) => {
            index.searchable_segments()?.iter().map(SegmentReader::open).collect()
        }
        reader => Ok(reader?.searcher().segment_readers().to_vec()),
    }
}

impl Segment {
    /// The file of a document, unless it has been struck out.
    pub(crate) fn file(&self, doc: DocId) -> Option<File<'_>> {
        (!self.reader.is_deleted(doc)).then_some(File { segment: self, doc })
    }

    /// The name of every document, struck out or not, in blocks, each with its first document.
    pub(crate) fn names(&self) -> impl Iterator<Item = (DocId, &Names)> {
        let block = |entries: &[Entry]| entries.iter().map(|it| &*it.path).collect();
        let blocks = || self.catalog.entries.par_chunks(Names::BLOCK).map(block).collect();
        (0..).step_by(Names::BLOCK).zip(self.catalog.names.get_or_init(blocks))
    }

    fn files(&self) -> impl Iterator<Item = File<'_>> {
        (0..self.reader.max_doc()).filter_map(|doc| self.file(doc))
    }

    /// The files whose path starts with these very bytes, in order.
    fn starting_with<'a>(&'a self, prefix: &Path) -> impl Iterator<Item = File<'a>> {
        let path = |doc: &DocId| bytes(&self.catalog.entries[*doc as usize].path);
        let sorted = self.catalog.by_path.get_or_init(|| {
            let mut docs: Vec<DocId> = (0..self.reader.max_doc()).collect();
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
        Ok(Self {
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
        self.segment.lengths.fieldnorm(self.doc)
    }

    pub(crate) fn address(self) -> (&'a Segment, DocId) {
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
