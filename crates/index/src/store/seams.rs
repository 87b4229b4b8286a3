//! Where a long text is cut into parts.
//!
//! The lines themselves decide, so that after an insertion the cuts soon fall where they did before.

use std::iter;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::Content;

/// The bytes of a part: at least this many, and about as many again.
const SMALLEST: usize = 32 << 10;
/// Beyond this many, it ends with the next line.
const LARGEST: usize = 128 << 10;
/// A longer line of running text counts as several.
const LONGEST_LINE: usize = 4 << 10;

/// The extents of the parts from `start` on, which is the start of one.
pub(super) fn parts(content: &Content, start: usize) -> Vec<Range<usize>> {
    let text = content.text.as_bytes();
    let mut parts = Vec::new();
    let (mut part, mut line) = (start, start);
    for end in line_ends(content).into_iter().filter(|&end| start < end && end < text.len()) {
        let is_drawn = || xxh3_64(&text[line..end]) % (SMALLEST as u64) < (end - line) as u64;
        if end - part >= LARGEST || end - part >= SMALLEST && is_drawn() {
            parts.push(part..end);
            part = end;
        }
        line = end;
    }
    parts.push(part..text.len());
    parts
}

/// Where a part may end: never within a row of a table, nor before its first.
fn line_ends(content: &Content) -> Vec<usize> {
    let (text, mut ends, mut start) = (&content.text, Vec::new(), 0);
    for table in &content.tables {
        ends.extend(running_ends(text, start..table.span.start));
        ends.extend(table.rows(text).map(|row| row.end + 1));
        start = table.span.end + 1;
    }
    ends.extend(running_ends(text, start..text.len()));
    ends
}

fn running_ends(text: &str, mut rest: Range<usize>) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let ahead = text.get(rest.clone()).filter(|it| !it.is_empty())?;
        let line = &ahead[..ahead.floor_char_boundary(LONGEST_LINE)];
        let gap = (line.find('\n').or_else(|| line.rfind(' ')))
            .or_else(|| line.rfind(|c: char| c.is_ascii_punctuation()));
        rest.start += gap.map_or(line.len(), |gap| gap + 1);
        Some(rest.start)
    })
}
