//! What a sentence may have been, before a finger slipped.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use jipsa_locales::korean::{is_hangul, is_jamo};
use jipsa_locales::{File, keyboard};

/// In a shorter word, one wrong letter makes nearly any other.
const SHORTEST_WORD: usize = 3;
/// From this length on, a word may have two slips, or one in its first letter.
const LONG_WORD: usize = 7;
const MOST_SYLLABLES: usize = 6;

/// The words that commands are made of, in lowercase.
pub struct Vocabulary {
    latin: BTreeSet<String>,
    /// Each with the keys that type it, since a slip is one key and not one syllable.
    hangul: BTreeSet<(String, String)>,
}

/// A known word in place of some bytes of a sentence.
struct Mend {
    bytes: Range<usize>,
    word: String,
    doubt: Doubt,
}

/// How many slips it takes, and whether a key was wrong. Keys are more often swapped or dropped.
type Doubt = (usize, bool);

fn doubt(slips: usize, typed: &str, meant: &str) -> Doubt {
    (slips, !typed.chars().all(|key| meant.contains(key)))
}

impl Vocabulary {
    pub(crate) fn new<'a>(
        files: impl Iterator<Item = &'a File>,
        names: impl IntoIterator<Item = String>,
    ) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.to_lowercase()).collect();
        let lines = files.flat_map(|file| file.text.lines()).filter(|line| !line.starts_with('#'));
        let names = names.iter().flat_map(|name| name.split_whitespace());
        let words: BTreeSet<_> = lines.flat_map(words_of_pattern).chain(names).collect();
        let spelled_in = |is_letter: fn(char) -> bool| {
            let words = words.iter().filter(move |it| !it.is_empty() && it.chars().all(is_letter));
            words.map(ToString::to_string)
        };
        Self {
            latin: spelled_in(is_latin).collect(),
            hangul: spelled_in(is_hangul).map(|word| (keyboard::to_latin(&word), word)).collect(),
        }
    }

    pub fn has(&self, word: &str) -> bool {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        self.latin.contains(&word) || self.hangul.contains(&(keyboard::to_latin(&word), word))
    }

    /// The sentence with its slips mended in each way that is plausible, the likeliest first.
    pub fn mend(&self, sentence: &str) -> Vec<String> {
        let latin: Vec<_> = runs(sentence, is_latin).map(|it| self.latin(sentence, it)).collect();
        let hangul = runs(sentence, is_korean).flat_map(|run| self.hangul(sentence, run));
        let mut singles: Vec<_> = hangul.collect();
        let everywhere = mended(sentence, latin.iter().filter_map(|ways| ways.first()));
        singles.extend(latin.into_iter().flatten());
        singles.sort_by_key(|mend| (mend.doubt.0, Reverse(mend.bytes.len()), mend.doubt.1));

        let mut all = vec![sentence.replace(is_jamo, "")];
        all.extend(singles.iter().map(|mend| mended(sentence, [mend])));
        all.insert(all.len().min(4), everywhere);
        let mut seen = BTreeSet::from([sentence.to_owned(), String::new()]);
        all.retain(|mended| seen.insert(mended.trim().to_owned()));
        all
    }

    /// What a run of Latin letters may stand for, if it is no word. The likeliest is first.
    fn latin(&self, sentence: &str, bytes: Range<usize>) -> Vec<Mend> {
        let typed = sentence[bytes.clone()].to_lowercase();
        if typed.len() < SHORTEST_WORD || self.latin.contains(&typed) {
            return Vec::new();
        }
        let most = if typed.len() < LONG_WORD { 1 } else { 2 };
        let near = self.latin.iter().filter_map(|word| {
            let starts_alike = typed.len() > 4 || typed[..2].contains(&word[..1]);
            let is_close = word.len() >= SHORTEST_WORD && word.len().abs_diff(typed.len()) <= most;
            let slips = (starts_alike && is_close).then(|| strsim::osa_distance(word, &typed))?;
            (slips <= most).then(|| (word.clone(), slips))
        });
        let retyped =
            keyboard::to_hangul(&sentence[bytes.clone()]).filter(|it| it.chars().count() > 1);
        let others = self.spaced(&typed).into_iter().chain(retyped).map(|word| (word, 1));
        let mend = |(word, slips): (String, _)| Mend {
            bytes: bytes.clone(),
            doubt: doubt(slips, &typed, &word),
            word,
        };
        let mut mends: Vec<_> = near.chain(others).map(mend).collect();
        mends.sort_by_key(|mend| mend.doubt);
        mends
    }

    /// The fewest words that make up these letters: "open chrome" for "openchrome".
    fn spaced(&self, letters: &str) -> Option<String> {
        let mut ways: Vec<Option<Vec<&str>>> = vec![Some(Vec::new())];
        for end in 1..=letters.len() {
            let longer = (0..end).filter_map(|start| {
                let word = &letters[start..end];
                let is_word = (word.len() > 1 || word == "a") && self.latin.contains(word);
                let before = ways[start].as_deref().filter(|_| is_word)?;
                Some([before, &[word]].concat())
            });
            let fewest = longer.min_by_key(Vec::len);
            ways.push(fewest);
        }
        Some(ways.pop()??.join(" "))
    }

    /// Korean words run together, so any few syllables of a run may be one.
    fn hangul(&self, sentence: &str, run: Range<usize>) -> Vec<Mend> {
        let letters = &sentence[run.clone()];
        if self.has(letters) {
            return Vec::new();
        }
        let edges = letters.char_indices().map(|(at, _)| run.start + at).chain([run.end]);
        let edges: Vec<_> = edges.collect();
        let retyped = Some(keyboard::to_latin(letters).to_lowercase());
        let retyped = retyped.filter(|it| it.len() >= SHORTEST_WORD && self.latin.contains(it));
        let mut mends =
            Vec::from_iter(retyped.map(|word| Mend { bytes: run, word, doubt: (0, false) }));
        for (at, &start) in edges.iter().enumerate() {
            for &end in edges[at + 1..].iter().take(MOST_SYLLABLES) {
                let typed = &sentence[start..end];
                if typed.chars().count() > 1 && self.has(typed) {
                    continue;
                }
                let keys = keyboard::to_latin(typed);
                // A word of one syllable has many neighbours. Unless it is the verb's ending, only
                // Shift may be wrong in it: 거줘 for 꺼줘.
                let is_last = !sentence[end..].contains(is_korean);
                let near = self.hangul.iter().filter(|(own, word)| {
                    is_slip(&keys, own)
                        && (is_last || word.chars().count() > 1 || keys.eq_ignore_ascii_case(own))
                });
                let mend = |(own, word): &(String, String)| Mend {
                    bytes: start..end,
                    word: word.clone(),
                    // A syllable more or less is the less likely slip.
                    doubt: doubt(1 + usize::from(word.len() != typed.len()), &keys, own),
                };
                mends.extend(near.map(mend).filter(|mend| !overlaps(sentence, mend)));
            }
        }
        mends
    }
}

