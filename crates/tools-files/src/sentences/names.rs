//! Whether a file's name says what was asked for. Finding a name may go by its letters, but
//! opening it takes whole words: `syntax.md` is not "the tax file", nor 11월 보고서 the 1월 보고서.

use jipsa_index::NameHit;
use jipsa_locales::korean::{is_hangul, is_jamo};
use jipsa_locales::{WordFile, words};

static NAMES: WordFile = words!("file-names.txt");
static EDITIONS: jipsa_locales::Words = NAMES.list("editions");
static NEGATIONS: jipsa_locales::Words = NAMES.list("negations");
static PLURALS: jipsa_locales::Words = NAMES.list("plurals");

/// A name's words and numbers, in lowercase.
pub(crate) struct Words(Vec<String>);

#[derive(PartialEq, Clone, Copy)]
enum Script {
    Digit,
    Hangul,
    Other,
}

impl Words {
    pub(crate) fn of(name: &str) -> Self {
        let mut words = vec![String::new()];
        for (before, c) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
            // The signs of C# and C++ belong to their word.
            let is_sign = matches!(c, '#' | '+') && (before.is_ascii_alphabetic() || before == '+');
            let is_break = script(before) != script(c) || before.is_lowercase() && c.is_uppercase();
            if is_break && !is_sign {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| is_sign || c.is_alphanumeric()) {
                word.extend(c.to_lowercase());
            }
        }
        words.retain(|word| !word.is_empty());
        Self(words)
    }

    /// The words that a hit's name must have, to be what was asked for as `name`.
    pub(crate) fn wanted(hit: &NameHit, name: &str) -> Self {
        Self::of(hit.named_as.as_deref().unwrap_or(name))
    }

    /// Whether each of the wanted words is among these.
    pub(crate) fn cover(&self, wanted: &Self) -> bool {
        wanted.0.iter().all(|wanted| self.0.iter().any(|own| stands_for(own, wanted)))
    }

    /// Whether they are the wanted words but for their spacing, with or without an extension.
    pub(crate) fn spell(&self, wanted: &Self) -> bool {
        let wanted = wanted.0.concat();
        (1..=self.0.len()).any(|count| self.0[..count].concat() == wanted)
    }

    /// Names end with what the thing is: `홍길동 이력서 2026` is an 이력서, but `photoshop tips` is
    /// no Photoshop. With nothing left over, the order doesn't matter.
    pub(crate) fn are_one_of(&self, wanted: &Self) -> bool {
        let (own, wanted) = (self.essence(), wanted.essence());
        !wanted.is_empty() && (own.ends_with(&wanted) || own.iter().all(|it| wanted.contains(it)))
    }

    /// The typed words, with each that is one slip away from one of these mended. `None` if there
    /// is no such word. People seldom miss the first letter, so "weather" is no `leather`.
    pub(crate) fn mend(&self, typed: &Self) -> Option<String> {
        let meant = |typed: &String| {
            let is_slip = |own: &&String| {
                own.chars().next() == typed.chars().next() && strsim::osa_distance(own, typed) == 1
            };
            self.0.iter().filter(|own| !own.starts_with(char::is_numeric)).find(is_slip)
        };
        let mended: Vec<_> = typed.0.iter().map(|it| meant(it).unwrap_or(it).clone()).collect();
        (mended != typed.0).then(|| mended.join(" "))
    }

    fn essence(&self) -> Vec<&String> {
        let is_telling =
            |word: &&String| !word.starts_with(char::is_numeric) && !EDITIONS.has(word);
        self.0.iter().filter(is_telling).collect()
    }
}

pub(crate) fn stem(hit: &NameHit) -> &str {
    hit.name.rsplit_once('.').map_or(&hit.name, |(stem, _)| stem)
}

fn stands_for(own: &str, wanted: &str) -> bool {
    match wanted.chars().next().and_then(script) {
        Some(Script::Digit) => own.trim_start_matches('0') == wanted.trim_start_matches('0'),
        // Initial consonants were matched by the search itself.
        Some(Script::Hangul) if wanted.contains(is_jamo) => true,
        // Korean runs its nouns together, as in 주간회의록, but 불합격자 is no 합격자.
        Some(Script::Hangul) => own.match_indices(wanted).any(|(at, _)| !NEGATIONS.has(&own[..at])),
        _ => PLURALS.strip_end(own).unwrap_or(own) == PLURALS.strip_end(wanted).unwrap_or(wanted),
    }
}

fn script(c: char) -> Option<Script> {
    match c {
        _ if is_hangul(c) || is_jamo(c) => Some(Script::Hangul),
        _ if c.is_numeric() => Some(Script::Digit),
        _ => c.is_alphabetic().then_some(Script::Other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_word_with_one_slip_was_meant() {
        let meant = |name, typed| Words::of(name).mend(&Words::of(typed)).unwrap_or_default();
        assert_eq!(meant("bank statement-12", "statment 11"), "statement 11");
        assert_eq!(meant("Resume", "resmue"), "resume");
        assert_eq!(meant("홍길동 이력서", "이럭서"), "이력서");
        for (name, typed) in
            [("leather care", "weather"), ("장문의 편지", "창문"), ("가계부", "가게")]
        {
            assert_eq!(meant(name, typed), "", "{typed}");
        }
    }

    #[test]
    fn only_whole_words_and_numbers_count() {
        let covers = |(name, wanted): (&str, &str)| Words::of(name).cover(&Words::of(wanted));
        for right in [
            ("NDA draft.pdf", "nda"),
            ("TaxReturn2025.pdf", "tax return 2025"),
            ("invoices_01.pdf", "invoice 1"),
            ("주간회의록_2월 1일.hwp", "2월 1일 회의록"),
            ("업무보고.hwp", "보고"),
            ("C# notes.md", "c# notes"),
        ] {
            assert!(covers(right), "{right:?}");
        }
        for wrong in [
            ("calendar.pdf", "NDA"),
            ("syntax.md", "tax"),
            ("unsigned lease.pdf", "signed lease"),
            ("불합격자 명단.xlsx", "합격자 명단"),
            ("11월 보고서.hwp", "1월 보고서"),
            ("회의록_2월 21일.hwp", "2월 1일 회의록"),
            ("invoice_1042.pdf", "invoice 104"),
            ("report_v12.docx", "report v1"),
            ("C++ notes.md", "C# notes"),
        ] {
            assert!(!covers(wrong), "{wrong:?}");
        }
    }
}
