//! A text file exactly as it is written.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The file's own characters, if there are at most `max_chars` and they differ from its extracted
/// `text` in white space alone. So they hold nothing that reading took out, such as a secret.
pub(super) fn source(path: &Path, text: &str, max_chars: usize) -> Option<String> {
    let most_bytes = max_chars.saturating_mul(char::MAX.len_utf8());
    // Opening a cloud's placeholder would fetch it.
    let metadata = path.metadata().ok().filter(|it| !jipsa_platform::files::is_placeholder(it))?;
    if metadata.len() > most_bytes as u64 {
        return None;
    }
    let mut source = String::new();
    File::open(path).ok()?.take(metadata.len() + 1).read_to_string(&mut source).ok()?;
    let is_whole = source.len() as u64 == metadata.len() && source.chars().count() <= max_chars;
    // A carriage return by itself would let a line hide another in a terminal.
    let is_tame = !source.split("\r\n").any(|line| line.contains('\r'));
    (is_whole && is_tame && substance(&source).eq(substance(text))).then_some(source)
}

fn substance(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !matches!(c, ' ' | '\t' | '\r' | '\n' | '\u{a0}' | '\u{feff}'))
}
