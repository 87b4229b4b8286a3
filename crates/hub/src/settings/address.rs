//! The addresses within a setting's text, as people write them, which may be no valid URLs.

use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const RESERVED_IN_PATH: &AsciiSet = &RESERVED.remove(b'/').remove(b'@');
const AFTER_HOST: [char; 3] = ['/', '?', '#'];

/// The scheme, host and port of the first address in a text.
pub(super) fn host_in(text: &str) -> Option<String> {
    let text = without_password(text);
    let (before, _) = text.split_once("://")?;
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '+').len();
    let url = Url::parse(text[start..].split_whitespace().next()?).ok()?;
    let port = url.port_or_known_default().unwrap_or_default();
    Some(format!("{}://{}:{port}", url.scheme(), url.host_str()?))
}

/// Where each address in a text has its password, which may hold any sign unescaped.
pub(super) fn passwords(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices("://").filter_map(|(at, mark)| {
        let (scheme, start) = (&text[..at], at + mark.len());
        let rest = text[start..].split("://").next()?;
        // In a script, a space ends the address.
        let rest = if scheme.contains(' ') { rest.split(' ').next()? } else { rest };
        let (user, rest) = rest.split_once(':')?;
        let has_port = rest.split(['/', '?', '#', ' ', ';', ',']).next()?.parse::<u16>().is_ok();
        let is_host = has_port && (is_web(scheme) || looks_like_host(user));
        if is_host || user.contains(['/', '?', '#', '[', ' ']) {
            return None;
        }
        // The host must stay in view, whatever follows it.
        let mut ends = rest.match_indices('@').map(|(end, _)| end);
        let host = |end: &usize| rest[end + 1..].split(['/', '?', '#', ' ']).next();
        let end = ends.find(|end| host(end).is_some_and(looks_like_host)).or(rest.rfind('@'))?;
        let start = start + user.len() + 1;
        (end > 0).then_some(start..start + end)
    })
}

/// A value as it has to be written between `before` and `after`, if that is an address's login,
/// path or query. A secret is never several segments of a path.
pub(super) fn escaped(value: &str, before: &str, after: &str, is_secret: bool) -> Option<String> {
    let (_, so_far) = before.rsplit(' ').next()?.rsplit_once("://")?;
    let is_login = after.split(['/', '?', '#', ' ']).next()?.contains('@');
    let reserved = match so_far.find(AFTER_HOST) {
        _ if so_far.contains(['?', '#']) => RESERVED,
        // With no host, it is a file's path.
        Some(0) => return None,
        Some(_) if is_secret => RESERVED,
        Some(_) => RESERVED_IN_PATH,
        None if is_login => {
            let is_whole_login = so_far.is_empty() && after.starts_with('@');
            let parts = value.splitn(if is_whole_login { 2 } else { 1 }, ':');
            let parts = parts.map(|part| utf8_percent_encode(part, RESERVED).to_string());
            return Some(parts.collect::<Vec<_>>().join(":"));
        }
        None => return None,
    };
    Some(utf8_percent_encode(value, reserved).to_string())
}

/// `before` is the text up to an address's `://`.
pub(super) fn is_web(before: &str) -> bool {
    ["http", "https", "ws", "wss"].iter().any(|scheme| before.ends_with(scheme))
}

fn without_password(text: &str) -> String {
    let mut text = text.to_owned();
    let password = passwords(&text).next();
    text.replace_range(password.unwrap_or_default(), "");
    text
}

fn looks_like_host(text: &str) -> bool {
    let is_name = text.chars().all(|c| c.is_alphanumeric() || "-_.:,[]%".contains(c));
    is_name && (text.contains(['.', ':']) || text == "localhost")
}
