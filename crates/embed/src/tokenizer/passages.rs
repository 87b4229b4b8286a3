use std::ops::Range;

use super::words;

/// How far an overlong word is looked into at a time, so that cutting it takes linear time.
const BYTES_PER_TOKEN: usize = 16;

/// A word, or a part of one that is too long for a passage.
struct Piece {
    bytes: Range<usize>,
    tokens: usize,
}

/// Packs `text` into passages of at most `window` tokens, given a way to `count` a part's.
pub(super) fn cut(
    text: &str,
    window: usize,
    mut count: impl FnMut(&str) -> usize,
) -> Vec<Range<usize>> {
    let pieces = pieces(text, window, &mut count);
    let bytes = |first: usize, end: usize| pieces[first].bytes.start..pieces[end - 1].bytes.end;
    // The pieces' tokens only nearly add up: a word may take more without the space before it.
    let mut overflows = |first, end| end - first > 1 && count(&text[bytes(first, end)]) > window;
    let mut passages = Vec::new();
    let mut next = 0;
    while next < pieces.len() {
        let mut end = next + fitting(pieces[next..].iter(), window).max(1);
        while overflows(next, end) {
            end -= 1;
        }
        let mut first = next;
        if end == pieces.len() {
            // A few stray words would make a vector that matches too much.
            first = next.min(end - fitting(pieces.iter().rev(), window / 2));
            while first < next && overflows(first, end) {
                first += 1;
            }
        }
        passages.push(bytes(first, end));
        next = end;
    }
    passages
}

/// How many of the first `pieces` have room in `window` tokens.
fn fitting<'a>(pieces: impl Iterator<Item = &'a Piece>, window: usize) -> usize {
    let mut held = 0;
    let fits = |piece: &&Piece| {
        held += piece.tokens;
        held <= window
    };
    pieces.take_while(fits).count()
}

fn pieces(text: &str, window: usize, mut count: impl FnMut(&str) -> usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut gap = 0;
    for Range { mut start, end } in words(text) {
        // The white space before a word may be part of its first token, or a token itself.
        let (mut stop, mut tokens) = (end, count(&text[gap..end]));
        gap = end;
        let overlong =
            tokens > window || (end - start > window && count(&text[start..end]) > window);
        while start < end {
            if overlong {
                let length;
                (length, tokens) = fitting_prefix(&text[start..end], window, &mut count);
                stop = start + length;
            }
            // Parts of one word would read differently if joined again, so each fills a passage.
            let room = if stop < end { window } else { tokens };
            if tokens > 0 {
                pieces.push(Piece { bytes: start..stop, tokens: room });
            }
            start = stop;
        }
    }
    pieces
}

/// The length and token count of a start of `word` that fits the window: a character at least.
fn fitting_prefix(
    word: &str,
    window: usize,
    mut count: impl FnMut(&str) -> usize,
) -> (usize, usize) {
    let shortest = word.ceil_char_boundary(1);
    let mut length = window * BYTES_PER_TOKEN;
    loop {
        length = word.floor_char_boundary(length).max(shortest);
        let tokens = count(&word[..length]);
        if tokens <= window || length == shortest {
            return (length, tokens.min(window));
        }
        length = length * window / tokens;
    }
}
