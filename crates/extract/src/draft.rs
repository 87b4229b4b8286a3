//! Where every reader writes, so that all formats share one shape of text and one size limit.

use std::mem;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{Document, Location, Section, Skip};

/// A location is a label, and people style whole paragraphs as headings.
const HEADING_CHARS: usize = 120;

/// A document being written.
pub(crate) struct Draft {
    sections: Vec<Section>,
    location: Option<Location>,
    body: Flow,
    /// Notes and the like wait here for the section's end, so that they split no sentence.
    asides: Flow,
    aside_depth: u32,
    size: u64,
    size_limit: u64,
}

/// What separates two pieces of text. Where several meet, the greatest stands for all.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    #[default]
    None,
    Space,
    Line,
    Cell,
    Row,
}

impl Draft {
    pub(crate) fn new(size_limit: u64) -> Self {
        Self {
            sections: Vec::new(),
            location: None,
            body: Flow::default(),
            asides: Flow::default(),
            aside_depth: 0,
            size: 0,
            size_limit,
        }
    }

    /// Adds text with its white space as it is.
    pub(crate) fn push(&mut self, text: &str) -> Result<(), Skip> {
        self.size += text.len() as u64;
        if self.size > self.size_limit {
            return Err(Skip::exceeds("the text", self.size_limit));
        }
        self.flow().push(text);
        Ok(())
    }

    /// Adds text from markup, where any run of white space is one space.
    pub(crate) fn push_collapsed(&mut self, text: &str) -> Result<(), Skip> {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            if index > 0 {
                self.gap(Gap::Space);
            }
            self.push(word)?;
        }
        Ok(())
    }

    /// Adds text on a line of its own.
    pub(crate) fn push_line(&mut self, text: &str) -> Result<(), Skip> {
        self.gap(Gap::Line);
        self.push(text.trim_end())?;
        self.gap(Gap::Line);
        Ok(())
    }

    pub(crate) fn gap(&mut self, gap: Gap) {
        let flow = self.flow();
        flow.gap = flow.gap.max(gap);
    }

    /// Ends the current section and starts one at `location`.
    pub(crate) fn begin(&mut self, location: Option<Location>) {
        let asides = mem::take(&mut self.asides);
        self.body.gap = Gap::Line;
        self.body.push(&asides.text);
        let text = normalize(&mem::take(&mut self.body).text);
        let ended = mem::replace(&mut self.location, location.map(normalize_name));
        if !text.is_empty() {
            self.sections.push(Section { location: ended, text });
        }
    }

    /// Starts a section that is named by the text up to [`Self::end_heading`].
    pub(crate) fn begin_heading(&mut self) {
        match self.aside_depth {
            0 => self.begin(self.location.clone()),
            _ => self.gap(Gap::Line),
        }
    }

    pub(crate) fn end_heading(&mut self) {
        if self.aside_depth == 0
            && let Some(location) = heading(&self.body.text)
        {
            self.location = Some(location);
        }
        self.gap(Gap::Line);
    }

    pub(crate) fn begin_aside(&mut self) {
        self.aside_depth += 1;
        self.gap(Gap::Line);
    }

    pub(crate) fn end_aside(&mut self) {
        self.aside_depth = self.aside_depth.saturating_sub(1);
    }

    pub(crate) fn finish(mut self) -> Document {
        self.begin(None);
        Document { sections: self.sections }
    }

    fn flow(&mut self) -> &mut Flow {
        if self.aside_depth == 0 { &mut self.body } else { &mut self.asides }
    }
}

/// The location under a heading of this text, unless it is blank.
pub(crate) fn heading(text: &str) -> Option<Location> {
    let title = normalize(text).split_whitespace().collect::<Vec<_>>().join(" ");
    (!title.is_empty()).then(|| Location::Heading(title.chars().take(HEADING_CHARS).collect()))
}

/// Text, and the gap that is due before more of it.
#[derive(Default)]
struct Flow {
    text: String,
    gap: Gap,
}

impl Flow {
    fn push(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.text.push_str(match mem::take(&mut self.gap) {
            _ if self.text.is_empty() => "",
            Gap::None => "",
            Gap::Space => " ",
            Gap::Cell => "\t",
            Gap::Line | Gap::Row => "\n",
        });
        self.text.push_str(text);
    }
}

fn normalize_name(location: Location) -> Location {
    match location {
        Location::Sheet(name) => Location::Sheet(normalize(&name)),
        Location::Attachment(name) => Location::Attachment(normalize(&name)),
        other => other,
    }
}

/// NFC with `\n` line ends, and without the characters that hide a word from search or would
/// steer a terminal.
fn normalize(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            ' '..='~' | '\n' | '\t' => clean.push(c),
            '\r' if chars.as_str().starts_with('\n') => {}
            '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => clean.push('\n'),
            // A terminal's colour code, which would stick to the next word of a log.
            '\x1b' if chars.as_str().starts_with('[') => {
                chars.by_ref().skip(1).find(|c| !matches!(c, '0'..='?'));
            }
            '\u{a0}' => clean.push(' '),
            // The soft hyphen, zero-width space, word joiner and byte order mark.
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            'ﬀ'..='ﬆ' => clean.extend(c.nfkc()),
            _ if c.is_control() => {}
            _ => clean.push(c),
        }
    }
    let clean = clean.trim_end().trim_start_matches('\n');
    if clean.is_ascii() || is_nfc(clean) { clean.to_owned() } else { clean.nfc().collect() }
}
