//! The words that announce a secret.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::vocabulary::{CURSORS, FILLER, KEYS, LOCKS, SPARES};
use crate::words::line_to;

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
         psk requirepass keymaterial memorable_word security_answer secret_answer \
         비밀번호 비밀_번호 비번 ㅂㅂ 패스워드 암호 パスワード 密码",
        |_| Some(Kind::Password),
    ),
    (
        "pin puk cvv cvc ssn lockbox keypad padlock key_safe 키박스 핀 도어락 도어록 공동현관 자물쇠",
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
    ("apikey authtoken totp authenticator 토큰 시크릿", |_| Some(Kind::Key)),
    ("pass salt auth credential login cookie session 현관 금고", |_| Some(Kind::Doubtful)),
    ("보안카드 보안_카드 code_card grid_card bank_grid access_grid security_grid", |_| {
        Some(Kind::Codes)
    }),
    ("phrase word 구문 문구 단어", |before| SPARES.has(before).then_some(Kind::Phrase)),
    ("mnemonic 니모닉", |_| Some(Kind::Phrase)),
    (
        "security_question mother's_maiden_name first_pet secret_question 보안_질문 보안질문 본인확인_질문",
        |_| Some(Kind::Answers),
    ),
];
/// Longer words that hide a label.
const OTHERS: &str = "1password 암호화 암호학 암호문 암호자산 안전핀 머리핀 비번호 비번일";

/// Finds words and phrases, whatever their case, and gives what each stands for.
pub(crate) struct Finder<T> {
    automaton: AhoCorasick,
    meanings: Vec<T>,
}

impl<T: Copy> Finder<T> {
    /// `_` stands for a space.
    #[expect(clippy::expect_used, reason = "constants, which every test compiles")]
    pub(crate) fn new(words: impl Iterator<Item = (&'static str, T)>) -> Self {
        let (words, meanings): (Vec<_>, _) =
            words.map(|(it, is)| (it.replace('_', " "), is)).unzip();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        Self { automaton: builder.build(words).expect("few enough words"), meanings }
    }

    /// An English word counts whole, or with a plural's s.
    pub(crate) fn find(&self, text: &str) -> impl Iterator<Item = (Range<usize>, T)> {
        self.automaton.find_iter(text).filter_map(|found| {
            let (word, before) = (&text[found.range()], &text[..found.start()]);
            let end = found.end() + usize::from(text[found.end()..].starts_with(['s', 'S']));
            // `dbpassword` has a label, and `monkey` has none.
            let is_whole =
                (word.len() >= 8 || parts_at(before, word)) && parts_at(&text[..end], &text[end..]);
            let span = found.start()..if word.is_ascii() { end } else { found.end() };
            (is_whole || !word.is_ascii()).then(|| (span, self.meanings[found.pattern()]))
        })
    }
}

static LABELS: LazyLock<Finder<Reading>> = LazyLock::new(|| {
    let lists = WORDS.into_iter().chain([(OTHERS, (|_| None) as Reading)]);
    Finder::new(lists.flat_map(|(list, is)| list.split_whitespace().map(move |word| (word, is))))
});

pub(crate) fn find(text: &str) -> impl Iterator<Item = Label> {
    LABELS.find(text).filter_map(|(span, reading)| {
        let kind = reading(last_word(line_to(text, span.start)))?;
        // 키 and 핀 are in many a word.
        let is_syllable = matches!(&text[span.clone()], "키" | "핀");
        let stands_alone =
            !text[span.end..].starts_with(|c: char| c.is_alphabetic() && !"는은가".contains(c));
        (!is_syllable || stands_alone).then_some(Label { span, kind })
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
