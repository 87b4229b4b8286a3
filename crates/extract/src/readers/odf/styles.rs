//! The styles of an OpenDocument file, as far as they strike, raise or number text.

use std::collections::HashMap;
use std::iter;

use crate::Skip;
use crate::draft::{Script, Style};
use crate::readers::numbering::{self, LEVELS, Level, Levels, Numerals};
use crate::readers::xml::{Element, Parser};

/// A style may name itself as its parent, by way of others.
const MAX_PARENTS: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Styles {
    named: HashMap<String, Definition>,
    lists: HashMap<String, Levels>,
    /// How headings are numbered.
    pub(super) outline: Levels,
    /// False if no style strikes, raises or lowers text, so that none need be looked up.
    pub(super) affect_text: bool,
}

#[derive(Clone, Default)]
struct Definition {
    parent: Option<String>,
    list: Option<String>,
    struck: Option<bool>,
    script: Option<Script>,
}

impl Styles {
    /// Adds the styles at the start of a part.
    pub(super) fn add(&mut self, xml: &str) -> Result<(), Skip> {
        let mut parser = Parser::new(xml);
        while let Some(element) = parser.element()? {
            let name = || element.raw("name").unwrap_or_default().to_owned();
            match element.name() {
                "style" => {
                    let style = definition(&element, &mut parser)?;
                    self.affect_text |= style.struck == Some(true)
                        || style.script.is_some_and(|script| script != Script::Normal);
                    self.named.insert(name(), style);
                }
                "list-style" => drop(self.lists.insert(name(), levels(&mut parser)?)),
                "outline-style" => self.outline = levels(&mut parser)?,
                "body" | "master-styles" => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// What the style of this name makes of text that is otherwise in `outer`.
    pub(super) fn apply(&self, name: &str, outer: Style) -> Style {
        Style {
            struck: self.lineage(name).find_map(|it| it.struck).unwrap_or(outer.struck),
            script: self.lineage(name).find_map(|it| it.script).unwrap_or(outer.script),
        }
    }

    /// The list style that a paragraph style names, which is empty for "no numbers".
    pub(super) fn list_of(&self, paragraph: &str) -> Option<&str> {
        self.lineage(paragraph).find_map(|style| style.list.as_deref())
    }

    pub(super) fn list(&self, name: &str) -> Option<&Levels> {
        self.lists.get(name)
    }

    fn lineage(&self, name: &str) -> impl Iterator<Item = &Definition> {
        iter::successors(self.named.get(name), |style| self.named.get(style.parent.as_ref()?))
            .take(MAX_PARENTS)
    }
}

fn definition(element: &Element, parser: &mut Parser) -> Result<Definition, Skip> {
    let mut style = Definition {
        parent: element.raw("parent-style-name").map(Into::into),
        list: element.raw("list-style-name").map(Into::into),
        ..Definition::default()
    };
    while let Some(child) = parser.child()? {
        if child.name() == "text-properties" && child.mentions("text-") {
            for (name, value) in child.attributes() {
                match name {
                    // Either of the two may be left out, and either may say that there is no line.
                    "text-line-through-style" | "text-line-through-type" => {
                        style.struck = Some(value != "none" && style.struck != Some(false));
                    }
                    "text-position" => style.script = Some(script(value)),
                    _ => {}
                }
            }
        }
        parser.skip(&child)?;
    }
    Ok(style)
}

/// A position is `super`, `sub` or a height, and then a size. Text of full size is only nudged.
fn script(position: &str) -> Script {
    let (height, size) = position.split_once(' ').unwrap_or((position, ""));
    match height.trim_end_matches('%').parse::<f32>() {
        Ok(_) if size == "100%" => Script::Normal,
        Ok(height) => Script::of_offset(height as i32),
        Err(_) => Script::named(height),
    }
}

fn levels(parser: &mut Parser) -> Result<Levels, Skip> {
    let mut levels = Levels::default();
    while let Some(child) = parser.child()? {
        if !child.name().ends_with("bullet")
            && let Some(index @ 1..=LEVELS) = child.number("level")
        {
            levels[index - 1] = level(&child, index - 1);
        }
        parser.skip(&child)?;
    }
    Ok(levels)
}

fn level(element: &Element, index: usize) -> Level {
    let text = |name| element.attribute(name).unwrap_or_default();
    let Some(first) = text("num-format").chars().next() else {
        return Level { numerals: Numerals::Blank, ..Level::default() };
    };
    // LibreOffice adds the whole pattern, as in `%1%.%2%)`.
    let pattern = element.attribute("num-list-format").map(|written| {
        (0..LEVELS).fold(written, |pattern, level| {
            pattern.replace(&format!("%{}%", level + 1), &numbering::slot(level).to_string())
        })
    });
    let standard = || {
        let shown = element.number("display-levels").unwrap_or(1_usize).clamp(1, index + 1);
        let slots = (index + 1 - shown..=index).map(|level| numbering::slot(level).to_string());
        text("num-prefix") + &slots.collect::<Vec<_>>().join(".") + &text("num-suffix")
    };
    Level {
        start: element.number("start-value").unwrap_or(1),
        numerals: Numerals::starting_with(first),
        pattern: pattern.unwrap_or_else(standard),
        restarted_by: None,
        legal: element.is("is-legal"),
    }
}
