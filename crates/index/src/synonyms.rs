//! Everyday words that mean the same, in Korean and English: CV, resume and 이력서.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use jipsa_locales::korean::{self, is_hangul};
use jipsa_locales::{Row, WordFile, Words, words};

use crate::terms::{Class, Normalizer, SEARCH, fold};

static GROUPS: WordFile = words!("synonyms.txt");
/// What may follow a noun within its word, in any combination.
static PARTICLES: Words =
    korean::PARTICLES.list("case + and + place + link + direction + also + only + after a synonym");
static ENDINGS: Words = SEARCH.list("after a noun");
/// A Korean word of this many syllables is the same word inside any compound. 이사 is not in 이사회.
const UNMISTAKABLE: usize = 3;

/// A word or phrase of a text that has synonyms.
#[derive(Debug, Clone)]
pub(crate) struct Synonyms {
    /// Its bytes, without any particle.
    pub(crate) span: Range<usize>,
    member: Member,
}

#[derive(Debug, Clone, Copy)]
struct Member {
    spelling: &'static str,
    group: Row,
}

/// All members by their first character. A word is stemmed only when a text might have it.
static MEMBERS: LazyLock<HashMap<char, Vec<Member>>> = LazyLock::new(|| {
    let mut members = HashMap::<_, Vec<_>>::default();
    for group in GROUPS.rows() {
        for spelling in group.words() {
            let first = spelling.chars().next().unwrap_or_default();
            members.entry(first).or_default().push(Member { spelling, group });
        }
    }
    members
});

impl Synonyms {
    /// Those of `text`, which must be composed (NFC), in order. Of two that overlap, the one that
    /// starts first is taken, and then the longer.
    pub(crate) fn of(text: &str) -> Vec<Self> {
        let mut found = Vec::<Self>::new();
        let mut previous = Class::Gap;
        for (start, c) in text.char_indices() {
            let (class, taken) = (Class::of(c), found.last().map_or(0, |last| last.span.end));
            let is_inside = std::mem::replace(&mut previous, class) == class && start != taken;
            if start < taken || class == Class::Gap || is_inside && class == Class::Letter {
                continue;
            }
            let longest = longest(&text[start..]);
            if let Some((member, length)) = longest.filter(|it| !is_inside || it.0.is_long()) {
                found.push(Self { span: start..start + length, member });
            }
        }
        found
    }

    /// All words and phrases for it, in lower case and uninflected.
    pub(crate) fn all(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.member.group.words()
    }

    /// Those of them that the text doesn't have.
    pub(crate) fn others(&self) -> impl Iterator<Item = &'static str> + use<> {
        let own = self.member.spelling;
        self.all().filter(move |other| *other != own)
    }
}

/// The longest member that `text` starts with, and the bytes that it takes there.
fn longest(text: &str) -> Option<(Member, usize)> {
    let fitting = starting(text).filter_map(|(member, after)| {
        let length = text.len() - after.len();
        let is_whole = member.is_long() || !after.starts_with(is_hangul) || is_ending(after);
        // 이 자료 has no 이자.
        let is_split = !member.is_long() && text[..length].contains(' ');
        (member.spelling.is_ascii() || is_whole && !is_split).then_some((member, length))
    });
    fitting.max_by_key(|(member, length)| (*length, member.spelling.len()))
}

/// The members whose letters `text` starts with, each with the text after it.
fn starting(text: &str) -> impl Iterator<Item = (Member, &str)> {
    let first = fold(&text[..text.ceil_char_boundary(1)]).chars().next();
    let candidates = first.and_then(|first| MEMBERS.get(&first)).into_iter().flatten();
    candidates.filter_map(move |&member| Some((member, member.strip(text)?)))
}

impl Member {
    fn is_long(self) -> bool {
        self.spelling.chars().count() >= UNMISTAKABLE
    }

    /// What follows it at the start of `text`. Spacing doesn't count in Korean.
    fn strip(self, mut text: &str) -> Option<&str> {
        let mut own = self.spelling;
        loop {
            own = own.trim_start_matches(is_gap);
            let Some(next) = own.chars().next() else { return Some(text) };
            text = text.trim_start_matches([' ', '-', '_', '/', '\'', '’']);
            (own, text) = if is_hangul(next) {
                (&own[next.len_utf8()..], text.strip_prefix(next)?)
            } else {
                let ((word, own), (typed, text)) = (split_word(own), split_word(text));
                is_form_of(typed, word).then_some((own, text))?
            };
        }
    }
}

/// Whether `typed` is `word` or an inflection of it. "Book" is none of "booking".
fn is_form_of(typed: &str, word: &str) -> bool {
    let typed = fold(typed);
    let stem = |word| {
        let mut stem = String::new();
        Normalizer::default().normalize(word, &mut stem);
        stem
    };
    // The stemmer leaves short words alone, as in "CVs".
    typed.strip_suffix('s') == Some(word) && word.len() > 1
        || typed == word
        || typed.starts_with(&word[..word.len() - 1])
            && word.len() > 2
            && stem(&typed) == stem(word)
}

/// Whether the rest of a Korean word leaves the noun before it as it is.
fn is_ending(rest: &str) -> bool {
    !rest.starts_with(is_hangul)
        || ENDINGS.has_start_of(rest)
        || PARTICLES.iter().filter_map(|particle| rest.strip_prefix(particle)).any(is_ending)
        || starting(rest).any(|(member, _)| member.spelling.chars().count() > 1)
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| Class::of(c) != Class::Letter).unwrap_or(text.len()))
}

fn is_gap(c: char) -> bool {
    Class::of(c) == Class::Gap
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> String {
        let words: Vec<_> = Synonyms::of(text).into_iter().map(|it| &text[it.span]).collect();
        words.join("+")
    }

    #[test]
    fn a_word_has_the_others_of_its_group() {
        for text in ["Résumés", "my CV", "이력서를", "CV를"] {
            let others: Vec<_> = Synonyms::of(text)[0].others().collect();
            assert_eq!(others.len(), 3, "{text}");
            assert!(others.contains(&"curriculum vitae"), "{text}");
        }
    }

    #[test]
    fn words_are_found_in_any_form_and_the_longest_first() {
        assert_eq!(found("월세는 얼마였지? 보증금이었나"), "월세+보증금");
        assert_eq!(found("치과예약했나 수진이력서"), "치과+예약+이력서");
        assert_eq!(found("자동차 보험이랑 건강 검진"), "자동차 보험+건강 검진");
        assert_eq!(
            found("Car-insurance, batteries; driver's license"),
            "Car-insurance+batteries+driver's license"
        );
    }

    #[test]
    fn a_part_of_another_word_is_not_found() {
        assert_eq!(found("carpool syntax current 가스라이팅 book"), "");
        assert_eq!(found("이사회 이 자료 약속"), "");
    }

    #[test]
    fn every_member_is_in_one_group_and_finds_it() {
        for group in GROUPS.rows() {
            assert!(group.words().count() > 1, "{}", group.key);
            for member in group.words() {
                assert_eq!(member, fold(member));
                assert!(member.chars().all(|c| c.is_ascii() || is_hangul(c)), "{member}");
                let [found] = &Synonyms::of(member)[..] else { panic!("{member}") };
                assert_eq!((found.span.len(), found.member.group), (member.len(), group));
            }
        }
        let mut all: Vec<_> = GROUPS.rows().flat_map(Row::words).collect();
        all.sort_unstable();
        assert_eq!(all.windows(2).find(|pair| pair[0] == pair[1]), None);
    }
}
