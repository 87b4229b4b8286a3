//! What Hangul defines once and its paragraphs and runs refer to by id, in each of its formats.

use std::collections::{HashMap, HashSet};

use crate::draft::Style;
use crate::readers::numbering::{self, Level, List, Lists, Numerals};

/// The built-in styles of the top outline levels. Deeper levels serve as numbered lists.
const HEADING_STYLES: [&str; 4] = ["개요 1", "개요 2", "Outline 1", "Outline 2"];

/// The kinds of numerals in the order of their codes, by their names without underscores.
const NUMERALS: [(&str, Numerals); 15] = [
    ("Digit", Numerals::Digits),
    ("CircledDigit", Numerals::CIRCLED_DIGITS),
    ("RomanCapital", Numerals::UpperRoman),
    ("RomanSmall", Numerals::LowerRoman),
    ("LatinCapital", Numerals::UPPER_LETTERS),
    ("LatinSmall", Numerals::LOWER_LETTERS),
    ("CircledLatinCapital", Numerals::CIRCLED_UPPER),
    ("CircledLatinSmall", Numerals::CIRCLED_LOWER),
    ("HangulSyllable", Numerals::SYLLABLES),
    ("CircledHangulSyllable", Numerals::CIRCLED_SYLLABLES),
    ("HangulJamo", Numerals::JAMO),
    ("CircledHangulJamo", Numerals::CIRCLED_JAMO),
    ("HangulPhonetic", Numerals::KOREAN),
    ("Ideograph", Numerals::HANJA),
    ("CircledIdeograph", Numerals::CIRCLED_HANJA),
];

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) characters: HashMap<u32, Style>,
    /// The shapes of paragraphs that have a number.
    pub(super) paragraphs: HashMap<u32, Numbered>,
    /// The numbering that the current section gives its outline.
    pub(super) outline: u32,
    headings: HashSet<u32>,
    lists: Lists,
}

#[derive(Clone, Copy)]
pub(super) struct Numbered {
    /// `None` for the outline.
    pub(super) numbering: Option<u32>,
    pub(super) level: usize,
}

impl Shapes {
    pub(super) fn add_style(&mut self, id: u32, name: &str) {
        self.headings.extend(HEADING_STYLES.contains(&name).then_some(id));
    }

    pub(super) fn add_numbering(&mut self, id: u32, levels: impl IntoIterator<Item = Level>) {
        let mut list = List { counter: id, ..List::default() };
        list.levels.iter_mut().zip(levels).for_each(|(slot, level)| *slot = level);
        self.lists.insert(id, list);
    }

    pub(super) fn is_heading(&self, style: u32) -> bool {
        self.headings.contains(&style)
    }

    pub(super) fn style(&self, shape: u32) -> Style {
        self.characters.get(&shape).copied().unwrap_or_default()
    }

    /// Counts a paragraph of this shape, and gives its label.
    pub(super) fn next_label(&mut self, shape: u32) -> String {
        let Some(numbered) = self.paragraphs.get(&shape) else { return String::new() };
        self.lists.next(numbered.numbering.unwrap_or(self.outline), numbered.level)
    }
}

/// The level at `index`, whose label is written like `^1.^2`. `^n` is short for all its numbers.
pub(super) fn level(index: usize, written: &str, numerals: Numerals, start: u32) -> Level {
    let path = (1..=index + 1).map(|level| format!("^{level}")).collect::<Vec<_>>().join(".");
    let written = written.replace("^n", &path).replace("^N", &format!("{path}."));
    Level {
        start: start.max(1),
        numerals,
        pattern: numbering::pattern(&written, '^'),
        ..Level::default()
    }
}

pub(super) fn numerals_of_code(code: usize) -> Numerals {
    NUMERALS.get(code).map(|(_, numerals)| *numerals).unwrap_or_default()
}

pub(super) fn numerals_named(name: &str) -> Numerals {
    let name = name.replace('_', "");
    let found = NUMERALS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    found.map(|(_, numerals)| *numerals).unwrap_or_default()
}
