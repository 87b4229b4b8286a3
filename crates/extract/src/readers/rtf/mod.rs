//! Rich Text Format. The `rtf-parser` crate knows no code pages, in which Korean files are written.

mod characters;
mod lexer;
mod tables;

use std::collections::HashMap;
use std::mem;

use encoding_rs::{Encoding, WINDOWS_1252};

use self::characters::{charset, code_page, symbol};
use self::lexer::{Token, tokens};
use self::tables::Tables;
use super::numbering;
use crate::Skip;
use crate::draft::{Draft, Gap, Script, Style};

pub(super) fn read(bytes: &[u8], draft: &mut Draft) -> Result<(), Skip> {
    if !bytes.trim_ascii_start().starts_with(b"{\\rtf") {
        return Err(Skip::unreadable("not an RTF file"));
    }
    let mut reader = Reader {
        draft,
        group: Group { fallback_length: 1, ..Group::default() },
        tables: Tables::new(bytes),
        body_tables: None,
        label: String::new(),
        outer: Vec::new(),
        default_encoding: WINDOWS_1252,
        font_encodings: HashMap::new(),
        bytes: Vec::new(),
        units: Vec::new(),
        fallback_left: 0,
    };
    tokens(bytes).try_for_each(|token| reader.take(token))?;
    reader.flush()?;
    reader.end_aside()?;
    reader.draft.set_style(Style::default());
    reader.tables.end(reader.draft)
}

struct Reader<'a> {
    draft: &'a mut Draft,
    group: Group,
    outer: Vec<Group>,
    tables: Tables,
    /// The tables that wait while an aside is read.
    body_tables: Option<Tables>,
    /// A paragraph's number, which stands before the words that say what table it is in.
    label: String,
    default_encoding: &'static Encoding,
    font_encodings: HashMap<i32, &'static Encoding>,
    /// Text that awaits decoding, as a character may take two bytes or two UTF-16 units.
    bytes: Vec<u8>,
    units: Vec<u16>,
    /// How many of the next bytes only stand in for the last Unicode character.
    fallback_left: i32,
}

/// The settings that a closing brace restores.
#[derive(Clone, Copy, Default)]
struct Group {
    place: Place,
    aside: bool,
    font: Option<i32>,
    fallback_length: i32,
    /// How many tables deep the paragraph says it is.
    table_depth: usize,
    style: Style,
    deleted: bool,
    invisible: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Text,
    Label,
    FontTable,
    Hidden,
}

