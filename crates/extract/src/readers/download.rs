//! What a web server gave: a page's article without the menus around it, or a document.

use std::path::Path;

use dom_smoothie::Readability;
use serde::{Deserialize, Serialize};

use super::{guarded, html, load, read_bytes, text};
use crate::{Format, Limits, Skip};

/// What a server said of a file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Served {
    /// As in its header: `text/html; charset=euc-kr`.
    pub content_type: String,
    /// The path in its address.
    pub path: String,
}

/// The text of a download.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Article {
    /// Empty unless it is a page that has one.
    pub title: String,
    /// In NFC, with `\n` line ends.
    pub text: String,
}

pub(crate) fn read(
    path: &Path,
    served: &Served,
    limits: Limits,
    language: &str,
) -> Result<Article, Skip> {
    let bytes = load(path, limits)?;
    let text_of = |bytes, format| Ok(read_bytes(bytes, format, limits, language)?.text());
    let untitled = |text| Article { title: String::new(), text };
    let format = served.format(&bytes).ok_or_else(|| Skip::NoText("it is no text".into()))?;
    let source = match served.charset() {
        _ if format != Format::Html && !format.is_plain() => {
            return text_of(bytes, format).map(untitled);
        }
        None if format == Format::Html => html::decode(&bytes, language)?,
        declared => text::decode_declared(&bytes, declared, language)?,
    };
    let article = (format == Format::Html).then(|| article(&source).ok()).flatten();
    let (title, content) = article.unwrap_or_default();
    // A page of links or figures has no article.
    let text = text_of(content.into_bytes(), Format::Html);
    Ok(Article { title, text: text.or_else(|_| text_of(source.as_bytes().into(), format))? })
}

/// A page's title, and the markup of its main text.
fn article(page: &str) -> Result<(String, String), Skip> {
    guarded(|| {
        let article = Readability::new(page, None, None).and_then(|mut page| page.parse());
        article.map(|it| (it.title, it.content.to_string())).map_err(Skip::unreadable)
    })
}

impl Served {
    fn format(&self, bytes: &[u8]) -> Option<Format> {
        let kind = self.content_type.split(';').next()?.trim().to_ascii_lowercase();
        match kind.split_once('/').unwrap_or_default() {
            _ if bytes.starts_with(b"%PDF-") => Some(Format::Pdf),
            (_, "html" | "xhtml+xml") => Some(Format::Html),
            ("image" | "audio" | "video", _) => None,
            (_, kind) if kind.ends_with("json") => Some(Format::Json),
            (family, kind) if family == "text" || kind == "xml" || kind.ends_with("+xml") => {
                Some(Format::Text)
            }
            ("", _) => Format::of(&self.path).or(Some(Format::Html)),
            _ => Format::of(&self.path),
        }
    }

    fn charset(&self) -> Option<&'static encoding_rs::Encoding> {
        let content_type = self.content_type.to_ascii_lowercase();
        let label = content_type.split_once("charset=")?.1.split(';').next()?;
        text::for_label(label.trim_matches(['"', ' ']).as_bytes())
    }
}
