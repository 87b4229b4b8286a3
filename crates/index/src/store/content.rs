use std::ops::Range;

use jipsa_extract::{Document, Section};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Text;
use crate::crawl::secrets;
use crate::{Location, terms};

const SECTION_BREAK: &str = "\n\n";

/// The text of a file. Term positions, passages and cursors are all byte offsets into it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Content {
    pub(crate) text: String,
    /// Where each section starts.
    sections: Vec<(usize, Option<Location>)>,
}

impl Content {
    /// The document's text less any private keys, or `None` if those are a good part of it.
    pub(crate) fn without_secrets(document: Document) -> Option<Self> {
        let mut content = Self::default();
        let mut secret_bytes = 0;
        for Section { location, mut text, .. } in document.sections {
            secret_bytes += secrets::remove_keys(&mut text);
            if !content.text.is_empty() {
                content.text.push_str(SECTION_BREAK);
            }
            content.sections.push((content.text.len(), location));
            content.text.push_str(&text);
        }
        (secret_bytes * 4 <= content.text.len()).then_some(content)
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
