//! Terms that reach across gaps: numbers with separators, and words that are spaced out.

use std::fmt::Write;
use std::ops::RangeInclusive;

/// Fewer digits between hyphens are a range or a score, and no telephone or account number.
const SHORTEST_DIALLED: usize = 7;
/// Fewer lone letters in a row are initials or items.
const SHORTEST_SPACED: usize = 3;
/// The calling codes of countries where a number is dialled with a zero in the code's place.
const CALLING_CODES: [&str; 8] = [KOREA, "33", "44", "49", "61", "64", "81", "84"];
const KOREA: &str = "82";
/// How many digits a telephone number has with its calling code.
const FROM_ABROAD: RangeInclusive<usize> = 10..=13;
/// The spaces that titles and labels are stretched with.
pub(super) const SPACES: [char; 2] = [' ', '\u{3000}'];

/// A number that is written in groups of digits.
pub(super) struct Number<'a> {
    groups: Vec<&'a str>,
    separator: &'a str,
    /// The bytes that it takes.
    pub(super) length: usize,
}

impl<'a> Number<'a> {
    /// The one that `text` starts with. It ends where another separator comes, as an address does
    /// at its port.
    pub(super) fn at(text: &'a str) -> Option<Self> {
        let first = digits(text)?;
        let mut rest = &text[first.len()..];
        let separator = separator(rest)?;
        let mut groups = vec![first];
        while let Some(gap) = self::separator(rest)
            && (gap == separator || separator.starts_with(')') && groups.len() == 2)
            && let Some(group) = digits(&rest[gap.len()..])
        {
            groups.push(group);
            rest = &rest[gap.len() + group.len()..];
            // A space may as well stand between two numbers.
            if separator.ends_with(' ') && groups.len() == 3 {
                break;
            }
        }
        let number = Self { groups, separator, length: text.len() - rest.len() };
        let is_one = match separator {
            "," => number.is_amount(),
            ". " => number.is_date(),
            " " | ")" | ") " => number.is_telephone(),
            _ => true,
        };
        is_one.then_some(number)
    }

    /// Writes its term. Where the separators are a matter of taste, that is its digits alone.
    pub(super) fn write(&self, term: &mut String) {
        let digits: usize = self.groups.iter().map(|group| group.len()).sum();
        if self.is_date() {
            self.groups.iter().for_each(|group| _ = write!(term, "{group:0>2}"));
        } else if self.separator == ","
            || self.is_telephone()
            || self.separator == "-" && digits >= SHORTEST_DIALLED
        {
            term.extend(self.groups.iter().copied());
        } else {
            term.push_str(&self.groups.join(self.separator));
        }
    }

    fn is_amount(&self) -> bool {
        self.groups[0].len() <= 3 && self.groups[1..].iter().all(|group| group.len() == 3)
    }

    fn is_date(&self) -> bool {
        matches!(self.lengths(), Some([4, 1..=2, 1..=2]))
    }

    fn is_telephone(&self) -> bool {
        matches!(self.lengths(), Some([2..=4, 3..=4, 4]))
    }

    fn lengths(&self) -> Option<[usize; 3]> {
        <[&str; 3]>::try_from(self.groups.as_slice()).ok().map(|groups| groups.map(str::len))
    }
}

/// The bytes of the telephone number that `text` starts with, as `82 10-7777-0123` after a plus.
pub(super) fn number_from_abroad(text: &str) -> Option<usize> {
    let code = digits(text).filter(|code| CALLING_CODES.contains(code))?;
    let (mut rest, mut count) = (&text[code.len()..], code.len());
    loop {
        let next = rest.trim_start_matches([' ', '-', '(', ')']);
        let group = digits(next).filter(|_| rest.len() - next.len() <= 2);
        let Some(group) = group.filter(|it| count + it.len() <= *FROM_ABROAD.end()) else { break };
        (rest, count) = (&next[group.len()..], count + group.len());
        // Whatever follows the long group that completes it is another number.
        if group.len() >= 4 && FROM_ABROAD.contains(&count) {
            break;
        }
    }
    FROM_ABROAD.contains(&count).then_some(text.len() - rest.len())
}

/// The digits that are dialled within its country, if `span` is a number with a calling code.
///
/// Without spaces or brackets it may as well be an amount or an account. Only one country's code is
/// then replaced, so that no two of those become the same.
pub(super) fn dialled_at_home(span: &str) -> Option<String> {
    let code = CALLING_CODES.into_iter().find(|code| span.starts_with(code))?;
    let is_plain = span.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b','));
    let is_one =
        if is_plain { code == KOREA } else { number_from_abroad(span) == Some(span.len()) };
    let digits = || span.chars().filter(char::is_ascii_digit);
    (is_one && FROM_ABROAD.contains(&digits().count())).then(|| {
        let own: String = digits().skip(code.len()).collect();
        if own.starts_with('0') && !is_plain { own } else { format!("0{own}") }
    })
}

fn digits(text: &str) -> Option<&str> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    (length > 0).then(|| &text[..length])
}

/// What stands at the start of `text` before a digit, if numbers are grouped with it.
fn separator(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [b'.' | b',' | b'-' | b'/' | b':' | b' ' | b')', b'0'..=b'9', ..] => Some(&text[..1]),
        [b'.' | b')', b' ', b'0'..=b'9', ..] => Some(&text[..2]),
        _ => None,
    }
}

/// The bytes of the word that `text` starts with, if it is written like `M E M O`. A wider gap
/// starts the next word.
pub(super) fn spaced_word(text: &str) -> Option<usize> {
    let after_letter = |text| {
        let rest = str::strip_prefix(text, |c: char| c.is_ascii_alphabetic())?;
        (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
    };
    let mut rest = after_letter(text)?;
    let gap = &rest[..rest.len() - rest.trim_start_matches(SPACES).len()];
    let mut letters = 1;
    while let Some(after) = rest.strip_prefix(gap).and_then(after_letter) {
        (rest, letters) = (after, letters + 1);
    }
    (letters >= SHORTEST_SPACED).then_some(text.len() - rest.len())
}
