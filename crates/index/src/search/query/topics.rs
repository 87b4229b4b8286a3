//! What a query is about: its words, less particles and the words of asking.

use std::ops::Range;

use jipsa_locales::korean::is_hangul;

use super::small_words::{self, Role};
use crate::synonyms::Synonyms;
use crate::terms::{self, Class, Normalizer};

/// More pairs of syllables than this are a sentence without spaces, and only its start counts.
const LONGEST: usize = 31;

/// One word that a file may have or lack.
#[derive(Debug)]
pub(crate) struct Topic {
    /// Its bytes in the query.
    pub(crate) span: Range<usize>,
    /// How much it matters, apart from how rare it is.
    pub(crate) weight: f32,
    /// Its one term, or each pair of its neighbouring syllables.
    pub(crate) terms: Vec<String>,
    /// Other ways to say it, each with the terms that it takes.
    pub(crate) others: Vec<Vec<String>>,
    /// Whether it is an everyday word whose synonyms are known, so that lacking all of them tells.
    pub(crate) is_everyday: bool,
}

/// The topics of `text`, in order. If it has only small words, those are its topics.
pub(super) fn topics(text: &str) -> Vec<Topic> {
    let (synonyms, mut normalizer) = (Synonyms::of(text), Normalizer::default());
    let words = words(text, &synonyms);
    let mut topic = |span: Range<usize>, weight: f32| {
        let known = synonyms.iter().find(|it| it.span.contains(&span.start));
        let word = &text[span.clone()];
        let others = known.into_iter().flat_map(Synonyms::others);
        let terms = if terms::is_joined(word) {
            let mut term = String::new();
            normalizer.normalize(word, &mut term);
            vec![term]
        } else {
            telling_terms(word, &mut normalizer)
        };
        let others = others.map(|other| telling_terms(other, &mut normalizer));
        Topic { others: others.collect(), is_everyday: known.is_some(), span, weight, terms }
    };
    let weighed = words.iter().filter_map(|word| {
        let is_listed = |it: &Synonyms| it.span == *word;
        let role = match small_words::role(&text[word.clone()]) {
            _ if synonyms.iter().any(is_listed) => Role::Noun,
            // The rest of a word whose noun was split off, as in 계약했던.
            _ if synonyms.iter().any(|it| it.span.end == word.start && word.len() <= 3) => {
                Role::None
            }
            role => role,
        };
        let stem = if synonyms.iter().any(is_listed) {
            word.len()
        } else {
            small_words::stem(&text[word.clone()]).len()
        };
        (role != Role::None).then(|| (word.start..word.start + stem, role.weight()))
    });
    let mut chosen: Vec<_> = weighed.collect();
    if chosen.is_empty() {
        chosen.extend(words.into_iter().map(|word| (word, 1.0)));
    }
    chosen.into_iter().map(|(span, weight)| topic(span, weight)).collect()
}

/// Runs of letters or of syllables, split where an everyday word starts or ends. A number or a
/// spaced word is one, gaps and all.
fn words(text: &str, synonyms: &[Synonyms]) -> Vec<Range<usize>> {
    let is_edge = |at| synonyms.iter().any(|it| it.span.start == at || it.span.end == at);
    let mut words = Vec::<Range<usize>>::new();
    let mut previous = Class::Gap;
    for (at, c) in text.char_indices() {
        let (class, end) = (Class::of(c), at + c.len_utf8());
        let goes_on = std::mem::replace(&mut previous, class) == class && class != Class::Picture;
        match words.last_mut() {
            _ if class == Class::Gap => {}
            Some(word) if goes_on && !is_edge(at) => word.end = end,
            _ => words.push(at..end),
        }
    }
    let is_whole = |span: &Range<usize>| {
        terms::is_joined(&text[span.clone()]) && !text[span.start..].starts_with(is_hangul)
    };
    for joined in terms::spans(text).filter(is_whole) {
        words.retain(|word| word.end <= joined.start || word.start >= joined.end);
        words.push(joined);
    }
    words.sort_by_key(|word| word.start);
    words
}

/// The terms without which a text doesn't have these words.
fn telling_terms(words: &str, normalizer: &mut Normalizer) -> Vec<String> {
    let spans: Vec<_> =
        terms::spans(words).filter(|it| !terms::is_joined(&words[it.clone()])).collect();
    let is_first_syllable = |span: &Range<usize>| {
        spans.iter().any(|other| other.start == span.start && other.end > span.end)
    };
    let telling = spans.iter().filter(|span| !is_first_syllable(span)).take(LONGEST);
    let term = |span: &Range<usize>| {
        let mut term = String::new();
        normalizer.normalize(&words[span.clone()], &mut term);
        term
    };
    telling.map(term).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weighty(text: &str) -> String {
        let topics = topics(text).into_iter().filter(|topic| topic.weight == 1.0);
        topics.map(|topic| &text[topic.span]).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn particles_and_the_words_of_asking_are_no_topics() {
        assert_eq!(weighty("작업실의 조명값은 얼마였더라?"), "작업실 조명");
        assert_eq!(weighty("가을에 마을 축제를 어디서 했지"), "가을 마을 축제");
        assert_eq!(weighty("Could you find what we paid for the kiln?"), "paid kiln");
        assert_eq!(weighty("to be or not"), "to be or not");
    }

    #[test]
    fn a_number_is_one_topic() {
        assert_eq!(weighty("1,250,000 or 010-5550-0123"), "1,250,000 010-5550-0123");
    }
}
