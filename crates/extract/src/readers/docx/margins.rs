//! Which headers and footers are shown. A file keeps those that were switched off.

use std::collections::HashMap;

use crate::readers::xml::Element;

/// The ids of their links.
#[derive(Default)]
pub(super) struct Margins {
    shown: Vec<String>,
    of_even_pages: Vec<String>,
    /// The header and footer that a section would give its first page, if it had one of its own.
    of_first_page: HashMap<String, String>,
}

impl Margins {
    /// Takes one of a section's settings.
    pub(super) fn set(&mut self, element: &Element) {
        let id = || element.attribute("id").unwrap_or_default();
        match (element.name(), element.raw("type")) {
            ("titlePg", _) if element.is_on() => {
                self.shown.extend(self.of_first_page.drain().map(|it| it.1))
            }
            ("titlePg", _) => {}
            (name, Some("first")) => drop(self.of_first_page.insert(name.to_owned(), id())),
            (_, Some("even")) => self.of_even_pages.push(id()),
            _ => self.shown.push(id()),
        }
    }

    pub(super) fn shows(&self, id: &String, even_pages_differ: bool) -> bool {
        self.shown.contains(id) || even_pages_differ && self.of_even_pages.contains(id)
    }
}
