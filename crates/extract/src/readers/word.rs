//! Word documents, from `office_oxide`'s model of them.

use office_oxide::ir::{DocumentIR, Element, InlineContent, List, Section, Table};

use crate::Skip;
use crate::draft::{Draft, Gap};

pub(super) fn read(document: &DocumentIR, draft: &mut Draft) -> Result<(), Skip> {
    let elements = || document.sections.iter().flat_map(|section| &section.elements);
    // Notes and comments come last in the model, where they would fall under the wrong heading.
    let is_note =
        |element: &&Element| matches!(element, Element::Footnote(_) | Element::Endnote(_));
    blocks(elements().filter(|element| !is_note(element)), draft)?;

    draft.begin(None);
    draft.begin_aside();
    blocks(elements().filter(is_note), draft)?;
    let mut written = Vec::new();
    for margin in document.sections.iter().flat_map(margins) {
        if !written.contains(&margin) {
            blocks(margin, draft)?;
            written.push(margin);
        }
    }
    draft.end_aside()
}

/// The headers and footers of a section, which mostly repeat those of the one before.
fn margins(section: &Section) -> impl Iterator<Item = &[Element]> {
    let Section { header, first_page_header, even_page_header, .. } = section;
    let Section { footer, first_page_footer, even_page_footer, .. } = section;
    [header, first_page_header, even_page_header, footer, first_page_footer, even_page_footer]
        .into_iter()
        .flatten()
        .map(|margin| margin.content.as_slice())
}

fn blocks<'a>(
    elements: impl IntoIterator<Item = &'a Element>,
    draft: &mut Draft,
) -> Result<(), Skip> {
    for element in elements {
        match element {
            Element::Heading(heading) => {
                draft.begin_heading();
                inline(&heading.content, draft)?;
                draft.end_heading();
            }
            Element::Paragraph(paragraph) => inline(&paragraph.content, draft)?,
            Element::Table(content) => table(content, draft)?,
            Element::List(content) => list(content, draft)?,
            Element::TextBox(text_box) => blocks(&text_box.content, draft)?,
            Element::Footnote(note) | Element::Endnote(note) => blocks(&note.content, draft)?,
            Element::CodeBlock(code) => draft.push_line(&code.content)?,
            Element::Image(image) => draft.push_line(image.alt_text.as_deref().unwrap_or(""))?,
            _ => {}
        }
    }
    Ok(())
}

fn inline(content: &[InlineContent], draft: &mut Draft) -> Result<(), Skip> {
    for item in content {
        match item {
            InlineContent::Text(span) => draft.push(&span.text)?,
            InlineContent::LineBreak => draft.gap(Gap::Line),
            _ => {}
        }
    }
    draft.gap(Gap::Line);
    Ok(())
}

fn table(table: &Table, draft: &mut Draft) -> Result<(), Skip> {
    for row in &table.rows {
        draft.gap(Gap::Row);
        for cell in &row.cells {
            blocks(&cell.content, draft)?;
            draft.gap(Gap::Cell);
        }
    }
    draft.gap(Gap::Row);
    Ok(())
}

fn list(content: &List, draft: &mut Draft) -> Result<(), Skip> {
    for item in &content.items {
        blocks(&item.content, draft)?;
        if let Some(nested) = &item.nested {
            list(nested, draft)?;
        }
    }
    Ok(())
}
