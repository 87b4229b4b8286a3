//! PDF pages, with their comments and what was filled in.
//!
//! `hayro` interprets a page as it would for display. What comes of that is glyphs and strokes at
//! places, in no reliable order. `layout` finds the lines, columns and tables that a reader sees.

mod annotations;
mod fonts;
mod hyphens;
mod layout;
mod marks;
mod scans;
mod typist;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use jipsa_ocr::Line;

use self::annotations::Annotations;
use self::fonts::Fonts;
use self::hyphens::Hyphens;
use self::layout::{Block, Layout};
pub(super) use self::scans::render;
use self::typist::Typist;
use super::numbered;
use crate::draft::{Draft, Grid};
use crate::{Location, Skip};

/// Ends a page on which words are missing, so that nobody takes the rest for all of it.
pub(crate) const INCOMPLETE: &str = "[part of this page is in a font that can't be read]";

/// Writes the text, and returns the numbers of the pages that need OCR.
pub(super) fn read(bytes: Vec<u8>, draft: &mut Draft) -> Result<Vec<u32>, Skip> {
    let pdf = open(bytes)?;
    let cache = InterpreterCache::new();
    let mut fonts = Fonts::new(&pdf);
    let mut layout = Layout::default();
    let (mut is_legible, mut is_incomplete) = (false, false);
    let (mut pages, mut scans) = (Vec::new(), Vec::new());
    for (number, page) in numbered(pdf.pages().iter()) {
        let annotations = Annotations::of(page);
        let marks = Typist::read(page, &annotations, &cache, &mut fonts);
        let comments = annotations.comments();
        let lacks_words = marks.lacks_words();
        is_legible |= marks.has_words() || !comments.is_empty();
        is_incomplete |= lacks_words;
        scans.extend(scans::is_scan(page, &marks).then_some(number));

        let mut blocks = layout.page(marks);
        blocks.extend(comments.into_iter().map(Block::Text));
        blocks.extend(lacks_words.then(|| Block::Text(INCOMPLETE.into())));
        pages.push(blocks);
    }
    // Where no font says what its letters are, there is nothing but what OCR finds.
    if is_legible || !is_incomplete {
        write(&pages, draft)?;
    }
    Ok(scans)
}

/// Writes the lines of one recognized page, with its columns and tables.
pub(super) fn write_recognized(lines: Vec<Line>, draft: &mut Draft) -> Result<(), Skip> {
    let blocks = layout::of_recognized(lines);
    let texts: Vec<&str> = blocks.iter().flat_map(Block::texts).collect();
    write_page(&blocks, &Hyphens::new(&texts), draft)
}

fn open(bytes: Vec<u8>) -> Result<Pdf, Skip> {
    Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => Skip::locked(),
        LoadPdfError::Decryption(_) => Skip::Encrypted("the encryption is of no known kind".into()),
        LoadPdfError::Invalid => Skip::unreadable("not a PDF, or a damaged one"),
    })
}

fn write(pages: &[Vec<Block>], draft: &mut Draft) -> Result<(), Skip> {
    let texts: Vec<&str> = pages.iter().flatten().flat_map(Block::texts).collect();
    let hyphens = Hyphens::new(&texts);
    for (number, blocks) in numbered(pages) {
        draft.begin(Some(Location::Page(number)));
        write_page(blocks, &hyphens, draft)?;
    }
    Ok(())
}

fn write_page(blocks: &[Block], hyphens: &Hyphens, draft: &mut Draft) -> Result<(), Skip> {
    for block in blocks {
        match block {
            Block::Text(text) => draft.push_line(&hyphens.join(text))?,
            Block::Table(table) => {
                let mut grid = Grid::default();
                for cell in &table.cells {
                    grid.put_merged(cell.row, cell.column, cell.span, &hyphens.join(&cell.text));
                }
                draft.push_grid(grid)?;
            }
        }
    }
    Ok(())
}

fn string(dictionary: &Dict, key: &[u8]) -> Option<String> {
    Some(text(dictionary.get::<object::String>(key)?.as_bytes()))
}

/// A text string is Unicode with a byte order mark, or else Latin-1 with some signs added.
fn text(bytes: &[u8]) -> String {
    const SIGNS: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";
    let sign = |byte: u8| SIGNS.chars().nth(byte.checked_sub(0x80)?.into());
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned(),
        None => bytes.iter().map(|&byte| sign(byte).unwrap_or(byte.into())).collect(),
    }
}
