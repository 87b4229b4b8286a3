//! What the user asked for, taken apart.

mod small_words;
mod topics;

use std::ops::Range;

use jiff::ZonedDateTime;
use jipsa_locales::korean::is_hangul;
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::topics::Topic;
use crate::dates::AskedDates;
use crate::terms::{self, Normalizer};

/// Of a whole page pasted as a query, this much is looked for.
const LONGEST: usize = 1024;
/// The weight of a longer word's first syllable, and of a pair that reaches into its particle.
const FRINGE: f32 = 0.25;
/// The weight of each of a number's groups of digits, which any other number may have too. The
/// number as a whole weighs as much as all of them.
const GROUP: f32 = 0.25;
/// The weight of lone syllables or letters taken as one word, which they seldom are.
const SPACED: f32 = 0.25;

#[derive(Debug)]
pub(crate) struct Query {
    pub(crate) text: String,
    pub(crate) is_korean: bool,
    /// The distinct terms.
    pub(crate) terms: Vec<QueryTerm>,
    /// The terms that stand next to each other.
    pub(crate) pairs: Vec<Pair>,
    pub(crate) topics: Vec<Topic>,
    pub(crate) dates: AskedDates,
}

#[derive(Debug)]
pub(crate) struct QueryTerm {
    pub(crate) text: String,
    /// How much it matters, apart from how rare it is.
    pub(crate) weight: f32,
    /// Whether having it makes a file match. The others only add to the score of one that does.
    pub(crate) is_telling: bool,
}

/// Two neighbours, as places in [`Query::terms`], and the bytes from one's start to the other's.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub(crate) first: usize,
    pub(crate) second: usize,
    pub(crate) distance: usize,
}

impl Query {
    pub(crate) fn new(text: &str) -> Self {
        let text: String = text.trim().nfc().take(LONGEST).collect();
        let (joined, spans): (Vec<_>, Vec<_>) =
            terms::spans(&text).partition(|span| terms::is_joined(&text[span.clone()]));
        let is_number = |span: &Range<usize>| text.as_bytes()[span.start].is_ascii_digit();
        let topics = topics::topics(&text);
        let topic = |span: &Range<usize>| {
            topics.iter().find(|it| it.span.start < span.end && span.start < it.span.end)
        };

        let (mut terms, mut pairs) = (Vec::<QueryTerm>::new(), Vec::new());
        let mut normalizer = Normalizer::default();
        let mut place = |span: &Range<usize>, terms: &mut Vec<QueryTerm>| {
            let mut term = String::new();
            normalizer.normalize(&text[span.clone()], &mut term);
            terms.iter().position(|known| known.text == term).unwrap_or_else(|| {
                terms.push(QueryTerm { text: term, weight: 0.0, is_telling: false });
                terms.len() - 1
            })
        };
        let mut previous = None;
        for (i, span) in spans.iter().enumerate() {
            let second = place(span, &mut terms);
            // The first syllable of a longer word says little that its first pair doesn't.
            let is_first_syllable = spans.get(i + 1).is_some_and(|next| next.start == span.start);
            if let Some(Topic { span: word, weight, .. }) = topic(span) {
                let is_fringe = span.end > word.end || is_first_syllable && span != word;
                let is_group = joined.iter().any(|it| is_number(it) && it.contains(&span.start));
                let part = if is_group { GROUP } else { 1.0 };
                terms[second].weight += weight * if is_fringe { FRINGE } else { part };
                terms[second].is_telling |= !is_fringe;
            }
            if is_first_syllable {
                continue;
            }
            if let Some((first, start)) = previous.replace((second, span.start)) {
                let pair = Pair { first, second, distance: span.start - start };
                if !pairs.contains(&pair) {
                    pairs.push(pair);
                }
            }
        }
        for span in joined.iter().filter(|span| topic(span).is_some()) {
            let term = place(span, &mut terms);
            let groups = text[span.clone()].split(|c: char| !c.is_ascii_digit());
            let groups = groups.filter(|group| !group.is_empty()).count();
            terms[term].weight += if is_number(span) { GROUP * groups as f32 } else { SPACED };
            terms[term].is_telling = true;
        }
        let dates = AskedDates::new(&text, ZonedDateTime::now().date());
        Self { is_korean: terms::is_korean(&text), text, terms, pairs, topics, dates }
    }

    pub(crate) fn is_date(&self, topic: &Topic) -> bool {
        self.dates.spans.iter().any(|span| span.contains(&topic.span.start))
    }

    /// The summed weight of the distinct terms among those at these places.
    pub(crate) fn weight(&self, places: &[usize]) -> f32 {
        let terms = self.terms.iter().enumerate();
        terms.filter(|(place, _)| places.contains(place)).map(|(_, term)| term.weight).sum()
    }

    /// For each word between spaces, the sets of terms that stand for it, likeliest first. A Korean
    /// word is tried without its last syllables too, which may be a particle.
    pub(crate) fn words(&self) -> impl Iterator<Item = Vec<Vec<usize>>> {
        self.text.split_whitespace().map(|word| {
            let syllables = word.chars().rev().take_while(|&c| is_hangul(c)).count();
            let ends = word.char_indices().rev().take(syllables.saturating_sub(2));
            let stems = [word].into_iter().chain(ends.map(|(at, _)| &word[..at]));
            stems.map(|stem| self.telling_terms(stem)).filter(|it| !it.is_empty()).collect()
        })
    }

    /// The telling terms of a word, in which a number is one.
    fn telling_terms(&self, word: &str) -> Vec<usize> {
        let found: Vec<_> = self.occurrences(word).collect();
        let is_group = |span: &Range<usize>| {
            found.iter().any(|(other, _)| {
                other != span
                    && other.contains(&(span.end - 1))
                    && terms::is_joined(&word[other.clone()])
            })
        };
        let whole =
            found.iter().filter(|(span, term)| self.terms[*term].is_telling && !is_group(span));
        whole.map(|(_, term)| *term).collect()
    }

    /// Where the terms occur in `text`, in order, each with its place in [`Self::terms`].
    pub(crate) fn occurrences(&self, text: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
        let (mut normalizer, mut term) = (Normalizer::default(), String::new());
        terms::spans(text).filter_map(move |span| {
            normalizer.normalize(&text[span.clone()], &mut term);
            Some((span, self.terms.iter().position(|known| known.text == term)?))
        })
    }
}
