//! Pictures and other files that are spelled out inside a text.

use std::borrow::Cow;
use std::ops::Range;

/// Less than this is an example or a tiny icon, and does no harm.
const SHORTEST_ADDRESS: usize = 100;
/// Without `data:` before it, as in a notebook, base64 is told from a key by its size.
const SHORTEST_BARE: usize = 4096;
/// Base64 that is wrapped has lines of at least this length.
const WRAPPED_LINE: usize = 60;

/// The text with `…` in place of each `data:` address's content and each long run of base64.
pub fn without_inline_data(text: Cow<'_, str>) -> Cow<'_, str> {
    let text = elide(&text, addresses(text.as_bytes())).map_or(text, Cow::Owned);
    elide(&text, bare_runs(text.as_bytes())).map_or(text, Cow::Owned)
}

fn elide(text: &str, spans: Vec<Range<usize>>) -> Option<String> {
    let last = spans.last()?.end;
    let mut kept = String::new();
    let mut from = 0;
    for span in spans {
        kept.extend([&text[from..span.start], "…"]);
        from = span.end;
    }
    Some(kept + &text[last..])
}

fn addresses(text: &[u8]) -> Vec<Range<usize>> {
    const SCHEME: &[u8] = b"data:";
    let mut spans: Vec<Range<usize>> = Vec::new();
    for at in memchr::memmem::find_iter(text, SCHEME) {
        let start = at + SCHEME.len();
        if spans.last().is_none_or(|last| last.end <= at)
            && let Some(length) = address_length(&text[start..], text[..at].last().copied())
            && length >= SHORTEST_ADDRESS
        {
            spans.push(start..start + length);
        }
    }
    spans
}

/// The length of the media type and content that `text` starts with. `opening` stands before the
/// address.
fn address_length(text: &[u8], opening: Option<u8>) -> Option<usize> {
    let in_type = |byte: u8| byte.is_ascii_alphanumeric() || b"/;=+-._".contains(&byte);
    let kind = &text[..length_while(text, in_type)];
    let content = text[kind.len()..].strip_prefix(b",")?;
    let length = if kind.ends_with(b";base64") {
        base64_length(content)
    } else if !kind.contains(&b'/') {
        return None;
    } else if let Some(quote @ (b'"' | b'\'')) = opening {
        length_while(content, |byte| byte != quote && byte != b'\n')
    } else {
        let mut depth = 0;
        length_while(content, |byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth >= 0 && !byte.is_ascii_whitespace()
        })
    };
    Some(kind.len() + 1 + length)
}

fn base64_length(text: &[u8]) -> usize {
    let line = |at: usize| length_while(&text[at..], |byte| is_base64(byte) || byte == b'%');
    let width = line(0);
    let mut end = width;
    let mut last = width;
    while last >= WRAPPED_LINE && text[end - 1] != b'=' {
        let next = end + length_while(&text[end..], |byte| byte.is_ascii_whitespace());
        let wrapped = end > width;
        last = line(next);
        // Only a full line, or the last of several, goes on with the data; a word doesn't.
        let closes = wrapped && matches!(text.get(next + last), Some(b')' | b'"' | b'\''));
        let is_padded = text[next..next + last].ends_with(b"=");
        if last < WRAPPED_LINE && !closes && !is_padded {
            break;
        }
        end = next + last;
    }
    end
}

/// A run of the shortest length covers a whole block of half that, so few bytes need a look.
fn bare_runs(text: &[u8]) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let end = at + length_while(&text[at..], is_base64);
        if end - at >= SHORTEST_BARE / 2 {
            let start = at - text[..at].iter().rev().take_while(|&&byte| is_base64(byte)).count();
            let run = &text[start..end];
            let kinds = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
            if run.len() >= SHORTEST_BARE && kinds.iter().all(|kind| run.iter().any(kind)) {
                spans.push(start..end);
            }
        }
        at = end.max(at + SHORTEST_BARE / 2);
    }
    spans
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=' | b'-' | b'_')
}

fn length_while(text: &[u8], mut holds: impl FnMut(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| holds(byte)).count()
}