/// Whether `typed` is one key away from the keys of a Korean word, and begins with the same one.
fn is_slip(typed: &str, keys: &str) -> bool {
    typed.len().abs_diff(keys.len()) <= 1
        && typed.as_bytes()[0].eq_ignore_ascii_case(&keys.as_bytes()[0])
        && strsim::osa_distance(typed, keys) == 1
}

/// Whether the word stands there already, and the mend would only repeat or drop a piece beside it.
fn overlaps(sentence: &str, Mend { bytes, word, .. }: &Mend) -> bool {
    sentence[bytes.start..].starts_with(word.as_str())
}

/// The mends are in the order of their bytes.
fn mended<'a>(sentence: &str, mends: impl IntoIterator<Item = &'a Mend>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for Mend { bytes, word, .. } in mends {
        text.extend([&sentence[done..bytes.start], word.as_str()]);
        done = bytes.end;
    }
    text + &sentence[done..]
}

/// The words of a line of patterns, without what stands in brackets. `apps?` gives two.
fn words_of_pattern(line: &str) -> impl Iterator<Item = &str> {
    let outside = line.split(['>', '}', ']']).filter_map(|it| it.split(['<', '{', '[']).next());
    let words = outside.flat_map(|it| it.split(|c: char| !c.is_alphabetic() && c != '?'));
    words.flat_map(|word| match word.strip_suffix('?') {
        Some(whole) => [whole, &whole[..whole.floor_char_boundary(whole.len().saturating_sub(1))]],
        None => [word, ""],
    })
}

/// The bytes of each run of such letters.
fn runs(text: &str, is_letter: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(is_letter)?;
        end = text[start..].find(|c| !is_letter(c)).map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

fn is_latin(c: char) -> bool {
    c.is_ascii_alphabetic()
}

fn is_korean(c: char) -> bool {
    is_hangul(c) || is_jamo(c)
}
