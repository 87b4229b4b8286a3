//! Excel's binary packages, from `office_oxide`'s model of them.

use std::io::Cursor;

use office_oxide::options::ParseOptions;
use office_oxide::xlsx::cell::CellValue;
use office_oxide::{Document, DocumentFormat};

use super::numbers::NumberFormats;
use super::{CellFormat, Sheet, corners};
use crate::draft::{Draft, Style};
use crate::{Limits, Skip};

pub(super) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    let mut options = ParseOptions::default();
    options.limits.package_bytes = limits.unpacked_size;
    options.limits.part_bytes = limits.unpacked_size;
    let document =
        Document::from_reader_with(Cursor::new(bytes.to_vec()), DocumentFormat::Xlsx, &options)
            .map_err(Skip::unreadable)?;
    let book = document.as_xlsx().ok_or_else(|| Skip::unreadable("not a workbook"))?;

    let mut numbers = NumberFormats::new(book.workbook.date1904);
    for (id, code) in book.styles.iter().flat_map(|styles| &styles.number_formats) {
        numbers.define(*id, code);
    }
    for source in &book.worksheets {
        let mut sheet = Sheet::begin(&source.name, draft);
        for cell in source.rows.iter().flat_map(|row| &row.cells) {
            let at = (cell.reference.row, cell.reference.col);
            if let CellValue::Number(value) = cell.value {
                let id = || book.styles.as_ref()?.number_format_id_for(cell.style_index?);
                let number = numbers.get(id().unwrap_or(0));
                sheet.put_number(at, value, &CellFormat { number, style: Style::default() })?;
            } else {
                sheet.put(at, &book.format_cell_value(cell), Style::default())?;
            }
        }
        for (first, last) in source.merged_cells.iter().filter_map(|range| corners(range)) {
            sheet.merge(first, last);
        }
        sheet.end()?;
        source.comments.iter().try_for_each(|comment| draft.push_line(&comment.text))?;
    }
    Ok(())
}
