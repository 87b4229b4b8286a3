//! The numbers that a program puts before paragraphs, which its files give only as rules.

mod numerals;

use std::collections::HashMap;
use std::mem;

pub(super) use self::numerals::Numerals;
use crate::Skip;
use crate::draft::{Draft, Gap};

/// How many levels a list may have.
pub(super) const LEVELS: usize = 10;

pub(super) type Levels = [Level; LEVELS];

/// How one level of a list is numbered.
#[derive(Clone, Default)]
pub(super) struct Level {
    pub(super) start: u32,
    pub(super) numerals: Numerals,
    /// The label, with a [`slot`] for each number in it. It is empty for a bullet.
    pub(super) pattern: String,
    /// Only so many top levels restart this one, as where articles run on through chapters.
    pub(super) restarted_by: Option<usize>,
    /// True if the numbers of the levels above are in digits here.
    pub(super) legal: bool,
}

/// What stands for the number of this level in a pattern. Word's binary files use the same.
pub(super) fn slot(level: usize) -> char {
    char::from(level as u8)
}

/// The pattern of a label that is written with a sign and a digit for each number, like `%1.%2`.
pub(super) fn pattern(written: &str, sign: char) -> String {
    (0..LEVELS).rev().fold(written.to_owned(), |pattern, level| {
        pattern.replace(&format!("{sign}{}", level + 1), &slot(level).to_string())
    })
}

/// Writes a paragraph's label, if it has one.
pub(super) fn push_label(label: &str, draft: &mut Draft) -> Result<(), Skip> {
    if !label.trim().is_empty() {
        draft.push(label.trim())?;
        draft.gap(Gap::Space);
    }
    Ok(())
}

/// How far one list has counted.
#[derive(Clone, Default)]
pub(super) struct Counter {
    numbers: [Option<u32>; LEVELS],
    /// What each level's next number is, where the file says so.
    forced: [Option<u32>; LEVELS],
}

impl Counter {
    pub(super) fn restart(&mut self, level: usize, number: u32) {
        self.forced[level.min(LEVELS - 1)] = Some(number);
    }

    /// Counts a paragraph at `level`, and gives its label.
    pub(super) fn next(&mut self, levels: &Levels, level: usize) -> String {
        let level = level.min(LEVELS - 1);
        for (index, (number, rule)) in self.numbers.iter_mut().zip(levels).enumerate() {
            if index == level {
                let next = number.map_or(rule.start, |number| number.saturating_add(1));
                *number = Some(self.forced[index].take().unwrap_or(next));
            } else if index < level {
                number.get_or_insert(rule.start);
            } else if level < rule.restarted_by.unwrap_or(index) {
                *number = None;
            }
        }
        let mut label = String::new();
        for c in levels[level].pattern.chars() {
            match levels.get(c as usize) {
                Some(rule) => {
                    let numerals =
                        if levels[level].legal { Numerals::Digits } else { rule.numerals };
                    label += &numerals.write(self.numbers[c as usize].unwrap_or(rule.start));
                }
                None => label.push(c),
            }
        }
        label
    }
}

/// The lists of a document, by the ids that its paragraphs refer to.
#[derive(Default)]
pub(super) struct Lists {
    lists: HashMap<u32, List>,
    counters: HashMap<u32, Counter>,
}

#[derive(Clone, Default)]
pub(super) struct List {
    /// Lists with the same counter continue one another.
    pub(super) counter: u32,
    pub(super) levels: Levels,
    /// The levels that start anew at their first use in this list.
    pub(super) restarts: [bool; LEVELS],
}

impl Lists {
    pub(super) fn insert(&mut self, id: u32, list: List) {
        self.lists.insert(id, list);
    }

    /// Counts a paragraph, and gives its label.
    pub(super) fn next(&mut self, id: u32, level: usize) -> String {
        let Some(list) = self.lists.get_mut(&id) else { return String::new() };
        let counter = self.counters.entry(list.counter).or_default();
        if list.restarts.get_mut(level).is_some_and(mem::take) {
            counter.restart(level, list.levels[level].start);
        }
        counter.next(&list.levels, level)
    }
}
