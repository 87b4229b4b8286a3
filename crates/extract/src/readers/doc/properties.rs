//! The formats of paragraphs and characters, which a Word file gives as lists of changes.

use std::iter;

use crate::draft::{Script, Style};
use crate::readers::binary::{Fields, u16_at, u16s, u32_at};
use crate::readers::nesting::CellShape;

// Changes to a paragraph.
const IN_TABLE: u16 = 0x2416;
const ENDS_ROW: u16 = 0x2417;
const ENDS_INNER_CELL: u16 = 0x244b;
const ENDS_INNER_ROW: u16 = 0x244c;
const LIST_LEVEL: u16 = 0x260a;
const OUTLINE_LEVEL: u16 = 0x2640;
const LIST: u16 = 0x460b;
const MORE_FOR_TABLE: u16 = 0x646b;
const MORE: u16 = 0x6646;
const TABLE_DEPTH: u16 = 0x6649;
const CELLS: u16 = 0xd608;
const MERGE_DOWN: u16 = 0xd62b;

// Changes to characters.
const DELETED: u16 = 0x0800;
const STRUCK: u16 = 0x0837;
const HIDDEN: u16 = 0x083c;
const SCRIPT: u16 = 0x2a48;
const STRUCK_TWICE: u16 = 0x2a53;
const CHARACTER_STYLE: u16 = 0x4a30;

/// How far a chain of styles or of lists of changes is followed, since it may be a circle.
const MAX_LINKS: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Paragraph {
    pub(super) is_heading: bool,
    pub(super) list: u32,
    pub(super) level: usize,
    pub(super) table_depth: usize,
    pub(super) ends_inner_cell: bool,
    pub(super) ends_row: bool,
    pub(super) cells: Vec<CellShape>,
    /// What its style gives its characters.
    pub(super) character: Character,
}

impl Paragraph {
    /// Changes that don't fit on their page are in the stream `data`.
    pub(super) fn apply(&mut self, list: &[u8], data: &[u8]) {
        let mut next = Some(list);
        for _ in 0..MAX_LINKS {
            let Some(offset) = next.and_then(|list| self.apply_own(list)) else { break };
            next = data.get(offset as usize..).and_then(|rest| Fields(rest).sized());
        }
    }

    /// Gives the offset of the further changes, if there are any.
    fn apply_own(&mut self, list: &[u8]) -> Option<u32> {
        let mut more = None;
        for (code, value) in changes(list) {
            let byte = value.first().copied().unwrap_or(0);
            match code {
                IN_TABLE => self.table_depth = self.table_depth.max(byte.min(1).into()),
                TABLE_DEPTH => self.table_depth = byte.into(),
                ENDS_ROW | ENDS_INNER_ROW => self.ends_row = byte != 0,
                ENDS_INNER_CELL => self.ends_inner_cell = byte != 0,
                LIST => self.list = (u16_at(value, 0).unwrap_or(0) as i16).unsigned_abs().into(),
                LIST_LEVEL => self.level = byte.into(),
                OUTLINE_LEVEL => self.is_heading = byte < 9,
                CELLS => self.cells = cells(value).unwrap_or_default(),
                MERGE_DOWN => {
                    if let Some(cell) = self.cells.get_mut(usize::from(byte)) {
                        cell.continues = value.get(1) == Some(&1);
                    }
                }
                MORE | MORE_FOR_TABLE => more = u32_at(value, 0),
                _ => {}
            }
        }
        more
    }
}

/// A row has the count of its cells, their edges, and twenty bytes for each.
fn cells(row: &[u8]) -> Option<Vec<CellShape>> {
    let mut fields = Fields(row);
    let count = usize::from(fields.u8()?);
    let edges = u16s(fields.take(2 * (count + 1))?).take(count);
    let shape = |(index, left)| CellShape {
        left: (left as i16).into(),
        continues: u16_at(fields.0, 20 * index).is_some_and(|flags| (flags >> 5) & 3 == 1),
    };
    Some(edges.enumerate().map(shape).collect())
}

#[derive(Clone, Copy, Default)]
pub(super) struct Character {
    deleted: bool,
    hidden: bool,
    struck: bool,
    struck_twice: bool,
    script: Script,
}

