//! What one word looks like.

use std::ops::Range;

use memchr::memmem;

use crate::vocabulary::{
    EXAMPLE, GRAMMAR, NAMED, NUMBERED, ORDINARY, PUBLIC, TERMS, UNITS, WELL_KNOWN,
};

/// What people add to a password to please a rule.
const SYMBOLS: [char; 8] = ['!', '@', '#', '$', '%', '^', '&', '*'];
const NUMERALS: &str = "공영일이삼사오육칠팔구";
/// No label speaks for a value further away than this many bytes.
pub(crate) const NEAR: usize = 400;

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
        } else if word.chars().count() >= 4 && word.chars().all(|c| NUMERALS.contains(c)) {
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
    let rest = word.trim_start_matches(|c| matches!(c, '가'..='힣'));
    word.len() - rest.len() >= 9
        && rest.len() >= 2
        && rest.starts_with(|c: char| c.is_ascii_digit())
        && rest.chars().all(|c| c.is_ascii_digit() || SYMBOLS.contains(&c))
}

fn is_blank(word: &str) -> bool {
    let lower = word.to_lowercase();
    let is_variable = |name: &str| name.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let pairs = [("<", ">"), ("{", "}"), ("%", "%"), ("${", "}"), ("$(", ")")];
    !lower.contains(|c: char| c.is_alphanumeric() && !matches!(c, 'x' | 'ㅇ'))
        || pairs.iter().any(|(open, close)| word.starts_with(open) && word.ends_with(close))
        || word.starts_with('[') && word.ends_with(']') && !word.contains(char::is_numeric)
        || word.starts_with("$.")
        || word.strip_prefix('$').is_some_and(is_variable)
        || word.contains('_') && is_variable(word)
        || ["your_", "your-", "_here", "-here", "xxxxx", "***", "...", "…", "changeme", "change_me"]
            .iter()
            .any(|blank| lower.contains(blank))
}

fn is_fact(word: &str) -> bool {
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
            || unit.starts_with(['년', '원', '호', '명', '만']));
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

/// The words of a text, without the punctuation around them.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let parts = text.split(|c: char| c.is_whitespace() || "|\"“”=;".contains(c));
    let parts = parts.flat_map(|part| {
        let is_amount = part.rsplit_once(',').is_some_and(|it| !it.0.contains(char::is_alphabetic));
        part.split(move |c| "()".contains(c) || c == ',' && !is_amount)
    });
    parts.map(bare).filter(|word| !word.is_empty())
}

/// A word without quotes, emphasis, a sentence's stop, or the Korean ending after a value.
pub(crate) fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(['\'', '‘', '`', '(', ':']).trim_start_matches("**");
    let word = word.trim_end_matches(['.', ',', ';', ':', '?', ')', '\'', '’', '`', '~']);
    let word = word.strip_suffix("**").filter(|it| !it.ends_with('*')).unwrap_or(word);
    let bracketed = word.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let word = bracketed.filter(|it| it.contains(char::is_numeric)).unwrap_or(word);
    let spelled = word.trim_end_matches(['다', '야']);
    if spelled.len() >= 12 && spelled.chars().all(|c| NUMERALS.contains(c)) {
        return spelled;
    }
    let stem = word.trim_end_matches(|c: char| !c.is_ascii());
    let ending = &word[stem.len()..];
    let is_ending = stem.len() >= 4 && !ending.is_empty() && !UNITS.has_stem_of(ending);
    if is_ending && !ending.starts_with(['년', '원', '호', '명', '만']) {
        bare(stem)
    } else {
        word
    }
}

/// The words of a text that look like a password, or with `digits` like a PIN.
pub(crate) fn suspects(text: &str, digits: bool) -> Vec<&str> {
    let all: Vec<_> = words(text).collect();
    let is_talk = is_sentence(text);
    if is_talk && all.iter().any(|word| EXAMPLE.has_stem_of(word)) {
        return Vec::new();
    }
    let is_suspect = |at: usize, word: &str| match Shape::of(word) {
        _ if WELL_KNOWN.has(word) && all.len() > 2 => false,
        Shape::Digits => {
            let is_numbered = at > 0 && NUMBERED.has(all[at - 1]) || word.starts_with('#');
            // A telephone number may be written in groups.
            let is_group = |it: Option<&&str>| {
                it.is_some_and(|it| it.len() >= 3 && it.parse::<u16>().is_ok())
                    && !text.contains('\t')
            };
            let is_counted = all.get(at + 1).is_some_and(|next| UNITS.has(next))
                || is_group(all.get(at + 1))
                || is_group(all[..at].last());
            digits && (word.ends_with(['*', '#']) || !is_year(word) && !is_numbered && !is_counted)
        }
        Shape::Mixed => {
            let before = all[..at].iter().rfind(|it| !["is", "-"].contains(it));
            let is_name = before.is_some_and(|it| NAMED.has_stem_of(it))
                || all.get(at + 1).is_some_and(|next| next.starts_with('님'));
            !is_name || word.contains(SYMBOLS)
        }
        _ => false,
    };
    all.iter().enumerate().filter(|&(at, word)| is_suspect(at, word)).map(|it| *it.1).collect()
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
        _ => is_made_up(word) || word.contains(['좌', '우']) && word.contains('-'),
    }
}

pub(crate) fn is_year(word: &str) -> bool {
    word.parse().is_ok_and(|year: u16| (1900..=2039).contains(&year))
}

/// Whether a word is one that people write about a password, and so no password itself.
pub(crate) fn is_ordinary(word: &str) -> bool {
    let is_source = word.contains(['(', '[', '=']) || word.contains('.') && word.is_ascii();
    word.chars().count() < 2
        || GRAMMAR.has(word)
        || ORDINARY.has_stem_of(word)
        || is_source
        || is_predicate(word)
}

