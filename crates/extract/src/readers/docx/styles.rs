//! What a paragraph or a run is given, directly or by its style.

use std::collections::HashMap;
use std::iter;

use crate::Skip;
use crate::draft::{Script, Style};
use crate::readers::xml::{Element, Parser};

/// A style may name itself as its base, by way of others.
const MAX_BASES: usize = 16;

/// The outline level of text that is no heading.
const BODY_LEVEL: u8 = 9;

#[derive(Clone, Copy, Default)]
pub(super) struct Properties {
    pub(super) list: Option<u32>,
    pub(super) level: Option<usize>,
    outline_level: Option<u8>,
    struck: Option<bool>,
    struck_twice: Option<bool>,
    script: Option<Script>,
    hidden: Option<bool>,
}

impl Properties {
    /// Takes what `element` sets, if anything.
    pub(super) fn set(&mut self, element: &Element) {
        match element.name() {
            "numId" => self.list = element.number("val"),
            "ilvl" => self.level = element.number("val"),
            "outlineLvl" => self.outline_level = element.number("val"),
            "strike" => self.struck = Some(element.is_on()),
            "dstrike" => self.struck_twice = Some(element.is_on()),
            "vanish" => self.hidden = Some(element.is_on()),
            "vertAlign" => self.script = element.raw("val").map(Script::named),
            _ => {}
        }
    }

    pub(super) fn or(self, base: Self) -> Self {
        Self {
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            outline_level: self.outline_level.or(base.outline_level),
            struck: self.struck.or(base.struck),
            struck_twice: self.struck_twice.or(base.struck_twice),
            script: self.script.or(base.script),
            hidden: self.hidden.or(base.hidden),
        }
    }

    pub(super) fn is_heading(&self) -> bool {
        self.outline_level.is_some_and(|level| level < BODY_LEVEL)
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.hidden == Some(true)
    }

    pub(super) fn style(&self) -> Style {
        let struck = self.struck == Some(true) || self.struck_twice == Some(true);
        Style { struck, script: self.script.unwrap_or_default() }
    }
}

/// Each style's own properties and its base, by its id.
pub(super) struct Styles(HashMap<String, (Properties, Option<String>)>);

impl Styles {
    pub(super) fn parse(xml: &str) -> Result<Self, Skip> {
        let mut parser = Parser::new(xml);
        let mut styles: Vec<(String, (Properties, Option<String>))> = Vec::new();
        while let Some(element) = parser.element()? {
            match (element.name(), styles.last_mut()) {
                ("style", _) if element.raw("type") != Some("table") => {
                    styles
                        .push((element.raw("styleId").unwrap_or_default().into(), <_>::default()));
                }
                ("style" | "latentStyles" | "pPrChange" | "rPrChange", _) => {
                    parser.skip(&element)?
                }
                ("basedOn", Some((_, (_, base)))) => *base = element.raw("val").map(Into::into),
                ("name", Some((_, (own, _)))) => {
                    own.outline_level = element.raw("val").and_then(level)
                }
                (_, Some((_, (own, _)))) => own.set(&element),
                _ => {}
            }
        }
        Ok(Self(styles.into_iter().collect()))
    }

    /// The properties of a style, with those that it inherits.
    pub(super) fn get(&self, id: &str) -> Properties {
        let chain = iter::successors(self.0.get(id), |(_, base)| self.0.get(base.as_ref()?));
        let merged = chain.take(MAX_BASES).map(|(own, _)| *own).reduce(Properties::or);
        // Word knows its own heading styles even if the file doesn't define them.
        merged.unwrap_or_else(|| Properties { outline_level: level(id), ..<_>::default() })
    }
}

/// The outline level of a built-in heading style, which has this name in every language.
fn level(name: &str) -> Option<u8> {
    name.to_ascii_lowercase().strip_prefix("heading")?.trim().parse::<u8>().ok()?.checked_sub(1)
}
