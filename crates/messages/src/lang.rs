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
    /// sentence is judged by where its verb stands: first in English, last in Korean.
    pub fn of_sentence(sentence: &str) -> Option<Self> {
        let korean = |word: &str| word.chars().any(is_hangul);
        let words: Vec<&str> =
            sentence.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).collect();
        let english_opening = ENGLISH_OPENINGS
            .split(' ')
            .any(|opening| words.first().is_some_and(|first| first.eq_ignore_ascii_case(opening)));
        match words.iter().any(|word| korean(word)) {
            true if !english_opening => Some(Self::Ko),
            _ => words.first().map(|_| Self::En),
        }
    }
}

const ENGLISH_OPENINGS: &str = "open close launch start run quit play find search show read summarize \
    translate please can could what where when which who how is are do did i";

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
        assert_eq!(Lang::of_sentence("volume 30"), Some(Lang::En));
        assert_eq!(Lang::of_sentence("30 %"), None);
    }
}
