//! Arabic, Persian and Hebrew, which a page holds in the order in which they are seen.

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::UnicodeNormalization;

pub(crate) fn is_right_to_left(c: char) -> bool {
    (matches!(c, '\u{590}'..='\u{8ff}') || is_shaped(c)) && !c.is_numeric()
}

pub(super) fn is_mostly_right_to_left<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let chars = texts.clone().flat_map(str::chars);
    texts.clone().any(|text| !text.is_ascii() && text.contains(is_right_to_left))
        && super::most(chars.filter(|c| c.is_alphabetic()), 0.4, is_right_to_left)
}

/// A line in the order in which it is read and typed. The algorithm that lays text out reverses
/// runs of it, so doing that again undoes it.
pub(super) fn logical(seen: String) -> String {
    if seen.is_ascii() || !seen.contains(is_right_to_left) {
        return seen;
    }
    let is_rtl = is_mostly_right_to_left([&*seen].into_iter());
    let level = if is_rtl { Level::rtl() } else { Level::ltr() };
    let line = ParagraphBidiInfo::new(&seen, Some(level)).reorder_line(0..seen.len());
    // Some fonts give a mirrored bracket as it looks, and others as it was typed.
    let is_mirrored = line.matches(['(', ')', '[', ']']).next().is_some_and(|it| ")]".contains(it));
    let mut text = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            '(' if is_mirrored => text.push(')'),
            ')' if is_mirrored => text.push('('),
            '[' if is_mirrored => text.push(']'),
            ']' if is_mirrored => text.push('['),
            _ if is_shaped(c) => text.extend(c.nfkc()),
            _ => text.push(c),
        }
    }
    text
}

/// True for the form that a letter takes beside its neighbours, which nobody types.
fn is_shaped(c: char) -> bool {
    matches!(c, '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}
