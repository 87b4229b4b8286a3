//! The few rules of a style sheet that change what text means: those that strike, raise or lower it.

use std::collections::HashMap;

use crate::draft::{Script, Style};

/// What each class gives its text. Only rules for one class alone are understood.
#[derive(Clone, Default)]
pub(crate) struct Classes(HashMap<String, Style>);

impl Classes {
    pub(crate) fn add(&mut self, sheet: &str) {
        for (selectors, declarations) in sheet.split('}').filter_map(|rule| rule.rsplit_once('{')) {
            let style = apply(declarations, Style::default());
            if style == Style::default() {
                continue;
            }
            // A comment, or the opening of one that hides the sheet from old browsers, may precede.
            let selectors = ["*/", "<!--", "{"].iter().fold(selectors, |rest, end| {
                rest.rsplit_once(end).map_or(rest, |(_, after)| after)
            });
            let is_name =
                |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
            let classes = selectors.split(',').filter_map(|it| it.trim().split_once('.'));
            let simple = classes.filter(|(tag, class)| is_name(tag) && is_name(class));
            self.0.extend(simple.map(|(_, class)| (class.to_owned(), style)));
        }
    }

    /// What the classes in `names` make of text that is otherwise in `outer`.
    pub(super) fn apply(&self, names: &str, outer: Style) -> Style {
        names.split_ascii_whitespace().filter_map(|name| self.0.get(name)).fold(
            outer,
            |outer, own| {
                let script = if own.script == Script::Normal { outer.script } else { own.script };
                Style { struck: outer.struck || own.struck, script }
            },
        )
    }
}

/// What `declarations` make of text that is otherwise in `style`.
pub(super) fn apply(declarations: &str, mut style: Style) -> Style {
    for (name, value) in declarations.split(';').filter_map(|it| it.split_once(':')) {
        match (name.trim(), value.trim()) {
            ("text-decoration" | "text-decoration-line", _) => {
                style.struck |= value.contains("line-through")
            }
            ("vertical-align", value) if value.starts_with("su") => {
                style.script = Script::named(value)
            }
            _ => {}
        }
    }
    style
}
