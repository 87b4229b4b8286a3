//! Merging cues, which break wherever the screen is full, into sentences.

use jipsa_locales::{WordFile, Words, words};

use super::{Block, Cue};

static DOCUMENTS: WordFile = words!("documents.txt");
static ABBREVIATIONS: Words = DOCUMENTS.list("abbreviations");

/// What a block's times and field names add to its text, in JSON.
const OVERHEAD: usize = 52;

/// Where a block ends, if no sentence does.
struct Limits {
    pause: f64,
    seconds: f64,
    bytes: usize,
}

const PUNCTUATED: Limits = Limits { pause: 5.0, seconds: 60.0, bytes: 900 };
const UNPUNCTUATED: Limits = Limits { pause: 1.5, seconds: 20.0, bytes: 400 };
/// A time within a cue is a guess, so only a block this long ends at a sentence in mid-cue.
const LONG_ENOUGH: usize = 160;

struct Word<'a> {
    text: &'a str,
    start: f64,
    end: f64,
    ends_cue: bool,
}

/// Every word of `cues`, which are in order, once.
pub(crate) fn merge(cues: &[Cue]) -> Vec<Block> {
    let words = words(cues);
    let sentences = words.iter().filter(|word| ends_sentence(word.text)).count();
    let limits = if sentences * 100 > words.len() { PUNCTUATED } else { UNPUNCTUATED };
    let (mut blocks, mut first, mut bytes) = (Vec::new(), 0, 0);
    for (at, word) in words.iter().enumerate() {
        bytes += word.text.len() + 1;
        let start = words[first].start;
        let is_last = words.get(at + 1).is_none_or(|next| {
            let is_overdue = word.end - start >= limits.seconds || bytes >= limits.bytes;
            (ends_sentence(word.text) && (word.ends_cue || bytes >= LONG_ENOUGH))
                || next.start - word.end >= limits.pause
                || (is_overdue && word.ends_cue)
                || bytes >= 2 * limits.bytes
        });
        if is_last {
            let text = words[first..=at].iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
            let duration_s = rounded(rounded(word.end) - rounded(start));
            blocks.push(Block { start_s: rounded(start), duration_s, text });
            (first, bytes) = (at + 1, 0);
        }
    }
    blocks
}

/// The first blocks that fit into `room` bytes, and at least one.
pub(crate) fn page(blocks: &[Block], room: usize) -> &[Block] {
    let mut used = 0;
    let fitting = blocks.iter().take_while(|block| {
        let is_first = used == 0;
        used += block.text.len() + OVERHEAD;
        is_first || used <= room
    });
    &blocks[..fitting.count()]
}

/// A cue's words share its time evenly.
fn words(cues: &[Cue]) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for (at, cue) in cues.iter().enumerate() {
        // An automatic cue stays on the screen while the next is spoken.
        let room = cues.get(at + 1).map_or(f64::MAX, |next| next.start - cue.start);
        let count = cue.text.split_whitespace().count();
        let time =
            |place| cue.start + cue.duration.min(room).max(0.0) * place as f64 / count as f64;
        words.extend(cue.text.split_whitespace().enumerate().map(|(place, text)| Word {
            text,
            start: time(place),
            end: time(place + 1),
            ends_cue: place + 1 == count,
        }));
    }
    words
}

fn ends_sentence(word: &str) -> bool {
    let word = word.trim_end_matches(['"', '\'', '”', '’', ')', '」']);
    word.ends_with(['.', '?', '!', '。', '？', '！', '।']) && !ABBREVIATIONS.has(word)
}

fn rounded(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn merged(cues: &[(f64, f64, &str)]) -> Vec<(f64, f64, String)> {
        let cue =
            |&(start, duration, text): &(_, _, &str)| Cue { start, duration, text: text.into() };
        let blocks = merge(&cues.iter().map(cue).collect::<Vec<_>>());
        blocks.into_iter().map(|block| (block.start_s, block.duration_s, block.text)).collect()
    }

    #[test]
    fn a_block_ends_with_its_sentence() {
        assert_eq!(
            merged(&[(0.0, 2.0, "Ask Dr."), (2.0, 2.0, "Kim\nabout it."), (4.0, 1.0, "왜요?")]),
            [(0.0, 4.0, "Ask Dr. Kim about it.".into()), (4.0, 1.0, "왜요?".into())]
        );
    }

    #[test]
    fn without_punctuation_a_pause_or_the_length_ends_it() {
        assert_eq!(
            merged(&[(0.0, 4.0, "오늘은"), (2.0, 3.0, "라면을"), (9.0, 1.0, "끓입니다")]),
            [(0.0, 5.0, "오늘은 라면을".into()), (9.0, 1.0, "끓입니다".into())]
        );
        let endless: Vec<_> = (0..30).map(|n| (f64::from(n) * 2.0, 4.0, "and so on")).collect();
        assert_eq!(merged(&endless).iter().map(|it| it.0).collect::<Vec<_>>(), [0.0, 20.0, 40.0]);
    }

    fn cues() -> impl Strategy<Value = Vec<Cue>> {
        let text = prop_oneof![
            9 => "[a-z가나다 \n]{0,40}",
            9 => "[a-c .?。\"]{0,40}",
            1 => Just("and on ".repeat(300)),
        ];
        prop::collection::vec((0.0..9.0, 0.0..9.0, text), 0..30).prop_map(|cues| {
            let mut start = 0.0;
            let cue = |(gap, duration, text): (f64, f64, String)| {
                start += gap;
                Cue { start, duration, text }
            };
            cues.into_iter().map(cue).collect()
        })
    }

    proptest! {
        #[test]
        fn merging_and_paging_lose_and_double_no_word(cues in cues(), room in 0..4000_usize) {
            let blocks = merge(&cues);
            let (mut rest, mut read) = (blocks.as_slice(), Vec::new());
            while !rest.is_empty() {
                let page = page(rest, room);
                prop_assert!(page.len() == 1 || super::super::lines(page).len() <= room);
                read.extend(page.iter().flat_map(|block| block.text.split(' ')));
                rest = &rest[page.len()..];
            }
            let spoken: Vec<_> = cues.iter().flat_map(|cue| cue.text.split_whitespace()).collect();
            prop_assert_eq!(read, spoken);
        }

        #[test]
        fn blocks_follow_each_other(cues in cues()) {
            for pair in merge(&cues).windows(2) {
                prop_assert!(pair[0].duration_s >= 0.0);
                prop_assert!(pair[0].start_s + pair[0].duration_s <= pair[1].start_s + 0.002);
            }
        }
    }
}
