//! Running text with the tables that interrupt it: the content of a section, a note or a cell.

use std::mem;

use super::normalize::normalize;
use super::style::Style;
use crate::Table;

/// What separates two pieces of text. Where several meet, the greatest stands for all.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    #[default]
    None,
    Space,
    Line,
}

/// Whole lines.
pub(super) enum Block {
    Text(String),
    Heading(String),
    /// Text in its final form, and the tables in it.
    Tables(String, Vec<Table>),
}

#[derive(Default)]
pub(super) struct Flow {
    blocks: Vec<Block>,
    /// The block being written, and the gap that is due before more of it.
    text: String,
    gap: Gap,
    /// The style of `text` from `run_start` on, which is not yet shown in it.
    style: Style,
    run_start: usize,
}

impl Flow {
    pub(super) fn push(&mut self, text: &str, style: Style) {
        if text.is_empty() {
            return;
        }
        if style != self.style {
            self.end_run();
            self.style = style;
        }
        self.text.push_str(match mem::take(&mut self.gap) {
            _ if self.text.is_empty() => "",
            Gap::None => "",
            Gap::Space => " ",
            Gap::Line => "\n",
        });
        self.text.push_str(text);
    }

    pub(super) fn gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub(super) fn push_block(&mut self, block: Block) {
        self.end_block(Block::Text);
        self.blocks.push(block);
    }

    /// The text of the block being written.
    pub(super) fn text(&mut self) -> &str {
        self.end_run();
        &self.text
    }

    pub(super) fn end_block(&mut self, kind: fn(String) -> Block) {
        self.end_run();
        self.run_start = 0;
        let text = mem::take(&mut self.text);
        if !text.trim_start().is_empty() {
            self.blocks.push(kind(text));
        }
    }

    /// Empties the flow.
    pub(super) fn take(&mut self) -> Vec<Block> {
        self.end_block(Block::Text);
        mem::take(&mut self.blocks)
    }

    fn end_run(&mut self) {
        self.style.show(&mut self.text, self.run_start);
        self.run_start = self.text.len();
    }
}

/// The final text of `blocks`, and the tables in it.
pub(super) fn join(blocks: impl Iterator<Item = Block>) -> (String, Vec<Table>) {
    let (mut joined, mut all_tables) = (String::new(), Vec::new());
    for block in blocks {
        let (text, tables) = match block {
            Block::Text(text) | Block::Heading(text) => (trim(normalize(&text)), Vec::new()),
            Block::Tables(text, tables) => (text, tables),
        };
        if joined.is_empty() {
            (joined, all_tables) = (text, tables);
        } else if !text.is_empty() {
            joined.push('\n');
            all_tables.extend(tables.into_iter().map(|table| table.shifted(joined.len())));
            joined.push_str(&text);
        }
    }
    (joined, all_tables)
}

/// Keeps the indent of the first line.
fn trim(mut text: String) -> String {
    text.truncate(text.trim_end().len());
    text.drain(..text.len() - text.trim_start_matches('\n').len());
    text
}
