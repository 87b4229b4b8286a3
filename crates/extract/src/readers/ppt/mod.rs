//! PowerPoint 97 to 2003, after [MS-PPT]: each slide with its notes and comments.
//!
//! `office_oxide` takes a table with merged cells for loose text boxes.

mod records;
mod shapes;
mod text;

use std::collections::HashMap;

use self::records::Record;
use self::text::Text;
use super::binary::{self, Fields, u32_at, utf16};
use super::numbered;
use crate::draft::Draft;
use crate::{Location, Skip};

// Kinds of records.
const SLIDE_INFO: u16 = 1007;
const PAGE_ENTRY: u16 = 1011;
const STRING: u16 = 4026;
const MARGINS: u16 = 4057;
const PAGE_LIST: u16 = 4080;
const SAVE: u16 = 4085;
const COMMENT: u16 = 12000;

// Instances of the list of pages.
const SLIDES: u16 = 0;
const NOTES: u16 = 2;

/// Stands in the stream of the current user if the file has a password.
const ENCRYPTED: u32 = 0xf3d1_c4df;

pub(super) fn read(bytes: &[u8], draft: &mut Draft) -> Result<(), Skip> {
    let mut file = binary::open(bytes)?;
    let mut stream = |name| file.open_stream(name).map_err(Skip::unreadable);
    let (stream, user) = (stream("PowerPoint Document")?, stream("Current User")?);
    if u32_at(&user, 12) == Some(ENCRYPTED) {
        return Err(Skip::locked());
    }
    let deck = u32_at(&user, 16).and_then(|last_save| Deck::open(&stream, last_save));
    let deck = deck.ok_or_else(|| Skip::unreadable("broken, or older than PowerPoint 97"))?;

    let notes: HashMap<u32, Page> = deck.pages(NOTES).into_iter().map(|it| (it.id, it)).collect();
    for (number, slide) in numbered(deck.pages(SLIDES)) {
        draft.begin(Some(Location::Slide(number)));
        slide.write(draft)?;
        let id = slide.record.and_then(|it| u32_at(it.child(SLIDE_INFO)?.data, 16));
        if let Some(notes) = id.and_then(|id| notes.get(&id)) {
            notes.write(draft)?;
        }
    }
    draft.begin(None);
    deck.document.all(MARGINS).try_for_each(|margins| write_strings(margins, draft))
}

struct Deck<'a> {
    stream: &'a [u8],
    document: Record<'a>,
    /// Where the newest version of each object is.
    offsets: HashMap<u32, u32>,
}

impl<'a> Deck<'a> {
    /// Each save appends the objects that changed, and points back at the save before.
    fn open(stream: &'a [u8], last_save: u32) -> Option<Self> {
        let save = |offset| Record::at(stream, offset).filter(|record| record.kind == SAVE);
        let mut offsets = HashMap::new();
        let mut next = Some(last_save);
        while let Some((offset, save)) = next.and_then(|offset| Some((offset, save(offset)?))) {
            let mut directory = Fields(Record::at(stream, u32_at(save.data, 12)?)?.data);
            while let Some(entry) = directory.u32() {
                for id in (entry & 0xf_ffff..).take(entry as usize >> 20) {
                    offsets.entry(id).or_insert(directory.u32()?);
                }
            }
            next = u32_at(save.data, 8).filter(|&before| before < offset);
        }
        let document = Record::at(stream, *offsets.get(&u32_at(save(last_save)?.data, 16)?)?)?;
        Some(Self { stream, document, offsets })
    }

    fn pages(&self, instance: u16) -> Vec<Page<'a>> {
        let lists = self.document.all(PAGE_LIST).filter(|list| list.instance == instance);
        let records: Vec<Record> = lists.flat_map(Record::children).collect();
        let page = |records: &[Record<'a>]| {
            let offset = self.offsets.get(&u32_at(records[0].data, 0)?);
            Some(Page {
                id: u32_at(records[0].data, 12)?,
                record: offset.and_then(|&offset| Record::at(self.stream, offset)),
                outline: Text::all_in(records.iter().copied()),
            })
        };
        records.chunk_by(|_, next| next.kind != PAGE_ENTRY).filter_map(page).collect()
    }
}

/// A slide, or the notes of one.
struct Page<'a> {
    id: u32,
    record: Option<Record<'a>>,
    /// The texts of its placeholders, which shapes refer to by index.
    outline: Vec<Text<'a>>,
}

impl Page<'_> {
    fn write(&self, draft: &mut Draft) -> Result<(), Skip> {
        let Some(record) = self.record else {
            return self.outline.iter().try_for_each(|text| text.write(&[], draft));
        };
        shapes::write(record, &self.outline, draft)?;
        record.all(MARGINS).try_for_each(|margins| write_strings(margins, draft))?;
        // A comment's other strings name its author.
        let strings = record.additions(COMMENT).flat_map(|comment| comment.all(STRING));
        strings.filter(|it| it.instance == 1).try_for_each(|it| draft.push_line(&utf16(it.data)))
    }
}

fn write_strings(holder: Record, draft: &mut Draft) -> Result<(), Skip> {
    holder.all(STRING).try_for_each(|string| draft.push_line(&utf16(string.data)))
}
