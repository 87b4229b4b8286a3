//! Excel workbooks, read sheet by sheet: `office_oxide`'s common model stops at 10,000 rows.

use office_oxide::xls::XlsDocument;
use office_oxide::xlsx::XlsxDocument;

use crate::draft::{Draft, Gap, Grid};
use crate::{Location, Skip};

pub(super) fn read_xlsx(book: &XlsxDocument, draft: &mut Draft) -> Result<(), Skip> {
    let date_styles = book.date_style_indices();
    for sheet in &book.worksheets {
        draft.begin(Some(Location::Sheet(sheet.name.clone())));
        let mut grid = Grid::default();
        for cell in sheet.rows.iter().flat_map(|row| &row.cells) {
            let mut text = String::new();
            book.write_cell_value_fast(cell, &mut text, &date_styles);
            if !text.is_empty() {
                grid.put(cell.reference.row, cell.reference.col, &text);
            }
        }
        draft.push_grid(grid)?;
        let margins = sheet.header_footer.active(&sheet.name);
        (sheet.comments.iter().map(|comment| &*comment.text))
            .chain(sheet.text_shapes.iter().map(|shape| &*shape.text))
            .chain(sheet.chart_text.iter().map(|text| &**text))
            .chain(margins.iter().flatten().map(String::as_str))
            .try_for_each(|text| draft.push_line(text))?;
    }
    draft.begin(None);
    book.chart_text.iter().try_for_each(|text| draft.push_line(text))
}

pub(super) fn read_xls(book: &XlsDocument, draft: &mut Draft) -> Result<(), Skip> {
    for sheet in &book.sheets {
        draft.begin(Some(Location::Sheet(sheet.name.clone())));
        for (row, cells) in sheet.rows.iter().enumerate() {
            push_row((0..cells.len()).filter_map(|column| sheet.display_text(row, column)), draft)?;
        }
        let comments = sheet.comments.iter().map(|comment| &comment.text);
        comments.chain(&sheet.chart_text).try_for_each(|text| draft.push_line(text))?;
    }
    draft.begin(None);
    book.chart_text().iter().try_for_each(|text| draft.push_line(text))
}

pub(super) fn push_row(
    cells: impl Iterator<Item = impl AsRef<str>>,
    draft: &mut Draft,
) -> Result<(), Skip> {
    draft.gap(Gap::Row);
    for cell in cells {
        draft.push(cell.as_ref().trim())?;
        draft.gap(Gap::Cell);
    }
    draft.gap(Gap::Row);
    Ok(())
}
