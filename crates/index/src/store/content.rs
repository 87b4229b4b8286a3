use std::ops::Range;

use jipsa_extract::{Document, Section};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{Table, Text};
use crate::crawl::secrets;
use crate::{Location, terms};

const SECTION_BREAK: &str = "\n\n";

/// The text of a file. Term positions, passages and cursors are all byte offsets into it.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Content {
    pub(crate) text: String,
    /// Where each section starts.
    sections: Vec<(usize, Option<Location>)>,
    pub(crate) tables: Vec<Table>,
}

impl Content {
    /// The document's text less any private keys, or `None` if those are a good part of it.
    pub(crate) fn without_secrets(document: Document) -> Option<Self> {
        let mut content = Self::default();
        let mut secret_bytes = 0;
        for Section { location, mut text, mut tables } in document.sections {
            if let removed @ 1.. = secrets::remove_keys(&mut text) {
                secret_bytes += removed;
                tables.clear();
            }
            if !content.text.is_empty() {
                content.text.push_str(SECTION_BREAK);
            }
            content.sections.push((content.text.len(), location));
            content.tables.extend(tables.into_iter().map(|it| Table::new(it, content.text.len())));
            content.text.push_str(&text);
        }
        (secret_bytes * 4 <= content.text.len()).then_some(content)
    }

    pub(super) fn decode(bytes: &[u8]) -> postcard::Result<Self> {
        let ((text, sections), rest) = postcard::take_from_bytes(bytes)?;
        Ok(Self { text, sections, tables: super::appended(rest)? })
    }

    /// The table that an offset is in, or else the next one.
    pub(crate) fn table_from(&self, offset: usize) -> Option<&Table> {
        self.tables.get(self.tables.partition_point(|table| table.span.end <= offset))
    }

    pub(crate) fn summary(&self) -> Text {
        Text { id: xxh3_64(self.text.as_bytes()), is_korean: terms::is_korean(&self.text) }
    }

    /// The extent and location of the section around an offset.
    pub(crate) fn section(&self, offset: usize) -> (Range<usize>, Option<&Location>) {
        let (before, after) =
            self.sections.split_at(self.sections.partition_point(|(start, _)| *start <= offset));
        let start = before.last().map_or(0, |(start, _)| *start);
        let end = after.first().map_or(self.text.len(), |(start, _)| *start);
        (start..end, before.last().and_then(|(_, location)| location.as_ref()))
    }
}
