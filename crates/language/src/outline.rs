//! Where a grammar's classes and rules stand in its files. Their patterns are not parsed yet.

use foldhash::HashMap;
use jipsa_locales::File;

use crate::notation::{ClassId, Place, Source};
use crate::{Error, Section};

/// The section that every other may use, and add to.
const COMMON: usize = 0;

#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) rules: Vec<Rule>,
    pub(crate) classes: Vec<Class>,
    ids: HashMap<&'static str, ClassId>,
}

pub(crate) struct Rule {
    pub(crate) header: Header,
    pub(crate) source: Source,
}

/// An `[intent tags…]` line.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) intent: &'static str,
    pub(crate) tags: &'static str,
    pub(crate) place: Place,
}

pub(crate) struct Class {
    pub(crate) name: &'static str,
    /// Never empty.
    pub(crate) definitions: Vec<Source>,
}

impl Outline {
    pub(crate) fn new(sections: &[Section]) -> Result<Self, Error> {
        let mut outline = Self::default();
        for (section, Section { files, .. }) in sections.iter().enumerate() {
            files.iter().try_for_each(|file| outline.add(file, section))?;
        }
        Ok(outline)
    }

    pub(crate) fn id(&self, name: &str) -> Option<ClassId> {
        self.ids.get(name).copied()
    }

    /// The class that a pattern names. A section can't count on another, whose toolbox a computer
    /// may lack.
    pub(crate) fn class_named(&self, name: &str, section: usize) -> Result<ClassId, String> {
        match self.id(name).map(|id| (id, self.classes[id].definitions[0].place)) {
            Some((id, owner)) if [COMMON, section].contains(&owner.section) => Ok(id),
            Some((_, owner)) => Err(format!("`<{name}>` belongs to {}", owner.path)),
            None => Err(format!("`<{name}>` is not defined")),
        }
    }

    fn add(&mut self, file: &File, section: usize) -> Result<(), Error> {
        let mut header = None;
        for source @ Source { text, place } in statements(file, section) {
            if let Some(words) = text.strip_prefix('[') {
                let words =
                    words.strip_suffix(']').ok_or_else(|| place.error("`[` is not closed"))?;
                let (intent, tags) = words.split_once(' ').unwrap_or((words, ""));
                header = Some(Header { intent, tags, place });
            } else if let Some((name, text)) = definition(text) {
                self.define(name, Source { text, place })?;
            } else {
                let lacking = || place.error("a pattern needs an `[intent]` above it");
                self.rules.push(Rule { header: header.ok_or_else(lacking)?, source });
            }
        }
        Ok(())
    }

    fn define(&mut self, name: &'static str, source: Source) -> Result<(), Error> {
        if self.ids.contains_key(name) {
            let id = self.class_named(name, source.place.section);
            let id = id.map_err(|fault| source.place.error(fault))?;
            self.classes[id].definitions.push(source);
        } else {
            self.ids.insert(name, self.classes.len());
            self.classes.push(Class { name, definitions: vec![source] });
        }
        Ok(())
    }
}

/// Each line of a file with those that continue it, but for blank ones and comments.
fn statements(
    &File { path, text: all, .. }: &File,
    section: usize,
) -> impl Iterator<Item = Source> {
    let breaks = all.match_indices('\n').map(|(at, _)| at);
    let ends = breaks.filter(move |&at| !all[at + 1..].starts_with(' ')).chain([all.len()]);
    let (mut start, mut line) = (0, 1);
    ends.filter_map(move |end| {
        let (text, place) = (&all[start..end], Place { path, line, section });
        (start, line) = (end + 1, line + text.matches('\n').count() + 1);
        let text = text.trim();
        (!text.is_empty() && !text.starts_with('#')).then_some(Source { text, place })
    })
}

fn definition(statement: &str) -> Option<(&str, &str)> {
    let (name, rest) = statement.strip_prefix('<')?.split_once('>')?;
    Some((name, rest.strip_prefix(" =")?))
}
