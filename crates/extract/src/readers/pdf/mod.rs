//! PDF pages and their comments.
//!
//! `hayro` interprets a page as it would for display, so forms, encodings and the predefined CJK
//! character maps are its business. Ours is to make words and lines of the glyphs.

mod lines;
mod typist;

use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Name};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, interpret_page};

use self::typist::Typist;
use super::numbered;
use crate::draft::Draft;
use crate::{Location, Skip};

pub(super) fn read(bytes: Vec<u8>, draft: &mut Draft) -> Result<(), Skip> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => Skip::locked(),
        LoadPdfError::Decryption(_) => Skip::Encrypted("the encryption is of no known kind".into()),
        LoadPdfError::Invalid => Skip::unreadable("not a PDF, or a damaged one"),
    })?;
    let cache = InterpreterCache::new();
    for (number, page) in numbered(pdf.pages().iter()) {
        let area = page.media_box();
        let area = Rect::new(area.x0, area.y0, area.x1, area.y1);
        let settings = InterpreterSettings::default();
        let mut context = Context::new(Affine::IDENTITY, area, &cache, pdf.xref(), settings);
        let mut typist = Typist::default();
        interpret_page(page, &mut context, &mut typist);

        draft.begin(Some(Location::Page(number)));
        draft.push_line(&typist.finish())?;
        comments(page).iter().try_for_each(|comment| draft.push_line(comment))?;
    }
    Ok(())
}

/// The text of sticky notes and marked passages, which isn't drawn on the page.
fn comments(page: &Page) -> Vec<String> {
    let is_comment = |annotation: &Dict| {
        let kind = annotation.get::<Name>(b"Subtype");
        kind.is_some_and(|kind| match kind.as_str() {
            "FreeText" => !annotation.contains_key(b"AP"),
            other => !matches!(other, "Link" | "Popup" | "Widget"),
        })
    };
    let annotations = page.raw().get::<Array>(b"Annots").unwrap_or_default();
    let comments = annotations.iter::<Dict>().filter(is_comment);
    comments.filter_map(|comment| string(&comment, b"Contents")).collect()
}

/// A text string is Unicode with a byte order mark, or else very nearly Latin-1.
fn string(dictionary: &Dict, key: &[u8]) -> Option<String> {
    let string = dictionary.get::<object::String>(key)?;
    Some(encoding_rs::WINDOWS_1252.decode(string.as_bytes()).0.into_owned())
}
