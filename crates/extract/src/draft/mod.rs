//! Where every reader writes, so that all formats share one shape of text and one size limit.

mod cells;
mod delimited;
mod flow;
mod grid;
mod header;
mod normalize;
mod style;

use std::mem;

use self::cells::Cells;
pub(crate) use self::cells::{Place, Ruler};
pub(crate) use self::flow::Gap;
use self::flow::{Block, Flow};
pub(crate) use self::grid::{Grid, Span};
use self::normalize::normalize;
pub(crate) use self::style::{Script, Style};
use crate::{Document, Location, Section, Skip, Table};

/// A location is a label, and people style whole paragraphs as headings.
const HEADING_CHARS: usize = 120;

/// A document being written.
pub(crate) struct Draft {
    sections: Vec<Section>,
    location: Option<Location>,
    body: Flow,
    /// Notes and the like wait here for the section's end, so that they split no sentence.
    asides: Vec<Block>,
    /// What the text is within, outermost first.
    open: Vec<Open>,
    style: Style,
    size: u64,
    size_limit: u64,
}

enum Open {
    Aside(Flow),
    Table(Cells),
}

impl Draft {
    pub(crate) fn new(size_limit: u64) -> Self {
        Self {
            sections: Vec::new(),
            location: None,
            body: Flow::default(),
            asides: Vec::new(),
            open: Vec::new(),
            style: Style::default(),
            size: 0,
            size_limit,
        }
    }

    /// Adds text with its white space as it is.
    pub(crate) fn push(&mut self, text: &str) -> Result<(), Skip> {
        self.spend(text.len())?;
        let style = self.style;
        self.flow().push(text, style);
        Ok(())
    }

    /// Adds text from markup, where any run of white space is one space.
    pub(crate) fn push_collapsed(&mut self, text: &str) -> Result<(), Skip> {
        let bytes = text.as_bytes();
        let mut start = 0;
        for (index, byte) in bytes.iter().enumerate() {
            // A single space between two words needs no gap, and most are such.
            if *byte > b' ' || *byte == b' ' && index > start && bytes.get(index + 1) > Some(&b' ')
            {
                continue;
            }
            if byte.is_ascii_whitespace() {
                if index > start {
                    self.push(&text[start..index])?;
                }
                self.gap(Gap::Space);
                start = index + 1;
            }
        }
        self.push(&text[start..])
    }

    /// Adds text on a line of its own.
    pub(crate) fn push_line(&mut self, text: &str) -> Result<(), Skip> {
        self.gap(Gap::Line);
        self.push(text.trim_end())?;
        self.gap(Gap::Line);
        Ok(())
    }

    /// Adds a table.
    pub(crate) fn push_grid(&mut self, grid: Grid) -> Result<(), Skip> {
        let written = grid.write(self.room());
        let (text, tables) = written.ok_or_else(|| self.too_large())?;
        self.push_tables(text, tables)
    }

    /// Adds the content of a CSV or TSV file as it was written, and marks it as a table.
    pub(crate) fn push_delimited(&mut self, text: &str) -> Result<(), Skip> {
        let text = normalize(text).trim_matches('\n').to_owned();
        let tables = delimited::tables(&text);
        self.push_tables(text, tables)
    }

    /// Adds the text and tables of another document, such as an attachment, to this section.
    pub(crate) fn push_document(&mut self, document: Document) -> Result<(), Skip> {
        document.sections.into_iter().try_for_each(|it| self.push_tables(it.text, it.tables))
    }

    pub(crate) fn gap(&mut self, gap: Gap) {
        self.flow().gap(gap);
    }

    pub(crate) fn style(&self) -> Style {
        self.style
    }

    /// Sets the style of the text that follows.
    pub(crate) fn set_style(&mut self, style: Style) {
        self.style = style;
    }

    /// Ends the current section and starts one at `location`.
    pub(crate) fn begin(&mut self, location: Option<Location>) {
        let blocks = self.body.take().into_iter().chain(self.asides.drain(..));
        let (text, tables) = flow::join(blocks);
        let ended = mem::replace(&mut self.location, location.map(normalize_name));
        if !text.is_empty() {
            self.sections.push(Section { location: ended, text, tables });
        }
    }

    /// Starts a section that is named by the text up to [`Self::end_heading`].
    pub(crate) fn begin_heading(&mut self) {
        if self.open.is_empty() {
            self.begin(self.location.clone());
        } else {
            self.flow().end_block(Block::Text);
        }
    }

    pub(crate) fn end_heading(&mut self) {
        if self.open.is_empty()
            && let Some(location) = heading(self.body.text())
        {
            self.location = Some(location);
        }
        self.flow().end_block(Block::Heading);
    }

    pub(crate) fn begin_aside(&mut self) {
        self.open.push(Open::Aside(Flow::default()));
    }

    pub(crate) fn end_aside(&mut self) -> Result<(), Skip> {
        let aside = self.open.iter().rposition(|open| matches!(open, Open::Aside(_)));
        aside.map_or(Ok(()), |depth| self.close_to(depth))
    }

