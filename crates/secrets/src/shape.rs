//! What one word looks like.

use jipsa_locales::Words;
use jipsa_locales::korean::is_hangul;

use crate::vocabulary::{SECRETS, TERMS, UNITS, is_in};

/// What people add to a password to please a rule.
pub(crate) const SYMBOLS: [char; 8] = ['!', '@', '#', '$', '%', '^', '&', '*'];

pub(crate) static NUMERALS: Words = SECRETS.list("numerals");
pub(crate) static COUNTERS: Words = SECRETS.list("counters");
static BLANKS: Words = SECRETS.list("blanks");
static DIAL: Words = SECRETS.list("dial");

/// From the least to the most like a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// Nothing, a blank to fill in, or a variable.
    Blank,
    /// An address, a path, a date, a telephone number, a small number or a technical term.
    Fact,
    Word,
    /// Capitals with a number, as tickets, rooms and standards have.
    Serial,
    Digits,
    /// Letters with digits or symbols.
    Mixed,
}

impl Shape {
    pub(crate) fn of(word: &str) -> Self {
        let count = |test: fn(&char) -> bool| word.chars().filter(test).count();
        let (digits, letters) = (count(char::is_ascii_digit), count(|c| c.is_alphabetic()));
        let is_latin = word.contains(|c: char| c.is_ascii_alphabetic());
        let has_symbol = word.trim_end_matches('!').contains(SYMBOLS);
        if is_blank(word) {
            Self::Blank
        } else if is_fact(word) {
            Self::Fact
        } else if word.chars().count() >= 4 && word.chars().all(is_in(&NUMERALS)) {
            Self::Digits
        } else if letters == 0 {
            if digits >= 4 || digits == 3 && has_symbol { Self::Digits } else { Self::Fact }
        } else if is_grouped(word) && word.len() >= 19 && word.contains(char::is_lowercase)
            || is_hangul_password(word)
        {
            Self::Mixed
        } else if digits == 0 && !(has_symbol && letters >= 5) || !is_latin && digits < 4 {
            Self::Word
        } else if word.len() < 16 && is_serial(word) || word.len() < 6 {
            Self::Serial
        } else {
            Self::Mixed
        }
    }
}

/// As in `abcd-efgh`: groups of one length, of four or more.
pub(crate) fn is_grouped(word: &str) -> bool {
    let Some((first, _)) = word.split_once('-') else { return false };
    first.len() >= 4 && word.is_ascii() && word.split('-').all(|group| group.len() == first.len())
}

/// As in `우리집강아지27!`.
fn is_hangul_password(word: &str) -> bool {
    let rest = word.trim_start_matches(is_hangul);
    word.len() - rest.len() >= 9
        && rest.len() >= 2
        && rest.starts_with(|c: char| c.is_ascii_digit())
        && rest.chars().all(|c| c.is_ascii_digit() || SYMBOLS.contains(&c))
}

fn is_blank(word: &str) -> bool {
    let lower = word.to_lowercase();
    let is_variable = |name: &str| name.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let pairs = [("<", ">"), ("{", "}"), ("%", "%"), ("${", "}"), ("$(", ")")];
    !lower.contains(|c: char| c.is_alphanumeric() && !is_in(&BLANKS)(c))
        || pairs.iter().any(|(open, close)| word.starts_with(open) && word.ends_with(close))
        || word.starts_with('[') && word.ends_with(']') && !word.contains(char::is_numeric)
        || word.starts_with("$.")
        || word.strip_prefix('$').is_some_and(is_variable)
        || word.contains('_') && is_variable(word)
        || ["your_", "your-", "_here", "-here", "xxxxx", "***", "...", "…", "changeme", "change_me"]
            .iter()
            .any(|blank| lower.contains(blank))
}

