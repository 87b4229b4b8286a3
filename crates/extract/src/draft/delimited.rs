//! The rows and cells of a CSV or TSV file, as far as they are needed to find its header.

use std::iter;

use super::header::{self, Row};
use crate::Table;

/// The last wins a tie, as the others also occur within cells.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// How many lines are looked at to tell the separator.
const SAMPLE: usize = 50;

pub(super) fn tables(text: &str) -> Vec<Table> {
    let lines_with = |separator: &u8| {
        text.lines().take(SAMPLE).filter(|line| fields(line, *separator).nth(1).is_some()).count()
    };
    let separator = SEPARATORS.into_iter().max_by_key(lines_with).unwrap_or(b',');

    let mut rows = Vec::new();
    let (mut start, mut end, mut after_blank) = (0, 0, false);
    for field in fields(text, separator) {
        end += field.len() + 1;
        if text.as_bytes().get(end - 1) != Some(&separator) {
            let span = start..end - 1;
            let is_blank = text[span.clone()].bytes().all(|byte| byte == separator || byte == b' ');
            rows.extend((!is_blank).then_some(Row { span, after_blank }));
            (start, after_blank) = (end, is_blank);
        }
    }
    header::tables(&rows, |row| {
        fields(&text[row.span.clone()], separator).map(|it| it.trim_matches(['"', ' '])).collect()
    })
}

/// What stands between separators and line ends that aren't within quotes.
fn fields(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest?;
        let mut quoted = 0;
        // A doubled quote closes one quoted piece and opens the next.
        while let Some(length) = text[quoted..].strip_prefix('"').and_then(|it| it.find('"')) {
            quoted += length + 2;
        }
        let length = text[quoted..].bytes().position(|byte| byte == separator || byte == b'\n');
        let end = length.map_or(text.len(), |length| quoted + length);
        rest = text.get(end + 1..);
        Some(&text[..end])
    })
}
