//! A file's text in the form in which it is stored.
//!
//! A long one is stored in parts, each a document of its own under the hash of its content. Writing
//! it again then costs only the parts that changed, and quoting it only those that are quoted.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::part::{Part, PartKey};
use super::{Content, seams};

/// The most bytes of text that are stored in one piece.
pub(crate) const LONGEST_WHOLE: usize = 256 << 10;

pub(crate) enum Body {
    Whole(Content),
    /// With those of its parts that may not be stored yet.
    InParts(Outline, Vec<(PartKey, Part)>),
}

/// What the document of a long file holds in the place of its text.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Outline {
    items: Vec<Item>,
    /// What the text was read from, if it can be read on from there.
    pub(crate) source: Option<Source>,
}

/// What is known of a part without loading it.
#[derive(Serialize, Deserialize)]
struct Item {
    key: PartKey,
    length: usize,
    /// How many rows it has of each of its tables.
    rows: Vec<usize>,
    continues_table: bool,
}

/// The first bytes of a file.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) size: u64,
    pub(crate) hash: u64,
}

impl Body {
    pub(crate) fn new(content: Content, source: Option<Source>) -> postcard::Result<Self> {
        if content.text.len() <= LONGEST_WHOLE {
            return Ok(Self::Whole(content));
        }
        Outline { items: Vec::new(), source }.continued(&content, 0)
    }

    /// The bytes of text that it holds.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Whole(content) => content.text.len(),
            Self::InParts(_, parts) => parts.iter().map(|(_, part)| part.text().len()).sum(),
        }
    }
}

impl Outline {
    /// The body after its file has grown, given the `last` part and two readings of the file's end:
    /// `before` and `after` it grew. `None` if those differ from a reading of the whole.
    pub(crate) fn grown(mut self, last: &Part, before: &Content, after: &Content) -> Option<Body> {
        let kept = before.text.strip_suffix(last.text()).filter(|kept| !kept.is_empty())?;
        let above = |content| Part::cut(content, 0..kept.len());
        let agrees = after.text.len() > kept.len()
            && after.text.starts_with(kept)
            && Part::cut(before, kept.len()..before.text.len()) == *last
            && above(before) == above(after);
        self.items.pop().filter(|_| agrees)?;
        self.continued(after, kept.len()).ok()
    }

    /// The body that goes on with `content` from `start`.
    fn continued(mut self, content: &Content, start: usize) -> postcard::Result<Body> {
        let mut parts = Vec::new();
        for span in seams::parts(content, start) {
            let (length, part) = (span.len(), Part::cut(content, span));
            let Content { text, tables, .. } = &part.content;
            let rows = tables.iter().map(|table| table.rows(text).count()).collect();
            let key = part.key()?;
            self.items.push(Item { key, length, rows, continues_table: part.continues_table });
            parts.push((key, part));
        }
        Ok(Body::InParts(self, parts))
    }

    /// The bytes of the whole text.
    pub(crate) fn length(&self) -> usize {
        self.items.iter().map(|item| item.length).sum()
    }

    /// Each part with its extent in the text, in order.
    pub(super) fn parts(&self) -> impl Iterator<Item = (PartKey, Range<usize>)> {
        self.items.iter().scan(0, |end, item| {
            *end += item.length;
            Some((item.key, *end - item.length..*end))
        })
    }

    /// Whether the parts at these places are neighbours, or have only rows of one table between them.
    pub(super) fn can_join(&self, earlier: usize, later: usize) -> bool {
        let is_all_rows = |item: &Item| item.continues_table && item.rows.len() == 1;
        earlier + 1 == later
            || self.items[later].continues_table
                && self.items[earlier + 1..later].iter().all(is_all_rows)
    }

    /// How many rows of the first table in the part at this place are in earlier parts.
    pub(super) fn rows_before(&self, place: usize) -> usize {
        let pairs = self.items[..=place].windows(2).rev();
        let earlier = pairs.take_while(|pair| pair[1].continues_table).map(|pair| &pair[0]);
        rows_of_one_table(earlier, <[usize]>::last)
    }

    /// How many rows of the last table in the part at this place are in later parts.
    pub(super) fn rows_after(&self, place: usize) -> usize {
        let later = self.items[place + 1..].iter().take_while(|item| item.continues_table);
        rows_of_one_table(later, <[usize]>::first)
    }
}

/// Sums up to the first part that has another table as well.
fn rows_of_one_table<'a>(
    items: impl Iterator<Item = &'a Item>,
    own: fn(&[usize]) -> Option<&usize>,
) -> usize {
    let mut rows = 0;
    for item in items {
        rows += own(&item.rows).unwrap_or(&0);
        if item.rows.len() > 1 {
            break;
        }
    }
    rows
}