pub(crate) fn is_fact(word: &str) -> bool {
    let is_lowercase = |it: &str| it.bytes().all(|byte| byte.is_ascii_lowercase());
    let ending = word.split('/').next().and_then(|host| host.rsplit_once('.')).map(|it| it.1);
    let longest = if word.contains('@') { 8 } else { 4 };
    let is_named = ending.is_some_and(|it| (2..=longest).contains(&it.len()) && is_lowercase(it));
    let is_path = word.starts_with(['/', '\\']) && !looks_random(&word[1..].replace('/', "-"))
        || word.starts_with("~/")
        || word.contains(":\\")
        || word
            .split_once('/')
            .is_some_and(|it| it.0.len() > 1 && !word.contains(char::is_uppercase));
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || ",.-~".contains(c));
    let is_measure = unit.len() < word.len()
        && (word.len() - unit.len() <= 3 && !unit.contains(|c: char| c.is_ascii_digit())
            || UNITS.has_stem_of(unit)
            || COUNTERS.has_start_of(unit));
    let groups: Vec<_> = word.split(['-', '.', '/', ':', ',']).collect();
    let lengths: Vec<_> = groups.iter().map(|group| group.len()).collect();
    let is_number = |it: &&str| it.trim_matches(['+', 'v', '$', '%', '₩']).parse::<u64>().is_ok();
    let is_figure = groups.iter().all(is_number)
        && (word.contains(['.', '/', ':', ',', '$', '%', '₩', '+'])
            || matches!(
                lengths[..],
                [4, 1 | 2, 1 | 2] | [4, 2] | [1..=3, 3 | 4, 4] | [3, 4] | [1..=3, 1..=3]
            )
            || lengths == [4, 4] && ["15", "16", "18"].iter().any(|it| word.starts_with(it)));
    let callee = word.split_once(['(', '[']).map(|(callee, _)| callee).filter(|it| it.len() > 2);
    let callee = callee.or(Some(word).filter(|it| it.matches('.').count() > 1));
    let is_source =
        callee.is_some_and(|it| it.chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c)));
    let is_moment = word.get(4..5) == Some("-") && word.get(10..11) == Some("T");
    word.contains("://")
        || is_named
        || is_path
        || is_figure
        || is_moment
        || is_source
        || TERMS.has(word)
        || is_measure && !unit.is_empty() && !unit.contains(SYMBOLS)
}

fn is_serial(word: &str) -> bool {
    let letters_end = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = letters_end.strip_suffix('#').is_some_and(|it| !it.contains(SYMBOLS));
    word.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "-./_#".contains(c))
        || is_numbered && word.len() > letters_end.len() && letters_end.len() <= 6
}

/// Whether a long word is one that no person made up.
pub fn looks_random(word: &str) -> bool {
    let has_long_run = word.split(['-', '_']).any(|run| run.len() >= 12);
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let is_mixed_case = count(u8::is_ascii_uppercase) >= 6 && count(u8::is_ascii_lowercase) >= 6;
    has_long_run && (count(u8::is_ascii_digit) >= 3 || is_mixed_case)
}

/// Whether a mixed word is more like a password than like the name of a user, a product or a build.
pub(crate) fn is_made_up(word: &&str) -> bool {
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let is_leet = word.as_bytes().windows(3).any(|it| {
        it[0].is_ascii_alphabetic() && it[1].is_ascii_digit() && it[2].is_ascii_alphabetic()
    });
    let is_name = word.contains(['/', ':', '&'])
        || word.starts_with('-')
        || word.bytes().all(|it| it.is_ascii_hexdigit()) && word.len() != 8;
    let is_plain = word.len() >= 8 && count(u8::is_ascii_lowercase) >= 3 && !is_name;
    is_plain && (count(u8::is_ascii_digit) >= 2 || is_leet)
        || is_strong(word)
        || is_hangul_password(word)
        || is_grouped(word) && word.len() >= 19
        || word.len() >= 20 && looks_random(word)
}

/// Whether a word could open a door. A round number is more likely a price.
pub(crate) fn is_code(word: &&str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    match Shape::of(word) {
        Shape::Digits => digits <= 8 && !word.ends_with("00"),
        Shape::Serial => digits >= 4 && word.len() <= 8 && !word.contains(['-', '.', '/', '#']),
        _ => is_made_up(word) || DIAL.has_part_of(word) && word.contains('-'),
    }
}

pub(crate) fn is_year(word: &str) -> bool {
    word.parse().is_ok_and(|year: u16| (1900..=2039).contains(&year))
}

pub(crate) fn is_strong(word: &str) -> bool {
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let is_tag = word.starts_with(['#', '@', '$', '!', '&']) && !word[1..].contains(SYMBOLS);
    // As in `Sheet1!B2`.
    let is_cell = word.split_once('!').is_some_and(|(_, cell)| {
        let row = cell.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '$');
        row.len() < cell.len() && row.parse::<u32>().is_ok()
    });
    word.len() >= 8
        && (word.contains(['!', '@', '#', '$'])
            || word.ends_with('*') && count(u8::is_ascii_digit) > 2)
        && count(u8::is_ascii_digit) >= 1
        && count(u8::is_ascii_lowercase) >= 2
        && !word.contains(['(', ')', '[', ']', '{', '}', '<', '>', '=', '/', '\\', '.'])
        && !is_tag
        && !is_cell
}
