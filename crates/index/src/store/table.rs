use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A longer row is a page that was laid out with a table, and is dealt with as running text.
pub(super) const LONGEST_ROW: usize = 6_000;

/// Where a table is in a text. Both ranges are whole lines, without the last line's end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) span: Range<usize>,
    pub(crate) header: Range<usize>,
    /// How many of its rows lie outside the portion of the text that was loaded.
    #[serde(skip)]
    pub(crate) rows_before: usize,
    #[serde(skip)]
    pub(crate) rows_after: usize,
}

impl Table {
    /// The table of a section that starts at `offset`.
    pub(super) fn new(table: jipsa_extract::Table, offset: usize) -> Self {
        let shift = |range: Range<usize>| range.start + offset..range.end + offset;
        Self::at(shift(table.span), shift(table.header))
    }

    pub(super) fn at(span: Range<usize>, header: Range<usize>) -> Self {
        Self { span, header, rows_before: 0, rows_after: 0 }
    }

    /// Whether a row, or the header, is short enough to be kept whole.
    pub(crate) fn is_short(row: &Range<usize>) -> bool {
        row.len() <= LONGEST_ROW
    }

    /// The rows below the header, without their ends.
    pub(crate) fn rows(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        // Only CSV has no tabs, and only there may a cell hold a line break.
        let has_quoting = !text[self.header.clone()].contains('\t');
        let mut start = self.header.end + 1;
        std::iter::from_fn(move || {
            let rest = text.get(start..self.span.end)?;
            let quoted = has_quoting.then(|| quoted_row(rest)).flatten();
            let row = start..start + quoted.or_else(|| rest.find('\n')).unwrap_or(rest.len());
            start = row.end + 1;
            Some(row)
        })
    }

    /// The row at an offset, unless it is too long to be kept whole.
    pub(crate) fn row_at(&self, text: &str, offset: usize) -> Option<Range<usize>> {
        let row = self.rows(text).find(|row| row.end >= offset)?;
        (row.start <= offset && Self::is_short(&row)).then_some(row)
    }

    /// The header with its line's end, to go above rows that are shown apart from it.
    pub(crate) fn heading(&self, text: &str) -> String {
        let header = Some(self.header.clone()).filter(Self::is_short);
        header.map(|header| format!("{}\n", &text[header])).unwrap_or_default()
    }
}

/// The bytes of the first row of CSV, unless a quote in it is never closed.
fn quoted_row(text: &str) -> Option<usize> {
    let (mut is_quoted, mut may_open) = (false, true);
    for (at, byte) in text.bytes().enumerate().take(LONGEST_ROW) {
        // A quote opens at the start of a cell, or right after one that closed, which escapes it.
        match byte {
            b'"' if is_quoted || may_open => (is_quoted, may_open) = (!is_quoted, true),
            b'\n' if !is_quoted => return Some(at),
            _ => may_open = matches!(byte, b',' | b';' | b'|'),
        }
    }
    (!is_quoted && text.len() <= LONGEST_ROW).then_some(text.len())
}
