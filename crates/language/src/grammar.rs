//! Which patterns a sentence is read by.
//!
//! Each language's grammar is whole by itself, and a sentence in one script needs no other. One
//! that mixes scripts ("pdf 파일 찾아줘") is read by all together: classes of the same name are then
//! one class, so a pattern of one language takes the words of another.

use std::sync::OnceLock;

use jipsa_locales::{File, Lang, files};

use crate::patterns::Patterns;
use crate::{Error, Text};

/// The intent of "do that again", which is no tool's.
pub const AGAIN: &str = "again";

/// What every section may use, and add to.
const COMMON: &[File] = &files!("common.rules");
const SPANS: [&[File]; 3] =
    [&files!("numbers.rules"), &files!("periods.rules"), &files!("times.rules")];

/// One file of patterns in each language, with the intents that they must lead to.
#[derive(Debug, Clone)]
pub struct Section {
    pub files: Vec<File>,
    pub intents: Vec<&'static str>,
}

impl Section {
    /// A debug build reads the checkout that `JIPSA_PATTERNS` names, so an edit needs no rebuild.
    fn as_edited(mut self) -> Self {
        if cfg!(debug_assertions)
            && let Some(root) = std::env::var_os("JIPSA_PATTERNS")
        {
            for file in &mut self.files {
                let edited = std::fs::read_to_string(std::path::Path::new(&root).join(file.path));
                file.text = edited.map_or(file.text, |text| text.leak());
            }
        }
        self
    }
}

/// The common patterns and some sections. Each language is parsed when a sentence first needs it.
pub struct Grammar {
    sections: Vec<Section>,
    alone: Vec<(Lang, Parsed)>,
    together: Parsed,
}

type Parsed = OnceLock<Result<Patterns, Error>>;

impl Grammar {
    /// An earlier section's readings come before a later one's.
    pub fn new(sections: impl IntoIterator<Item = Section>) -> Self {
        let common = Section { files: [&SPANS.concat(), COMMON].concat(), intents: vec![AGAIN] };
        Self {
            sections: [common].into_iter().chain(sections).map(Section::as_edited).collect(),
            alone: COMMON.iter().map(|file| (file.lang, Parsed::new())).collect(),
            together: Parsed::new(),
        }
    }

    pub fn read<'a>(&'a self, sentence: &'a str) -> Result<Text<'a>, Error> {
        let is_written = |lang: Lang| sentence.contains(|letter| lang.writes(letter));
        let mut written = self.alone.iter().filter(|(lang, _)| is_written(*lang));
        let patterns = match (written.next(), written.next()) {
            (Some((lang, parsed)), None) => self.parse(parsed, Some(*lang)),
            _ => self.parse(&self.together, None),
        };
        Ok(Text::new(patterns?, sentence))
    }

    /// The first fault that any sentence could meet.
    pub fn check(&self) -> Result<(), Error> {
        for (lang, parsed) in &self.alone {
            self.parse(parsed, Some(*lang))?;
        }
        self.parse(&self.together, None).map(drop)
    }

    fn parse<'a>(&self, parsed: &'a Parsed, only: Option<Lang>) -> Result<&'a Patterns, Error> {
        parsed.get_or_init(|| Patterns::parse(&self.sections, only)).as_ref().map_err(Error::clone)
    }
}
