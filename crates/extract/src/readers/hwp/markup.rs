//! HWPX and HWPML, which say the same things under different names.

use std::mem;

use super::shapes::{self, Numbered, Shapes};
use crate::Skip;
use crate::draft::{Draft, Gap, Script, Span, Style};
use crate::readers::numbering::{self, LEVELS};
use crate::readers::xml::{self, Element, Markup, Parser, Role};

pub(super) struct Hangul {
    shapes: Shapes,
    /// The label of the paragraph that has just begun.
    label: String,
    /// The style of the current run, which a table or a note within it doesn't share.
    run: Vec<Style>,
    /// True between the marks of a tracked deletion.
    deleted: bool,
}

impl Hangul {
    /// `head` is the XML that defines the shapes.
    pub(super) fn new(head: &str) -> Result<Self, Skip> {
        Ok(Self {
            shapes: read_shapes(head)?,
            label: String::new(),
            run: Vec::new(),
            deleted: false,
        })
    }

    /// A section's settings stand within its first paragraph, which may need them already.
    pub(super) fn begin_section(&mut self, xml: &str) {
        let outline =
            xml::elements(xml, "secPr").next().and_then(|it| it.number("outlineShapeIDRef"));
        self.shapes.outline = outline.unwrap_or(self.shapes.outline);
    }
}

impl Markup for Hangul {
    fn open(&mut self, element: &Element, draft: &mut Draft) -> Result<Role, Skip> {
        let number = |names: [&str; 2]| number(element, names);
        Ok(match element.name() {
            "t" | "CHAR" | "mainText" | "MAINTEXT" => {
                draft.set_style(self.run.last().copied().unwrap_or_default());
                Role::Text
            }
            "run" | "TEXT" => {
                let shape = number(["charPrIDRef", "CharShape"]);
                self.run.push(shape.map(|shape| self.shapes.style(shape)).unwrap_or_default());
                Role::Transparent
            }
            "p" | "P" => {
                let shape = number(["paraPrIDRef", "ParaShape"]).filter(|_| !self.deleted);
                self.label = shape.map(|shape| self.shapes.next_label(shape)).unwrap_or_default();
                match number(["styleIDRef", "Style"]) {
                    Some(style) if self.shapes.is_heading(style) => Role::Heading,
                    _ => Role::Block(Gap::Line),
                }
            }
            "lineBreak" | "LINEBREAK" => Role::Block(Gap::Line),
            "tab" | "nbSpace" | "fwSpace" | "TAB" | "NBSPACE" | "FWSPACE" => {
                Role::Block(Gap::Space)
            }
            "tbl" | "TABLE" => Role::Table,
            // A memo's text lies within the start of its field.
            "header" | "footer" | "footNote" | "endNote" | "drawText" | "fieldBegin"
            | "hiddenComment" | "HEADER" | "FOOTER" | "FOOTNOTE" | "ENDNOTE" | "DRAWTEXT"
            | "HIDDENCOMMENT" => Role::Aside,
            "HEAD" | "TAIL" | "linesegarray" => Role::Hidden,
            name => {
                match name {
                    "tr" | "ROW" => draft.begin_row(),
                    "tc" => draft.begin_cell(Span::ONE),
                    "CELL" => {
                        draft.begin_cell(Span::ONE);
                        place_cell(element, draft);
                    }
                    "cellAddr" | "cellSpan" => place_cell(element, draft),
                    "autoNum" | "AUTONUM" if is_caption_number(element) => {
                        draft.push(value(element, ["num", "Number"]))?;
                    }
                    "hyphen" | "HYPEN" => draft.push("-")?,
                    "deleteBegin" | "DELETEBEGIN" => self.deleted = true,
                    "deleteEnd" | "DELETEEND" => self.deleted = false,
                    "SECDEF" => self.shapes.outline = element.number("OutlineShape").unwrap_or(1),
                    _ => {}
                }
                Role::Transparent
            }
        })
    }

    fn opened(&mut self, draft: &mut Draft) -> Result<(), Skip> {
        if self.label.is_empty() {
            Ok(())
        } else {
            numbering::push_label(&mem::take(&mut self.label), draft)
        }
    }

