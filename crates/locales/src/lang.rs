use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::korean::{is_hangul, is_jamo};
use crate::{WordFile, Words, keyboard, words};

static SENTENCES: WordFile = words!("sentences.txt");
static ENDINGS: Words = SENTENCES.list("endings");
static GRAMMAR: Words = SENTENCES.list("verbs + small words + articles");
static ARTICLES: Words = SENTENCES.list("articles");

/// A language that Jipsa speaks.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Ko,
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::En, Self::Ko];

    /// Its ISO 639-1 code, which is also the name of its folder in `locales/`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ko => "ko",
        }
    }

    /// What to call it in a prompt.
    pub const fn english_name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Ko => "Korean",
        }
    }

    /// Whether it is written with this letter.
    pub fn writes(self, letter: char) -> bool {
        match self {
            Self::En => letter.is_ascii_alphabetic(),
            Self::Ko => is_hangul(letter) || is_jamo(letter),
        }
    }

    /// The language of a locale name such as `ko`, `ko-KR` or `en_US.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Self> {
        let code = locale.split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    /// The language that a sentence is written in, if it has any letters.
    ///
    /// Each language borrows names from the other ("open 카카오톡", "Chrome 켜줘"), so a mixed
    /// sentence is judged by its grammar: Korean's endings, and English's verbs and small words.
    pub fn of_sentence(sentence: &str) -> Option<Self> {
        // What is quoted is a name or a text, in whichever language.
        let unquoted = sentence.split(['"', '“', '”']).step_by(2).flat_map(str::split_whitespace);
        let bare = |word: &'_ str| word.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        let mut words: Vec<String> = unquoted.map(bare).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            words.extend(sentence.split_whitespace().map(bare).filter(|word| !word.is_empty()));
        }
        let (first, last) = (words.first()?, words.last()?);
        let is_korean = |word: &String| word.contains(|c| Self::Ko.writes(c));
        let asks = |word: &String| ENDINGS.has_end_of(word);
        let is_english = |word: &String| GRAMMAR.has(word);
        let is_in_english = match words.iter().any(is_korean) {
            false => !keyboard::spells_korean(sentence),
            // "Play Store 열어줘", but "play 안아줘".
            _ if is_english(first) && !ARTICLES.has(first) => !asks(last) || words.len() == 2,
            _ if words.iter().any(asks) => false,
            // "Lord of the Rings 예고편" ends in Korean, and "a summary of 회의록" in a name.
            _ if is_korean(last) => words.iter().rfind(|it| !is_korean(it)).is_some_and(is_english),
            _ => words.iter().any(is_english),
        };
        Some(if is_in_english { Self::En } else { Self::Ko })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_borrowed_name_does_not_change_the_language() {
        assert_eq!(Lang::of_sentence("open 카카오톡"), Some(Lang::En));
        assert_eq!(Lang::of_sentence("Visual Studio Code 켜줘"), Some(Lang::Ko));
        let english = [
            "Compare 견적서 v1 and v4. What's different?",
            "Does 임대차계약서 mention parking?",
            "회의록 2월: what was decided?",
            "quick summary of 사업 개요",
            "\"도와줘\" means what?",
        ];
        assert_eq!(english.map(Lang::of_sentence), [Some(Lang::En); 5]);
        let korean = [
            "Play Store 열어줘",
            "Lord of the Rings 예고편",
            "What Is Love 가사 찾아줘",
            "영어 문장 고쳐줘: he go to the school",
            "회의록 pdf",
        ];
        assert_eq!(korean.map(Lang::of_sentence), [Some(Lang::Ko); 5]);
        assert_eq!(Lang::of_sentence("volume 30"), Some(Lang::En));
        assert_eq!(Lang::of_sentence("zmfha zuwnj"), Some(Lang::Ko));
        assert_eq!(Lang::of_sentence("go to work"), Some(Lang::En));
        assert_eq!(Lang::of_sentence("30 %"), None);
    }
}
