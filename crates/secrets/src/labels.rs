//! The words that announce a secret.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use jipsa_locales::{WordFile, Words, words};

use crate::vocabulary::{CURSORS, FILLER, KEYS, LOCKS, SPARES, is_in};
use crate::words::line_to;

static LABELS: WordFile = words!("secret-labels.txt");
static ADDRESSED: Words = LABELS.list("has an address");
static SYLLABLES: Words = LABELS.list("syllables");
static AFTER_A_SYLLABLE: Words = LABELS.list("after a syllable");

/// What a label announces, which decides what may pass for its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Anything, plain words too.
    Password,
    /// A PIN or a door's code.
    Number,
    /// Something made by a machine.
    Key,
    /// A word with other meanings, such as "pass", which counts only as the name of a field.
    Doubtful,
    /// Backup codes, or a bank's security card.
    Codes,
    /// A wallet's words.
    Phrase,
    /// The answers to security questions.
    Answers,
}

impl Kind {
    /// Whether more may follow in the next lines when one value stands beside the label.
    pub(crate) fn comes_in_sets(self) -> bool {
        matches!(self, Self::Codes | Self::Phrase | Self::Answers)
    }
}

pub(crate) struct Label {
    pub(crate) span: Range<usize>,
    pub(crate) kind: Kind,
}

/// What a word announces, given the word before it.
type Reading = fn(before: &str) -> Option<Kind>;

const READINGS: [(&str, Reading); 13] = [
    ("password", |_| Some(Kind::Password)),
    ("pin", |_| Some(Kind::Number)),
    ("code", |before| match before {
        _ if SPARES.has(before) => Some(Kind::Codes),
        _ => LOCKS.has(before).then_some(Kind::Number),
    }),
    ("number", |before| {
        (LOCKS.has(before) && !ADDRESSED.has(&before.to_lowercase())).then_some(Kind::Number)
    }),
    ("combination", |before| Some(if LOCKS.has(before) { Kind::Number } else { Kind::Doubtful })),
    ("key", |before| match before {
        _ if KEYS.has(before) => Some(Kind::Key),
        _ => (!CURSORS.has(before)).then_some(Kind::Doubtful),
    }),
    ("token", |_| Some(Kind::Key)),
    ("doubtful", |_| Some(Kind::Doubtful)),
    ("code card", |_| Some(Kind::Codes)),
    ("phrase", |before| SPARES.has(before).then_some(Kind::Phrase)),
    ("mnemonic", |_| Some(Kind::Phrase)),
    ("security question", |_| Some(Kind::Answers)),
    ("no label", |_| None),
];

/// Finds words and phrases, whatever their case, and gives what each stands for.
pub(crate) struct Finder<T> {
    automaton: AhoCorasick,
    meanings: Vec<T>,
}

impl<T: Copy> Finder<T> {
    #[expect(clippy::expect_used, reason = "constants, which every test compiles")]
    pub(crate) fn new(words: impl Iterator<Item = (&'static str, T)>) -> Self {
        let (words, meanings): (Vec<_>, _) = words.unzip();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        Self { automaton: builder.build(words).expect("few enough words"), meanings }
    }

    /// An English word counts whole, or with a plural's s.
    pub(crate) fn find(&self, text: &str) -> impl Iterator<Item = (Range<usize>, T)> {
        self.automaton.find_iter(text).filter_map(|found| {
            let (word, before) = (&text[found.range()], &text[..found.start()]);
            let end = found.end() + usize::from(text[found.end()..].starts_with(['s', 'S']));
            // `dbpassword` has a label, and `monkey` has none.
            let is_whole =
                (word.len() >= 8 || parts_at(before, word)) && parts_at(&text[..end], &text[end..]);
            let span = found.start()..if word.is_ascii() { end } else { found.end() };
            (is_whole || !word.is_ascii()).then(|| (span, self.meanings[found.pattern()]))
        })
    }
}

static FINDER: LazyLock<Finder<Reading>> = LazyLock::new(|| {
    let words = |(key, reading)| LABELS.list(key).to_vec().into_iter().map(move |it| (it, reading));
    Finder::new(READINGS.into_iter().flat_map(words))
});

pub(crate) fn find(text: &str) -> impl Iterator<Item = Label> {
    FINDER.find(text).filter_map(|(span, reading)| {
        let kind = reading(last_word(line_to(text, span.start)))?;
        let goes_on = |c: char| c.is_alphabetic() && !is_in(&AFTER_A_SYLLABLE)(c);
        let is_part = SYLLABLES.has(&text[span.clone()]) && text[span.end..].starts_with(goes_on);
        (!is_part).then_some(Label { span, kind })
    })
}

/// What a heading, a field or a file's name announces with its last word that counts.
pub(crate) fn ending(name: &str) -> Option<Kind> {
    let label = find(name).last()?;
    let after = name[label.span.end..].split(['(', '[']).next().unwrap_or_default();
    let mut after = after.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    after.all(|word| FILLER.has(word)).then_some(label.kind)
}

/// Whether one word ends and another starts between two texts, in `camelCase` too.
fn parts_at(left: &str, right: &str) -> bool {
    match (left.as_bytes().last(), right.as_bytes().first()) {
        (Some(last), Some(first)) if last.is_ascii_alphabetic() && first.is_ascii_alphabetic() => {
            last.is_ascii_lowercase() && first.is_ascii_uppercase()
        }
        _ => true,
    }
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches([' ', '_', '-', '.']);
    let word = text.rsplit(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default();
    let is_whole = KEYS.has(word) || SPARES.has(word);
    let mut starts = word.char_indices().rev().map(|(at, _)| at).filter(|&at| at > 0);
    let parts = |&at: &usize| word.is_ascii() && parts_at(&word[..at], &word[at..]);
    let start = starts.find(|at| !is_whole && parts(at) && !word[*at..].starts_with('-'));
    &word[start.unwrap_or(0)..]
}
