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
    /// The text in NFC, with `\n` line ends. Table cells are separated by tabs.
    pub text: String,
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
