//! Tells running text from the cells of a table.

use super::most;
use super::rows::{Kind, Phrase};

/// A line of running text is at least so many ems long.
const LINE: f64 = 6.0;

pub(super) fn is_list(phrases: &[&Phrase]) -> bool {
    most(phrases, 0.5, |it| it.starts_with_bullet())
}

/// True if the phrases are mostly of several words each.
pub(super) fn is_wordy(phrases: &[&Phrase]) -> bool {
    let length = |wanted: fn(&Phrase) -> bool| -> f64 {
        phrases.iter().filter(|it| wanted(it)).map(|it| it.across.length()).sum()
    };
    length(has_words) >= 0.75 * length(|_| true) && !most(phrases, 0.25, |it| it.is_figure())
}

/// True if sentences go on from one phrase to the next, as in a paragraph.
pub(super) fn flows(phrases: &[&Phrase]) -> bool {
    let lines = || phrases.iter().filter(|it| has_words(it));
    if lines().count() < 2 || !is_wordy(phrases) {
        return false;
    }
    let has_case = |c: char| c.is_lowercase() || c.is_uppercase();
    if most(lines(), 0.5, |it| it.text.starts_with(has_case)) {
        return most(lines(), 0.4, |it| it.text.starts_with(char::is_lowercase));
    }
    // Without capitals, all that shows it is that the lines are full.
    let longest = lines().map(|it| it.across.length()).fold(0.0, f64::max);
    lines().count() > 2 && most(lines(), 0.6, |it| it.across.length() > 0.8 * longest)
}

fn has_words(phrase: &Phrase) -> bool {
    // Chinese and Japanese have no spaces.
    let is_unspaced = |c: &char| matches!(c, '\u{3040}'..='\u{9fff}');
    phrase.kind == Kind::Printed
        && phrase.across.length() >= LINE * phrase.em
        && (phrase.text.matches(' ').count() >= 3
            || phrase.text.chars().filter(is_unspaced).count() >= 8)
}
