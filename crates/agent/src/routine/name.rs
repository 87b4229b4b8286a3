//! Which routine a name means. "Good morning!" answers to "good morning", but "C#" not to "C++".

use jipsa_locales::{WordFile, Words, words};
use unicode_normalization::UnicodeNormalization;

static AROUND: WordFile = words!("routine-names.txt");
static POLITE: Words = AROUND.list("polite");
static RUN: Words = AROUND.list("run");
static ROUTINE: Words = AROUND.list("routine");
static RUN_IT: Words = AROUND.list("run it");

/// The signs that are read aloud, and so belong to a name as its letters do.
const SPOKEN_SIGNS: &str = "+#♯♭&%@*/=<>^|$€£¥₩°";

/// Whether two names differ only in case and spacing, so that no sentence could tell them apart.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    spelling(one) == spelling(other)
}

/// The routine that has this name.
pub(super) fn find(routines: Vec<String>, name: &str) -> Option<String> {
    let wanted = sound(name);
    closest(routines, name, |own| own == wanted)
}

/// The routine whose name is all that a sentence says, but for "run" and "please".
pub(super) fn find_in(routines: Vec<String>, sentence: &str) -> Option<String> {
    let said = sound(sentence);
    let is_said = |own: &str| {
        said.match_indices(own).any(|(at, _)| {
            let (before, after) = (&said[..at], &said[at + own.len()..]);
            let before = POLITE.strip_start(before).unwrap_or(before);
            let after = ROUTINE.strip_start(after).unwrap_or(after);
            (before.is_empty() || RUN.has(before)) && (after.is_empty() || RUN_IT.has(after))
        })
    };
    closest(routines, sentence, is_said)
}

/// Of the routines whose names sound right, the longest, and then the one that is spelled right.
/// With two that fit equally well there is none.
fn closest(routines: Vec<String>, words: &str, fits: impl Fn(&str) -> bool) -> Option<String> {
    let written = spelling(words);
    let rank = |name: &String| {
        let spelled = Some(spelling(name)).filter(|own| written.contains(own));
        (sound(name).len(), spelled.map(|own| own.len()))
    };
    let mut fitting: Vec<_> = routines.into_iter().filter(|it| fits(&sound(it))).collect();
    fitting.sort_by_cached_key(rank);
    let best = fitting.pop()?;
    fitting.last().is_none_or(|second| rank(second) < rank(&best)).then_some(best)
}

fn spelling(name: &str) -> String {
    keep(name, |_, sign, _| !sign.is_whitespace())
}

/// A name without the punctuation that nobody would say.
fn sound(name: &str) -> String {
    keep(name, |before, sign, after| {
        // A minus, as in "A-" and "-5", but no hyphen.
        let is_minus = if before.is_alphanumeric() { after == ' ' } else { after.is_numeric() };
        SPOKEN_SIGNS.contains(sign) || sign == '-' && is_minus
    })
}

/// The letters in lower case, the digits with what parts them, and the signs that `counts` keeps.
fn keep(name: &str, counts: impl Fn(char, char, char) -> bool) -> String {
    let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let letters: Vec<char> = format!(" {words} ").nfc().flat_map(char::to_lowercase).collect();
    let kept = letters.windows(3).filter_map(|around| {
        let &[before, own, after] = around else { return None };
        let parts_digits = before.is_numeric() && after.is_numeric();
        (own.is_alphanumeric() || parts_digits || counts(before, own, after)).then_some(own)
    });
    kept.collect()
}
