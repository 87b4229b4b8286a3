//! Loading a file's text, or as much of it as is needed.

use std::ops::Range;

use tantivy::TantivyDocument;
use tantivy::schema::Value;

use super::content::OPENING;
use super::part::{Part, PartKey};
use super::schema::FIELDS;
use super::snapshot::Address;
use super::table::LONGEST_ROW;
use super::{Content, File, Outline, Snapshot};
use crate::{Error, Result};

/// What is loaded on either side of a stretch, so that it is shown as it would be from the whole.
const MARGIN: usize = LONGEST_ROW + 2;

/// A stretch of a text, with offsets of its own.
pub(crate) struct Portion {
    pub(crate) content: Content,
    /// Where the stretch starts: in `content`, and in the whole text.
    lead: usize,
    start: usize,
}

impl Portion {
    pub(crate) fn whole(content: Content) -> Self {
        Self { content, lead: 0, start: 0 }
    }

    /// Where an offset into the whole text is in `content`.
    pub(crate) fn inner(&self, offset: usize) -> usize {
        let inner = offset.saturating_sub(self.start).saturating_add(self.lead);
        self.content.text.floor_char_boundary(inner)
    }

    /// Where an offset into `content` is in the whole text.
    pub(crate) fn outer(&self, offset: usize) -> usize {
        offset.saturating_sub(self.lead) + self.start
    }
}

impl Snapshot {
    /// The whole text of a file, which is empty if it has none.
    pub(crate) fn content(&self, file: File<'_>) -> Result<Content> {
        Ok(self.portion(file, 0..usize::MAX)?.content)
    }

    /// The beginning of a file's text, by which its meaning is judged: a mebibyte at most.
    pub(crate) fn opening(&self, file: File<'_>) -> Result<String> {
        let mut text = self.portion(file, 0..OPENING)?.content.text;
        text.truncate(text.floor_char_boundary(OPENING));
        Ok(text)
    }

    /// A file's text at `span` and around it, or its end if it is shorter.
    pub(crate) fn portion(&self, file: File<'_>, span: Range<usize>) -> Result<Portion> {
        let Some(outline) = self.outline(file)? else {
            let content =
                self.stored(file.address(), |bytes| Content::decode(bytes, &file.path))?;
            return Ok(Portion::whole(content.unwrap_or_default()));
        };
        let from = span.start.min(outline.length()).saturating_sub(MARGIN);
        let to = span.end.saturating_add(MARGIN);
        let parts = outline.parts().enumerate();
        let mut parts = parts.filter(|(_, (_, own))| from < own.end && own.start < to);
        let Some((first, (key, Range { start, .. }))) = parts.next() else {
            return Ok(Portion::whole(Content::default()));
        };
        let (mut joined, mut last) = (self.part(file, key)?, first);
        for (place, (key, _)) in parts {
            joined.append(self.part(file, key)?);
            last = place;
        }
        let Part { mut content, lead, .. } = joined;
        if let Some(table) = content.tables.first_mut() {
            table.rows_before = outline.rows_before(first);
        }
        if let Some(table) = content.tables.last_mut() {
            table.rows_after = outline.rows_after(last);
        }
        Ok(Portion { content, lead, start })
    }

    /// The outline of a file's text, if that is stored in parts.
    pub(crate) fn outline(&self, file: File<'_>) -> Result<Option<Outline>> {
        if !file.is_in_parts() {
            return Ok(None);
        }
        self.stored(file.address(), |bytes| postcard::from_bytes(bytes))
    }

    pub(crate) fn last_part(&self, file: File<'_>, outline: &Outline) -> Result<Part> {
        outline.parts().last().map_or_else(|| Ok(Part::default()), |(key, _)| self.part(file, key))
    }

    fn part(&self, file: File<'_>, key: PartKey) -> Result<Part> {
        let load = |address| self.stored(address, |bytes| postcard::from_bytes(bytes));
        let part = self.part_address(&file.path, key).map(load).transpose()?.flatten();
        part.ok_or_else(|| Error::store(&self.folder)("a part of a text is missing"))
    }

    fn stored<T>(
        &self,
        (segment, doc): Address<'_>,
        decode: impl FnOnce(&[u8]) -> postcard::Result<T>,
    ) -> Result<Option<T>> {
        let store = segment.reader.get_store_reader(0).map_err(Error::store(&self.folder))?;
        let document: TantivyDocument = store.get(doc).map_err(Error::store(&self.folder))?;
        let bytes = document.get_first(FIELDS.content).and_then(|value| value.as_bytes());
        bytes.map(decode).transpose().map_err(Error::store(&self.folder))
    }
}
