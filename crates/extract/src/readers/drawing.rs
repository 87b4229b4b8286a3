//! DrawingML: the text of slides, and of the shapes, diagrams and charts in any Office package.

use office_oxide::core::chart::chart_text_lines;

use super::archive::Archive;
use super::numbering::{self, LEVELS, Numerals};
use super::package::Link;
use super::xml::{self, Element, Markup, Role};
use crate::Skip;
use crate::draft::{Draft, Gap, Script, Span, Style};

/// Writes the text of the part that `link` points at.
pub(super) fn read(link: &Link, archive: &mut Archive, draft: &mut Draft) -> Result<(), Skip> {
    let part = archive.get(&link.part)?.unwrap_or_default();
    match link.kind.as_str() {
        "chart" => chart_text_lines(part.as_bytes()).iter().try_for_each(|it| draft.push_line(it)),
        _ => xml::read(&part, draft, &mut Drawing::default()),
    }
}

/// The numbers in one text box. A paragraph without one ends the lists at its level and below.
#[derive(Default)]
pub(super) struct AutoNumbers([Option<(Scheme, u32)>; LEVELS]);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scheme {
    numerals: Numerals,
    around: (&'static str, &'static str),
    start: u32,
}

impl Scheme {
    /// The scheme of a name such as `alphaLcParenR`.
    pub(super) fn named(name: &str, start: u32) -> Self {
        let numerals = match name {
            _ if name.starts_with("alphaLc") => Numerals::LOWER_LETTERS,
            _ if name.starts_with("alphaUc") => Numerals::UPPER_LETTERS,
            _ if name.starts_with("romanLc") => Numerals::LowerRoman,
            _ if name.starts_with("romanUc") => Numerals::UpperRoman,
            _ if name.starts_with("circleNum") => Numerals::CIRCLED_DIGITS,
            _ if name.starts_with("ea1") => Numerals::HANJA,
            _ => Numerals::Digits,
        };
        let around = match name {
            _ if name.ends_with("ParenBoth") => ("(", ")"),
            _ if name.ends_with("ParenR") => ("", ")"),
            _ if name.ends_with("Period") => ("", "."),
            _ => ("", ""),
        };
        Self { numerals, around, start }
    }
}

impl AutoNumbers {
    /// Counts a paragraph that has text, and gives its label.
    pub(super) fn next(&mut self, level: usize, scheme: Option<Scheme>) -> String {
        let level = level.min(LEVELS - 1);
        let last = self.0[level].filter(|(last, _)| Some(*last) == scheme);
        self.0[level..].fill(None);
        let Some(scheme) = scheme else { return String::new() };
        let number = last.map_or(scheme.start, |(_, number)| number.saturating_add(1));
        self.0[level] = Some((scheme, number));
        format!("{}{}{}", scheme.around.0, scheme.numerals.write(number), scheme.around.1)
    }
}

#[derive(Default)]
struct Drawing {
    numbers: AutoNumbers,
    /// The numbering that the text box gives each level, and the level that it is describing.
    box_schemes: [Option<Scheme>; LEVELS],
    box_level: Option<usize>,
    /// The paragraph's level and numbering, until its first text.
    paragraph: Option<(usize, Option<Scheme>)>,
    run: Style,
}

impl Markup for Drawing {
    fn open(&mut self, element: &Element, draft: &mut Draft) -> Result<Role, Skip> {
        match element.name() {
            "t" => {
                if let Some((level, scheme)) = self.paragraph.take() {
                    numbering::push_label(&self.numbers.next(level, scheme), draft)?;
                }
                draft.set_style(self.run);
                return Ok(Role::Text);
            }
            // A comment in the older form.
            "text" => return Ok(Role::Line),
            "p" => {
                (self.paragraph, self.box_level) = (Some((0, self.box_schemes[0])), None);
                return Ok(Role::Block(Gap::Line));
            }
            "br" => return Ok(Role::Block(Gap::Line)),
            "txBody" => *self = Self::default(),
            "pPr" if self.paragraph.is_some() => {
                let level = element.number("lvl").unwrap_or(0).min(LEVELS - 1);
                self.paragraph = Some((level, self.box_schemes[level]));
            }
            "buAutoNum" => self.set_scheme(Some(Scheme::named(
                element.raw("type").unwrap_or_default(),
                element.number("startAt").unwrap_or(1),
            ))),
            "buNone" | "buChar" | "buBlip" => self.set_scheme(None),
            "fld" if element.raw("type") == Some("slidenum") => return Ok(Role::Hidden),
            "r" | "fld" => self.run = Style::default(),
            "rPr" => {
                self.run.struck = matches!(element.raw("strike"), Some("sngStrike" | "dblStrike"));
                let baseline = element.raw("baseline").map(|it| it.trim_end_matches('%').parse());
                self.run.script = Script::of_offset(baseline.and_then(Result::ok).unwrap_or(0));
            }
            "tbl" => return Ok(Role::Table),
            "tr" => draft.begin_row(),
            // The cells that a merged one covers are in the file too, so each takes one column.
            "tc" => {
                draft.begin_cell(Span::ONE);
                if let Some(place) = draft.row().last_mut() {
                    place.continues = element.is("vMerge");
                }
                if element.is("vMerge") || element.is("hMerge") {
                    return Ok(Role::Hidden);
                }
            }
            // The same content again, for older programs.
            "Fallback" => return Ok(Role::Hidden),
            name => {
                let level = name.strip_prefix("lvl").and_then(|it| it.strip_suffix("pPr"));
                if let Some(Ok(level @ 1..=LEVELS)) = level.map(str::parse) {
                    self.box_level = Some(level - 1);
                }
            }
        }
        Ok(Role::Transparent)
    }
}

impl Drawing {
    fn set_scheme(&mut self, scheme: Option<Scheme>) {
        match (self.box_level, &mut self.paragraph) {
            (Some(level), _) => self.box_schemes[level] = scheme,
            (None, Some((_, own))) => *own = scheme,
            (None, None) => {}
        }
    }
}
