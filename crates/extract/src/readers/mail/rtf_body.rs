//! The body that Outlook keeps as compressed RTF. That of an HTML message has the HTML woven in,
//! as [MS-OXRTFEX] describes, and only there are its tables.

use super::apart;
use crate::readers::{Context, html, rtf};
use crate::{Document, Skip};

/// The length of the header that precedes the compressed bytes.
const HEADER: usize = 16;

/// A damaged body reads as an empty one, since there is a plain body beside it.
pub(super) fn read(compressed: &[u8], context: Context) -> Result<Document, Skip> {
    let source = (compressed.len() > HEADER).then(|| compressed_rtf::decompress_rtf(compressed));
    let Some(Ok(source)) = source else { return Ok(Document::default()) };
    let read_rtf = |source: &str| {
        // The library gives each byte as the character of that number.
        let bytes: Vec<u8> = source.chars().filter_map(|c| c.try_into().ok()).collect();
        apart(context, |draft| rtf::read(&bytes, draft))
    };
    if source.contains("\\fromhtml") {
        let page = read_rtf(&reveal_html(&source))?.text();
        apart(context, |draft| html::read(&page, draft))
    } else {
        read_rtf(&source)
    }
}

/// RTF whose text is the HTML: the tags are no longer hidden, and what stood in for them is gone.
fn reveal_html(source: &str) -> String {
    let mut revealed = String::with_capacity(source.len());
    for (index, stretch) in source.split("\\htmlrtf").enumerate() {
        match stretch.strip_prefix('0') {
            _ if index == 0 => revealed.push_str(stretch),
            Some(html) => revealed.push_str(html.strip_prefix(' ').unwrap_or(html)),
            None => keep_groups_and_fonts(stretch, &mut revealed),
        }
    }
    revealed.replace("\\*\\htmltag", "\\htmltag")
}

/// A font names the code page of the text that follows, up to the end of its group.
fn keep_groups_and_fonts(rtf: &str, kept: &mut String) {
    let mut chars = rtf.chars();
    while let Some(c) = chars.next() {
        match c {
            '{' | '}' => kept.push(c),
            '\\' if chars.next() == Some('f') => {
                let rest = chars.as_str();
                let number = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
                if !number.is_empty() {
                    kept.extend(["\\f", number, " "]);
                }
            }
            _ => {}
        }
    }
}
