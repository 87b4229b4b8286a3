//! The paragraphs and tables of one part of a Word package.

use std::mem;

use super::lists::Numbering;
use super::margins::Margins;
use super::styles::{Properties, Styles};
use crate::draft::{Draft, Gap, Script, Span, Style};
use crate::readers::archive::Archive;
use crate::readers::package::Links;
use crate::readers::xml::{Element, Markup, Role};
use crate::readers::{self, Context, drawing, numbering, symbols};
use crate::{Format, Skip};

pub(super) struct Story<'a, 'b> {
    archive: &'a mut Archive<'b>,
    links: &'a Links,
    styles: &'a Styles,
    numbering: &'a mut Numbering,
    context: Context<'a>,
    pub(super) margins: Margins,
    /// The open paragraphs: a text box has its own within that of its anchor.
    paragraphs: Vec<Paragraph>,
    in_paragraph_settings: bool,
    run: Properties,
    /// The left edges of the columns of each open table.
    edges: Vec<Vec<i32>>,
    /// The state of the form field being read: ticked or not, or the index of its choice.
    field_value: usize,
}

#[derive(Default)]
struct Paragraph {
    own: Properties,
    of_style: Properties,
    is_deleted: bool,
    is_heading: bool,
}

impl<'a, 'b> Story<'a, 'b> {
    pub(super) fn new(
        archive: &'a mut Archive<'b>,
        links: &'a Links,
        styles: &'a Styles,
        numbering: &'a mut Numbering,
        context: Context<'a>,
    ) -> Self {
        Self {
            archive,
            links,
            styles,
            numbering,
            context,
            margins: Margins::default(),
            paragraphs: Vec::new(),
            in_paragraph_settings: false,
            run: Properties::default(),
            edges: Vec::new(),
            field_value: 0,
        }
    }

    fn set_paragraph(&mut self, element: &Element) -> Role {
        let Some(paragraph) = self.paragraphs.last_mut() else { return Role::Hidden };
        match element.name() {
            "pStyle" => {
                let id = element.raw("val").unwrap_or_default();
                paragraph.of_style = self.styles.get(id);
                let tied = self.numbering.style_levels.get(id).copied();
                paragraph.of_style.level = tied.or(paragraph.of_style.level);
            }
            "del" | "moveFrom" => paragraph.is_deleted = true,
            "numPr" | "rPr" | "sectPr" => return Role::Transparent,
            _ => paragraph.own.set(element),
        }
        Role::Hidden
    }

    /// Starts the paragraph's text, now that its settings are known.
    fn begin_paragraph(&mut self, draft: &mut Draft) -> Result<(), Skip> {
        let Some(paragraph) = self.paragraphs.last_mut() else { return Ok(()) };
        let properties = paragraph.own.or(paragraph.of_style);
        if paragraph.is_deleted || properties.is_hidden() && !properties.is_heading() {
            return Ok(());
        }
        if properties.is_heading() && !mem::replace(&mut paragraph.is_heading, true) {
            draft.begin_heading();
        }
        let Some(list) = properties.list else { return Ok(()) };
        numbering::push_label(
            &self.numbering.lists.next(list, properties.level.unwrap_or(0)),
            draft,
        )
    }

    fn shape_cell(&self, element: &Element, draft: &mut Draft) {
        let Some(place) = draft.row().last_mut() else { return };
        match element.name() {
            "gridSpan" => place.span = Span::new(None, element.number("val")),
            "vMerge" => place.continues = element.raw("val") != Some("restart"),
            _ => {
                place.left = self.edges.last().and_then(|it| it.get(place.column as usize)).copied()
            }
        }
    }

    /// Writes the chart, diagram or whole file that `element` points at.
    fn read_linked(&mut self, element: &Element, draft: &mut Draft) -> Result<(), Skip> {
        let attribute = if element.name() == "relIds" { "dm" } else { "id" };
        let Some(link) = self.links.named_by(element, attribute) else { return Ok(()) };
        if matches!(element.name(), "chart" | "relIds") {
            draft.begin_aside();
            drawing::read(link, self.archive, draft)?;
            return draft.end_aside();
        }
        let Some(format) = Format::of(&link.part) else { return Ok(()) };
        let bytes = self.archive.bytes(&link.part)?.unwrap_or_default();
        // A file that is locked or broken costs only its own text.
        let document =
            self.context.deeper().and_then(|inner| readers::read(bytes, format, inner).ok());
        draft.push_document(document.unwrap_or_default())
    }
}

