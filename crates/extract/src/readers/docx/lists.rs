//! The numbering part of a Word package.

use std::collections::HashMap;

use super::styles::Styles;
use crate::Skip;
use crate::readers::numbering::{self, LEVELS, Level, List, Lists, Numerals};
use crate::readers::xml::{Element, Parser};

/// The lists, and the level that each paragraph style is tied to.
#[derive(Default)]
pub(super) struct Numbering {
    pub(super) lists: Lists,
    pub(super) style_levels: HashMap<String, usize>,
}

pub(super) fn parse(xml: &str, styles: &Styles) -> Result<Numbering, Skip> {
    let mut numbering = Numbering::default();
    let mut definitions: HashMap<u32, List> = HashMap::new();
    // A definition may only point at a style, which points at the list that it stands for.
    let mut aliases: HashMap<u32, u32> = HashMap::new();
    let mut lists: Vec<(u32, List)> = Vec::new();

    let mut parser = Parser::new(xml);
    while let Some(element) = parser.element()? {
        match element.name() {
            "abstractNum" => {
                let id = element.number("abstractNumId").unwrap_or(0);
                let mut list = List { counter: id, ..List::default() };
                while let Some(child) = parser.child()? {
                    if child.name() == "numStyleLink" {
                        let style = styles.get(child.raw("val").unwrap_or_default());
                        aliases.extend(style.list.map(|list| (id, list)));
                    }
                    numbering.read_level(&child, &mut list, &mut parser)?;
                }
                definitions.insert(id, list);
            }
            "num" => {
                let list = numbering.read_list(&definitions, &mut parser)?;
                lists.extend(element.number("numId").map(|id| (id, list)));
            }
            _ => {}
        }
    }
    let by_id: HashMap<u32, &List> = lists.iter().map(|(id, list)| (*id, list)).collect();
    for (id, list) in &lists {
        let real = aliases.get(&list.counter).and_then(|id| by_id.get(id));
        numbering.lists.insert(*id, real.map_or(list, |real| real).clone());
    }
    Ok(numbering)
}

impl Numbering {
    /// Reads a list, which is a definition with changes of its own.
    fn read_list(
        &mut self,
        definitions: &HashMap<u32, List>,
        parser: &mut Parser,
    ) -> Result<List, Skip> {
        let mut list = List::default();
        while let Some(child) = parser.child()? {
            if child.name() != "lvlOverride" {
                let definition = child.number("val").and_then(|id| definitions.get(&id));
                list = definition.cloned().unwrap_or(list);
                parser.skip(&child)?;
                continue;
            }
            let (index, mut start) = (index(&child), None);
            while let Some(change) = parser.child()? {
                start = start.or(change.number("val"));
                self.read_level(&change, &mut list, parser)?;
            }
            if let Some(start) = start {
                (list.levels[index].start, list.restarts[index]) = (start, true);
            }
        }
        Ok(list)
    }

    /// Reads `element` to its end, and into `list` if it is a level.
    fn read_level(
        &mut self,
        element: &Element,
        list: &mut List,
        parser: &mut Parser,
    ) -> Result<(), Skip> {
        if element.name() != "lvl" {
            return parser.skip(element);
        }
        let (mut level, mut is_bullet) = (Level::default(), false);
        while let Some(child) = parser.child()? {
            let value = child.attribute("val").unwrap_or_default();
            match child.name() {
                "start" => level.start = value.parse().unwrap_or(1),
                "numFmt" => (level.numerals, is_bullet) = (numerals(&value), value == "bullet"),
                "lvlText" => level.pattern = numbering::pattern(&value, '%'),
                "lvlRestart" => level.restarted_by = value.parse().ok(),
                "isLgl" => level.legal = child.is_on(),
                "pStyle" => drop(self.style_levels.insert(value, index(element))),
                _ => {}
            }
            parser.skip(&child)?;
        }
        if is_bullet {
            level.pattern.clear();
        }
        list.levels[index(element)] = level;
        Ok(())
    }
}

fn index(element: &Element) -> usize {
    element.number("ilvl").unwrap_or(0).min(LEVELS - 1)
}

fn numerals(name: &str) -> Numerals {
    match name {
        "none" | "bullet" => Numerals::Blank,
        "decimalZero" => Numerals::TwoDigits,
        "ordinal" => Numerals::Ordinal,
        "lowerLetter" => Numerals::LOWER_LETTERS,
        "upperLetter" => Numerals::UPPER_LETTERS,
        "lowerRoman" => Numerals::LowerRoman,
        "upperRoman" => Numerals::UpperRoman,
        "ganada" => Numerals::SYLLABLES,
        "chosung" => Numerals::JAMO,
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => Numerals::CIRCLED_DIGITS,
        "ideographEnclosedCircle" => Numerals::CIRCLED_HANJA,
        "koreanDigital" | "koreanCounting" => Numerals::KOREAN,
        "koreanDigital2" | "ideographDigital" => Numerals::HANJA,
        _ if name.contains("eseCounting") => Numerals::HANJA,
        _ => Numerals::Digits,
    }
}
