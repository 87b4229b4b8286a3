//! Cuts a passage out of a text so that it reads well.

use std::ops::Range;

use super::Query;
use crate::blots;
use crate::store::{Content, Table};

/// The bytes of a snippet.
pub(super) const LENGTH: usize = 360;
/// The bytes of a header and a row together, beyond which the row is quoted like running text.
const LONGEST_ROWS: usize = 4 * LENGTH;
/// What stands between cells, so that an empty one shows.
const CELL_GAP: &str = " | ";

/// A short passage on one line, or the header and a row of a table on one each.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snippet {
    /// The passage, with each run of white space as one space, and no control characters.
    pub text: String,
    /// The byte ranges of `text` that match the query, in order and apart.
    pub highlights: Vec<Range<usize>>,
}

impl Snippet {
    pub(super) fn new(passage: &str, query: &Query) -> Self {
        Self::highlighted(one_line(passage), query)
    }

    /// The row that has most of `focus` under its header, and where the row starts. For a match in
    /// the header, that is the first row.
    pub(super) fn of_row(
        content: &Content,
        query: &Query,
        focus: &Range<usize>,
    ) -> Option<(usize, Self)> {
        let (text, table) = (&content.text, content.table_from(focus.end)?);
        let end = if table.header.contains(&focus.end) { table.header.end + 1 } else { focus.end };
        let rows = table.rows(text).skip_while(|row| row.end < focus.start);
        let rows: Vec<_> =
            rows.take_while(|row| row.start <= end).filter(Table::is_short).collect();
        let weight = |row: &Range<usize>| {
            query.weight(&query.occurrences(&text[row.clone()]).map(|it| it.1).collect::<Vec<_>>())
        };
        let row = rows.into_iter().rev().max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
        let cells = |line: &str| line.split('\t').map(one_line).collect::<Vec<_>>().join(CELL_GAP);
        let mut lines: Vec<_> = text[table.header.clone()].lines().map(cells).collect();
        lines.push(cells(&text[row.clone()]));
        let is_short = table.header.len() + row.len() <= LONGEST_ROWS;
        is_short.then(|| (row.start, Self::highlighted(lines.join("\n"), query)))
    }

    fn highlighted(text: String, query: &Query) -> Self {
        let text = blots::to_marks(&text);
        let mut highlights: Vec<Range<usize>> = Vec::new();
        for (span, term) in query.occurrences(&text) {
            match highlights.last_mut() {
                _ if !query.terms[term].is_telling => {}
                Some(last) if last.end >= span.start => last.end = last.end.max(span.end),
                _ => highlights.push(span),
            }
        }
        Self { text, highlights }
    }
}

fn one_line(text: &str) -> String {
    let words = text.split(char::is_whitespace);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The part of a window that lies in one section: the one with most of the query. Windows are
/// found among terms, which know nothing of where a page ends.
pub(crate) fn confine(content: &Content, query: &Query, window: Range<usize>) -> Range<usize> {
    if window.end < content.section(window.start).0.end {
        return window;
    }
    let start = content.text.floor_char_boundary(window.start);
    let found =
        query.occurrences(&content.text[start..]).map(|(it, term)| (start + it.start, term));
    let found: Vec<_> = found.take_while(|(at, _)| *at <= window.end).collect();
    let weight =
        |part: &[(usize, usize)]| query.weight(&part.iter().map(|it| it.1).collect::<Vec<_>>());
    let parts = found.chunk_by(|a, b| b.0 < content.section(a.0).0.end);
    let best = parts.reduce(|best, part| if weight(part) > weight(best) { part } else { best });
    best.map_or(window, |part| part[0].0..part[part.len() - 1].0)
}

/// About `length` bytes of `section` around `focus`: from the start of a sentence if one is near,
/// and in whole words if the text has spaces.
pub(crate) fn frame(
    text: &str,
    section: Range<usize>,
    focus: Range<usize>,
    length: usize,
) -> Range<usize> {
    let anchor = text.floor_char_boundary(focus.start);
    let room = (length.saturating_sub(focus.len()) * 2 / 3).min(length / 3);
    let earliest = text.ceil_char_boundary(anchor.saturating_sub(room).max(section.start));
    let lead = &text[earliest..anchor];
    let breaks = ["\n", ". ", "? ", "! ", "。"];
    let sentence = breaks.iter().filter_map(|mark| Some(lead.rfind(mark)? + mark.len())).max();
    let start = match sentence {
        Some(offset) => earliest + offset,
        None if earliest == section.start => earliest,
        None => lead.find(' ').map_or(anchor, |space| earliest + space + 1),
    };

    let latest = text.floor_char_boundary(start.saturating_add(length));
    if latest >= section.end {
        return start..section.end;
    }
    let space = text[start..latest].rfind(char::is_whitespace).map(|space| start + space);
    start..space.filter(|&end| end > focus.end && end - start > length / 2).unwrap_or(latest)
}