impl Markup for Story<'_, '_> {
    fn open(&mut self, element: &Element, draft: &mut Draft) -> Result<Role, Skip> {
        match element.name() {
            "headerReference" | "footerReference" | "titlePg" => self.margins.set(element),
            _ if self.in_paragraph_settings => return Ok(self.set_paragraph(element)),
            "r" => self.run = self.paragraphs.last().map(|it| it.of_style).unwrap_or_default(),
            "t" if self.run.is_hidden() => return Ok(Role::Hidden),
            "t" => {
                // In a formula, the script comes from the enclosing element.
                if draft.style() == Style::default() {
                    draft.set_style(self.run.style());
                }
                return Ok(Role::Verbatim);
            }
            "p" => {
                self.paragraphs.push(Paragraph::default());
                return Ok(Role::Block(Gap::Line));
            }
            "pPr" => self.in_paragraph_settings = true,
            "rStyle" => {
                self.run = self.styles.get(element.raw("val").unwrap_or_default()).or(self.run);
            }
            "tab" | "ptab" => draft.push("\t")?,
            "br" | "cr" => draft.gap(Gap::Line),
            "noBreakHyphen" => draft.push("-")?,
            "sym" => {
                let code = element.raw("char").and_then(|it| u16::from_str_radix(it, 16).ok());
                let font = element.raw("font").unwrap_or_default();
                draft.push(&String::from_iter(code.and_then(|it| symbols::in_font(font, it))))?;
            }
            "symEx" => {
                let code = element.raw("char").and_then(|it| u32::from_str_radix(it, 16).ok());
                draft.push(&String::from_iter(code.and_then(char::from_u32)))?;
            }
            "sup" => draft.set_style(Style { script: Script::Super, ..draft.style() }),
            "sub" => draft.set_style(Style { script: Script::Sub, ..draft.style() }),
            "den" => draft.push("/")?,
            "rt" => return Ok(Role::Block(Gap::Space)),

            "checkBox" | "ddList" => self.field_value = 0,
            "default" | "checked" => self.field_value = element.is_on().into(),
            "result" => self.field_value = element.number("val").unwrap_or(0),
            "listEntry" => {
                if self.field_value == 0 {
                    draft.push(&element.attribute("val").unwrap_or_default())?;
                }
                self.field_value = self.field_value.wrapping_sub(1);
            }

            "tbl" => {
                self.edges.push(vec![0]);
                return Ok(Role::Table);
            }
            "gridCol" => {
                if let Some(edges) = self.edges.last_mut() {
                    let width = element.number::<f32>("w").unwrap_or(0.0) as i32;
                    edges.push(edges[edges.len() - 1].saturating_add(width));
                }
            }
            "tr" => draft.begin_row(),
            "gridBefore" => draft.skip_columns(element.number("val").unwrap_or(0)),
            "tc" => {
                draft.begin_cell(Span::ONE);
                self.shape_cell(element, draft);
            }
            "gridSpan" | "vMerge" => self.shape_cell(element, draft),

            "txbxContent" => return Ok(Role::Aside),
            "docPr" => {
                draft.begin_aside();
                draft.push(&element.attribute("descr").unwrap_or_default())?;
                draft.end_aside()?;
            }
            "chart" | "relIds" | "altChunk" | "OLEObject" => self.read_linked(element, draft)?,
            // Tracked deletions, former settings, and content given again for older programs.
            "del" | "moveFrom" | "rPrChange" | "trPrChange" | "tcPrChange" | "tblGridChange"
            | "Fallback" => return Ok(Role::Hidden),
            "tblPr" | "tcBorders" | "tcMar" | "sectPrChange" | "sdtPr" => return Ok(Role::Hidden),
            _ => self.run.set(element),
        }
        Ok(Role::Transparent)
    }

    fn close(&mut self, element: &Element, draft: &mut Draft) -> Result<(), Skip> {
        match element.name() {
            "pPr" => {
                self.in_paragraph_settings = false;
                self.begin_paragraph(draft)?;
            }
            "p" if self.paragraphs.pop().is_some_and(|it| it.is_heading) => draft.end_heading(),
            "tbl" => drop(self.edges.pop()),
            "checkBox" => draft.push(if self.field_value == 0 { "☐" } else { "☒" })?,
            _ => {}
        }
        Ok(())
    }
}
