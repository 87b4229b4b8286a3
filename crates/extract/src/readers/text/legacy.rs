//! Text in a code page from before Unicode.
//!
//! `chardetng` guesses the code page. It was made for web pages, so it needs help with two things
//! that our users' files have: notes of a few syllables, and fields that a bank's system has cut
//! in the middle of a character, which make it rule the right code page out.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, WINDOWS_1252};

use super::encoding::sample;

/// With more characters beyond ASCII than this, a text shows its language better than its owner's
/// settings do.
const SHORT: usize = 40;

/// The detector takes its hint as a top-level domain.
const WESTERN: &str = "es";

pub(super) fn decode<'a>(
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
    language: &str,
) -> Cow<'a, str> {
    let encoding = match declared {
        // Programs that know no better label everything as Western.
        Some(it) if it == WINDOWS_1252 && is_plain_hangul(bytes) => EUC_KR,
        Some(encoding) => encoding,
        None => guess(bytes, language),
    };
    match encoding.decode_without_bom_handling(bytes) {
        (_, true) if encoding == EUC_KR => {
            EUC_KR.decode_without_bom_handling(&mark_halves(bytes)).0.into_owned().into()
        }
        (text, _) => text,
    }
}

/// True if the bytes make everyday Korean syllables and little else.
pub(super) fn is_plain_hangul(bytes: &[u8]) -> bool {
    Pairs::of(&mark_halves(telling_part(bytes))).are_hangul()
}

/// ASCII tells nothing, but the letter before the first other byte does.
fn telling_part(bytes: &[u8]) -> &[u8] {
    sample(&bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..])
}

fn guess(bytes: &[u8], language: &str) -> &'static Encoding {
    let sample = telling_part(bytes);
    let pairs = Pairs::of(sample);
    // A hint of the user's script would turn the apostrophes of Western text into its letters.
    let domain =
        if pairs.could_be_words() { script_domain(language) } else { latin_domain(language) };
    let hint = domain.filter(|_| pairs.count() + pairs.halves <= SHORT);
    if hint.is_none_or(|domain| matches!(domain, "kr" | WESTERN)) && is_plain_hangul(sample) {
        return EUC_KR;
    }
    let detect = |bytes: &[u8]| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        detector.guess(hint.map(str::as_bytes), Utf8Detection::Deny)
    };
    let may_be_cut = pairs.halves > 0 && pairs.halves * 3 <= pairs.count();
    let uncut = may_be_cut.then(|| detect(&pairs.whole));
    uncut.filter(|encoding| !encoding.is_single_byte()).unwrap_or_else(|| detect(sample))
}

/// The hint for accents within Latin words.
fn latin_domain(language: &str) -> Option<&'static str> {
    const EASTERN: [&str; 12] =
        ["bs", "cs", "hr", "hu", "lt", "lv", "pl", "ro", "sk", "sl", "tr", "vi"];
    (!EASTERN.iter().any(|tag| language.starts_with(tag))).then_some(WESTERN)
}

/// The hint for words of another script.
fn script_domain(language: &str) -> Option<&'static str> {
    let language = language.to_ascii_lowercase();
    let mut tags = language.split(['-', '_', '.']);
    Some(match tags.next()? {
        "ko" => "kr",
        "ja" => "jp",
        "zh" if tags.any(|tag| matches!(tag, "hant" | "tw" | "hk" | "mo")) => "tw",
        "zh" => "cn",
        "ru" | "uk" | "be" | "bg" => "ru",
        "el" => "gr",
        "he" => "il",
        "ar" | "fa" => "sa",
        "th" => "th",
        _ => return None,
    })
}

/// What a text holds if it is read as characters of two bytes.
#[derive(Default)]
struct Pairs {
    /// Those that are among Korean's 2,350 everyday syllables.
    hangul: usize,
    /// Those that are among its other syllables.
    rare: usize,
    /// Those that are punctuation, signs or single letters in Korean.
    signs: usize,
    /// Those that touch a Latin word, as an accent or an apostrophe does.
    in_words: usize,
    others: usize,
    /// First bytes that have no second.
    halves: usize,
    /// The text without those.
    whole: Vec<u8>,
}

impl Pairs {
    fn of(bytes: &[u8]) -> Self {
        let mut pairs = Self::default();
        let mut rest = bytes;
        let mut in_run = false;
        while !rest.is_empty() {
            let length = match *rest {
                [0..=0x7f, ..] => 1,
                [first @ 0x80..=0xfe, second @ 0x40..=0xff, ref after @ ..] => {
                    let leads = after.first().is_some_and(u8::is_ascii_alphabetic);
                    let follows = pairs.whole.last().is_some_and(u8::is_ascii_alphabetic);
                    *match (first, second) {
                        (0xa1..=0xa9, 0xa1..) => &mut pairs.signs,
                        (0xb0..=0xc8, 0xa1..) if in_run || !leads => &mut pairs.hangul,
                        _ if !in_run && (leads || follows) => &mut pairs.in_words,
                        (..=0xa0, _) | (..=0xc6, ..=0xa0) => &mut pairs.rare,
                        _ => &mut pairs.others,
                    } += 1;
                    2
                }
                _ => {
                    pairs.halves += 1;
                    rest = &rest[1..];
                    continue;
                }
            };
            in_run = length == 2;
            pairs.whole.extend(&rest[..length]);
            rest = &rest[length..];
        }
        pairs
    }

    fn count(&self) -> usize {
        self.hangul + self.rare + self.signs + self.in_words + self.others
    }

    /// Chinese, Thai and Cyrillic capitals fall among these syllables half of the time at most,
    /// and Japanese kana among the signs.
    fn are_hangul(&self) -> bool {
        self.hangul > 0
            && self.hangul >= 9 * (self.others + self.in_words)
            && self.hangul >= 3 * self.rare
            && self.hangul >= 2 * self.halves.max(self.signs)
    }

    fn could_be_words(&self) -> bool {
        let in_script = self.count() - self.in_words;
        in_script > self.in_words && in_script >= self.halves
    }
}

/// Replaces what is left of each cut Korean character by a byte that starts none, lest it pair up
/// with the next character and shift all that follow.
fn mark_halves(bytes: &[u8]) -> Vec<u8> {
    let mut marked = bytes.to_vec();
    let mut end = 0;
    for run in bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        let start = end;
        end += run.len();
        // The rarer syllables end in a Latin letter.
        let is_whole = run.len() % 2 == 0 || bytes.get(end).is_some_and(u8::is_ascii_alphabetic);
        if !run[0].is_ascii() && !is_whole {
            marked[start + half_in(run)] = 0xff;
        }
    }
    marked
}

/// Where the odd byte is in a run: the place that leaves the most everyday syllables.
fn half_in(run: &[u8]) -> usize {
    let is_hangul = |at: usize| isize::from(matches!(run[at], 0xb0..=0xc8));
    let mut best = (0, run.len() - 1);
    let mut gain = 0;
    for at in (0..run.len() - 1).step_by(2).rev() {
        gain += is_hangul(at + 1) - is_hangul(at);
        // The half always makes a syllable with the byte after it, so the next place ties.
        if gain > 0 && gain >= best.0 {
            best = (gain, at);
        }
    }
    best.1
}
