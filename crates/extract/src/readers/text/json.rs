//! JSON as it was written, but with the characters that its escapes stand for.
//!
//! A backslash occurs only in strings, so no parser is needed, and JSON Lines, comments and a file
//! that was cut short are read all the same.

use std::borrow::Cow;

pub(super) fn unescape(source: Cow<'_, str>) -> Cow<'_, str> {
    if !source.contains('\\') {
        return source;
    }
    let mut text = String::with_capacity(source.len());
    let mut rest = &*source;
    while let Some((before, after)) = rest.split_once('\\') {
        let (c, length) = escape(after).unwrap_or(('\\', 0));
        text.push_str(before);
        text.push(c);
        rest = &after[length..];
    }
    (text + rest).into()
}

/// The character of the escape that follows a backslash, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 4)?, 16).ok();
    let c = match text.bytes().next()? {
        b'u' => {
            let second = unit(7).filter(|_| text.get(5..7) == Some("\\u"));
            let c = char::decode_utf16([unit(1)?].into_iter().chain(second)).next()?;
            let c = c.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Some((c, 6 * c.len_utf16() - 1));
        }
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'f' => '\x0c',
        b'b' => '\x08',
        byte @ (b'"' | b'\\' | b'/') => byte.into(),
        _ => return None,
    };
    Some((c, 1))
}
