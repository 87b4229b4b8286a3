//! What a commit does.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use tantivy::IndexWriter;

use super::part::{Part, PartKey};
use super::{Body, Entry, Snapshot, schema};

pub(crate) enum Change<'a> {
    Put(Entry, Option<&'a Body>),
    /// Stores some parts of a file's text ahead of it, so that no one commit takes long.
    Prepare(&'a Path, &'a [(PartKey, Part)]),
    Remove(PathBuf),
}

impl Change<'_> {
    /// `latest` is what `writer` starts from.
    pub(super) fn apply(self, writer: &IndexWriter, latest: &Snapshot) -> tantivy::Result<()> {
        let (path, kept) = match &self {
            Self::Prepare(path, parts) => return add_parts(path, parts, writer, latest),
            Self::Put(entry, Some(Body::InParts(outline, parts))) => {
                add_parts(&entry.path, parts, writer, latest)?;
                (&entry.path, outline.parts().map(|(key, _)| key).collect())
            }
            Self::Put(Entry { path, .. }, _) | Self::Remove(path) => (path, HashSet::default()),
        };
        writer.delete_term(schema::key(path));
        for key in latest.part_keys(path).filter(|key| !kept.contains(key)) {
            writer.delete_term(schema::part_key(path, key));
        }
        if let Self::Put(entry, body) = self {
            writer.add_document(schema::document(entry, body)?)?;
        }
        Ok(())
    }
}

fn add_parts(
    path: &Path,
    parts: &[(PartKey, Part)],
    writer: &IndexWriter,
    latest: &Snapshot,
) -> tantivy::Result<()> {
    let mut seen = HashSet::default();
    for (key, part) in parts {
        if latest.part_address(path, *key).is_none() && seen.insert(key) {
            writer.add_document(schema::part_document(path, *key, part)?)?;
        }
    }
    Ok(())
}

impl Body {
    /// The parts to store ahead of it, in batches with about `bytes` of new text. There are
    /// none if one commit can take them all.
    pub(crate) fn preparations(
        &self,
        path: &Path,
        snapshot: &Snapshot,
        bytes: usize,
    ) -> Vec<&[(PartKey, Part)]> {
        let Self::InParts(_, parts) = self else { return Vec::new() };
        let (mut batches, mut first, mut size) = (Vec::new(), 0, 0);
        for (place, (key, part)) in parts.iter().enumerate() {
            if size >= bytes {
                batches.push(&parts[first..place]);
                (first, size) = (place, 0);
            }
            size += if snapshot.part_address(path, *key).is_some() { 0 } else { part.text().len() };
        }
        batches
    }

    /// Whether each of its parts is at hand or in `snapshot`. Another may have replaced some since
    /// the file was read.
    pub(crate) fn is_complete(&self, path: &Path, snapshot: &Snapshot) -> bool {
        let Self::InParts(outline, parts) = self else { return true };
        let at_hand: HashSet<_> = parts.iter().map(|(key, _)| *key).collect();
        let is_there = |key| at_hand.contains(&key) || snapshot.part_address(path, key).is_some();
        outline.parts().all(|(key, _)| is_there(key))
    }
}
