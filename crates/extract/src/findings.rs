//! What a file holds as text, and what it holds only as a picture of text.

use serde::{Deserialize, Serialize};

use crate::readers::INCOMPLETE;
use crate::{Document, Location, Section, Skip};

/// What reading a file has found, before any OCR.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// Its text, of which a scan has none.
    pub document: Document,
    /// The pages to [recognize](crate::Extractor::recognize), counted from 1 and in order.
    pub pictured: Vec<u32>,
    /// What those pages are.
    pub imagery: Imagery,
}

/// What kind of picture a page is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Imagery {
    /// A scan or a screenshot.
    #[default]
    Scan,
    /// A photograph.
    Photo,
    /// Only [its pixels](crate::Extractor::judge) can tell.
    Unknown,
}

impl Findings {
    /// The text, for a caller that does no OCR.
    pub fn into_text(self) -> Result<Document, Skip> {
        if self.document.sections.is_empty() {
            let detail =
                "it is a scan, or its fonts don't say what their letters are; it needs OCR";
            return Err(Skip::NoText(detail.into()));
        }
        Ok(self.document)
    }
}

impl Document {
    /// Adds what was recognized on a page.
    ///
    /// A scan may bear some real text, such as a stamp. What OCR has missed of that is kept.
    pub fn add_recognized(&mut self, mut recognized: Section) {
        if let Some(at) = self.sections.iter().position(|it| it.location == recognized.location) {
            let letters = |text: &str| -> String {
                text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
            };
            let real = self.sections.remove(at).text;
            let is_legible = |line: &&str| *line != INCOMPLETE && !line.contains('\u{fffd}');
            let seen = letters(&recognized.text);
            for line in real.lines().filter(is_legible).filter(|it| !seen.contains(&letters(it))) {
                recognized.text.extend(["\n", line]);
            }
        }
        self.insert(recognized);
    }

    /// Says on a page, in brackets, what is missing from there on.
    pub fn add_remark(&mut self, page: u32, remark: &str) {
        let location = Some(Location::Page(page));
        match self.sections.iter_mut().find(|section| section.location == location) {
            Some(section) => section.text.extend(["\n[", remark, "]"]),
            None => {
                self.insert(Section { location, text: format!("[{remark}]"), tables: Vec::new() })
            }
        }
    }

    fn insert(&mut self, section: Section) {
        let page = |section: &Section| match section.location {
            Some(Location::Page(number)) => number,
            _ => 0,
        };
        let at = self.sections.partition_point(|it| page(it) < page(&section));
        self.sections.insert(at, section);
    }
}