impl Reader<'_> {
    fn take(&mut self, token: Token) -> Result<(), Skip> {
        match token {
            Token::Byte(_) if self.fallback_left > 0 => self.fallback_left -= 1,
            Token::Byte(byte) => self.bytes.push(byte),
            Token::Word { name: "u", value: Some(unit), .. } => {
                if !self.bytes.is_empty() {
                    self.flush()?;
                }
                // Units above 32,767 are written as negative numbers.
                self.units.push(unit as u16);
                self.fallback_left = self.group.fallback_length;
            }
            Token::Word { name: "uc", value, .. } => {
                self.group.fallback_length = value.unwrap_or(1)
            }
            Token::Word { name, value, optional } => {
                self.flush()?;
                self.control_word(name, value, optional)?;
            }
            Token::Open => {
                self.flush()?;
                self.outer.push(self.group);
            }
            Token::Close => {
                self.flush()?;
                let outer = self.outer.pop().unwrap_or(self.group);
                if self.group.aside && !outer.aside {
                    self.end_aside()?;
                }
                self.group = outer;
            }
        }
        Ok(())
    }

    fn control_word(&mut self, name: &str, value: Option<i32>, optional: bool) -> Result<(), Skip> {
        let is_on = value != Some(0);
        match name {
            _ if self.group.place == Place::Hidden => {}
            "f" => self.group.font = value,
            "ansicpg" => self.default_encoding = value.and_then(code_page).unwrap_or(WINDOWS_1252),
            "fcharset" => self.font_encodings.extend(self.group.font.zip(value.and_then(charset))),
            _ if self.group.place == Place::FontTable => {}
            "fonttbl" => self.group.place = Place::FontTable,
            "header" | "headerf" | "headerl" | "headerr" | "footer" | "footerf" | "footerl"
            | "footerr" | "footnote" | "annotation" | "shptxt" => self.begin_aside(),
            // A shape's instructions hold its text box.
            "shpinst" => {}
            "nesttableprops" => self.tables.begin_inner_row(),
            "listtext" | "pntext" => self.group.place = Place::Label,
            "colortbl" | "stylesheet" | "info" | "pict" | "sp" | "shprslt" | "fldinst"
            | "nonesttables" => self.group.place = Place::Hidden,
            _ if optional => self.group.place = Place::Hidden,
            "plain" => {
                self.group = Group {
                    style: Style::default(),
                    deleted: false,
                    invisible: false,
                    ..self.group
                };
            }
            "strike" | "striked" => self.group.style.struck = is_on,
            "super" | "sub" if is_on => self.group.style.script = Script::named(name),
            "super" | "sub" | "nosupersub" => self.group.style.script = Script::Normal,
            "deleted" => self.group.deleted = is_on,
            "v" => self.group.invisible = is_on,
            "pard" => self.group.table_depth = 0,
            "intbl" => self.group.table_depth = self.group.table_depth.max(1),
            "itap" => self.group.table_depth = value.unwrap_or(1).try_into().unwrap_or(0),
            "par" | "\n" | "\r" => {
                self.begin_text()?;
                self.draft.gap(Gap::Line);
            }
            "line" | "page" | "sect" => self.draft.gap(Gap::Line),
            "cell" | "nestcell" => {
                let depth = if name == "cell" { 1 } else { self.group.table_depth.max(2) };
                if !self.label.is_empty() {
                    self.begin_text()?;
                }
                self.tables.end_cell(depth, self.draft)?;
            }
            "row" => self.tables.end_row(1, self.draft)?,
            "nestrow" => self.tables.end_row(self.group.table_depth.max(2), self.draft)?,
            _ => {
                self.tables.describe(name, value.unwrap_or(0));
                self.write(symbol(name))?;
            }
        }
        Ok(())
    }

    fn begin_aside(&mut self) {
        if !mem::replace(&mut self.group.aside, true) {
            self.group = Group { table_depth: 0, style: Style::default(), ..self.group };
            let fresh = self.tables.fresh();
            self.body_tables = Some(mem::replace(&mut self.tables, fresh));
            self.draft.begin_aside();
        }
    }

    fn end_aside(&mut self) -> Result<(), Skip> {
        let Some(tables) = self.body_tables.take() else { return Ok(()) };
        self.tables = tables;
        self.draft.end_aside()
    }

    /// Enters the paragraph's table, and writes its number if that is still due.
    fn begin_text(&mut self) -> Result<(), Skip> {
        self.tables.enter(self.group.table_depth, self.draft)?;
        // A bullet is some sign from a font of symbols.
        let label = mem::take(&mut self.label);
        let is_number =
            label.contains(char::is_alphanumeric) && !matches!(label.trim(), "o" | "Ø" | "ü");
        if is_number && !self.group.deleted {
            self.draft.set_style(Style::default());
            numbering::push_label(&label, self.draft)?;
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<(), Skip> {
        match self.group.place {
            _ if text.is_empty() || self.group.deleted || self.group.invisible => {}
            Place::Label => self.label += text,
            Place::Text => {
                self.begin_text()?;
                self.draft.set_style(self.group.style);
                self.draft.push(text)?;
            }
            Place::FontTable | Place::Hidden => {}
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Skip> {
        let is_shown = matches!(self.group.place, Place::Text | Place::Label);
        if is_shown && !(self.units.is_empty() && self.bytes.is_empty()) {
            let of_font = self.group.font.and_then(|font| self.font_encodings.get(&font));
            let encoding = of_font.unwrap_or(&self.default_encoding);
            let mut text = String::from_utf16_lossy(&self.units);
            text += &encoding.decode_without_bom_handling(&self.bytes).0;
            self.write(&text)?;
        }
        self.units.clear();
        self.bytes.clear();
        self.fallback_left = 0;
        Ok(())
    }
}
