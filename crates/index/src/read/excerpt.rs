//! Chooses the stretches of a text that fit in so many characters.

use std::ops::Range;

use super::Mark;
use crate::search::frame;
use crate::store::Content;

/// The bytes of a matching passage, with the sentences around it.
const PASSAGE: usize = 700;
/// What stands between passages.
pub(super) const GAP: &str = "\n\n…\n\n";

/// A stretch of one section, and what goes before it.
pub(super) struct Piece {
    pub(super) mark: String,
    pub(super) span: Range<usize>,
}

/// The text from `start` on, and where it was left off.
pub(super) fn onward(
    content: &Content,
    mut start: usize,
    max_chars: usize,
    mark: Mark<'_>,
) -> (Vec<Piece>, Option<usize>) {
    let (mut pieces, mut room) = (Vec::new(), max_chars);
    while start < content.text.len() {
        let (section, location) = content.section(start);
        let before = start.checked_sub(1).and_then(|before| content.section(before).1);
        let mark = if location == before { String::new() } else { mark(location) };
        let mut piece = Piece { mark, span: start..section.end };
        // The next page is a better place for a section than the last few characters of this one.
        let is_cramped = room < max_chars / 4 || room <= piece.mark.chars().count();
        if piece.chars(content) > room && is_cramped && !pieces.is_empty() {
            break;
        }
        piece.shorten(content, room);
        (start, room) = (piece.span.end, room - piece.chars(content));
        pieces.push(piece);
        if start < section.end {
            break;
        }
    }
    (pieces, (start < content.text.len()).then_some(start))
}

/// The passages around the best of `matches`, in the order of the text, and where they end if
/// more matches follow.
pub(super) fn around(
    content: &Content,
    matches: &[Range<usize>],
    max_chars: usize,
    mark: Mark<'_>,
) -> (Vec<Piece>, Option<usize>) {
    let (mut pieces, mut room) = (Vec::<Piece>::new(), max_chars);
    for focus in matches {
        if pieces.iter().any(|piece| piece.span.contains(&focus.start)) {
            continue;
        }
        let (mut free, location) = content.section(focus.start);
        for Piece { span, .. } in &pieces {
            if span.end <= focus.start {
                free.start = free.start.max(span.end);
            } else {
                free.end = free.end.min(span.start);
            }
        }
        let mut piece = Piece {
            mark: location.map(|location| mark(Some(location))).unwrap_or_default(),
            span: frame(&content.text, free, focus.clone(), PASSAGE.min(max_chars.max(4))),
        };
        piece.span.end = piece.span.start + content.text[piece.span.clone()].trim_end().len();
        if pieces.is_empty() {
            piece.shorten(content, room);
        }
        let Some(left) = room.checked_sub(piece.chars(content)) else { break };
        room = left.saturating_sub(GAP.chars().count());
        pieces.push(piece);
    }
    pieces.sort_by_key(|piece| piece.span.start);
    let end = pieces.last().map(|piece| piece.span.end);
    (pieces, end.filter(|&end| matches.iter().any(|focus| focus.start >= end)))
}

impl Piece {
    fn chars(&self, content: &Content) -> usize {
        self.mark.chars().count() + content.text[self.span.clone()].chars().count()
    }

    /// Cuts it down to `room` characters, after a word if that gives up little. A mark that would
    /// leave no room for text is dropped.
    fn shorten(&mut self, content: &Content, room: usize) {
        if self.mark.chars().count() >= room {
            self.mark.clear();
        }
        let text = &content.text[self.span.clone()];
        if let Some((limit, _)) = text.char_indices().nth(room - self.mark.chars().count()) {
            let space = text[..limit].rfind([' ', '\n']).filter(|&space| space > limit / 4 * 3);
            self.span.end = self.span.start + space.map_or(limit, |space| space + 1);
        }
    }
}
