//! The one form that all text is brought into.

use jipsa_locales::korean::is_hangul;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// NFC with `\n` line ends, and without the characters that hide a word from search or would
/// steer a terminal.
pub(super) fn normalize(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut chars = text.chars();
    let mut is_surely_composed = true;
    while let Some(c) = chars.next() {
        match c {
            ' '..='~' | '\n' | '\t' => clean.push(c),
            _ if is_hangul(c) => clean.push(c),
            '\r' if chars.as_str().starts_with('\n') => {}
            '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => clean.push('\n'),
            // A terminal's colour code, which would stick to the next word of a log.
            '\x1b' if chars.as_str().starts_with('[') => {
                chars.by_ref().skip(1).find(|c| !matches!(c, '0'..='?'));
            }
            '\u{a0}' => clean.push(' '),
            // The soft hyphen, zero-width space, word joiner and byte order mark.
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            'ﬀ'..='ﬆ' => clean.extend(c.nfkc()),
            _ if c.is_control() => {}
            _ => {
                is_surely_composed = false;
                clean.push(c);
            }
        }
    }
    if is_surely_composed || is_nfc(&clean) { clean } else { clean.nfc().collect() }
}

/// True if [`normalize`] would change nothing, and the text has neither tabs nor line breaks.
pub(super) fn is_plain(text: &str) -> bool {
    text.chars().all(|c| matches!(c, ' '..='~') || is_hangul(c))
}
