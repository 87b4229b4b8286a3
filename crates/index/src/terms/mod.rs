//! Text to terms: English stems, and pairs of characters for scripts whose words run together.

mod joined;

use std::iter;
use std::ops::Range;

use foldhash::HashMap;
use frostem::{Algorithm, Stemmer};
use jipsa_locales::korean::is_hangul;
use jipsa_locales::{WordFile, words};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use self::joined::{Number, SPACES};

pub(crate) static SEARCH: WordFile = words!("search.txt");

/// Longer words are told apart by their beginning.
const LONGEST_WORD: usize = 64;
/// The bytes of two syllables with nothing between them.
const PAIR: usize = 6;
const REMEMBERED_STEMS: usize = 50_000;

/// The stretches of `text` that become terms, in order of their start.
///
/// A Korean word carries its particles and endings, so it gives each pair of neighbouring
/// syllables, and its first syllable, by which a noun of one syllable is found.
///
/// What [is joined](is_joined) across gaps comes after its first part, and its parts count too.
pub(crate) fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut chars = text.char_indices().map(|(at, c)| (at, c, Class::of(c))).peekable();
    let mut previous = None;
    let (mut joined, mut joined_until) = (None, 0);
    iter::from_fn(move || {
        if joined.is_some() {
            return joined.take();
        }
        loop {
            let (start, c, class) = chars.next()?;
            let mut end = start + c.len_utf8();
            let pair_start = previous.take();
            match class {
                Class::Gap => continue,
                Class::Picture => {}
                Class::Syllable => {
                    previous = Some(start);
                    if pair_start.is_none() && chars.peek().is_some_and(|it| it.2 == Class::Gap) {
                        joined = lone_syllable_end(text, end).map(|end| start..end);
                    }
                    return Some(pair_start.unwrap_or(start)..end);
                }
                Class::Letter => {
                    while let Some((at, c, _)) = chars.next_if(|it| it.2 == Class::Letter) {
                        end = at + c.len_utf8();
                    }
                    if start >= joined_until {
                        joined = joined_from(text, start..end);
                        joined_until = joined.as_ref().map_or(0, |span| span.end);
                    }
                }
            }
            return Some(start..end);
        }
    })
}

/// Whether a span reaches across gaps, as `650,000` and the `회 의` of `회 의 록` do.
pub(crate) fn is_joined(span: &str) -> bool {
    span.chars().any(|c| Class::of(c) == Class::Gap)
}

/// The end of a word of one syllable, if only spaces lie between `from` and it.
fn lone_syllable_end(text: &str, from: usize) -> Option<usize> {
    let is_syllable = |c| Class::of(c) == Class::Syllable;
    let next = text[from..].strip_prefix(SPACES)?.trim_start_matches(SPACES);
    let rest = next.strip_prefix(is_syllable)?;
    (!rest.starts_with(is_syllable)).then_some(text.len() - rest.len())
}

