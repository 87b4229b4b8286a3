//! Files that are text already, and are kept as they were written.

mod encoding;
mod inline_data;
mod json;
mod legacy;

pub use self::encoding::decode;
pub(super) use self::encoding::{decode_declared, for_label, utf16};
pub use self::inline_data::without_inline_data;
use super::markdown;
use crate::draft::Draft;
use crate::{Format, Skip};

pub(super) fn read(
    bytes: &[u8],
    format: Format,
    language: &str,
    draft: &mut Draft,
) -> Result<(), Skip> {
    let text = decode(bytes, language)?;
    let text =
        without_inline_data(if format == Format::Json { json::unescape(text) } else { text });
    match format {
        Format::Markdown => markdown::read(&text, draft),
        Format::Csv => draft.push_delimited(&text),
        _ => draft.push(&text),
    }
}
