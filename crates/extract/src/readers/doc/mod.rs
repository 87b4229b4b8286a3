//! Word 97 to 2003, after [MS-DOC]. `office_oxide` keeps the numbers of paragraphs to itself, so it
//! reads only the older files.

mod file;
mod lists;
mod properties;
mod story;

use std::io::Cursor;

use office_oxide::doc::{DocDocument, DocError};

use self::file::{File, Streams};
use super::binary::{self, CompoundFile, u16_at};
use crate::Skip;
use crate::draft::Draft;

/// What the main stream starts with, from Word 97 on.
const WORD_97: u16 = 0xa5ec;

// Flags in its header.
const ENCRYPTED: u16 = 1 << 8;
const SECOND_TABLE: u16 = 1 << 9;

pub(super) fn read(bytes: &[u8], draft: &mut Draft) -> Result<(), Skip> {
    let Ok(mut compound) = binary::open(bytes) else { return read_older(bytes, draft) };
    let Some(streams) = open(&mut compound, "")? else { return read_older(bytes, draft) };
    read_streams(&streams, draft)?;

    // The storages of embedded objects are named by a number after an underscore.
    let names = compound.entries().iter().map(|entry| &entry.name).filter(|it| it.starts_with('_'));
    for folder in names.map(|name| format!("ObjectPool/{name}/")).collect::<Vec<_>>() {
        if let Ok(Some(streams)) = open(&mut compound, &folder) {
            read_streams(&streams, draft)?;
        }
    }
    Ok(())
}

/// The streams of the document in `folder`, unless there is none from Word 97 or later.
fn open(compound: &mut CompoundFile, folder: &str) -> Result<Option<Streams>, Skip> {
    let mut stream = |name| compound.open_stream_by_path(&format!("{folder}{name}"));
    let main = stream("WordDocument").unwrap_or_default();
    let (Some(WORD_97), Some(flags)) = (u16_at(&main, 0), u16_at(&main, 10)) else {
        return Ok(None);
    };
    if flags & ENCRYPTED != 0 {
        return Err(Skip::locked());
    }
    let table = stream(if flags & SECOND_TABLE == 0 { "0Table" } else { "1Table" });
    let data = stream("Data").unwrap_or_default();
    Ok(Some(Streams { main, table: table.map_err(Skip::unreadable)?, data }))
}

fn read_streams(streams: &Streams, draft: &mut Draft) -> Result<(), Skip> {
    let file = File::parse(streams).ok_or_else(|| Skip::unreadable("the document is cut short"))?;
    let mut lists = lists::parse(&file).unwrap_or_default();
    let mut stories = file.stories();
    story::read(&file, stories.next().unwrap_or_default(), &mut lists, draft)?;
    draft.begin(None);
    draft.begin_aside();
    stories.try_for_each(|story| story::read(&file, story, &mut lists, draft))?;
    draft.end_aside()
}

fn read_older(bytes: &[u8], draft: &mut Draft) -> Result<(), Skip> {
    match DocDocument::from_reader(Cursor::new(bytes)) {
        Ok(document) => draft.push(&document.plain_text()),
        Err(DocError::Encrypted) => Err(Skip::locked()),
        Err(other) => Err(Skip::unreadable(other)),
    }
}
