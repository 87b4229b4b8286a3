//! From the words of a request to the English words that a tool's description might use.

use std::sync::LazyLock;

use jipsa_locales::korean::{self, is_hangul};
use jipsa_locales::{Row, WordFile, Words, words};

use super::words::{split, stem};

static GLOSSARY: WordFile = words!("glossary.txt");
static PARTICLES: Words = korean::PARTICLES.list("case + place + also + only + after a syllable");

struct Entry {
    terms: Vec<String>,
    spoken: Vec<&'static str>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |row: Row| Entry {
        terms: row.key.split(' ').map(stem).collect(),
        spoken: row.words().collect(),
    };
    GLOSSARY.rows().map(entry).collect()
});

/// For each notion that the text touches on, the stems that may stand for it.
pub(super) fn notions(text: &str) -> impl Iterator<Item = &'static [String]> {
    let words: Vec<String> = split(text).collect();
    let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
    // People leave out spaces and put in others.
    let unspaced = words.concat();
    let is_particle = |rest: &str| rest.is_empty() || PARTICLES.has(rest);
    let is_said = move |entry: &&Entry| {
        let is_spoken = |spoken: &&str| match spoken.chars().filter(|c| is_hangul(*c)).count() {
            0 => stems.contains(&stem(spoken)),
            1 => words.iter().filter_map(|word| word.strip_prefix(spoken)).any(is_particle),
            _ => unspaced.contains(spoken),
        };
        entry.terms.iter().any(|term| stems.contains(term)) || entry.spoken.iter().any(is_spoken)
    };
    ENTRIES.iter().filter(is_said).map(|entry| entry.terms.as_slice())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(text: &str, term: &str) -> bool {
        notions(text).any(|terms| terms.contains(&stem(term)))
    }

    #[test]
    fn a_word_is_found_whatever_its_ending_or_spacing() {
        assert!(finds("내일날씨어때", "forecast") && finds("할 일에 넣어줘", "task"));
        assert!(finds("do I need an umbrella?", "rain") && finds("my emails", "inbox"));
    }

    #[test]
    fn a_single_syllable_must_be_a_word() {
        assert!(finds("비가 올까", "rain") && !finds("비밀번호", "rain"));
    }
}
