//! Which patterns a sentence is read by.
//!
//! Each language's grammar is whole by itself, and a sentence in one script needs no other. One
//! that mixes scripts ("pdf 파일 찾아줘") is read by all together: classes of the same name are then
//! one class, so a pattern of one language takes the words of another.

use std::sync::OnceLock;

use jipsa_locales::{File, Lang, files};

use crate::check::check;
use crate::outline::Outline;
use crate::{Error, Text, Vocabulary};

/// The intent of "do that again", which is no tool's.
pub const AGAIN: &str = "again";

/// What every section may use, and add to.
const COMMON: &[File] = &files!("common.rules");
/// Greetings, thanks and answers, which are no commands.
const TALK: &[File] = &files!("talk.rules");
/// A time around a command.
const LATER: &[File] = &files!("later.rules");
const SPANS: [&[File]; 3] =
    [&files!("numbers.rules"), &files!("periods.rules"), &files!("times.rules")];

/// One file of patterns in each language, with the intents that they must lead to.
#[derive(Debug, Clone)]
pub struct Section {
    pub files: Vec<File>,
    pub intents: Vec<&'static str>,
}

/// The common patterns and some sections. Only what a sentence can match is ever parsed.
pub struct Grammar {
    sections: Vec<Section>,
    alone: Vec<(Lang, Outlined)>,
    together: Outlined,
}

type Outlined = OnceLock<Result<Outline, Error>>;

impl Grammar {
    /// An earlier section's readings come before a later one's.
    pub fn new(sections: impl IntoIterator<Item = Section>) -> Self {
        let common = Section {
            files: [&SPANS.concat(), COMMON, TALK, LATER].concat(),
            intents: vec![AGAIN],
        };
        Self {
            sections: [common].into_iter().chain(sections).collect(),
            alone: COMMON.iter().map(|file| (file.lang, Outlined::new())).collect(),
            together: Outlined::new(),
        }
    }

    pub fn read<'a>(&'a self, sentence: &'a str) -> Result<Text<'a>, Error> {
        let is_written = |lang: Lang| sentence.contains(|letter| lang.writes(letter));
        let mut written = self.alone.iter().filter(|(lang, _)| is_written(*lang));
        let outline = match (written.next(), written.next()) {
            (Some((lang, kept)), None) => self.outline(kept, Some(*lang)),
            _ => self.outline(&self.together, None),
        };
        Ok(Text::new(outline?, sentence))
    }

    /// The first fault that any sentence could meet.
    pub fn check(&self) -> Result<(), Error> {
        for only in self.alone.iter().map(|(lang, _)| Some(*lang)).chain([None]) {
            let sections = self.sections_in(only);
            check(&Outline::new(&sections)?, &sections)?;
        }
        Ok(())
    }

    /// The words of all its patterns, and these names.
    pub fn vocabulary(&self, names: impl IntoIterator<Item = String>) -> Vocabulary {
        Vocabulary::new(self.sections.iter().flat_map(|section| &section.files), names)
    }

    fn outline<'a>(&self, kept: &'a Outlined, only: Option<Lang>) -> Result<&'a Outline, Error> {
        let make = || {
            let sections = self.sections_in(only);
            let outline = Outline::new(&sections)?;
            // A release's patterns have passed the tests.
            if cfg!(debug_assertions) {
                check(&outline, &sections)?;
            }
            Ok(outline)
        };
        kept.get_or_init(make).as_ref().map_err(Error::clone)
    }

    fn sections_in(&self, only: Option<Lang>) -> Vec<Section> {
        let mut sections = self.sections.clone();
        for section in &mut sections {
            section.files.retain(|file| only.is_none_or(|lang| lang == file.lang));
        }
        sections
    }
}