/// The number that starts with the last digits of `word`, as in `v1.2`, or the spaced word that
/// starts with its only letter.
fn joined_from(text: &str, word: Range<usize>) -> Option<Range<usize>> {
    match text[word.clone()].bytes().rev().take_while(u8::is_ascii_digit).count() {
        0 if word.len() > 1 => None,
        0 => joined::spaced_word(&text[word.start..]).map(|length| word.start..word.start + length),
        digits => {
            let start = word.end - digits;
            let (before, rest) = text.split_at(start);
            let from_abroad = before.ends_with('+').then(|| joined::number_from_abroad(rest));
            let length = from_abroad.flatten().or_else(|| Some(Number::at(rest)?.length));
            length.map(|length| start..start + length)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Letter,
    /// Hangul, a Chinese character or kana.
    Syllable,
    /// An emoji, which is a word by itself.
    Picture,
    Gap,
}

impl Class {
    #[inline]
    pub(crate) fn of(c: char) -> Self {
        match c {
            _ if c.is_ascii_alphanumeric() => Self::Letter,
            '\0'..='\x7f' => Self::Gap,
            _ => Self::beyond_ascii(c),
        }
    }

    fn beyond_ascii(c: char) -> Self {
        match c {
            '\u{fe00}'..='\u{fe0f}' => Self::Gap,
            // A raised digit marks a footnote or a power, and is no part of what it follows.
            '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' => Self::Gap,
            _ if is_hangul(c) => Self::Syllable,
            '\u{4e00}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' => Self::Syllable,
            'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' => Self::Syllable,
            '\u{2600}'..='\u{27bf}' | '\u{2b50}' | '\u{1f000}'..='\u{1faff}' => Self::Picture,
            _ if c.is_alphanumeric() || is_combining_mark(c) => Self::Letter,
            _ => Self::Gap,
        }
    }
}

/// Turns a span into its term. It remembers stems, as finding them is most of the work.
#[derive(Clone, Default)]
pub(crate) struct Normalizer {
    stems: HashMap<Box<str>, Box<str>>,
}

impl Normalizer {
    /// Replaces the content of `term` with the term for `span`.
    pub(crate) fn normalize(&mut self, span: &str, term: &mut String) {
        term.clear();
        let span = &span[..span.floor_char_boundary(LONGEST_WORD)];
        if span.starts_with(is_hangul) && span.len() <= PAIR {
            term.push_str(span);
        } else if let Some(stem) = self.stems.get(span) {
            term.push_str(stem);
        } else if let Some(number) = joined::dialled_at_home(span) {
            term.push_str(&number);
        } else if let Some(number) = Number::at(span) {
            number.write(term);
        } else {
            let mut word = fold(span);
            word.retain(|c| c != ' ');
            term.push_str(&Stemmer::new(Algorithm::English).stem(&word));
            if self.stems.len() == REMEMBERED_STEMS {
                self.stems.clear();
            }
            self.stems.insert(span.into(), term.as_str().into());
        }
    }
}

/// The text in lower case and composed, without accents, ligatures or full-width forms.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.nfkd().filter(|c| !is_accent(c)).flat_map(char::to_lowercase).nfc().collect()
}

/// Whether a text is written in Korean, as opposed to quoting a name or two in it.
pub(crate) fn is_korean(text: &str) -> bool {
    let hangul = text.chars().filter(|&c| is_hangul(c)).count();
    hangul > 0 && hangul * 10 >= text.bytes().filter(u8::is_ascii_alphabetic).count()
}

/// The words of a file name, both as written and taken apart: `TaskFlow2` also gives `Task Flow 2`.
pub(crate) fn name_words(stem: &str) -> String {
    let whole: String = stem.nfc().collect();
    let mut parts = String::new();
    for (c, next) in whole.chars().zip(whole.chars().skip(1).chain([' '])) {
        parts.push(c);
        let in_word = c.is_ascii_alphanumeric() && next.is_ascii_alphanumeric();
        if in_word
            && (c.is_numeric() != next.is_numeric() || c.is_lowercase() && next.is_uppercase())
        {
            parts.push(' ');
        }
    }
    if parts == whole { whole } else { format!("{whole} {parts}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> String {
        let mut normalizer = Normalizer::default();
        let terms = spans(text).map(|span| {
            let mut term = String::new();
            normalizer.normalize(&text[span], &mut term);
            term
        });
        terms.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn words_are_stemmed_and_syllables_paired() {
        assert_eq!(terms("Running my_files, ＡＢＣ ñoquis"), "run my file abc noqui");
        assert_eq!(terms("TaskFlow의 회의록을 봐🐘"), "taskflow 의 회 회의 의록 록을 봐 🐘");
    }

    #[test]
    fn numbers_and_spaced_words_are_joined_as_well() {
        assert_eq!(terms("1,250,000.50원 $250¹"), "1 1250000 250 000 50 원 250");
        assert_eq!(terms("v1.10.2 1.1.02:80"), "v1 1.10.2 10 2 1 1.1.02 1 02 80");
        assert_eq!(terms("2026. 3. 9. 7, 8 9"), "2026 20260309 3 9 7 8 9");
        assert_eq!(terms("(02) 555-0199 1,22"), "02 025550199 555 0199 1 22");
        assert_eq!(terms("성\u{3000} 명 그 사람"), "성 성명 명 명그 그 사 사람");
        assert_eq!(terms("M E M O  T O a b"), "m memo e m o t toab o a b");
    }

    #[test]
    fn a_telephone_number_has_one_term_with_or_without_its_calling_code() {
        let spellings = [
            ("01077770123", "+82 10-7777-0123 15, +821077770123, 82-10-7777-0123"),
            ("01077770123", "(+82) 010 7777 0123, +82 (0)10-7777-0123, +82-10-7777-0123"),
            ("025550199", "+82 2 555 0199 12, +82-2-555-0199, 02-555-0199"),
            ("02079460958", "+44 20 7946 0958, +44 (0)20 7946 0958, 020 7946 0958"),
        ];
        for (term, texts) in spellings {
            for text in texts.split(", ") {
                assert!(terms(text).split(' ').any(|it| it == term), "{text}: {}", terms(text));
            }
        }
        assert_eq!(terms("44000000000 33 2026-03-09"), "44000000000 33 2026 20260309 03 09");
    }

    #[test]
    fn names_are_taken_apart() {
        assert_eq!(name_words("TaskFlow2"), "TaskFlow2 Task Flow 2");
        assert_eq!(name_words("plain name"), "plain name");
    }
}
