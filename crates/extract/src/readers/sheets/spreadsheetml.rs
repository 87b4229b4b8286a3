//! The XML of Excel 2003, which many programs export under the name `.xls`.

use std::collections::HashMap;

use ssfmt::DateSystem;

use super::numbers::NumberFormat;
use super::{CellFormat, RichText, Sheet, boolean, dates};
use crate::Skip;
use crate::draft::{Draft, Script, Style};
use crate::readers::xml::{Element, Node, Parser};

/// True if `text` is such a workbook.
pub(crate) fn matches(text: &str) -> bool {
    Parser::new(text).element().is_ok_and(|root| root.is_some_and(|it| it.name() == "Workbook"))
}

pub(crate) fn read(xml: &str, draft: &mut Draft) -> Result<(), Skip> {
    let mut parser = Parser::new(xml);
    let mut formats = Formats::new();
    while let Some(element) = parser.element()? {
        match element.name() {
            "Style" => {
                let format = read_style(format_of(&element, "Parent", &formats), &mut parser)?;
                formats.insert(element.raw("ID").unwrap_or_default().to_owned(), format);
            }
            "Worksheet" => {
                let name = element.attribute("Name").unwrap_or_default();
                let mut table = Table::new(Sheet::begin(&name, draft), &formats);
                table.read(&mut parser)?;
                let Table { sheet, comments, .. } = table;
                sheet.end()?;
                comments.iter().try_for_each(|comment| draft.push_line(comment))?;
            }
            _ => {}
        }
    }
    Ok(())
}

type Formats = HashMap<String, CellFormat>;

fn format_of<'a>(element: &Element, name: &str, formats: &'a Formats) -> Option<&'a CellFormat> {
    formats.get(element.raw(name)?)
}

fn read_style(parent: Option<&CellFormat>, parser: &mut Parser) -> Result<CellFormat, Skip> {
    let mut format = parent.cloned().unwrap_or_default();
    while let Some(child) = parser.child()? {
        match child.name() {
            "NumberFormat" => {
                format.number = number_format(&child.attribute("Format").unwrap_or_default())
            }
            "Font" => {
                let script = Script::named(child.raw("VerticalAlign").unwrap_or_default());
                format.style = Style { struck: child.is("StrikeThrough"), script };
            }
            _ => {}
        }
        parser.skip(&child)?;
    }
    Ok(format)
}

fn number_format(name: &str) -> NumberFormat {
    let code = match name {
        "General Number" | "Yes/No" | "True/False" | "On/Off" => "",
        "General Date" => "yyyy-mm-dd hh:mm",
        "Short Date" | "Medium Date" | "Long Date" => "yyyy-mm-dd",
        "Short Time" | "Medium Time" => "h:mm",
        "Long Time" => "h:mm:ss",
        "Fixed" => "0.00",
        "Standard" | "Currency" | "Euro Currency" => "#,##0.00",
        "Percent" => "0.00%",
        "Scientific" => "0.00E+00",
        code => code,
    };
    NumberFormat::parse(code, DateSystem::Date1900)
}

struct Table<'a> {
    sheet: Sheet<'a>,
    formats: &'a Formats,
    comments: Vec<String>,
}

impl<'a> Table<'a> {
    fn new(sheet: Sheet<'a>, formats: &'a Formats) -> Self {
        Self { sheet, formats, comments: Vec::new() }
    }

    /// Reads to the end of the open worksheet.
    fn read(&mut self, parser: &mut Parser) -> Result<(), Skip> {
        while let Some(table) = parser.child()? {
            let mut row = 0;
            while let Some(element) = parser.child()? {
                if (table.name(), element.name()) != ("Table", "Row") {
                    parser.skip(&element)?;
                    continue;
                }
                row = index(&element, row);
                let mut column = 0;
                while let Some(cell) = parser.child()? {
                    let at = (row, index(&cell, column));
                    let last =
                        (beyond(&cell, "MergeDown", at.0), beyond(&cell, "MergeAcross", at.1));
                    self.read_cell(&cell, at, parser)?;
                    self.sheet.merge(at, last);
                    column = last.1.saturating_add(1);
                }
                row = beyond(&element, "Span", row).saturating_add(1);
            }
        }
        Ok(())
    }

    fn read_cell(
        &mut self,
        cell: &Element,
        at: (u32, u32),
        parser: &mut Parser,
    ) -> Result<(), Skip> {
        let format = format_of(cell, "StyleID", self.formats).cloned().unwrap_or_default();
        while let Some(data) = parser.child()? {
            let rich = rich_text(format.style, parser)?;
            let number = match data.raw("Type") {
                Some("Number") => rich.text.trim().parse().ok(),
                Some("DateTime") if !matches!(format.number, NumberFormat::General) => {
                    dates::parse_iso(&rich.text)
                }
                _ => None,
            };
            match (data.name(), number) {
                ("Comment", _) => self.comments.push(rich.text.trim().to_owned()),
                (_, Some(number)) => self.sheet.put_number(at, number, &format)?,
                _ if data.raw("Type") == Some("Boolean") => {
                    self.sheet.put(at, boolean(rich.text == "1"), format.style)?;
                }
                _ => self.sheet.put_rich(at, &rich, format.style)?,
            }
        }
        Ok(())
    }
}

/// The row or column that `element` names, or else `next`.
fn index(element: &Element, next: u32) -> u32 {
    element.number::<u32>("Index").map_or(next, |index| index.saturating_sub(1))
}

/// The last row or column of those that the attribute adds to `first`.
fn beyond(element: &Element, attribute: &str, first: u32) -> u32 {
    first.saturating_add(element.number(attribute).unwrap_or(0))
}

/// Reads to the end of the open element, whose text may be marked up as in HTML.
fn rich_text(base: Style, parser: &mut Parser) -> Result<RichText, Skip> {
    let (mut rich, mut styles) = (RichText::default(), vec![base]);
    while let Some(&style) = styles.last() {
        match parser.node()? {
            Some(Node::Open(tag)) => styles.push(match tag.name() {
                "S" => Style { struck: true, ..style },
                name @ ("Sup" | "Sub") => Style { script: Script::named(name), ..style },
                _ => style,
            }),
            Some(Node::Text(text)) => {
                rich.runs.push((rich.text.len(), Some(style)));
                rich.text += &text;
            }
            Some(Node::Close) | None => drop(styles.pop()),
        }
    }
    Ok(rich)
}
