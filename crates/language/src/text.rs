//! A sentence as letters, without the spacing and punctuation in which typists differ.

use std::ops::Range;
use std::rc::Rc;

use crate::Slots;
use crate::matcher::{Matcher, State};
use crate::notation::Sieve;
use crate::outline::Outline;
use crate::patterns::Patterns;

const APOSTROPHES: [char; 2] = ['\'', '’'];
const MARKS: &str = ",.;!?~…\"“”‘？！，。";

/// A sentence, or a part of one, with the grammar that it is read by.
pub struct Text<'a> {
    pub(crate) patterns: Rc<Patterns<'a>>,
    pub(crate) letters: Vec<Letter<'a>>,
    source: &'a str,
}

pub(crate) struct Letter<'a> {
    pub(crate) lowercase: char,
    /// The spaces and marks that were skipped before it.
    pub(crate) gap: &'a str,
    bytes: Range<usize>,
    starts_word: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn new(outline: &'a Outline, source: &'a str) -> Self {
        let letters = letters(source);
        Self { patterns: Patterns::new(outline, spelled(&letters)).into(), letters, source }
    }

    /// Some of its words, such as a slot's, to be read by the same grammar.
    pub fn part<'b>(&self, words: &'b str) -> Text<'b>
    where
        'a: 'b,
    {
        let letters = letters(words);
        match self.patterns.has_word(&spelled(&letters)) {
            true => Text { patterns: self.patterns.clone(), letters, source: words },
            false => Text::new(self.patterns.outline, words),
        }
    }

    pub fn as_str(&self) -> &'a str {
        self.source
    }

    /// Whether all of it is one word of a class.
    pub fn is(&self, class: &str) -> bool {
        !self.parses(class).is_empty()
    }

    /// Each way in which all of it is one word of a class.
    pub fn parses(&self, class: &str) -> Vec<Slots<'a>> {
        ending_at(self.letters.len(), Matcher::new(self).words(class, 0))
    }

    pub fn contains(&self, class: &str) -> bool {
        (0..self.letters.len()).any(|at| self.is_edge(at) && !self.ends(class, at).is_empty())
    }

    /// Whether a word of a class comes first, after any fillers.
    pub fn starts_with(&self, class: &str) -> bool {
        self.past_any("lead", 0).into_iter().any(|at| !self.ends(class, at).is_empty())
    }

    pub fn ends_with(&self, class: &str) -> bool {
        self.ends_at(class, self.letters.len())
    }

    /// What follows its first word, if that is of a class.
    pub fn strip_prefix(&self, class: &str) -> Option<&'a str> {
        let last = self.ends(class, 0).first()?.checked_sub(1)?;
        Some(&self.source[self.letters[last].bytes.end..])
    }

    /// The longest words of a class, from left to right, each with the ways to read it.
    pub fn mentions(&self, class: &str) -> Vec<Vec<Slots<'a>>> {
        self.find_all(class).into_iter().map(|(_, ways)| ways).collect()
    }

    /// Its [`mentions`](Self::mentions) of a class, each with its bytes.
    pub fn find_all(&self, class: &str) -> Vec<(Range<usize>, Vec<Slots<'a>>)> {
        let (mut mentions, mut next) = (Vec::new(), 0);
        for at in (0..self.letters.len()).filter(|&at| self.is_edge(at)) {
            let states = if at < next { continue } else { Matcher::exact(self).words(class, at) };
            if let Some(end) = states.iter().map(|(end, _)| *end).max().filter(|end| *end > at) {
                mentions.push((self.bytes(at..end), ending_at(end, states)));
                next = end;
            }
        }
        mentions
    }

    /// Where a word of a class can end, if it starts at `start`.
    pub(crate) fn ends(&self, class: &str, start: usize) -> Vec<usize> {
        Matcher::new(self).words(class, start).into_iter().map(|(end, _)| end).collect()
    }

    pub(crate) fn ends_at(&self, class: &str, end: usize) -> bool {
        (0..end).any(|at| self.ends(class, at).contains(&end))
    }

    /// `start`, and each place that a run of words of this class leads to from it, in order.
    pub(crate) fn past_any(&self, class: &str, start: usize) -> Vec<usize> {
        let mut places = std::collections::BTreeSet::from([start]);
        let mut at = Some(start);
        while let Some(place) = at {
            places.extend(self.ends(class, place));
            at = places.range(place + 1..).next().copied();
        }
        places.into_iter().collect()
    }

    pub(crate) fn is_edge(&self, at: usize) -> bool {
        self.letters.get(at).is_none_or(|letter| letter.starts_word)
    }

    pub(crate) fn is_after_comma(&self, at: usize) -> bool {
        self.letters.get(at).is_some_and(|letter| letter.gap.contains([',', ';', '.', '!']))
    }

    /// Some letters, as they were typed.
    pub(crate) fn typed(&self, letters: Range<usize>) -> &'a str {
        &self.source[self.bytes(letters)]
    }

    fn bytes(&self, letters: Range<usize>) -> Range<usize> {
        self.letters[letters.start].bytes.start..self.letters[letters.end - 1].bytes.end
    }
}