impl Character {
    pub(super) fn apply(&mut self, list: &[u8], styles: &Styles) {
        for (code, value) in changes(list) {
            // A switch is set, cleared, left as the style has it, or set to the opposite.
            let switch = |flag: &mut bool| match value {
                [0x80] => {}
                [0x81] => *flag = !*flag,
                _ => *flag = value != [0],
            };
            match code {
                DELETED => switch(&mut self.deleted),
                HIDDEN => switch(&mut self.hidden),
                STRUCK => switch(&mut self.struck),
                STRUCK_TWICE => switch(&mut self.struck_twice),
                SCRIPT if value == [1] => self.script = Script::Super,
                SCRIPT if value == [2] => self.script = Script::Sub,
                SCRIPT => self.script = Script::Normal,
                CHARACTER_STYLE => styles.apply_to(self, u16_at(value, 0).unwrap_or(0)),
                _ => {}
            }
        }
    }

    /// `None` if the characters aren't shown.
    pub(super) fn style(&self) -> Option<Style> {
        let style = Style { struck: self.struck || self.struck_twice, script: self.script };
        (!self.deleted && !self.hidden).then_some(style)
    }
}

/// The codes and values in a list of changes. A code's top bits give the size of its value.
fn changes(list: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut fields = Fields(list);
    iter::from_fn(move || {
        let code = fields.u16()?;
        let size = match code >> 13 {
            0 | 1 => 1,
            2 | 4 | 5 => 2,
            3 => 4,
            7 => 3,
            _ if code == CELLS => usize::from(fields.u16()?).checked_sub(1)?,
            _ => fields.u8()?.into(),
        };
        Some((code, fields.take(size)?))
    })
}

/// The styles, by index.
#[derive(Default)]
pub(super) struct Styles(Vec<Definition>);

#[derive(Default)]
struct Definition {
    base: Option<u16>,
    is_heading: bool,
    paragraph: Vec<u8>,
    character: Vec<u8>,
}

impl Styles {
    pub(super) fn parse(part: &[u8]) -> Option<Self> {
        let mut fields = Fields(part);
        let header = fields.sized()?;
        let (count, fixed_size) = (u16_at(header, 0)?, u16_at(header, 2)?);
        let records = iter::from_fn(|| fields.sized()).take(count.into());
        Some(Self(records.map(|it| definition(it, fixed_size).unwrap_or_default()).collect()))
    }

    pub(super) fn paragraph(&self, index: u16) -> Paragraph {
        let mut paragraph = Paragraph::default();
        for style in self.lineage(index) {
            paragraph.is_heading |= style.is_heading;
            paragraph.apply(&style.paragraph, &[]);
        }
        self.apply_to(&mut paragraph.character, index);
        paragraph
    }

    fn apply_to(&self, character: &mut Character, index: u16) {
        self.lineage(index).for_each(|style| character.apply(&style.character, &Self::default()));
    }

    /// A style after its bases.
    fn lineage(&self, index: u16) -> impl Iterator<Item = &Definition> {
        let get = |index: u16| self.0.get(usize::from(index));
        let chain = iter::successors(get(index), |style| get(style.base?));
        chain.take(MAX_LINKS).collect::<Vec<_>>().into_iter().rev()
    }
}

fn definition(record: &[u8], fixed_size: u16) -> Option<Definition> {
    const OF_PARAGRAPHS: u16 = 1;
    const OF_CHARACTERS: u16 = 2;
    let (built_in, kind_and_base) = (u16_at(record, 0)? & 0xfff, u16_at(record, 2)?);
    let mut fields = Fields(record.get(fixed_size.into()..)?);
    // The name, and the zero that ends it.
    fields.string().zip(fields.u16())?;
    let mut padded = || {
        let list = fields.sized()?;
        fields.take(list.len() % 2);
        Some(list)
    };
    let paragraph = match kind_and_base & 0xf {
        OF_PARAGRAPHS => padded()?.get(2..).unwrap_or_default(),
        OF_CHARACTERS => &[],
        _ => return None,
    };
    Some(Definition {
        base: Some(kind_and_base >> 4),
        is_heading: (1..=9).contains(&built_in),
        paragraph: paragraph.into(),
        character: padded().unwrap_or_default().into(),
    })
}
