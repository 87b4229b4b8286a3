//! Blots cover a secret character for character, so that a blotted text has the offsets, words and
//! rows of the real one. They become one mark only in what is given out.

use std::ops::Range;

use jipsa_secrets::HIDDEN;

use crate::Location;

/// One for each length in UTF-8. None is a letter or a space, and no text means anything by them.
const BLOTS: [char; 4] = ['\x7f', '\u{7ff}', '\u{fdd0}', '\u{10ffff}'];

/// `secrets` are in the order of their starts.
pub(crate) fn over(text: &str, secrets: &[Range<usize>]) -> String {
    let mut blotted = String::with_capacity(text.len());
    for secret in secrets {
        let start = secret.start.max(blotted.len());
        blotted.push_str(&text[blotted.len()..start]);
        blotted.push_str(&all_over(&text[start..secret.end.max(start)]));
    }
    blotted.push_str(&text[blotted.len()..]);
    blotted
}

pub(crate) fn all_over(secret: &str) -> String {
    let blot = |c: char| if shapes_the_text(c) { c } else { BLOTS[c.len_utf8() - 1] };
    secret.chars().map(blot).collect()
}

pub(crate) fn are_in(text: &str) -> bool {
    text.contains(BLOTS)
}

/// Puts one mark in the place of each run of blots, which then shows not even its length.
pub(crate) fn to_marks(mut text: &str) -> String {
    let mut marked = String::new();
    while let Some((before, _)) = text.split_once(BLOTS) {
        let rest = &text[before.len()..];
        let after = rest.trim_start_matches(|c| BLOTS.contains(&c) || matches!(c, ' ' | '"'));
        let run = rest[..rest.len() - after.len()].trim_end_matches([' ', '"']);
        marked.extend([before, HIDDEN]);
        text = &rest[run.len()..];
    }
    marked + text
}

pub(crate) fn marked(location: &Location) -> Location {
    match location {
        Location::Heading(name) => Location::Heading(to_marks(name)),
        other => other.clone(),
    }
}

/// Pages end at white space, and quotes decide where a row of CSV does.
fn shapes_the_text(c: char) -> bool {
    c.is_whitespace() || c == '"'
}
