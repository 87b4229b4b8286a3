//! Words, reduced so that two spellings of one can be compared.

use jipsa_locales::korean::is_hangul;
use unicode_normalization::UnicodeNormalization;

/// Lowercase words. A name in camel case, or `PR을`, is several.
pub(super) fn split(text: &str) -> impl Iterator<Item = String> {
    let mut words = vec![String::new()];
    for (before, c) in std::iter::once(' ').chain(text.chars()).zip(text.chars()) {
        let begins = before.is_lowercase() && c.is_uppercase() || is_hangul(before) != is_hangul(c);
        if begins || !c.is_alphanumeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| c.is_alphanumeric()) {
            word.extend(c.to_lowercase());
        }
    }
    words.into_iter().filter(|word| !word.is_empty())
}

pub(super) fn stem(word: &str) -> String {
    frostem::Stemmer::new(frostem::Algorithm::English).stem(word).into_owned()
}

/// A word's consonants as a Korean ear hears them, so that 슬랙 and `slack` are both `slk`. This is
/// how loanwords and product names are found, of which no glossary could hold all.
pub(super) fn sound(word: &str) -> String {
    const SPELLINGS: [(&str, &str); 12] = [
        ("tion", "sn"),
        ("ture", "j"),
        ("ght", "t"),
        ("ph", "p"),
        ("sh", "s"),
        ("ch", "j"),
        ("ce", "se"),
        ("ci", "si"),
        ("cy", "sy"),
        ("ge", "je"),
        ("ng", "n"),
        ("x", "ks"),
    ];
    let word = SPELLINGS.iter().fold(word.to_owned(), |word, (from, to)| word.replace(from, to));
    let letters: Vec<char> = word.nfd().collect();
    let consonant = |(at, letter): (usize, &char)| match letter {
        // An `r` is heard only before a vowel.
        'r' => letters.get(at + 1).filter(|next| "aeiouy".contains(**next)).map(|_| 'l'),
        'c' | 'g' | 'k' | 'q' | 'ᄀ' | 'ᄁ' | 'ᄏ' | 'ᆨ' => Some('k'),
        'd' | 't' | 'ᄃ' | 'ᄄ' | 'ᄐ' | 'ᆺ' => Some('t'),
        'b' | 'f' | 'p' | 'v' | 'ᄇ' | 'ᄈ' | 'ᄑ' | 'ᆸ' => Some('p'),
        'j' | 'z' | 'ᄌ' | 'ᄍ' | 'ᄎ' => Some('j'),
        's' | 'ᄉ' | 'ᄊ' => Some('s'),
        'l' | 'ᄅ' | 'ᆯ' => Some('l'),
        'm' | 'ᄆ' | 'ᆷ' => Some('m'),
        'n' | 'ᄂ' | 'ᆫ' | 'ᆼ' => Some('n'),
        _ => None,
    };
    let mut consonants: Vec<char> = letters.iter().enumerate().filter_map(consonant).collect();
    consonants.dedup();
    consonants.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loanword_sounds_like_its_source() {
        for (korean, english) in [
            ("슬랙", "slack"),
            ("노션", "notion"),
            ("깃허브", "github"),
            ("스포티파이", "spotify"),
            ("컨플루언스", "confluence"),
            ("드롭박스", "dropbox"),
            ("디스코드", "discord"),
        ] {
            assert_eq!(sound(korean), sound(english), "{english}");
        }
    }

    #[test]
    fn words_end_where_the_case_or_the_script_changes() {
        let words: Vec<String> = split("github/listPullRequests: PR을 열어").collect();
        assert_eq!(words, ["github", "list", "pull", "requests", "pr", "을", "열어"]);
    }
}
