//! Taking in a server's result: what is odd is mended, and what is binary goes into files.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use jipsa_messages::{Lang, Problem, message};
use jipsa_store::file;
use rmcp::model::{CallToolResult, ContentBlock};
use serde::Deserialize;
use serde_json::Value;

use crate::digest;

/// The result, with a path in the place of each binary part, and those paths.
pub(crate) fn take_in(
    mut result: Value,
    folder: &Path,
    lang: Lang,
) -> Result<(CallToolResult, Vec<PathBuf>), Problem> {
    let mut take = |key: &str| result.get_mut(key).map(Value::take).filter(|it| !it.is_null());
    let blocks = match take("content") {
        Some(Value::Array(blocks)) => blocks,
        one => one.into_iter().collect(),
    };
    let mut taken = CallToolResult::success(Vec::new());
    taken.structured_content = take("structuredContent");
    taken.is_error = take("isError").and_then(|flag| flag.as_bool());
    taken.meta = take("_meta").and_then(|meta| serde_json::from_value(meta).ok());

    let mut files = Vec::new();
    for block in blocks {
        let inner = block.get("resource").unwrap_or(&block);
        let encoded = inner["blob"].as_str().or(inner["data"].as_str());
        let is_binary = inner["mimeType"].is_string() || inner["blob"].is_string();
        let Some((encoded, bytes)) = encoded.zip(encoded.filter(|_| is_binary).and_then(decode))
        else {
            taken.content.push(legible(&block, lang));
            continue;
        };
        // Named by its content, so a server has no say in the path.
        let path =
            folder.join(digest(&bytes)).with_extension(extension(inner["mimeType"].as_str()));
        file::write(&path, &bytes)?;
        let shown = path.display().to_string();
        taken.content.push(ContentBlock::text(shown.clone()));
        taken.structured_content.iter_mut().for_each(|data| replace(data, encoded, &shown));
        files.push(path);
    }
    Ok((taken, files))
}

/// A part of a kind that Jipsa doesn't know keeps its text, or else leaves a note.
fn legible(block: &Value, lang: Lang) -> ContentBlock {
    let known = ContentBlock::deserialize(block).ok();
    let is_garbled =
        |it: &ContentBlock| matches!(it, ContentBlock::Image(_) | ContentBlock::Audio(_));
    known.filter(|it| !is_garbled(it)).unwrap_or_else(|| {
        let kind = block["type"].as_str().unwrap_or("?");
        let note = || message!("content_unknown", kind = kind).render(lang);
        ContentBlock::text(
            block["text"].as_str().or(block.as_str()).map_or_else(note, String::from),
        )
    })
}

/// Base64 as servers write it: wrapped, padded or not, in either alphabet, or as a `data:` URL.
fn decode(text: &str) -> Option<Vec<u8>> {
    let text = text.split_once(";base64,").map_or(text, |(_, data)| data);
    let bare: Vec<u8> = text.bytes().filter(|b| *b != b'=' && !b.is_ascii_whitespace()).collect();
    STANDARD_NO_PAD.decode(&bare).or_else(|_| URL_SAFE_NO_PAD.decode(&bare)).ok()
}

fn extension(mime: Option<&str>) -> &'static str {
    let mime = mime.and_then(|mime| mime.split(';').next()).unwrap_or_default().trim();
    let known = mime_guess::get_mime_extensions_str(mime).unwrap_or_default();
    // The list is alphabetical, and the first is seldom the usual one.
    let is_usual = |it: &&&str| ["bin", "txt", "jpg", "mp3"].contains(it) || mime.ends_with(**it);
    known.iter().find(is_usual).or(known.first()).unwrap_or(&"bin")
}

/// Servers repeat the bytes in their structured content.
fn replace(data: &mut Value, encoded: &str, path: &str) {
    match data {
        Value::String(text) if text == encoded => path.clone_into(text),
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, encoded, path)),
        Value::Object(fields) => fields.values_mut().for_each(|it| replace(it, encoded, path)),
        _ => {}
    }
}
