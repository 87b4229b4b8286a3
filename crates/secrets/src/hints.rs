//! Values with no label, in a sentence about getting in, or close to another secret.

use std::ops::Range;
use std::sync::LazyLock;

use crate::labels::Finder;
use crate::shape::{Shape, is_code, is_grouped, is_made_up};
use crate::vocabulary::{BANKS, DOORS, ENTERING, NETWORKS};
use crate::words::{is_ordinary, is_sentence, line_around, sentence_at, span, suspects, words};

/// The bytes around a secret within which its neighbours are likely to be secrets too.
const NEIGHBOURHOOD: usize = 300;

#[derive(Clone, Copy, PartialEq)]
enum Hint {
    /// "Log in with x."
    Entering,
    /// "The safe opens with 1234."
    Door,
    /// "Wi-Fi: Attic / x", where the first is a name.
    Network,
    /// "Visa 1234", in a line that says no more.
    Bank,
}

static HINTS: LazyLock<Finder<Hint>> = LazyLock::new(|| {
    let lists = [
        (&ENTERING, Hint::Entering),
        (&DOORS, Hint::Door),
        (&NETWORKS, Hint::Network),
        (&BANKS, Hint::Bank),
    ];
    Finder::new(
        lists.into_iter().flat_map(|(list, hint)| list.words.iter().map(move |&it| (it, hint))),
    )
});

pub(crate) fn values(text: &str) -> Vec<&str> {
    let (mut found, mut reached) = (Vec::new(), [0; 4]);
    for (place, hint) in HINTS.find(text) {
        if place.end <= reached[hint as usize] {
            continue;
        }
        let sentence = sentence_at(text, place.start);
        reached[hint as usize] = span(text, sentence).end;
        if hint != Hint::Network && !sentence.contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let is_cell = sentence.matches([',', '\t']).count() > 1 && !sentence.contains(", ");
        match hint {
            Hint::Entering => {
                found.extend(suspects(sentence, false).into_iter().filter(is_made_up))
            }
            Hint::Door if !is_cell && !sentence.contains("code") => {
                let next = words(&text[place.end..span(text, sentence).end.max(place.end)]).next();
                found.extend(next.filter(|it| Shape::of(it) == Shape::Serial && is_code(it)));
                found.extend(suspects(sentence, true).into_iter().filter(is_code));
            }
            Hint::Bank if words(sentence).count() <= 3 && !is_cell => {
                found.extend(suspects(sentence, true).into_iter().filter(is_code));
            }
            _ => {}
        }
        if matches!(hint, Hint::Entering | Hint::Network) {
            let rest = &text[place.start..span(text, sentence).end];
            let bracketed = (hint == Hint::Network).then(|| second_of_a_pair(rest, " ("));
            found.extend(second_of_a_pair(rest, " / ").or(bracketed.flatten()));
        }
    }
    found
}

/// People keep secrets together, and label only some of them. `found` is in order.
pub(crate) fn neighbours<'a>(text: &'a str, found: &[Range<usize>]) -> Vec<&'a str> {
    let (mut more, mut reached) = (Vec::new(), 0);
    for secret in found {
        let start = text.floor_char_boundary(secret.start.saturating_sub(NEIGHBOURHOOD));
        let end = text.floor_char_boundary(secret.end + NEIGHBOURHOOD);
        let (first, last) = (line_around(text, start), line_around(text, end));
        let near = span(text, first).start.max(reached)..span(text, last).end;
        reached = reached.max(near.end);
        for line in text.get(near).unwrap_or_default().lines() {
            let is_entry = !is_sentence(line) && words(line).count() <= 4;
            let is_secret = |it: &&str| is_made_up(it) || is_entry && it.len() >= 6 && is_code(it);
            more.extend(suspects(line, is_entry).into_iter().filter(is_secret));
            more.extend(
                Some(line.trim()).filter(|it| is_grouped(it) && Shape::of(it) >= Shape::Word),
            );
            let last = words(line).next_back().filter(|it| Shape::of(it) == Shape::Serial);
            more.extend(last.filter(|it| is_entry && words(line).count() == 2 && is_code(it)));
            more.extend(second_of_a_pair(line, " / ").filter(|it| Shape::of(it) > Shape::Word));
        }
    }
    more
}

/// A bank's security card with nothing to name it: numbered groups of four digits. Amounts would
/// not start with a zero.
pub(crate) fn grid(text: &str) -> Option<&str> {
    let text =
        Some(text.trim()).filter(|it| it.len() < 600 && !it.contains(char::is_alphabetic))?;
    let numbers: Vec<_> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let is_numbered =
        numbers.chunks(2).all(|pair| matches!(pair, [at, it] if at.len() <= 2 && it.len() == 4));
    let has_zero = numbers.iter().any(|it| it.len() == 4 && it.starts_with('0'));
    (numbers.len() >= 24 && is_numbered && has_zero).then_some(text)
}

/// The password in `admin / x` or `Attic (x)`.
fn second_of_a_pair<'a>(text: &'a str, joint: &str) -> Option<&'a str> {
    let (first, second) = text.rsplit_once(joint)?;
    let (name, value) = (words(first).next_back()?, words(second).next()?);
    let is_long_word =
        value.len() >= 11 && value.bytes().all(|it| it.is_ascii_lowercase() || it == b'-');
    let is_secret = match Shape::of(value) {
        Shape::Word => is_long_word && !is_ordinary(value) && joint == " / ",
        Shape::Digits => value.len() >= 8 && is_code(&value),
        shape => shape == Shape::Mixed && is_made_up(&value),
    };
    (is_secret && Shape::of(name) != Shape::Digits && words(second).count() <= 2).then_some(value)
}
