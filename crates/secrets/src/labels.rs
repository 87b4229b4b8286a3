//! The words that announce a secret.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::vocabulary::{CURSORS, FILLER, KEYS, LOCKS, SPARES};
use crate::words::{line_from, line_to};

/// What a label announces, which decides what may pass for its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Anything, plain words too.
    Password,
    /// A PIN or a door's code.
    Number,
    /// Something made by a machine.
    Key,
    /// A word with other meanings, such as "pass", which counts only as the name of a field.
    Doubtful,
    /// Backup codes, or a bank's security card.
    Codes,
    /// A wallet's words.
    Phrase,
    /// The answers to security questions.
    Answers,
}

impl Kind {
    /// Whether more may follow in the next lines when one value stands beside the label.
    pub(crate) fn comes_in_sets(self) -> bool {
        matches!(self, Self::Codes | Self::Phrase | Self::Answers)
    }
}

pub(crate) struct Label {
    pub(crate) span: Range<usize>,
    pub(crate) kind: Kind,
}

/// What a word announces, given the word before it.
type Reading = fn(before: &str) -> Option<Kind>;

const WORDS: [(&str, Reading); 12] = [
    (
        "password passwd passphrase pass_phrase passcode passwort contraseña mot_de_passe pwd pw p/w \
         psk keymaterial maiden_name memorable_word security_answer secret_answer \
         비밀번호 비밀_번호 비번 패스워드 암호 パスワード 密码",
        |_| Some(Kind::Password),
    ),
    (
        "pin puk cvv cvc ssn lockbox keypad padlock 도어락 도어록 공동현관 자물쇠",
        |_| Some(Kind::Number),
    ),
    ("code 코드", |before| match before {
        _ if SPARES.has(before) => Some(Kind::Codes),
        _ => LOCKS.has(before).then_some(Kind::Number),
    }),
    ("number 번호", |before| {
        let is_address = ["building", "house", "gate", "box", "door", "locker", "사물함"];
        let is_lock = LOCKS.has(before) && !is_address.contains(&&*before.to_lowercase());
        is_lock.then_some(Kind::Number)
    }),
    ("combination combo", |before| {
        Some(if LOCKS.has(before) { Kind::Number } else { Kind::Doubtful })
    }),
    ("key token secret 키", |before| match before {
        _ if KEYS.has(before) => Some(Kind::Key),
        _ => (!CURSORS.has(before)).then_some(Kind::Doubtful),
    }),
    ("apikey authtoken totp 토큰 시크릿", |_| Some(Kind::Key)),
    ("pass auth credential login cookie session 현관 금고", |_| Some(Kind::Doubtful)),
    ("보안카드 보안_카드 code_card grid_card", |_| Some(Kind::Codes)),
    ("phrase word 구문 문구 단어", |before| SPARES.has(before).then_some(Kind::Phrase)),
    ("mnemonic 니모닉", |_| Some(Kind::Phrase)),
    ("security_question secret_question 보안_질문 보안질문 본인확인_질문", |_| {
        Some(Kind::Answers)
    }),
];
/// Longer words that hide a label.
const OTHERS: &str = "1password 암호화 암호학 암호문 암호자산 비번호 비번일";

struct Labels {
    finder: AhoCorasick,
    readings: Vec<Reading>,
}

#[expect(clippy::expect_used, reason = "constants, which every test compiles")]
static LABELS: LazyLock<Labels> = LazyLock::new(|| {
    let lists = WORDS.into_iter().chain([(OTHERS, (|_| None) as Reading)]);
    let each = lists.flat_map(|(words, reading)| {
        words.split_whitespace().map(move |word| (word.replace('_', " "), reading))
    });
    let (words, readings): (Vec<_>, _) = each.unzip();
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
    Labels { finder: builder.build(words).expect("few enough words"), readings }
});

pub(crate) fn find(text: &str) -> impl Iterator<Item = Label> {
    LABELS.finder.find_iter(text).filter_map(|found| {
        let (word, before) = (&text[found.range()], &text[..found.start()]);
        let end = found.end() + usize::from(text[found.end()..].starts_with(['s', 'S']));
        // `dbpassword` is a label, and `monkey` is none.
        let starts = word.len() >= 8 || !word.is_ascii() || parts_at(before, word);
        if !starts || word.is_ascii() && !parts_at(&text[..end], &text[end..]) {
            return None;
        }
        let kind = LABELS.readings[found.pattern()](last_word(line_to(text, found.start())))?;
        // 키 starts many a word.
        let is_whole = word != "키" || kind == Kind::Key || line_from(text, end).starts_with(':');
        is_whole.then_some(Label { span: found.start()..end, kind })
    })
}

/// What a heading, a field or a file's name announces with its last word that counts.
pub(crate) fn ending(name: &str) -> Option<Kind> {
    let label = find(name).last()?;
    let after = name[label.span.end..].split(['(', '[']).next().unwrap_or_default();
    let mut after = after.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    after.all(|word| FILLER.has(word)).then_some(label.kind)
}

/// Whether one word ends and another starts between two texts, in `camelCase` too.
fn parts_at(left: &str, right: &str) -> bool {
    match (left.as_bytes().last(), right.as_bytes().first()) {
        (Some(last), Some(first)) if last.is_ascii_alphabetic() && first.is_ascii_alphabetic() => {
            last.is_ascii_lowercase() && first.is_ascii_uppercase()
        }
        _ => true,
    }
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches([' ', '_', '-', '.']);
    let word = text.rsplit(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default();
    let is_whole = KEYS.has(word) || SPARES.has(word);
    let mut starts = word.char_indices().rev().map(|(at, _)| at).filter(|&at| at > 0);
    let parts = |&at: &usize| word.is_ascii() && parts_at(&word[..at], &word[at..]);
    let start = starts.find(|at| !is_whole && parts(at) && !word[*at..].starts_with('-'));
    &word[start.unwrap_or(0)..]
}
