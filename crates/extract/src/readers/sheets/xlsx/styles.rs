//! The styles part of an Excel package.

use crate::Skip;
use crate::draft::{Script, Style};
use crate::readers::sheets::CellFormat;
use crate::readers::sheets::numbers::NumberFormats;
use crate::readers::xml::Parser;

/// The formats that cells refer to by index.
pub(super) fn parse(xml: &str, from_1904: bool) -> Result<Vec<CellFormat>, Skip> {
    let mut parser = Parser::new(xml);
    let mut numbers = NumberFormats::new(from_1904);
    let (mut fonts, mut formats) = (Vec::new(), Vec::new());
    while let Some(element) = parser.element()? {
        match element.name() {
            "numFmt" => {
                let code = element.attribute("formatCode").unwrap_or_default();
                numbers.define(element.number("numFmtId").unwrap_or(u32::MAX), &code);
            }
            "font" => fonts.push(font(&mut parser)?),
            "xf" => {
                let font = fonts.get(element.number("fontId").unwrap_or(0));
                let number = numbers.get(element.number("numFmtId").unwrap_or(0));
                formats.push(CellFormat { number, style: font.copied().unwrap_or_default() });
            }
            // These have elements of the same names, which no cell refers to.
            "cellStyleXfs" | "dxfs" | "extLst" => parser.skip(&element)?,
            _ => {}
        }
    }
    Ok(formats)
}

/// Reads to the end of the open element, which describes a font.
pub(super) fn font(parser: &mut Parser) -> Result<Style, Skip> {
    let mut style = Style::default();
    while let Some(child) = parser.child()? {
        match child.name() {
            "strike" => style.struck = child.is_on(),
            "vertAlign" => style.script = Script::named(child.raw("val").unwrap_or_default()),
            _ => {}
        }
        parser.skip(&child)?;
    }
    Ok(style)
}
