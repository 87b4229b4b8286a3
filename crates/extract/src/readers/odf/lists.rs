//! The numbers of an OpenDocument file's list items and headings.

use std::collections::HashMap;
use std::mem;

use super::styles::Styles;
use crate::readers::numbering::Counter;
use crate::readers::xml::Element;

#[derive(Default)]
pub(super) struct Lists {
    counters: Vec<Counter>,
    /// The counter of each list that has an id, and of the last list of each style.
    by_id: HashMap<String, usize>,
    by_style: HashMap<String, usize>,
    open: Vec<List>,
    /// How many of the open lists lie outside each open note, frame or cell.
    outside: Vec<usize>,
    outline: Counter,
}

struct List {
    counter: usize,
    style: Option<String>,
    /// True from the start of an item until its first paragraph.
    awaits_label: bool,
}

impl Lists {
    pub(super) fn begin_list(&mut self, element: &Element) {
        let style = element.raw("style-name").map(String::from);
        if let Some(outer) = self.current() {
            outer.awaits_label = false;
            let (counter, style) = (outer.counter, style.or_else(|| outer.style.clone()));
            return self.open.push(List { counter, style, awaits_label: false });
        }
        let key = style.clone().unwrap_or_default();
        let continued = match element.raw("continue-list") {
            Some(id) => self.by_id.get(id),
            None => self.by_style.get(&key).filter(|_| element.is("continue-numbering")),
        };
        let counter = continued.copied().unwrap_or(self.counters.len());
        self.counters.extend(continued.is_none().then(Counter::default));
        self.by_id.extend(element.raw("id").map(|id| (id.to_owned(), counter)));
        self.by_style.insert(key, counter);
        self.open.push(List { counter, style, awaits_label: false });
    }

    pub(super) fn end_list(&mut self) {
        self.open.pop();
    }

    pub(super) fn begin_item(&mut self, element: &Element) {
        let level = self.level();
        let Some(list) = self.current() else { return };
        list.awaits_label = true;
        let counter = list.counter;
        if let Some(start) = element.number("start-value") {
            self.counters[counter].restart(level, start);
        }
    }

    /// Starts text whose lists are not part of those around it.
    pub(super) fn begin_apart(&mut self) {
        self.outside.push(self.open.len());
    }

    pub(super) fn end_apart(&mut self) {
        self.outside.pop();
    }

    /// Counts a paragraph or heading, and gives its label.
    pub(super) fn next_label(&mut self, paragraph: &Element, styles: &Styles) -> Option<String> {
        let of_paragraph = || styles.list_of(paragraph.raw("style-name")?);
        let level = self.level();
        if let Some(list) = self.current() {
            let awaits_label = mem::take(&mut list.awaits_label);
            let name = list.style.as_deref().or_else(of_paragraph).filter(|_| awaits_label)?;
            let (levels, counter) = (styles.list(name).unwrap_or(&styles.outline), list.counter);
            return Some(self.counters[counter].next(levels, level));
        }
        if paragraph.name() != "h" || paragraph.is("is-list-header") || of_paragraph() == Some("") {
            return None;
        }
        let level = paragraph.number("outline-level").unwrap_or(1_usize).checked_sub(1)?;
        if let Some(start) = paragraph.number("start-value") {
            self.outline.restart(level, start);
        }
        Some(self.outline.next(&styles.outline, level))
    }

    fn current(&mut self) -> Option<&mut List> {
        self.open.get_mut(self.outside.last().copied().unwrap_or(0)..)?.last_mut()
    }

    fn level(&self) -> usize {
        self.open.len().saturating_sub(self.outside.last().copied().unwrap_or(0) + 1)
    }
}
