//! The words that a question has because it is one, in English and Korean.

use crate::terms::is_hangul;

const EMPTY: &str = "a about again am an and any are as at be been but by can could d did do does \
    for from had has have he her him his how i if in into is it its ll m many me much my no not of \
    on or our please re s she should so still such t than that the their them then there these \
    they this to us ve was we were what when where which who whose why will with would you your \
    왜 몇 내 내가 나 제 제가 저 그 이 거 것 건 걸 게 좀 수 때 데 안 못 다 줘 해 할 한 된 될 둔 놓은 \
    돼 되나 되는 해야 하는 하지 해줘 우리 관련 관련된 관한 대해 대해서 대한 누가 어느 어떤";
/// Any word that starts so asks, or only ends a sentence.
const ASKING: &str = "뭐 뭔 뭘 무슨 무엇 어디 어딨 언제 누구 얼마 며칠 어떻 어떡 어때 어땠 찾아 찾을 \
    보여 알려 있 없 했 됐";
/// These mostly frame a request, but a file may be called so.
const FRAMING: &str = "all file files find get got show tell 문서 서류 자료 파일 지금 오늘";
/// What may follow any noun, the longest first.
const PARTICLES: &str = "이라고 이었지 인가요 까지야 부터야 에서 에게 한테 까지 부터 으로 이랑 이야 \
    에는 이나 라고 인가 이지 였지 의 에 도 만 로 랑 야";
/// What follows a noun that ends in a consonant, and one that ends in a vowel.
const AFTER: [&str; 2] = ["은 을 이 과", "는 를 가 와"];
/// After these a single syllable is surely a noun, as in 돈을 and unlike 회의.
const SURE: &str = "은 을 는 를 에";
/// How verbs and adjectives end.
const ENDINGS: &str =
    "어 아 야 지 더라 나 니 까 돼 해 줘 요 다 는 던 한 된 고 면 게 려 러 할 래 와 봐";

/// How much a word says of what is being looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    None,
    Framing,
    /// A file would hardly have it in the same form, or has its one syllable by chance.
    Loose,
    Noun,
}

impl Role {
    pub(super) fn weight(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Framing => 0.1,
            Self::Loose => 0.4,
            Self::Noun => 1.0,
        }
    }
}

pub(super) fn role(word: &str) -> Role {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let (stem, is_particle) = (stem(word), AFTER.iter().any(|list| is_in(list, word)));
    let is_past = word.chars().any(|c| last_consonant(c) == Some(PAST));
    let is_verb = is_past || stem == word && ENDINGS.split(' ').any(|it| word.ends_with(it));
    if is_in(EMPTY, stem)
        || is_particle
        || is_in(PARTICLES, word)
        || ASKING.split(' ').any(|it| word.starts_with(it))
    {
        Role::None
    } else if is_in(FRAMING, stem) {
        Role::Framing
    } else if is_verb || stem.starts_with(is_hangul) && stem.chars().count() == 1 {
        Role::Loose
    } else {
        Role::Noun
    }
}

/// A Korean word without its particle.
pub(super) fn stem(word: &str) -> &str {
    let before = |particle: &str| {
        let stem = word.strip_suffix(particle)?;
        let shortest = if SURE.split(' ').any(|it| it == particle) { 1 } else { 2 };
        (stem.chars().count() >= shortest).then_some(stem)
    };
    let fitting = |(list, is_open): (&str, bool)| {
        let fits = |stem: &&str| stem.ends_with(|c| (last_consonant(c) == Some(0)) == is_open);
        list.split(' ').filter_map(before).find(fits)
    };
    let stem = PARTICLES.split(' ').find_map(before);
    stem.or_else(|| AFTER.into_iter().zip([false, true]).find_map(fitting)).unwrap_or(word)
}

/// The ㅆ of 했, 냈 and 왔, which only verbs have.
const PAST: u32 = 20;

/// The number that Unicode gives the consonant below a syllable, or 0 if it has none.
fn last_consonant(c: char) -> Option<u32> {
    is_hangul(c).then(|| (u32::from(c) - u32::from('가')) % 28)
}
