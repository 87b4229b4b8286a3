use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A language that Jipsa speaks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Ko,
}

impl Lang {
    /// The language of a locale name such as `ko`, `ko-KR` or `en_US.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Self> {
        match locale.split(['-', '_', '.']).next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Self::En),
            "ko" => Some(Self::Ko),
            _ => None,
        }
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
        let is_korean = |word: &String| word.chars().any(is_hangul);
        let asks = |word: &String| KOREAN_ENDINGS.split(' ').any(|ending| word.ends_with(ending));
        let is_among = |list: &str, word: &str| list.split(' ').any(|it| it == word);
        let is_english =
            |word: &String| is_among(ENGLISH_WORDS, word) || is_among(ENGLISH_VERBS, word);
        let opens_in_english = is_english(first) && !is_among("the a", first);
        let is_in_english = match words.iter().any(is_korean) {
            false => true,
            // "Play Store 열어줘", but "play 안아줘".
            _ if opens_in_english => !asks(last) || words.len() == 2,
            _ if words.iter().any(asks) => false,
            // "Lord of the Rings 예고편" ends in Korean, and "a summary of 회의록" in a name.
            _ if is_korean(last) => words.iter().rfind(|it| !is_korean(it)).is_some_and(is_english),
            _ => words.iter().any(is_english),
        };
        Some(if is_in_english { Self::En } else { Self::Ko })
    }
}

const KOREAN_ENDINGS: &str = "줘 줘요 세요 줄래 줄래요 봐 봐요 뭐야 뭐지 뭐예요 어때 있어 없어 니까 나요 까요 열어 틀어 켜 꺼";
const ENGLISH_VERBS: &str = "open close launch start run quit play find search show read summarize \
    summarise translate compare explain tell give list make write draw send check count put take get \
    set turn add save move copy rename delete edit look help describe review draft remind";
const ENGLISH_WORDS: &str = "please can could would will should what what's where where's when which \
    who why how is are was were do does did has have i my me the a an and or of to in on for from \
    with about between this that it";

fn is_hangul(c: char) -> bool {
    matches!(c, '가'..='힣' | '\u{1100}'..='\u{11FF}' | 'ㄱ'..='ㆎ')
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
        assert_eq!(Lang::of_sentence("30 %"), None);
    }
}
