//! Excel 97 to 2003 and older. `office_oxide` gives the values, and [`Looks`] how they are shown.

use std::io::Cursor;

use office_oxide::xls::{CellValue, XlsDocument, XlsError};

use super::Sheet;
use super::biff::Looks;
use crate::Skip;
use crate::draft::Draft;

pub(crate) fn read(bytes: &[u8], draft: &mut Draft) -> Result<(), Skip> {
    let book = XlsDocument::from_reader(Cursor::new(bytes)).map_err(|error| match error {
        XlsError::Encrypted | XlsError::EncryptionNotSupported(_) => Skip::locked(),
        other => Skip::unreadable(other),
    })?;
    let looks = Looks::read(bytes).unwrap_or_default();

    for source in &book.sheets {
        let mut sheet = Sheet::begin(&source.name, draft);
        let rich_cells = looks.rich_cells(&source.name);
        for (row, values) in source.rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                if matches!(value, CellValue::Empty) {
                    continue;
                }
                let at = (row as u32, column as u32);
                let index = source.xf.get(row).and_then(|indexes| indexes.get(column));
                let format = index.and_then(|&index| looks.formats.get(usize::from(index)));
                let style = format.map(|format| format.style).unwrap_or_default();
                match (value, format, rich_cells.get(&at)) {
                    (&CellValue::Number(value), Some(format), _) => {
                        sheet.put_number(at, value, format)
                    }
                    (_, _, Some(rich)) => sheet.put_rich(at, rich, style),
                    _ => {
                        sheet.put(at, &source.display_text(row, column).unwrap_or_default(), style)
                    }
                }?;
            }
        }
        for &(top, bottom, left, right) in &source.merged_cells {
            sheet.merge((top.into(), left.into()), (bottom.into(), right.into()));
        }
        sheet.end()?;
        let comments = source.comments.iter().map(|comment| &comment.text);
        comments.chain(&source.chart_text).try_for_each(|text| draft.push_line(text))?;
    }
    draft.begin(None);
    book.chart_text().iter().try_for_each(|text| draft.push_line(text))
}
