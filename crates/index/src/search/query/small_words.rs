//! The words that a question has because it is one, in English and Korean.

use jipsa_locales::Words;
use jipsa_locales::korean::{self, final_consonant, is_hangul};

use crate::terms::SEARCH;

static EMPTY: Words = SEARCH.list("empty");
static ASKING: Words = SEARCH.list("asking");
static FRAMING: Words = SEARCH.list("framing");
static VERB_ENDINGS: Words = SEARCH.list("verb endings");
/// What may follow any noun.
static PARTICLES: Words =
    korean::PARTICLES.list("place + link + direction + also + only + in a query");
/// What follows a noun only if it fits its last sound.
static FITTING: Words = korean::PARTICLES.list("case + and");
static AFTER_A_VOWEL: Words = korean::PARTICLES.list("after a vowel");
static SURE: Words = korean::PARTICLES.list("sure");

/// The ㅆ of 했, 냈 and 왔, which only verbs have.
const PAST: u32 = 20;

/// How much a word says of what is being looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    None,
    Framing,
    /// A file would hardly have it in the same form, or has its one syllable by chance.
    Loose,
    Noun,
}

impl Role {
    pub(super) fn weight(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Framing => 0.1,
            Self::Loose => 0.4,
            Self::Noun => 1.0,
        }
    }
}

pub(super) fn role(word: &str) -> Role {
    let stem = stem(word);
    let is_particle = FITTING.has(word) || PARTICLES.has(word);
    let is_past = word.chars().any(|c| final_consonant(c) == Some(PAST));
    let is_verb = is_past || stem == word && VERB_ENDINGS.has_end_of(word);
    if EMPTY.has_ignoring_case(stem) || is_particle || ASKING.has_start_of(word) {
        Role::None
    } else if FRAMING.has_ignoring_case(stem) {
        Role::Framing
    } else if is_verb || stem.starts_with(is_hangul) && stem.chars().count() == 1 {
        Role::Loose
    } else {
        Role::Noun
    }
}

/// A Korean word without its particle.
pub(super) fn stem(word: &str) -> &str {
    let before = |particle: &&str| {
        let shortest = if SURE.has(particle) { 1 } else { 2 };
        word.strip_suffix(particle).filter(|stem| stem.chars().count() >= shortest)
    };
    let fitting = |particle: &&str| {
        let fits = |last| (final_consonant(last) == Some(0)) == AFTER_A_VOWEL.has(particle);
        before(particle).filter(|stem| stem.ends_with(fits))
    };
    let stem = PARTICLES.iter().filter_map(before).min_by_key(|stem| stem.len());
    stem.or_else(|| FITTING.iter().find_map(fitting)).unwrap_or(word)
}
