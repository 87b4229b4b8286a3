use std::ops::Range;

use super::words;

/// How far an overlong word is looked into at a time, so that cutting it takes linear time.
const BYTES_PER_TOKEN: usize = 16;

/// A word, or a part of one that is too long for a passage.
struct Piece {
    bytes: Range<usize>,
    tokens: usize,
}

/// Packs `text` into passages of at most `window` tokens, given a way to `count` a word's.
pub(super) fn cut(
    text: &str,
    window: usize,
    count: impl FnMut(&str) -> usize,
) -> Vec<Range<usize>> {
    let pieces = pieces(text, window, count);
    let mut passages = Vec::new();
    let (mut first, mut held) = (0, 0);
    for (index, piece) in pieces.iter().enumerate() {
        if held + piece.tokens > window {
            passages.push(pieces[first].bytes.start..pieces[index - 1].bytes.end);
            (first, held) = (index, 0);
        }
        held += piece.tokens;
    }
    // A few stray words would make a vector that matches too much.
    while held < window / 2 && first > 0 && held + pieces[first - 1].tokens <= window {
        first -= 1;
        held += pieces[first].tokens;
    }
    passages.extend(pieces.last().map(|last| pieces[first].bytes.start..last.bytes.end));
    passages
}

fn pieces(text: &str, window: usize, mut count: impl FnMut(&str) -> usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for Range { mut start, end } in words(text) {
        let (mut stop, mut tokens) = (end, count(&text[start..end]));
        let overlong = tokens > window;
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