    /// Starts a table whose cells are written like any other text, until [`Self::end_table`].
    pub(crate) fn begin_table(&mut self) {
        self.open.push(Open::Table(Cells::default()));
    }

    /// Starts a table that is one whatever its shape, and whose empty cells say nothing of its width.
    pub(crate) fn begin_sheet(&mut self) {
        self.open.push(Open::Table(Cells::sheet()));
    }

    pub(crate) fn begin_row(&mut self) {
        if let Some(cells) = self.cells() {
            cells.begin_row();
        }
    }

    /// Starts a cell in the row's next column that no cell from above reaches into.
    pub(crate) fn begin_cell(&mut self, span: Span) {
        match self.cells() {
            Some(cells) => cells.begin_next(span),
            None => self.gap(Gap::Space),
        }
    }

    pub(crate) fn begin_cell_at(&mut self, place: Place) {
        match self.cells() {
            Some(cells) => cells.begin_at(place),
            None => self.gap(Gap::Space),
        }
    }

    /// Ends the merged cells that would reach below this row.
    pub(crate) fn end_row_group(&mut self) {
        if let Some(cells) = self.cells() {
            cells.end_row_group();
        }
    }

    /// Leaves the row's next columns empty.
    pub(crate) fn skip_columns(&mut self, count: u32) {
        if let Some(cells) = self.cells() {
            cells.skip_columns(count);
        }
    }

    /// The places of this row's cells so far. Many formats give them after the cells' text.
    pub(crate) fn row(&mut self) -> &mut [Place] {
        self.cells().map_or(&mut [], Cells::row)
    }

    pub(crate) fn end_table(&mut self) -> Result<(), Skip> {
        match self.cells() {
            Some(_) => self.close_to(self.open.len() - 1),
            None => Ok(()),
        }
    }

    pub(crate) fn finish(mut self) -> Document {
        self.begin(None);
        Document { sections: self.sections }
    }

    /// Runs a reader of markup, and ends the tables and asides that its file leaves open.
    pub(crate) fn enclose(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<(), Skip>,
    ) -> Result<(), Skip> {
        let (depth, style) = (self.open.len(), self.style);
        read(self)?;
        self.style = style;
        self.close_to(depth)
    }

    fn close_to(&mut self, depth: usize) -> Result<(), Skip> {
        while self.open.len() > depth {
            match self.open.pop() {
                Some(Open::Aside(mut flow)) => self.asides.extend(flow.take()),
                Some(Open::Table(cells)) => self.push_cells(cells)?,
                None => {}
            }
        }
        Ok(())
    }

    fn push_cells(&mut self, cells: Cells) -> Result<(), Skip> {
        let (before, grid, after) = cells.finish(self.room()).ok_or_else(|| self.too_large())?;
        self.push_blocks(before);
        // The text of the cells has been counted once already.
        self.size = self.size.saturating_sub(grid.text_size());
        self.push_grid(grid)?;
        self.push_blocks(after);
        Ok(())
    }

    fn push_blocks(&mut self, blocks: Vec<Block>) {
        for block in blocks {
            if let Block::Heading(text) = block {
                self.begin_heading();
                self.flow().push(&text, Style::default());
                self.end_heading();
            } else {
                self.flow().push_block(block);
            }
        }
    }

    fn push_tables(&mut self, text: String, tables: Vec<Table>) -> Result<(), Skip> {
        self.spend(text.len())?;
        match text.trim().is_empty() {
            true => self.gap(Gap::Line),
            false => self.flow().push_block(Block::Tables(text, tables)),
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Skip> {
        self.size += bytes as u64;
        if self.size > self.size_limit { Err(self.too_large()) } else { Ok(()) }
    }

    /// How many more bytes of text are allowed.
    pub(crate) fn room(&self) -> u64 {
        self.size_limit.saturating_sub(self.size)
    }

    pub(crate) fn too_large(&self) -> Skip {
        Skip::exceeds("the text", self.size_limit)
    }

    fn cells(&mut self) -> Option<&mut Cells> {
        match self.open.last_mut() {
            Some(Open::Table(cells)) => Some(cells),
            _ => None,
        }
    }

    fn flow(&mut self) -> &mut Flow {
        match self.open.last_mut() {
            Some(Open::Aside(flow)) => flow,
            Some(Open::Table(cells)) => &mut cells.flow,
            None => &mut self.body,
        }
    }
}

/// The location under a heading of this text, unless it is blank.
pub(crate) fn heading(text: &str) -> Option<Location> {
    let title = normalize(text).split_whitespace().collect::<Vec<_>>().join(" ");
    (!title.is_empty()).then(|| Location::Heading(title.chars().take(HEADING_CHARS).collect()))
}

fn normalize_name(location: Location) -> Location {
    match location {
        Location::Sheet(name) => Location::Sheet(normalize(name.trim_end())),
        Location::Attachment(name) => Location::Attachment(normalize(name.trim_end())),
        other => other,
    }
}