    fn close(&mut self, element: &Element, _: &mut Draft) -> Result<(), Skip> {
        self.run.pop_if(|_| matches!(element.name(), "run" | "TEXT"));
        Ok(())
    }

    fn shows_text(&self) -> bool {
        !self.deleted
    }
}

/// True for the number of a picture, table or equation, and not for that of a page or note.
fn is_caption_number(number: &Element) -> bool {
    let kind = value(number, ["numType", "NumberType"]).to_ascii_lowercase();
    matches!(&*kind, "picture" | "figure" | "table" | "equation")
}

fn place_cell(element: &Element, draft: &mut Draft) {
    let Some(place) = draft.row().last_mut() else { return };
    for (name, value) in element.attributes() {
        let field = match name {
            "rowAddr" | "RowAddr" => &mut place.row,
            "colAddr" | "ColAddr" => &mut place.column,
            "rowSpan" | "RowSpan" => &mut place.span.rows,
            "colSpan" | "ColSpan" => &mut place.span.columns,
            _ => continue,
        };
        *field = value.parse().unwrap_or(*field);
    }
}

fn read_shapes(head: &str) -> Result<Shapes, Skip> {
    let mut shapes = Shapes::default();
    shapes.outline = 1;
    let mut parser = Parser::new(head);
    // The id of the shape that the elements describe.
    let mut id = 0;
    while let Some(element) = parser.element()? {
        let own_id = || number(&element, ["id", "Id"]).unwrap_or(u32::MAX);
        match element.name() {
            "charPr" | "CHARSHAPE" | "paraPr" => id = own_id(),
            "supscript" | "SUPERSCRIPT" => {
                shapes.characters.entry(id).or_default().script = Script::Super
            }
            "subscript" | "SUBSCRIPT" => {
                shapes.characters.entry(id).or_default().script = Script::Sub
            }
            "strikeout" | "STRIKEOUT" => {
                shapes.characters.entry(id).or_default().struck = strikes(&element)
            }
            "heading" => shapes.paragraphs.extend(numbered(&element).map(|it| (id, it))),
            "PARASHAPE" => shapes.paragraphs.extend(numbered(&element).map(|it| (own_id(), it))),
            "numbering" | "NUMBERING" => shapes.add_numbering(own_id(), read_levels(&mut parser)?),
            "style" | "STYLE" => shapes.add_style(own_id(), value(&element, ["name", "Name"])),
            "BODY" => break,
            _ => {}
        }
    }
    Ok(shapes)
}

/// Hangul gives the shape `3D` to text that has no line through it.
fn strikes(line: &Element) -> bool {
    let values = [value(line, ["type", "Type"]), value(line, ["shape", "Shape"])];
    !values.iter().any(|value| value.eq_ignore_ascii_case("none") || value.contains("3D"))
}

fn numbered(element: &Element) -> Option<Numbered> {
    let numbering = match value(element, ["type", "HeadingType"]) {
        "OUTLINE" | "Outline" => None,
        "NUMBER" | "Number" => Some(number(element, ["idRef", "Heading"])?),
        _ => return None,
    };
    Some(Numbered { numbering, level: number(element, ["level", "Level"]).unwrap_or(0) as usize })
}

fn read_levels(parser: &mut Parser) -> Result<numbering::Levels, Skip> {
    let mut levels = numbering::Levels::default();
    while let Some(head) = parser.child()? {
        let index = (number(&head, ["level", "Level"]).unwrap_or(1) as usize).clamp(1, LEVELS) - 1;
        let numerals = shapes::numerals_named(value(&head, ["numFormat", "NumFormat"]));
        let start = number(&head, ["start", "Start"]).unwrap_or(1);
        levels[index] = shapes::level(index, &parser.text()?, numerals, start);
    }
    Ok(levels)
}

/// The attribute that has one of these names, in HWPX and in HWPML.
fn value<'a>(element: &'a Element, names: [&str; 2]) -> &'a str {
    element.attributes().find(|(name, _)| names.contains(name)).map_or("", |(_, value)| value)
}

fn number(element: &Element, names: [&str; 2]) -> Option<u32> {
    value(element, names).parse().ok()
}
