//! What the elements of an OpenDocument file mean.

use super::lists::Lists;
use super::styles::Styles;
use crate::draft::{Draft, Gap, Place, Span, Style};
use crate::readers::numbering;
use crate::readers::xml::{Element, Markup, Role};
use crate::{Format, Location, Skip};

pub(super) struct Content<'a> {
    format: Format,
    /// The name of the element that holds the text.
    root: &'a str,
    styles: &'a Styles,
    lists: Lists,
    /// The label of the paragraph that has just begun.
    label: Option<String>,
    slide: u32,
    tables: Vec<Table>,
    /// How many notes and frames are open.
    asides: usize,
}

/// Where the next cell of a table is.
#[derive(Default)]
struct Table {
    row: u32,
    column: u32,
    /// How many rows the current one stands for.
    rows: u32,
    cell: Cell,
    /// How many notes and frames it lies within.
    asides: usize,
}

/// What the current cell has so far.
#[derive(Default, PartialEq)]
enum Cell {
    #[default]
    Empty,
    Filled,
    /// Its value, which stands for its paragraphs.
    Written,
}

impl<'a> Content<'a> {
    pub(super) fn new(format: Format, root: &'a str, styles: &'a Styles) -> Self {
        let (lists, tables) = <_>::default();
        Self { format, root, styles, lists, label: None, slide: 0, tables, asides: 0 }
    }

    fn apply_style(&self, element: &Element, draft: &mut Draft) {
        if self.styles.affect_text
            && let Some(name) = element.raw("style-name")
        {
            draft.set_style(self.styles.apply(name, draft.style()));
        }
    }

    fn begin_table(&mut self, element: &Element, draft: &mut Draft) -> Role {
        self.tables.push(Table { asides: self.asides, ..Table::default() });
        if self.format != Format::Ods || self.tables.len() > 1 {
            return Role::Table;
        }
        draft.begin(Some(Location::Sheet(element.attribute("name").unwrap_or_default())));
        Role::Sheet
    }

    /// The cells that a merged one covers are in the file too, so each takes one column.
    fn begin_cell(&mut self, element: &Element, draft: &mut Draft) -> Result<Role, Skip> {
        let Some(table) = self.tables.last_mut() else { return Ok(Role::Transparent) };
        let (mut rows, mut repeat) = (None, None);
        if element.mentions("number-") {
            (rows, repeat) =
                (element.number("number-rows-spanned"), element.number("number-columns-repeated"));
        }
        let repeat = Span::new(Some(table.rows), repeat);
        let place = Place { repeat, ..Place::new(table.row, table.column, Span::new(rows, None)) };
        table.column = table.column.saturating_add(repeat.columns);
        if element.name() == "covered-table-cell" {
            return Ok(Role::Hidden);
        }
        draft.begin_cell_at(place);
        let date = (self.format == Format::Ods).then(|| date(element)).flatten();
        table.cell = if date.is_some() { Cell::Written } else { Cell::Empty };
        self.apply_style(element, draft);
        self.lists.begin_apart();
        date.map_or(Ok(()), |date| draft.push(&date))?;
        Ok(Role::Transparent)
    }

    fn begin_paragraph(&mut self, element: &Element, draft: &mut Draft) -> Role {
        match self.tables.last_mut().filter(|table| table.asides == self.asides) {
            Some(Table { cell: Cell::Written, .. }) => return Role::Hidden,
            Some(table) => table.cell = Cell::Filled,
            None => {}
        }
        self.label = self.lists.next_label(element, self.styles);
        self.apply_style(element, draft);
        match (self.format, element.name()) {
            (Format::Odt, "h") => Role::Heading,
            _ => Role::Block(Gap::Line),
        }
    }
}

/// A cell's date in the form that all sheets give it. The day before 1900 stands for none.
fn date(cell: &Element) -> Option<String> {
    let value = cell.mentions("date-value").then(|| cell.raw("date-value"))??;
    let (day, time) = value.split_once('T').unwrap_or((value, ""));
    let time = time.get(..8).unwrap_or("00:00:00");
    match time.strip_suffix(":00").unwrap_or(time) {
        _ if day == "1899-12-30" => None,
        "00:00" => Some(day.to_owned()),
        time => Some(format!("{day} {time}")),
    }
}

impl Markup for Content<'_> {
    fn open(&mut self, element: &Element, draft: &mut Draft) -> Result<Role, Skip> {
        Ok(match element.name() {
            "p" | "h" => self.begin_paragraph(element, draft),
            "table-cell" | "covered-table-cell" => self.begin_cell(element, draft)?,
            "table" => self.begin_table(element, draft),
            "line-break" | "desc" => Role::Block(Gap::Line),
            "s" | "tab" => Role::Block(Gap::Space),
            "page" if self.format == Format::Odp => {
                self.slide += 1;
                Role::Section(Location::Slide(self.slide))
            }
            "note" | "annotation" | "frame" | "custom-shape" | "shapes" => {
                draft.set_style(Style::default());
                self.asides += 1;
                self.lists.begin_apart();
                Role::Aside
            }
            "tracked-changes" | "note-citation" | "binary-data" | "page-number" => Role::Hidden,
            // `number` is a label as it was when the file was saved.
            "creator" | "creator-initials" | "number" | "automatic-styles" | "styles" => {
                Role::Hidden
            }
            // A comment's time stamp, unlike a date field in the text, has no value.
            "date" if element.raw("date-value").is_none() => Role::Hidden,
            // The patterns from which a table of contents or an index is made.
            name if name.ends_with("-source") => Role::Hidden,
            name if name == self.root => Role::Text,
            name => {
                match (name, self.tables.last_mut()) {
                    ("span" | "a", _) => self.apply_style(element, draft),
                    ("list", _) => self.lists.begin_list(element),
                    ("list-item", _) => self.lists.begin_item(element),
                    ("table-row", Some(table)) => {
                        let rows = element.number("number-rows-repeated").unwrap_or(1).max(1);
                        (table.row, table.column, table.rows) =
                            (table.row.saturating_add(table.rows), 0, rows);
                    }
                    _ => {}
                }
                Role::Transparent
            }
        })
    }

    fn opened(&mut self, draft: &mut Draft) -> Result<(), Skip> {
        self.label.take().map_or(Ok(()), |label| numbering::push_label(&label, draft))
    }

    fn close(&mut self, element: &Element, draft: &mut Draft) -> Result<(), Skip> {
        match element.name() {
            "table-cell" if !self.tables.is_empty() => {
                self.lists.end_apart();
                // A program may write a cell's value and leave it to the reader to show.
                if self.tables.last().is_some_and(|table| table.cell == Cell::Empty) {
                    let value = element.attributes().find(|(name, _)| name.ends_with("value"));
                    let value = value.and_then(|(name, _)| element.attribute(name));
                    draft.push(&value.unwrap_or_default())?;
                }
            }
            "note" | "annotation" | "frame" | "custom-shape" | "shapes" => {
                self.asides -= 1;
                self.lists.end_apart();
            }
            "list" => self.lists.end_list(),
            "table" => drop(self.tables.pop()),
            _ => {}
        }
        Ok(())
    }
}
