//! One file of vectors: every passage's [`Head`], then every passage's numbers.
//!
//! A shard is named after its checksum, and never changes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use foldhash::HashMap;
use memmap2::Mmap;
use xxhash_rust::xxh3::Xxh3;
use zerocopy::little_endian::{F32, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::vector::{Probe, restore};
use crate::store::TextId;

pub(super) const EXTENSION: &str = "shard";
/// Marks the passages of a text that has more to come.
const PARTIAL: u32 = 1 << 31;

pub(super) struct Shard {
    pub(super) path: PathBuf,
    written: SystemTime,
    bytes: Mmap,
    dimensions: usize,
    rows: usize,
    by_hash: OnceLock<HashMap<u64, u32>>,
}

/// A stretch of a text, and its vector.
#[derive(Clone, Copy)]
pub(crate) struct Passage<'a> {
    pub(crate) head: &'a Head,
    pub(crate) numbers: &'a [u8],
}

#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(crate) struct Head {
    pub(crate) text: U64,
    /// The hash of the passage alone.
    pub(crate) hash: U64,
    /// Where it starts in the text, and [`PARTIAL`].
    start: U32,
    /// What one step of its numbers is worth.
    pub(crate) scale: F32,
}

impl Head {
    pub(crate) fn new(text: TextId, hash: u64, start: u32, scale: f32, is_whole: bool) -> Self {
        let start = if is_whole { start } else { start | PARTIAL };
        Self { text: text.into(), hash: hash.into(), start: start.into(), scale: scale.into() }
    }

    /// Where the passage starts in the text.
    pub(crate) fn start(&self) -> usize {
        (self.start.get() & !PARTIAL) as usize
    }

    /// Whether every passage of the text is stored with it.
    pub(super) fn is_whole(&self) -> bool {
        self.start.get() & PARTIAL == 0
    }
}

impl Passage<'_> {
    pub(crate) fn cosine(self, probe: &Probe) -> f32 {
        probe.cosine(self.numbers, self.head.scale.get())
    }

    pub(crate) fn vector(self) -> Vec<f32> {
        restore(self.numbers, self.head.scale.get())
    }
}

impl Shard {
    pub(super) fn open(path: &Path, dimensions: usize) -> io::Result<Self> {
        let file = File::open(path)?;
        let written = file.metadata()?.modified()?;
        #[allow(unsafe_code)]
        // SAFETY: A shard gets its name only when complete. After that it is only ever deleted,
        // which leaves a mapping intact.
        let bytes = unsafe { Mmap::map(&file)? };
        let row = size_of::<Head>() + dimensions;
        if !bytes.len().is_multiple_of(row) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let rows = bytes.len() / row;
        Ok(Self {
            path: path.to_owned(),
            written,
            bytes,
            dimensions,
            rows,
            by_hash: OnceLock::new(),
        })
    }

    /// Whether it is the file now at `path`. One made in place of a damaged one has the same name.
    pub(super) fn is_at(&self, path: &Path) -> bool {
        let written = || path.metadata().and_then(|it| it.modified()).ok();
        self.path == path && written() == Some(self.written)
    }

    pub(super) fn len(&self) -> usize {
        self.rows
    }

    pub(super) fn passage(&self, row: u32) -> Passage<'_> {
        let start = self.rows * size_of::<Head>() + row as usize * self.dimensions;
        let numbers = &self.bytes[start..start + self.dimensions];
        Passage { head: &self.heads()[row as usize], numbers }
    }

    /// Each text with its rows.
    pub(super) fn texts(&self) -> impl Iterator<Item = (TextId, Range<u32>)> {
        self.heads().chunk_by(|a, b| a.text == b.text).scan(0, |next, heads| {
            let start = *next;
            *next += heads.len() as u32;
            Some((heads[0].text.get(), start..*next))
        })
    }

    pub(super) fn twin(&self, hash: u64) -> Option<Passage<'_>> {
        let hashes = || self.heads().iter().map(|head| head.hash.get()).zip(0..).collect();
        self.by_hash.get_or_init(hashes).get(&hash).map(|&row| self.passage(row))
    }

    fn heads(&self) -> &[Head] {
        <[Head]>::ref_from_prefix_with_elems(&self.bytes, self.rows).map_or(&[], |(heads, _)| heads)
    }
}

/// Writes a shard, unless there are no passages, and returns its path.
pub(super) fn write(folder: &Path, passages: &[Passage<'_>]) -> io::Result<Option<PathBuf>> {
    if passages.is_empty() {
        return Ok(None);
    }
    jipsa_platform::files::create_private_folder(folder)?;
    let draft = folder.join("draft");
    let mut file = BufWriter::new(File::create(&draft)?);
    let mut checksum = Xxh3::new();
    let heads = passages.iter().map(|passage| passage.head.as_bytes());
    for bytes in heads.chain(passages.iter().map(|passage| passage.numbers)) {
        checksum.update(bytes);
        file.write_all(bytes)?;
    }
    file.into_inner()?.sync_all()?;
    let path = folder.join(name(&checksum));
    jipsa_platform::files::replace(&draft, &path)?;
    Ok(Some(path))
}

pub(super) fn is_sound(path: &Path) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut checksum = Xxh3::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        checksum.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(path.ends_with(name(&checksum)))
}

fn name(checksum: &Xxh3) -> String {
    format!("{:016x}.{EXTENSION}", checksum.digest())
}
