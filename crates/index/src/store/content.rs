use std::ops::Range;
use std::path::Path;

use jipsa_extract::{Document, Section};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Table, Text};
use crate::crawl::secrets;
use crate::{Location, blots, terms};

/// How much of a text stands for the whole: a long novel, but not all of a log.
pub(crate) const OPENING: usize = 1 << 20;
const SECTION_BREAK: &str = "\n\n";

/// The text of a file. Term positions, passages and cursors are all byte offsets into it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Content {
    pub(crate) text: String,
    /// Where each section starts.
    pub(super) sections: Vec<(usize, Option<Location>)>,
    pub(crate) tables: Vec<Table>,
    /// Where the secrets are that only the user may see, in order and apart.
    pub(super) secrets: Vec<Range<usize>>,
}

impl Content {
    /// The document's text less any private keys, or `None` if those are a good part of it.
    pub(crate) fn new(document: Document, path: &Path) -> Option<Self> {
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
        (secret_bytes * 4 <= content.text.len()).then(|| content.with_secrets_found(path))
    }

    pub(super) fn decode(bytes: &[u8], path: &Path) -> postcard::Result<Self> {
        let ((text, sections), rest) = postcard::take_from_bytes(bytes)?;
        let ((tables, secrets), _) = super::appended(rest)?;
        let content = Self { text, sections, tables, secrets };
        Ok(if rest.is_empty() { content.with_secrets_found(path) } else { content })
    }

    /// The same with its secrets blotted out, if it has any. Every offset keeps its meaning.
    pub(crate) fn blotted(&self) -> Option<Self> {
        self.secrets.first()?;
        let text = blots::over(&self.text, &self.secrets);
        let section = |(start, location): &(usize, Option<Location>)| match location {
            Some(Location::Heading(name))
                if text[*start..].lines().next().is_some_and(blots::are_in) =>
            {
                (*start, Some(Location::Heading(blots::all_over(name))))
            }
            _ => (*start, location.clone()),
        };
        let sections = self.sections.iter().map(section).collect();
        Some(Self { text, sections, tables: self.tables.clone(), secrets: Vec::new() })
    }

    /// They are sought in the whole text, since a passage may lack its heading or its header.
    pub(crate) fn with_secrets_found(mut self, path: &Path) -> Self {
        self.secrets = jipsa_secrets::find(&self.text, &path.to_string_lossy());
        for (start, location) in &self.sections {
            if let Some(Location::Sheet(name) | Location::Attachment(name)) = location
                && jipsa_secrets::is_named_for_secrets(name)
            {
                let found = jipsa_secrets::find(&self.text[self.section(*start).0], name);
                self.secrets.extend(found.into_iter().map(|it| start + it.start..start + it.end));
            }
        }
        self.secrets.sort_by_key(|secret| secret.start);
        self.secrets.dedup_by(|next, last| {
            let overlaps = next.start < last.end;
            last.end = if overlaps { last.end.max(next.end) } else { last.end };
            overlaps
        });
        self
    }

    /// The table that an offset is in, or else the next one.
    pub(crate) fn table_from(&self, offset: usize) -> Option<&Table> {
        self.tables.get(self.tables.partition_point(|table| table.span.end <= offset))
    }

    /// The stretch of one section around an offset that holds no piece of another row.
    pub(crate) fn running_text(&self, offset: usize) -> Range<usize> {
        let (section, _) = self.section(offset);
        let ends = self.tables.iter().map(|table| table.span.end);
        let start = ends.take_while(|&end| end <= offset).fold(section.start, usize::max);
        match self.table_from(offset) {
            None => start..section.end,
            Some(table) if offset < table.span.start => start..section.end.min(table.span.start),
            Some(table) => {
                let row = table.rows(&self.text).find(|row| row.contains(&offset));
                row.unwrap_or(start..table.header.end.max(offset))
            }
        }
    }

    /// It is that of the opening, and so stays the same while a long text grows.
    pub(crate) fn summary(&self) -> Text {
        let opening = &self.text[..self.text.floor_char_boundary(OPENING)];
        Text { id: xxh3_64(opening.as_bytes()), is_korean: terms::is_korean(opening) }
    }

    /// The extent and location of the section around an offset.
    pub(crate) fn section(&self, offset: usize) -> (Range<usize>, Option<&Location>) {
        let (before, after) = self.sections.split_at(self.sections_up_to(offset));
        let start = before.last().map_or(0, |(start, _)| *start);
        let end = after.first().map_or(self.text.len(), |(start, _)| *start);
        (start..end, before.last().and_then(|(_, location)| location.as_ref()))
    }

    pub(super) fn sections_up_to(&self, offset: usize) -> usize {
        self.sections.partition_point(|(start, _)| *start <= offset)
    }
}
