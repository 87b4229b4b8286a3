//! Files under a company's rights management. Its software on the user's computer encrypts each
//! document whole, leaves the name as it was, and decrypts it only for the programs that it trusts.

use super::binary;
use crate::Skip;

/// What the products that are common in Korea put first: Fasoo, SoftCamp, MarkAny and Nasca, and
/// Microsoft's wrapper for any kind of file.
const SIGNATURES: [&[u8]; 5] =
    [b"\x9b DRMONE", b"SCDSA00", b"<DOCUMENT SAFER", b"<## NASCA", b".pfile"];

/// Other products name themselves somewhere in a short preamble.
const NAMES: [&[u8]; 5] = [b"DRM", b"FASOO", b"MARKANY", b"SOFTCAMP", b"DOCUMENTSAFER"];
const PREAMBLE: usize = 128;

/// How much is looked at to tell cipher text from a note that speaks of these products.
const SAMPLE: usize = 4096;

/// The streams that Microsoft's rights management adds to an Office file.
const STREAMS: [&str; 3] = ["\tDRMContent", "DRMEncryptedDataSpace", "\tDRMDataSpace"];

/// Fails if `bytes` are such a file.
pub(super) fn refuse(bytes: &[u8]) -> Result<(), Skip> {
    let is_wrapped = match bytes {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => binary::open(bytes)
            .is_ok_and(|file| file.entries().iter().any(|entry| STREAMS.contains(&&*entry.name))),
        [b'P', b'K', 3, 4, ..] | [b'%', b'P', b'D', b'F', ..] | [b'{', b'\\', ..] => false,
        _ => SIGNATURES.iter().any(|it| bytes.starts_with(it)) || names_itself(bytes),
    };
    if is_wrapped {
        return Err(Skip::managed());
    }
    Ok(())
}

fn names_itself(bytes: &[u8]) -> bool {
    let preamble = bytes[..bytes.len().min(PREAMBLE)].to_ascii_uppercase();
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    // In random bytes, one in thirty-two is of these. Text in any encoding has next to none.
    let is_cipher =
        || sample.iter().filter(|byte| matches!(byte, 1..=8)).count() > sample.len() / 100;
    let is_named = NAMES.iter().any(|name| preamble.windows(name.len()).any(|it| it == *name));
    is_named && is_cipher()
}
