//! Reading only the end of a long text file that has grown, as a log does.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use jipsa_extract::{Extractor, Format, Limits};
use jipsa_platform::files;
use xxhash_rust::xxh3::Xxh3;

use crate::store::{Body, Content, OPENING, Snapshot, Source, State, Text};
use crate::{Index, Skip};

/// The bytes that are read of the file's top, and above its last part: enough to tell its encoding,
/// its columns, and what a secret stands under.
const CONTEXT: u64 = 16 << 10;
/// How many bytes of the file are read for each of its last part, if fewer didn't reach back to
/// its start. UTF-16 takes two, and colour codes and pictures are left out of the text.
const STRETCHES: [u64; 3] = [1, 3, 16];
/// A file that has gained more is read whole, in the worker.
const MOST_GAINED: u64 = 4 << 20;

/// Whether a file is worth reading on from its end, should it grow. A shorter one soon is read whole.
pub(super) fn applies(path: &Path, metadata: &Metadata, limits: Limits) -> bool {
    (OPENING as u64..=limits.file_size).contains(&metadata.len())
        && Format::of(path).is_some_and(Format::is_plain)
        && !files::is_placeholder(metadata)
}

/// What tells later whether the file still starts with its first `size` bytes.
pub(super) fn source(path: &Path, size: u64) -> io::Result<Source> {
    Digest::of(path)?.up_to(size)
}

/// What a file holds now, if that can be told without reading it whole.
pub(super) fn read_on(
    index: &Index,
    path: &Path,
    metadata: &Metadata,
    extractor: &Extractor,
) -> Option<Result<(Text, Body), Skip>> {
    let (snapshot, size) = (index.store.snapshot().ok()?, metadata.len());
    let longest = index.settings.limits.text_size;
    let file = snapshot.get(path).filter(|file| !file.is_outdated())?;
    let has_grown = file.identity == files::identity(metadata) && size > file.stamp.size;
    match &file.state {
        State::Skipped(reason) if matches!(**reason, Skip::TooLarge(_)) => {
            (has_grown && size > longest).then(|| Err(Skip::clone(reason)))
        }
        _ => grown(&snapshot, path, size, longest, extractor).map(Ok),
    }
}

/// The text of a file that now has `size` bytes, if it has only gained some at its end since
/// `snapshot`, and not passed the `longest` that a text may be.
fn grown(
    snapshot: &Snapshot,
    path: &Path,
    size: u64,
    longest: u64,
    extractor: &Extractor,
) -> Option<(Text, Body)> {
    let file = snapshot.get(path)?;
    let mut outline = snapshot.outline(file).ok()??;
    let (known, length) = (outline.source?, outline.length());
    let gained = size.checked_sub(known.size).filter(|&gained| gained <= MOST_GAINED)?;
    let last = snapshot.last_part(file, &outline).ok()?;
    // The summary is that of the opening, which must be among what stays.
    if length - last.text().len() < OPENING || length as u64 + gained > longest {
        return None;
    }
    let mut digest = Digest::of(path).ok()?;
    if digest.up_to(known.size).ok()? != known {
        return None;
    }
    outline.source = Some(digest.up_to(size).ok()?);

    let read = |bytes| Content::new(extractor.extract_plain(bytes, Format::of(path)?).ok()?, path);
    let (bytes, before) = STRETCHES.into_iter().find_map(|stretch| {
        let start = known.size.checked_sub(stretch * (last.text().len() as u64 + 2 * CONTEXT))?;
        let bytes = top_and_end(&mut digest.file, start, size).ok()?;
        let before = read(bytes.get(..bytes.len().checked_sub(gained as usize)?)?.to_vec())?;
        let reaches = before.text.len() > last.text().len() + 2 * CONTEXT as usize;
        reaches.then_some((bytes, before))
    })?;
    Some((file.text()?, outline.grown(&last, &before, &read(bytes)?)?))
}

/// The first lines of a file, and then those from about `start` to `end`.
fn top_and_end(file: &mut File, start: u64, end: u64) -> io::Result<Vec<u8>> {
    let mut read = |start: u64, end: u64| {
        let mut bytes = vec![0; (end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    };
    // An even start keeps the pairs of UTF-16 together.
    let (top, rest) = (read(0, CONTEXT)?, read(start & !1, end)?);
    let top_end = line_starts(&top).next_back().unwrap_or(top.len());
    let rest_start = line_starts(&rest[..CONTEXT as usize]).next().unwrap_or(0);
    Ok([&top[..top_end], &rest[rest_start..]].concat())
}

/// In UTF-16 the line's end may have a zero after it, and a character may have half of one in it.
fn line_starts(bytes: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    let is_wide = bytes.contains(&0);
    memchr::memchr_iter(b'\n', bytes).filter_map(move |at| match is_wide {
        true => (bytes.get(at ^ 1) == Some(&0)).then_some((at | 1) + 1),
        false => Some(at + 1),
    })
}

/// The hash of a file as far as it has been read.
struct Digest {
    file: File,
    hasher: Xxh3,
    size: u64,
}

impl Digest {
    fn of(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::open(path)?, hasher: Xxh3::new(), size: 0 })
    }

    fn up_to(&mut self, size: u64) -> io::Result<Source> {
        let mut buffer = vec![0; 128 << 10];
        while self.size < size {
            let length = (size - self.size).min(buffer.len() as u64);
            let block = &mut buffer[..length as usize];
            self.file.read_exact(block)?;
            self.hasher.update(block);
            self.size += length;
        }
        Ok(Source { size, hash: self.hasher.digest() })
    }
}
