//! The passages and rows around the best matches, as many as fit in so many characters.

use std::collections::BTreeMap;
use std::ops::Range;

use super::matches::Match;
use super::piece::{Piece, Selection, overhead};
use super::{Cursor, Landmark, Mark, TablePart};
use crate::search::frame;
use crate::store::Content;

/// The bytes of a matching passage, with the sentences around it.
const PASSAGE: usize = 700;
/// What stands between passages.
const GAP: &str = "\n\n…\n\n";

/// A match with all that is shown of it. No two overlap.
struct Passage<'a> {
    found: &'a Match,
    span: Range<usize>,
}

/// The best passages that `cursor` has not passed, in the order of the text.
///
/// Every page draws on the same list, so following the cursors gives each passage once.
pub(super) fn passages(
    content: &Content,
    matches: &[Match],
    cursor: Cursor,
    max_chars: usize,
    mark: Mark<'_>,
) -> Selection {
    let mut all = framed(content, matches.iter().filter(|it| it.span.end >= cursor.offset));
    let given = cursor.given.min(all.len());
    let tally = |passages: &[Passage<'_>]| {
        let mut rows = vec![0; content.tables.len()];
        passages.iter().filter_map(|it| it.found.table).for_each(|table| rows[table] += 1);
        rows
    };
    let place = |passage: &Passage<'_>| match content.section(passage.span.start).1 {
        None => String::new(),
        location => mark(Landmark::Place(location)),
    };
    let matching = tally(&all);

    let mut chars = 0;
    let mut is_headed = vec![false; content.tables.len()];
    let fits = |passage: &&Passage<'_>| {
        let lead = |more| GAP.chars().count() + place(passage).chars().count() + more;
        chars += content.text[passage.span.clone()].chars().count();
        chars += match passage.found.table {
            Some(table) if std::mem::replace(&mut is_headed[table], true) => 1,
            Some(table) => lead(overhead(content, &content.tables[table], matching[table], mark)),
            None => lead(0),
        };
        chars <= max_chars.saturating_add(GAP.chars().count())
    };
    let fitting = all[given..].iter().take_while(fits).count();
    let end = all.len().min(given + fitting.max(1));
    let (later, next) = (tally(&all[end..]), Cursor { given: end, ..cursor });
    let next = (end < all.len()).then_some(next);

    // A table's rows stay together, even if a passage was found in a long row between them.
    let shown = &mut all[given..end];
    shown.sort_by_key(|it| {
        (
            it.found.table.map_or(it.span.start, |table| content.tables[table].span.start),
            it.span.start,
        )
    });
    let mut pieces = Vec::new();
    for group in shown.chunk_by(|a, b| a.found.table.is_some() && a.found.table == b.found.table) {
        let Passage { found, span } = &group[0];
        let gap = if pieces.is_empty() { "" } else { GAP };
        let mut piece = Piece { lead: format!("{gap}{}", place(&group[0])), span: span.clone() };
        if let Some(table) = found.table {
            let part =
                TablePart::Matches { here: group.len(), all: matching[table], more: later[table] };
            piece.lead += &mark(Landmark::TablePart(part));
            piece.lead += &content.tables[table].heading(&content.text);
        } else if fitting == 0 {
            piece.span = frame(&content.text, span.clone(), found.span.clone(), max_chars.max(4));
            piece.shorten(content, max_chars);
        }
        pieces.push(piece);
        pieces.extend(
            group[1..].iter().map(|row| Piece { lead: "\n".into(), span: row.span.clone() }),
        );
    }
    let has_rows = matching.iter().any(|&rows| rows > 0);
    Selection { pieces, next, more_rows: has_rows.then(|| later.iter().sum()) }
}

/// Frames each match that a better one's passage doesn't hold.
fn framed<'a>(content: &Content, matches: impl Iterator<Item = &'a Match>) -> Vec<Passage<'a>> {
    let mut taken = BTreeMap::new();
    let passage = |found: &'a Match| {
        let at = found.span.start;
        let before = taken.range(..=at).next_back().map_or(0, |(_, end)| *end);
        if before > at {
            return None;
        }
        let span = if found.table.is_some() {
            found.span.clone()
        } else {
            let after = taken.range(at..).next().map_or(usize::MAX, |(start, _)| *start);
            let text = content.running_text(at);
            let free = text.start.max(before)..text.end.min(after);
            let span = frame(&content.text, free, found.span.clone(), PASSAGE);
            span.start..span.start + content.text[span].trim_end().len()
        };
        taken.insert(span.start, span.end);
        Some(Passage { found, span })
    };
    matches.filter_map(passage).collect()
}
