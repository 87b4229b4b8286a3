//! Bytes to text, for every format that doesn't fix its own encoding.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, ISO_2022_JP, REPLACEMENT, UTF_8, UTF_16BE, UTF_16LE};

use super::legacy;
use crate::Skip;

/// How much of a file is looked at to judge it.
const SAMPLE: usize = 64 << 10;

/// Decodes text whose encoding nobody has declared. `language` is the user's, such as `ko` or
/// `ja-JP`, and decides where a text is too short to.
pub fn decode<'a>(bytes: &'a [u8], language: &str) -> Result<Cow<'a, str>, Skip> {
    decode_declared(bytes, None, language)
}

/// Decodes text that claims an encoding. Unicode outranks the claim, which is often left stale
/// when a file is saved anew.
pub(crate) fn decode_declared<'a>(
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
    language: &str,
) -> Result<Cow<'a, str>, Skip> {
    let text = match utf16(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        None if declared == Some(ISO_2022_JP) && bytes.is_ascii() => ISO_2022_JP.decode(bytes).0,
        None => match str::from_utf8(bytes) {
            Ok(text) => text.strip_prefix('\u{feff}').unwrap_or(text).into(),
            Err(_) if is_damaged_utf8(bytes) && !legacy::is_plain_hangul(bytes) => {
                UTF_8.decode(bytes).0
            }
            Err(_) => {
                let declared = declared.filter(|it| ![UTF_8, ISO_2022_JP].contains(it));
                legacy::decode(bytes, declared, language)
            }
        },
    };
    if is_binary(sample(text.as_bytes())) {
        return Err(Skip::unreadable("binary data, not text"));
    }
    // Old exports are filled up to the size of a record or a block.
    Ok(if text.contains('\0') { text.replace('\0', "").into() } else { text })
}

/// The encoding of this name, as the web, Windows or Java spells it.
pub(crate) fn for_label(label: &[u8]) -> Option<&'static Encoding> {
    let label = str::from_utf8(label).ok()?.trim().to_ascii_lowercase();
    let code_page = || {
        let number = label.trim_start_matches(|c: char| !c.is_ascii_digit());
        codepage::to_encoding(number.parse().ok()?)
    };
    match label.as_str() {
        "uhc" | "euckr" | "euc_kr" | "ksc-5601" | "ks_c_5601" => Some(EUC_KR),
        _ => Encoding::for_label(label.as_bytes()).or_else(code_page),
    }
    .filter(|&encoding| encoding != REPLACEMENT)
}

/// The kind of UTF-16 that `bytes` are in, by their byte order mark or else by the zero that
/// stands beside each space, digit and Latin letter.
pub(crate) fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return (marked != UTF_8).then_some(marked);
    }
    let bytes = sample(bytes);
    memchr::memchr(0, bytes)?;
    let (units, _) = bytes.as_chunks::<2>();
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let little = units.iter().filter(|&&[low, high]| high == 0 && is_plain(low)).count();
    let big = units.iter().filter(|&&[high, low]| high == 0 && is_plain(low)).count();
    let encoding = if little >= big { UTF_16LE } else { UTF_16BE };
    let is_odd =
        |c: char| (c.is_control() && !c.is_whitespace()) || matches!(c, '\u{e000}'..='\u{f8ff}');
    let is_sound = || !encoding.decode(bytes).0.trim_end_matches('\0').contains(is_odd);
    (little.max(big) >= (units.len() / 10).max(2) && is_sound()).then_some(encoding)
}

/// Whether this is UTF-8 in which a few characters were cut. Legacy text makes a valid sequence
/// only now and then, and seldom one of three bytes.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut broken) = (0, 0);
    for chunk in sample(&bytes[Encoding::ascii_valid_up_to(bytes)..]).utf8_chunks() {
        let others = chunk.valid().chars().filter(|c| !c.is_ascii());
        sound += others.map(|c| if c.len_utf8() > 2 { 3 } else { 1 }).sum::<usize>();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    sound >= 2 * broken || bytes.starts_with("\u{feff}".as_bytes())
}

/// Text has a stray control character at most, and zeros only in runs that pad it. In random
/// bytes, one in fifteen is such a character.
fn is_binary(sample: &[u8]) -> bool {
    let controls = sample.iter().filter(|byte| matches!(byte, 1..=7 | 0x10..=0x19)).count();
    let is_zero = |at: usize| sample.get(at) == Some(&0);
    let is_lone = |&at: &usize| !is_zero(at + 1) && !is_zero(at.wrapping_sub(1));
    let zeros = || memchr::memchr_iter(0, sample);
    controls + zeros().filter(is_lone).count() > 2 + (sample.len() - zeros().count()) / 200
}

pub(super) fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE)]
}