/// Whether a word can follow "the password is" without being it.
pub(crate) fn describes(word: &str) -> bool {
    let endings = ["ed", "ing", "ally", "ely", "tly", "able", "ible", "tion", "ive", "ful", "tial"];
    is_ordinary(word) || word.len() <= 12 && endings.iter().any(|ending| word.ends_with(ending))
}

/// Whether a word ends a Korean sentence or clause.
fn is_predicate(word: &str) -> bool {
    word.trim_end_matches(['.', '!', '?'])
        .ends_with(['다', '요', '함', '됨', '것', '까', '죠', '줘', '봐'])
        || ["하기", "해야", "하고", "하면", "않기", "말기", "뭐야", "었어", "았어"]
            .iter()
            .any(|it| word.ends_with(it))
}

pub(crate) fn is_sentence(line: &str) -> bool {
    words(line).count() >= 3 && words(line).any(|word| GRAMMAR.has(word) || is_predicate(word))
}

/// Secrets that need no label: letters, digits and a symbol in one word, or a mixed word straight
/// after a mail address.
pub(crate) fn unlabelled(text: &str) -> Vec<&str> {
    let (mut found, mut reached) = (Vec::new(), 0);
    for (at, _) in
        text.bytes().enumerate().filter(|(_, it)| matches!(it, b'!' | b'@' | b'#' | b'$' | b'*'))
    {
        if at < reached {
            continue;
        }
        let is_edge = |c: char| !c.is_ascii_graphic() || "\"',|:;".contains(c);
        let start = text[..at].trim_end_matches(|c| !is_edge(c)).len();
        reached = text[at..].find(is_edge).map_or(text.len(), |length| at + length);
        let word = bare(&text[start..reached]);
        if word.len() > 64 {
            continue;
        } else if word.contains('@') && is_fact(word) {
            // In a list of accounts, it may have the next line to itself.
            let below = text[reached..].strip_prefix('\n').map(|_| line_from(text, reached + 1));
            found.extend(below.filter(|it| !it.contains([' ', '@']) && is_made_up(it)));
            let rest =
                line_from(text, reached).trim_start_matches([' ', '\t', '/', ':', '|', '-', ',']);
            let next = words(rest).next();
            found.extend(
                next.filter(|it| {
                    Shape::of(it) == Shape::Mixed && it.is_ascii() && !it.contains('.')
                }),
            );
        } else if is_strong(word) && suspects(line_around(text, at), false).contains(&word) {
            found.push(word);
        }
    }
    found
}

/// Long random words, but for those that are meant to be seen, such as a checksum.
pub(crate) fn random(text: &str) -> impl Iterator<Item = &str> {
    long_words(text).filter(move |word| {
        let changes = word.as_bytes().windows(2).filter(|it| kind_of(it[0]) != kind_of(it[1]));
        let is_hex = word.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
        let before = line_to(text, span(text, word).start);
        changes.count() * 10 >= word.len() * 3
            && looks_random(word)
            && word.contains(char::is_numeric)
            && !is_hex
            && !word.starts_with("//")
            && !before.rsplit(' ').next().is_some_and(|it| it.contains("://"))
            && !before.split([' ', '"', '_', '=']).any(|it| PUBLIC.has(it))
    })
}

/// The runs of 28 to 200 bytes that a key could be made of. Looking at every 28th byte finds them all.
fn long_words(text: &str) -> impl Iterator<Item = &str> {
    const SHORTEST: usize = 28;
    let is_inner =
        |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'_' | b'-');
    let (bytes, mut at) = (text.as_bytes(), SHORTEST - 1);
    std::iter::from_fn(move || {
        loop {
            let (before, after) = bytes.split_at_checked(at)?;
            let start = at - before.iter().rev().take_while(is_inner).count();
            let end = at + after.iter().take_while(is_inner).count();
            at = end + SHORTEST;
            if (SHORTEST..=200).contains(&(end - start)) {
                return Some(&text[start..end]);
            }
        }
    })
}

fn kind_of(byte: u8) -> (bool, bool) {
    (byte.is_ascii_digit(), byte.is_ascii_uppercase())
}

fn is_strong(word: &str) -> bool {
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

/// What is near `at` of the rest of its line.
pub(crate) fn line_from(text: &str, at: usize) -> &str {
    let near = &text[at..text.floor_char_boundary(at + NEAR)];
    let length = near.find(['\n', '\r']).unwrap_or_else(|| {
        // A long key is not cut in two.
        let rest = &text[at + near.len()..];
        near.len() + rest.bytes().take(1 << 14).take_while(u8::is_ascii_graphic).count()
    });
    &text[at..at + length]
}

/// What is near `at` of its line so far.
pub(crate) fn line_to(text: &str, at: usize) -> &str {
    let near = &text[text.ceil_char_boundary(at.saturating_sub(NEAR))..at];
    near.rsplit('\n').next().unwrap_or(near)
}

pub(crate) fn line_around(text: &str, at: usize) -> &str {
    &text[at - line_to(text, at).len()..at + line_from(text, at).len()]
}

/// The sentence of its line that `at` is in.
pub(crate) fn sentence_at(text: &str, at: usize) -> &str {
    let (before, after) = (line_to(text, at), line_from(text, at));
    let start =
        at - before.len() + memmem::rfind(before.as_bytes(), b". ").map_or(0, |stop| stop + 2);
    &text[start..at + after.find(". ").unwrap_or(after.len())]
}

/// Where in `text` a slice of it is.
pub(crate) fn span(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}
