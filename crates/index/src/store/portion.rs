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

/// Some stretches of a text, put together under offsets of their own.
#[derive(Default)]
pub(crate) struct Portion {
    pub(crate) content: Content,
    /// The extent of each in the whole text, and its start in `content`.
    stretches: Vec<(Range<usize>, usize)>,
}

impl Portion {
    pub(crate) fn whole(content: Content) -> Self {
        Self { stretches: vec![(0..content.text.len(), 0)], content }
    }

    pub(crate) fn contains(&self, offset: usize) -> bool {
        self.stretch_at(offset).is_some_and(|(span, _)| span.contains(&offset))
    }

    /// Where an offset into the whole text is in `content`, or the nearest place that is there.
    pub(crate) fn inner(&self, offset: usize) -> usize {
        let Some((span, start)) = self.stretch_at(offset) else { return 0 };
        let inner = offset.clamp(span.start, span.end) - span.start + start;
        self.content.text.floor_char_boundary(inner)
    }

    /// Where an offset into `content` is in the whole text.
    pub(crate) fn outer(&self, offset: usize) -> usize {
        let later = self.stretches.partition_point(|(_, start)| *start <= offset);
        let stretch = self.stretches.get(later.saturating_sub(1));
        stretch.map_or(0, |(span, start)| span.start + offset.saturating_sub(*start))
    }

    fn stretch_at(&self, offset: usize) -> Option<&(Range<usize>, usize)> {
        let later = self.stretches.partition_point(|(span, _)| span.start <= offset);
        self.stretches.get(later.saturating_sub(1))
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
        self.portion_around(file, &[span])
    }

    /// The same for several `spans`, which are in order. What lies far between them is left out.
    pub(crate) fn portion_around(&self, file: File<'_>, spans: &[Range<usize>]) -> Result<Portion> {
        let Some(outline) = self.outline(file)? else {
            let content =
                self.stored(file.address(), |bytes| Content::decode(bytes, &file.path))?;
            return Ok(Portion::whole(content.unwrap_or_default()));
        };
        let length = outline.length();
        let is_wanted = |own: &Range<usize>| {
            let next = spans.partition_point(|it| it.end.saturating_add(MARGIN) <= own.start);
            spans.get(next).is_some_and(|it| it.start.min(length) < own.end + MARGIN)
        };
        let (mut portion, mut places) = (Portion::default(), Vec::new());
        for (place, (key, span)) in outline.parts().enumerate() {
            if is_wanted(&span) {
                let follows = places.last().is_some_and(|&last| outline.can_join(last, place));
                let start = self.part(file, key)?.add_to(&mut portion.content, follows);
                portion.stretches.push((span, start));
                places.push(place);
            }
        }
        let tables = &mut portion.content.tables;
        if let Some((table, &first)) = tables.first_mut().zip(places.first()) {
            table.rows_before = outline.rows_before(first);
        }
        if let Some((table, &last)) = tables.last_mut().zip(places.last()) {
            table.rows_after = outline.rows_after(last);
        }
        Ok(portion)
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
