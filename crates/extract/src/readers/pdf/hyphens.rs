//! Words that a line's end has divided.
//!
//! A PDF doesn't say whether such a hyphen belongs to the word. The best witness is the document,
//! where it has the word elsewhere. After that come the English words that form compounds.

use std::cell::OnceCell;
use std::collections::HashSet;

const SOFT_HYPHEN: char = '\u{ad}';
const HYPHENS: [char; 3] = ['-', '\u{2010}', SOFT_HYPHEN];

/// What follows a hyphen that stands for the end of a later word: "short- and long-term".
const CONJUNCTIONS: &str = "and or nor to und oder bzw sowie och eller og";

/// The middle of a longer compound: "mother-in-law", "up-to-date".
const LINKS: &str = "a and as by for in of on or per the to";

/// Words that take a hyphen before any other word.
const HEADS: &str = "self well ill half cross non anti semi quasi multi full part long short high \
    low first second third fourth two three four five six seven eight nine twenty thirty forty \
    fifty sixty seventy eighty ninety real open large small single double best year month world \
    user cost tax risk decision problem follow state vice old brand";

/// Words that take a hyphen after any other word.
const TAILS: &str = "based related free owned term time scale level specific oriented driven \
    friendly known making like wide year years month day week hour old up off only party quality \
    income risk cost class range end effective efficient sized led run paid funded aware bound \
    looking dependent sensitive resistant sharing defined style";

/// Words that are written as one with the next: "without", "sometime", "overpaid".
const CLOSED: &str = "with there where here under over out up down in on off be for fore any some \
    every no how what when who mean life day week birth holi work back set break make start lay \
    pay pre re un de dis mis sub inter super after to counter trans nation like other";

/// What ends a word and is none: "self-ish", "short-age", "part-ner".
const ENDINGS: &str = "ish ness age ages er ers est ly ing ings ed en ened ening less lessly ful \
    ner ners nership way ways light lights lighted land lands teen teenth ty fold ary fare sense \
    hand fall cut cuts hold wide come coming comings ation ations ize ized ity ple ply plied \
    plier tude nar nars colon conductor body bodies biotic biotics cipate que ment ments name \
    names able payer payers book road roads word work walk media";

pub(super) struct Hyphens<'a> {
    texts: &'a [&'a str],
    /// The document's undivided words, in lower case.
    words: OnceCell<HashSet<String>>,
}

impl<'a> Hyphens<'a> {
    pub(super) fn new(texts: &'a [&'a str]) -> Self {
        Self { texts, words: OnceCell::new() }
    }

    /// The text, with each line that ends in a divided word joined to the next.
    pub(super) fn join(&self, text: &str) -> String {
        let mut joined = String::with_capacity(text.len());
        for line in text.lines() {
            match divided(&joined) {
                Some(start) if line.starts_with(char::is_alphanumeric) => {
                    let between = self.between(start, line, joined.ends_with(SOFT_HYPHEN));
                    joined.pop();
                    joined.push_str(between);
                }
                _ if joined.is_empty() => {}
                _ => joined.push('\n'),
            }
            joined.push_str(line);
        }
        joined
    }

    /// What stands in the place of the hyphen between a word's `start` and the next `line`.
    fn between(&self, start: &str, line: &str, is_soft: bool) -> &'static str {
        let rest = line.split(|c| !is_in_word(c)).next().unwrap_or_default();
        let head = start.rsplit('-').next().unwrap_or(start);
        let tail = rest.split('-').next().unwrap_or(rest);
        // Short capitals are more likely a code.
        let is_capitals =
            tail.len() > 3 && head.chars().chain(tail.chars()).all(char::is_uppercase);
        let may_be_one = is_capitals
            || (head.ends_with(char::is_lowercase) && tail.starts_with(char::is_lowercase));
        let is_link = (start != head || rest != tail) && (has(LINKS, head) || has(LINKS, tail));
        let (head, tail) = (head.to_lowercase(), tail.to_lowercase());
        let is_suspended = has(CONJUNCTIONS, rest)
            && (matches!(rest, "and" | "und" | "oder") || has(HEADS, &head) || has_compound(line));

        if self.has_word(&format!("{head}{tail}")) {
            ""
        } else if is_suspended {
            "- "
        } else if is_link || !(may_be_one || is_soft) || self.is_compound(&head, &tail) {
            "-"
        } else {
            ""
        }
    }

    fn is_compound(&self, head: &str, tail: &str) -> bool {
        let is_word = |it: &str| it.len() > 2 && (self.has_word(it) || has(TAILS, it));
        let is_likely = has(HEADS, head)
            || (has(TAILS, tail) && head.len() > 3)
            || (is_word(head) && is_word(tail));
        self.has_word(&format!("{head}-{tail}"))
            || (is_likely && !has(CLOSED, head) && !has(ENDINGS, tail))
    }

    fn has_word(&self, word: &str) -> bool {
        self.words.get_or_init(|| words(self.texts)).contains(word)
    }
}

/// The start of the divided word that ends `text`, without the hyphen.
fn divided(text: &str) -> Option<&str> {
    let stem = text.strip_suffix(HYPHENS).filter(|stem| stem.ends_with(char::is_alphanumeric))?;
    stem.rsplit(|c| !is_in_word(c)).next()
}

/// True if the second word of `line` has a hyphen.
fn has_compound(line: &str) -> bool {
    line.split(' ').nth(1).is_some_and(|word| word.contains('-'))
}

fn words(texts: &[&str]) -> HashSet<String> {
    let mut words = HashSet::new();
    for text in texts {
        let mut continues = false;
        for line in text.lines() {
            words.extend(line.split(' ').skip(usize::from(continues)));
            continues = line.ends_with(HYPHENS);
        }
    }
    let words = words.into_iter().flat_map(|word| word.split(|c| !is_in_word(c)));
    words.filter(|word| !word.ends_with(HYPHENS)).map(str::to_lowercase).collect()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || HYPHENS.contains(&c)
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}
