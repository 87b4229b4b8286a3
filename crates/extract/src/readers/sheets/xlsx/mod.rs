//! Excel packages: each sheet's cells, and then its comments, shapes, charts, header and footer.

mod strings;
mod styles;

use std::borrow::Cow;

use super::{CellFormat, RichText, Sheet, boolean, corners, position, xlsb};
use crate::draft::Draft;
use crate::readers::archive::Archive;
use crate::readers::drawing;
use crate::readers::package::{self, Links};
use crate::readers::xml::{self, Element, Parser};
use crate::{Limits, Skip};

pub(crate) fn read(bytes: &[u8], limits: Limits, draft: &mut Draft) -> Result<(), Skip> {
    let mut archive = Archive::open(bytes, limits)?;
    let main = package::main_part(&mut archive, "xl/workbook.xml")?;
    if main.ends_with(".bin") {
        return xlsb::read(bytes, limits, draft);
    }
    let workbook = archive.require(&main)?;
    let links = Links::of(&mut archive, &main)?;
    let from_1904 = xml::elements(&workbook, "workbookPr").any(|it| it.is("date1904"));
    let book = Book {
        formats: styles::parse(&links.text("styles", &mut archive)?, from_1904)?,
        strings: strings::parse(&links.text("sharedStrings", &mut archive)?)?,
        plain: CellFormat::default(),
    };

    for entry in xml::elements(&workbook, "sheet") {
        let Some(link) = links.named_by(&entry, "id") else { continue };
        let mut sheet = Sheet::begin(&entry.attribute("name").unwrap_or_default(), draft);
        let margins = book.read_sheet(&archive.get(&link.part)?.unwrap_or_default(), &mut sheet)?;
        sheet.end()?;
        read_attached(&link.part, &mut archive, draft)?;
        margins.iter().try_for_each(|margin| draft.push_line(margin))?;
    }
    Ok(())
}

struct Book {
    formats: Vec<CellFormat>,
    strings: Vec<RichText>,
    plain: CellFormat,
}

impl Book {
    /// Fills `sheet`, and gives its headers and footers.
    fn read_sheet(&self, xml: &str, sheet: &mut Sheet) -> Result<Vec<String>, Skip> {
        let mut parser = Parser::new(xml);
        let mut margins = Vec::new();
        // Rows and cells may leave their places unsaid.
        let (mut next_row, mut at) = (0_u32, (0, 0));
        while let Some(element) = parser.element()? {
            match element.name() {
                "c" => {
                    self.read_cell(&element, &mut at, &mut parser, sheet)?;
                    at.1 = at.1.saturating_add(1);
                }
                "row" => {
                    at =
                        (element.number::<u32>("r").map_or(next_row, |it| it.saturating_sub(1)), 0);
                    next_row = at.0.saturating_add(1);
                }
                "mergeCell" => {
                    if let Some((first, last)) = element.raw("ref").and_then(corners) {
                        sheet.merge(first, last);
                    }
                }
                "oddHeader" | "oddFooter" | "evenHeader" | "evenFooter" | "firstHeader"
                | "firstFooter" => margins.push(strings::margin(&parser.text()?)),
                _ => {}
            }
        }
        Ok(margins)
    }

    fn read_cell(
        &self,
        cell: &Element,
        at: &mut (u32, u32),
        parser: &mut Parser,
        sheet: &mut Sheet,
    ) -> Result<(), Skip> {
        let (mut kind, mut format) = ("n", &self.plain);
        for (name, value) in cell.attributes() {
            match name {
                "r" => *at = position(value).unwrap_or(*at),
                "t" => kind = value,
                "s" => format = lookup(&self.formats, value).unwrap_or(format),
                _ => {}
            }
        }
        let (mut value, mut formula, mut inline) = (Cow::from(""), Cow::from(""), None);
        while let Some(child) = parser.child()? {
            match child.name() {
                "v" => value = parser.text()?,
                "f" => formula = parser.text()?,
                "is" => inline = Some(strings::rich_text(parser)?),
                _ => parser.skip(&child)?,
            }
        }

        let shared = || lookup(&self.strings, &value).filter(|_| kind == "s");
        if let Some(text) = inline.as_ref().or_else(shared) {
            return sheet.put_rich(*at, text, format.style);
        }
        let text = match kind {
            "s" => "".into(),
            "str" => strings::unescape(value),
            // A program that doesn't calculate leaves only the formula.
            _ if value.is_empty() && !formula.is_empty() => format!("={formula}").into(),
            "b" => boolean(matches!(&*value, "1" | "true")).into(),
            "d" => {
                value.trim_end_matches('Z').trim_end_matches("T00:00:00").replace('T', " ").into()
            }
            _ => match value.trim().parse() {
                Ok(number) if kind == "n" => return sheet.put_number(*at, number, format),
                _ => value,
            },
        };
        sheet.put(*at, &text, format.style)
    }
}

fn lookup<'a, T>(items: &'a [T], index: &str) -> Option<&'a T> {
    items.get(index.trim().parse::<usize>().ok()?)
}

/// Writes the comments, shapes, diagrams and charts of a sheet.
fn read_attached(sheet: &str, archive: &mut Archive, draft: &mut Draft) -> Result<(), Skip> {
    let links = Links::of(archive, sheet)?;
    // Excel keeps a copy of each thread among the plain comments.
    let mut comments = links.text("comments", archive)?;
    if comments.is_empty() {
        comments = links.text("threadedComment", archive)?;
    }
    let mut parser = Parser::new(&comments);
    while let Some(element) = parser.element()? {
        if element.name() == "text" {
            draft.push_line(&strings::unescape(parser.text()?))?;
        }
    }
    for shapes in links.of_kind("drawing") {
        drawing::read(shapes, archive, draft)?;
        let links = Links::of(archive, &shapes.part)?;
        for link in links.of_kind("chart").chain(links.of_kind("diagramData")) {
            drawing::read(link, archive, draft)?;
        }
    }
    Ok(())
}
