use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The text of one file, in reading order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// The parts that hold text; a blank page or sheet has none.
    pub sections: Vec<Section>,
}

impl Document {
    /// The whole text, with an empty line between sections.
    pub fn text(&self) -> String {
        let texts: Vec<&str> = self.sections.iter().map(|section| section.text.as_str()).collect();
        texts.join("\n\n")
    }
}

/// A stretch of text that is found at one place in its file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    /// Where the text is, if the format has a way to say so.
    pub location: Option<Location>,
    /// The text in NFC, with `\n` line ends. Struck text stands between `~~` and `~~`.
    pub text: String,
    /// The tables in the text, in order.
    pub tables: Vec<Table>,
}

/// Where a table is in the text of its [`Section`], in bytes.
///
/// A table has one line a row, and one tab between every two columns, empty or not. Only a CSV or
/// TSV file stays as it was written. Both ranges cover whole lines, without the last line's end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// All rows, with the header and any title above it.
    pub span: Range<usize>,
    /// The line or lines that name the columns. If none seems to, this is the first full row.
    pub header: Range<usize>,
}

impl Table {
    /// The same table after `offset` bytes of other text.
    pub(crate) fn shifted(self, offset: usize) -> Self {
        let shift = |range: Range<usize>| range.start + offset..range.end + offset;
        Self { span: shift(self.span), header: shift(self.header) }
    }
}

/// A place in a file, as a person would name it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Location {
    /// A page, counted from 1.
    Page(u32),
    /// A slide with its notes, counted from 1.
    Slide(u32),
    /// The sheet of this name.
    Sheet(String),
    /// The text from this heading, which it includes, to the next.
    Heading(String),
    /// The mail attachment of this file name.
    Attachment(String),
}
