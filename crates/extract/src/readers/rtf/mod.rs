//! Rich Text Format. The `rtf-parser` crate knows no code pages, in which Korean files are written.

mod lexer;

use std::collections::HashMap;
use std::mem;

use encoding_rs::{Encoding, WINDOWS_1252};

use self::lexer::{Token, tokens};
use crate::Skip;
use crate::draft::{Draft, Gap};

pub(super) fn read(bytes: &[u8], draft: &mut Draft) -> Result<(), Skip> {
    if !bytes.trim_ascii_start().starts_with(b"{\\rtf") {
        return Err(Skip::unreadable("not an RTF file"));
    }
    let mut reader = Reader {
        draft,
        group: Group { place: Place::Text, aside: false, font: None, fallback_length: 1 },
        outer: Vec::new(),
        default_encoding: WINDOWS_1252,
        font_encodings: HashMap::new(),
        bytes: Vec::new(),
        units: Vec::new(),
        fallback_left: 0,
    };
    tokens(bytes).try_for_each(|token| reader.take(token))?;
    reader.flush()
}

struct Reader<'a> {
    draft: &'a mut Draft,
    group: Group,
    outer: Vec<Group>,
    default_encoding: &'static Encoding,
    font_encodings: HashMap<i32, &'static Encoding>,
    /// Text that awaits decoding, as a character may take two bytes or two UTF-16 units.
    bytes: Vec<u8>,
    units: Vec<u16>,
    /// How many of the next bytes only stand in for the last Unicode character.
    fallback_left: i32,
}

/// The settings that a closing brace restores.
#[derive(Clone, Copy)]
struct Group {
    place: Place,
    aside: bool,
    font: Option<i32>,
    fallback_length: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Text,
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
                    self.draft.end_aside()?;
                }
                self.group = outer;
            }
        }
        Ok(())
    }

    fn control_word(&mut self, name: &str, value: Option<i32>, optional: bool) -> Result<(), Skip> {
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
            "colortbl" | "stylesheet" | "info" | "pict" | "sp" | "shprslt" | "fldinst"
            | "nonesttables" | "deleted" => self.group.place = Place::Hidden,
            _ if optional => self.group.place = Place::Hidden,
            "par" | "line" | "page" | "sect" | "\n" | "\r" => self.draft.gap(Gap::Line),
            "cell" | "nestcell" => self.draft.gap(Gap::Cell),
            "row" => self.draft.gap(Gap::Row),
            _ => self.draft.push(symbol(name))?,
        }
        Ok(())
    }

    fn begin_aside(&mut self) {
        if !mem::replace(&mut self.group.aside, true) {
            self.draft.begin_aside();
        }
    }

    fn flush(&mut self) -> Result<(), Skip> {
        if self.group.place == Place::Text {
            let of_font = self.group.font.and_then(|font| self.font_encodings.get(&font));
            let encoding = of_font.unwrap_or(&self.default_encoding);
            self.draft.push(&String::from_utf16_lossy(&self.units))?;
            self.draft.push(&encoding.decode_without_bom_handling(&self.bytes).0)?;
        }
        self.units.clear();
        self.bytes.clear();
        self.fallback_left = 0;
        Ok(())
    }
}

fn symbol(name: &str) -> &'static str {
    match name {
        "tab" => "\t",
        "~" | "emspace" | "enspace" | "qmspace" => " ",
        "_" => "-",
        "endash" => "–",
        "emdash" => "—",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        "bullet" => "•",
        _ => "",
    }
}

fn code_page(number: i32) -> Option<&'static Encoding> {
    codepage::to_encoding(number.try_into().ok()?)
}

/// The encoding of a Windows font character set.
fn charset(number: i32) -> Option<&'static Encoding> {
    code_page(match number {
        0 => 1252,
        77 => 10_000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}
