//! Which parts of a text get a vector, and what the model reads for each.

use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use jipsa_embed::Tokenizer;
use xxhash_rust::xxh3::xxh3_64;

use super::Pass;
use crate::store::TextId;
use crate::vectors::{Passage, Vectors};

/// The tokens of an opening. More would rank a little better, and keep every other text waiting.
const OPENING: usize = 96;
/// A text of this many tokens is its own opening, since reading it twice would cost more.
const NOTE: usize = 128;
/// A text of this many tokens is understood best as a whole.
const PAGE: usize = 400;
/// The tokens of each passage of a longer one.
const PASSAGE: usize = 256;
/// More bytes than any of those has.
const AMPLE: usize = 16 * PAGE;
/// The parts of a path that tell most of a file, counted from its name, and their characters.
const LABEL_PARTS: usize = 3;
const LABEL_PART: usize = 48;
/// A passage has something to say if this much of it is words that follow each other anew.
const NEWS: f32 = 0.125;

/// A passage, and its vector once it has one.
pub(super) struct Draft {
    /// What the model reads.
    pub(super) text: String,
    pub(super) hash: u64,
    pub(super) start: u32,
    pub(super) vector: Option<(Vec<u8>, f32)>,
}

/// The passages of `text` up to the end of `pass`, the opening first, and whether they are all.
///
/// Each is read under the file's folders and name, from `place`. Vectors belong to the text, so a
/// file that moves keeps those made under its old name.
pub(super) fn cut(
    text: &str,
    place: &Path,
    pass: Pass,
    tokenizer: &Tokenizer,
) -> (Vec<Draft>, bool) {
    let label = label(place);
    let room = tokenizer.window().saturating_sub(tokenizer.ids(&label).len() + 1);
    let room = room.max(tokenizer.window() / 2);
    let front = &text[..text.floor_char_boundary(AMPLE)];
    let whole = |most: usize| match &tokenizer.passages(front, most.min(room))[..] {
        // Without a row, an empty text would be in the queue for ever.
        [] if front.len() == text.len() => Some(0..0),
        [only] if front.len() == text.len() => Some(only.clone()),
        _ => None,
    };
    let draft = |span: Range<usize>| {
        let text = format!("{label}\n{}", &text[span.clone()]);
        Draft { hash: xxh3_64(text.as_bytes()), start: span.start as u32, text, vector: None }
    };
    if let Some(span) = whole(NOTE) {
        return (vec![draft(span)], true);
    }
    let opening = tokenizer.passages(front, OPENING.min(room)).into_iter().next();
    let mut spans = vec![opening.unwrap_or_default()];
    if pass == Pass::Rest {
        let rest =
            whole(PAGE).map_or_else(|| tokenizer.passages(text, PASSAGE.min(room)), |it| vec![it]);
        let mut said = Said::default();
        spans.extend(rest.into_iter().filter(|span| said.has_news(&text[span.clone()])));
    }
    (spans.into_iter().map(draft).collect(), pass == Pass::Rest)
}

/// Gives drafts the vectors that their text has already, and those of passages that read the same,
/// as most do after an edit.
pub(super) fn reuse(drafts: &mut [Draft], text: TextId, vectors: &Vectors) {
    let mut done = vectors.place(text).into_iter().flat_map(|place| vectors.passages(place));
    for draft in drafts {
        let known = done.next().filter(|it| it.head.start() == draft.start as usize);
        let known = known.or_else(|| vectors.twin(draft.hash));
        if let Some(Passage { head, numbers }) = known {
            draft.vector = Some((numbers.to_vec(), head.scale.get()));
        }
    }
}

/// The last folders inside the indexed one and the name, as words. `0042` says nothing.
fn label(place: &Path) -> String {
    let place: PathBuf = place.with_extension("").iter().skip(1).collect();
    let parts = place.iter().rev().take(LABEL_PARTS).map(|part| part.to_string_lossy());
    let words = parts.map(|part| part.replace('_', " ").chars().take(LABEL_PART).collect());
    let mut parts: Vec<String> = words.collect();
    parts.reverse();
    Some(parts.join(" / ")).filter(|it| it.contains(char::is_alphabetic)).unwrap_or_default()
}

/// The pairs of neighbouring words that a text has had so far. Prose keeps bringing new ones, and
/// a log or a column of figures soon runs out.
#[derive(Default)]
struct Said<'a>(HashSet<(&'a str, &'a str)>);

impl<'a> Said<'a> {
    fn has_news(&mut self, passage: &'a str) -> bool {
        let words = passage.split(|c: char| !c.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty() && !word.contains(char::is_numeric));
        let mut previous = "";
        let new =
            words.filter(|&word| self.0.insert((std::mem::replace(&mut previous, word), word)));
        new.map(str::len).sum::<usize>() as f32 >= NEWS * passage.len() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_and_repeats_have_nothing_to_say() {
        let mut said = Said::default();
        assert!(said.has_news("12:00:01 job 7 finished cleanly\n12:00:02 job 8 finished cleanly"));
        assert!(
            !said.has_news("12:00:03 job 9 finished cleanly\n12:00:04 job 10 finished cleanly")
        );
        assert!(!said.has_news("2031-04-09,17.25,88,a41f9c\n2031-04-10,18.5,90,07be2d"));
        assert!(said.has_news("12:00:05 job 11 failed, as the disk is full"));
        assert!(said.has_news("4월 9일에는 3층 회의실에서 예산을 논의했다"));
    }

    #[test]
    fn a_label_is_the_words_of_the_last_folders_and_the_name() {
        assert_eq!(label(Path::new("home/a/b/집/lease_2031.pdf")), "b / 집 / lease 2031");
        assert_eq!(label(Path::new("home/0042.txt")), "");
    }
}
