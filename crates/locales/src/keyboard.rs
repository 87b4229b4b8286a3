//! The Korean keyboard, on which each key types a Latin letter or a jamo. With the wrong one of the
//! two switched on, 크롬 comes out as `zmfha`, and `open` as ㅐㅔ두.

use crate::korean::is_hangul;

// The keys of each jamo, in Unicode's order.
const INITIALS: [&str; 19] =
    ["r", "R", "s", "e", "E", "f", "a", "q", "Q", "t", "T", "d", "w", "W", "c", "z", "x", "v", "g"];
const VOWELS: [&str; 21] = [
    "k", "o", "i", "O", "j", "p", "u", "P", "h", "hk", "ho", "hl", "y", "n", "nj", "np", "nl", "b",
    "m", "ml", "l",
];
const FINALS: [&str; 28] = [
    "", "r", "R", "rt", "s", "sw", "sg", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "a",
    "q", "qt", "t", "T", "d", "w", "c", "z", "x", "v", "g",
];
const LONE_CONSONANTS: [&str; 30] = [
    "r", "R", "rt", "s", "sw", "sg", "e", "E", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "a",
    "q", "Q", "qt", "t", "T", "d", "w", "W", "c", "z", "x", "v", "g",
];
/// On any other key, Shift makes no difference.
const SHIFTED: &str = "QWERTOP";

/// What the keys of its Hangul would have typed in Latin letters.
pub fn to_latin(text: &str) -> String {
    let mut keys = String::new();
    for c in text.chars() {
        let after = |first: char| c as usize - first as usize;
        match c {
            'ㄱ'..='ㅎ' => keys.push_str(LONE_CONSONANTS[after('ㄱ')]),
            'ㅏ'..='ㅣ' => keys.push_str(VOWELS[after('ㅏ')]),
            _ if is_hangul(c) => {
                let (open, last) = (after('가') / FINALS.len(), after('가') % FINALS.len());
                let (first, vowel) = (open / VOWELS.len(), open % VOWELS.len());
                keys.extend([INITIALS[first], VOWELS[vowel], FINALS[last]]);
            }
            _ => keys.push(c),
        }
    }
    keys
}

/// What its Latin letters would have typed in Hangul, if they all make whole syllables.
pub fn to_hangul(text: &str) -> Option<String> {
    let is_locked = text.matches(|c: char| c.is_ascii_uppercase()).count()
        > text.matches(|c: char| c.is_ascii_lowercase()).count();
    let key = |c: char| match c.to_ascii_uppercase() {
        upper if SHIFTED.contains(upper) && (c == upper) != is_locked => upper,
        _ => c.to_ascii_lowercase(),
    };
    let keys: String = text.chars().map(key).collect();
    let (mut hangul, mut rest) = (String::new(), keys.as_str());
    while let Some(c) = rest.chars().next() {
        let letter;
        (letter, rest) =
            if c.is_ascii_alphabetic() { syllable(rest)? } else { (c, &rest[c.len_utf8()..]) };
        hangul.push(letter);
    }
    Some(hangul)
}

/// What the same keys would have typed in the other script, if it has only one and that can be.
pub fn retyped(text: &str) -> Option<String> {
    match text.matches(|c: char| c.is_ascii_alphabetic()).count() {
        // A key or two say too little: ㅌ is no more `x` than `Eh` is 또.
        0 => Some(to_latin(text)).filter(|keys| keys.matches(char::is_alphabetic).count() > 2),
        1..=3 => None,
        _ => to_hangul(text),
    }
    .filter(|retyped| retyped != text)
}

/// Whether Latin letters spell Korean, and can hardly be English for their run of consonants.
pub(crate) fn spells_korean(text: &str) -> bool {
    let is_consonant = |c: char| c.is_ascii_alphabetic() && !"aeiouyAEIOUY".contains(c);
    text.split(|c| !is_consonant(c)).any(|run| run.len() > 3) && to_hangul(text).is_some()
}

/// The syllable that some keys begin with, and the keys after it.
fn syllable(keys: &str) -> Option<(char, &str)> {
    let (first, keys) = longest(&INITIALS, keys, |_| true)?;
    let (vowel, keys) = longest(&VOWELS, keys, |_| true)?;
    // A consonant before a vowel begins the next syllable.
    let (last, keys) = longest(&FINALS, keys, |rest| longest(&VOWELS, rest, |_| true).is_none())?;
    let offset = (first * VOWELS.len() + vowel) * FINALS.len() + last;
    Some((('가'..).nth(offset)?, keys))
}

/// The number of the jamo that takes the most keys and leaves a rest that fits, with that rest.
fn longest<'a>(jamo: &[&str], keys: &'a str, fits: fn(&str) -> bool) -> Option<(usize, &'a str)> {
    let rests = jamo.iter().enumerate().filter_map(|(at, own)| Some((at, keys.strip_prefix(own)?)));
    rests.filter(|(_, rest)| fits(rest)).min_by_key(|(_, rest)| rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_syllable_comes_back_from_its_keys() {
        for word in ('가'..='힣').map(|syllable| format!("{syllable}사")) {
            let keys = to_latin(&word);
            // Mostly capitals are taken for Caps Lock.
            assert_eq!(to_hangul(&format!("{keys} dk")), Some(format!("{word} 아")), "{keys}");
        }
    }

    #[test]
    fn the_wrong_script_is_retyped() {
        assert_eq!(retyped("zmfha Rjwnj!").unwrap(), "크롬 꺼줘!");
        assert_eq!(retyped("ZMFHA rJWNJ").unwrap(), "크롬 꺼줘");
        assert_eq!(retyped("qhffba 30").unwrap(), "볼륨 30");
        assert_eq!(retyped("ㅐㅔ두 초개ㅡㄷ").unwrap(), "open chrome");
        for text in ["open chrome", "go", "ㅌ", "30", "zmfha please"] {
            assert_eq!(retyped(text), None, "{text}");
        }
    }
}