fn letters(source: &str) -> Vec<Letter<'_>> {
    let mut letters: Vec<Letter<'_>> = Vec::new();
    let paths: Vec<_> = link_paths(source).collect();
    for (at, c) in source.char_indices() {
        let (before, bytes) = (letters.last(), at..at + c.len_utf8());
        let gap = source[before.map_or(0, |it| it.bytes.end)..at].trim_matches(APOSTROPHES);
        let starts_path = matches!(c, '~' | '.')
            && (before.is_none() || !gap.is_empty())
            && source[bytes.end..].starts_with(['/', '\\', '.']);
        if starts_path || !(c.is_whitespace() || MARKS.contains(c) || APOSTROPHES.contains(&c)) {
            let lowercase = c.to_lowercase().next().unwrap_or(c);
            let starts_word =
                before.is_none_or(|it| match paths.iter().any(|it| it.contains(&at)) {
                    // Only a particle may be written on to a link.
                    true => it.lowercase.is_ascii_alphanumeric() && !c.is_ascii(),
                    false => may_part(it.lowercase, gap, lowercase),
                });
            letters.push(Letter { lowercase, gap, bytes, starts_word });
        }
    }
    letters
}

/// The bytes of each link from its first slash on. They hold no words: `example.com/not/now`.
pub(crate) fn link_paths(source: &str) -> impl Iterator<Item = Range<usize>> {
    let words = source.split_inclusive(char::is_whitespace).scan(0, |end, word| {
        *end += word.len();
        Some((*end - word.len(), word.trim_end()))
    });
    words.filter_map(|(start, word)| {
        let (head, rest) = word.split_once('/')?;
        let is_domain = |end: &str| end.len() > 1 && end.bytes().all(|it| it.is_ascii_alphabetic());
        let is_link = head.ends_with(':') && rest.starts_with('/')
            || head.rsplit_once('.').is_some_and(|(_, end)| is_domain(end));
        is_link.then(|| start + head.len()..start + word.len())
    })
}

fn spelled(letters: &[Letter<'_>]) -> String {
    letters.iter().map(|letter| letter.lowercase).collect()
}

/// Korean words may run together. Latin words may not be split, nor may 1,200 or 3.5.
fn may_part(before: char, gap: &str, after: char) -> bool {
    let both = |test: fn(&char) -> bool| test(&before) && test(&after);
    match gap {
        "" => !both(char::is_ascii_alphabetic) && !both(char::is_ascii_digit),
        "," | "." => !both(char::is_ascii_digit),
        _ => true,
    }
}

fn ending_at(end: usize, states: Vec<State<'_>>) -> Vec<Slots<'_>> {
    states.into_iter().filter(|(own, _)| *own == end).map(|(_, slots)| slots).collect()
}
