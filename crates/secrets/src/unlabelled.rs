//! Words that are secrets by their looks alone.

use crate::shape::{Shape, is_fact, is_made_up, is_strong, looks_random};
use crate::vocabulary::PUBLIC;
use crate::words::{bare, line_around, line_from, line_to, span, suspects, words};

/// Secrets that need no label: letters, digits and a symbol in one word, or a mixed word straight
/// after a mail address.
pub(crate) fn passwords(text: &str) -> Vec<&str> {
    let (mut found, mut reached) = (Vec::new(), 0);
    for (at, _) in
        text.bytes().enumerate().filter(|(_, it)| matches!(it, b'!' | b'@' | b'#' | b'$' | b'*'))
    {
        if at < reached {
            continue;
        }
        let is_edge = |c: char| !c.is_ascii_graphic() || "\"',|:;".contains(c);
        let start = text[..at].trim_end_matches(|c| !is_edge(c)).len();
        reached = text[at..].find(is_edge).map_or(text.len(), |length| at + length);
        let word = bare(&text[start..reached]);
        if word.len() > 64 {
            continue;
        } else if word.contains('@') && is_fact(word) {
            // In a list of accounts, it may have the next line to itself.
            let below = text[reached..].strip_prefix('\n').map(|_| line_from(text, reached + 1));
            found.extend(below.filter(|it| !it.contains([' ', '@']) && is_made_up(it)));
            let rest =
                line_from(text, reached).trim_start_matches([' ', '\t', '/', ':', '|', '-', ',']);
            let next = words(rest).next();
            found.extend(
                next.filter(|it| {
                    Shape::of(it) == Shape::Mixed && it.is_ascii() && !it.contains('.')
                }),
            );
        } else if is_strong(word) && suspects(line_around(text, at), false).contains(&word) {
            found.push(word);
        }
    }
    found
}

/// Long random words, but for those that are meant to be seen, such as a checksum.
pub(crate) fn random(text: &str) -> impl Iterator<Item = &str> {
    long_words(text).filter(move |word| {
        let changes = word.as_bytes().windows(2).filter(|it| kind_of(it[0]) != kind_of(it[1]));
        let is_hex = word.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
        let before = line_to(text, span(text, word).start);
        changes.count() * 10 >= word.len() * 3
            && looks_random(word)
            && word.contains(char::is_numeric)
            && !is_hex
            && !word.starts_with("//")
            && !before.rsplit(' ').next().is_some_and(|it| it.contains("://"))
            && !before.split([' ', '"', '_', '=']).any(|it| PUBLIC.has(it))
    })
}

/// The runs of 28 to 200 bytes that a key could be made of. Looking at every 28th byte finds them all.
fn long_words(text: &str) -> impl Iterator<Item = &str> {
    const SHORTEST: usize = 28;
    let is_inner =
        |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'_' | b'-');
    let (bytes, mut at) = (text.as_bytes(), SHORTEST - 1);
    std::iter::from_fn(move || {
        loop {
            let (before, after) = bytes.split_at_checked(at)?;
            let start = at - before.iter().rev().take_while(is_inner).count();
            let end = at + after.iter().take_while(is_inner).count();
            at = end + SHORTEST;
            if (SHORTEST..=200).contains(&(end - start)) {
                return Some(&text[start..end]);
            }
        }
    })
}

fn kind_of(byte: u8) -> (bool, bool) {
    (byte.is_ascii_digit(), byte.is_ascii_uppercase())
}
