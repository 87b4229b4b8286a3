//! The Microsoft formats that `office_oxide` parses.

use std::io::Cursor;

use office_oxide::core::Error as PackageError;
use office_oxide::doc::DocError;
use office_oxide::docx::DocxError;
use office_oxide::options::ParseOptions;
use office_oxide::ppt::{PptDocument, PptError, TextRun};
use office_oxide::xls::XlsError;
use office_oxide::xlsx::XlsxError;
use office_oxide::{Document, DocumentFormat, OfficeError};

use super::archive::Archive;
use super::{numbered, sheets, word};
use crate::draft::Draft;
use crate::{Format, Limits, Location, Skip};

pub(super) fn read(
    bytes: Vec<u8>,
    format: Format,
    limits: Limits,
    draft: &mut Draft,
) -> Result<(), Skip> {
    let format = match format {
        Format::Doc => DocumentFormat::Doc,
        Format::Xls => DocumentFormat::Xls,
        Format::Ppt => DocumentFormat::Ppt,
        Format::Xlsx => DocumentFormat::Xlsx,
        _ => DocumentFormat::Docx,
    };
    if matches!(format, DocumentFormat::Docx | DocumentFormat::Xlsx) {
        // Refuses a bomb before anything is unpacked.
        Archive::open(&bytes, limits)?;
    }
    let mut options = ParseOptions::default();
    options.limits.package_bytes = limits.unpacked_size;
    options.limits.part_bytes = limits.unpacked_size;
    let document =
        Document::from_reader_with(Cursor::new(bytes), format, &options).map_err(skip)?;

    if let Some(book) = document.as_xlsx() {
        sheets::read_xlsx(book, draft)
    } else if let Some(book) = document.as_xls() {
        sheets::read_xls(book, draft)
    } else if let Some(deck) = document.as_ppt() {
        read_ppt(deck, draft)
    } else {
        word::read(&document.to_ir(), draft)
    }
}

fn read_ppt(deck: &PptDocument, draft: &mut Draft) -> Result<(), Skip> {
    for (number, slide) in numbered(&deck.slides) {
        draft.begin(Some(Location::Slide(number)));
        slide.text_runs.iter().try_for_each(|run| draft.push_line(&run.text))?;
        for row in slide.tables.iter().flat_map(|table| &table.rows) {
            let cell = |runs: &Vec<TextRun>| runs.iter().map(|run| &*run.text).collect::<String>();
            sheets::push_row(row.iter().map(cell), draft)?;
        }
    }
    Ok(())
}

fn skip(error: OfficeError) -> Skip {
    match error {
        OfficeError::Doc(DocError::Encrypted)
        | OfficeError::Ppt(PptError::Encrypted)
        | OfficeError::Xls(XlsError::Encrypted | XlsError::EncryptionNotSupported(_)) => {
            Skip::locked()
        }
        OfficeError::Core(cause)
        | OfficeError::Docx(DocxError::Core(cause))
        | OfficeError::Xlsx(XlsxError::Core(cause))
            if matches!(
                cause,
                PackageError::DecompressionLimit { .. } | PackageError::PackageLimit(_)
            ) =>
        {
            Skip::TooLarge(cause.to_string())
        }
        other => Skip::unreadable(other),
    }
}
