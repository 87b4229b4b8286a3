//! A file's text as it is now: from the index where that spares reading a book for every page.

use std::cell::LazyCell;
use std::fs;
use std::ops::Range;
use std::path::Path;

use jipsa_extract::Format;

use crate::search::{Occurrence, Query};
use crate::store::{Content, File, LONGEST_WHOLE, OPENING, Portion, Snapshot, Stamp};
use crate::{Error, Index, Result, Skip};

/// A portion of a text.
pub(super) struct Loaded {
    pub(super) portion: Portion,
    /// Where a query's terms stand in it, if the index has told.
    pub(super) occurrences: Option<Vec<Occurrence>>,
    /// What to say if scanned pages are missing. Being no part of the text, it moves no cursor.
    pub(super) remark: Option<String>,
}

impl Index {
    /// The text at `page`, or wherever it may match a `query`.
    ///
    /// Cursors are places in the stored text, which a newly recognized page would shift. So a text
    /// that lacks pages gets them only when it is read `from_the_top`.
    pub(super) fn current_text(
        &self,
        path: &Path,
        page: Range<usize>,
        query: Option<&Query>,
        from_the_top: bool,
    ) -> Result<Loaded> {
        let metadata = fs::metadata(path).map_err(Error::io(path))?;
        if Format::of(path).is_none() || !metadata.is_file() {
            return Err(Error::NoReader(path.to_owned()));
        }
        let obstacle = LazyCell::new(|| self.ocr_obstacle());
        let stored = |is_good: &dyn Fn(&File<'_>) -> bool| {
            self.consult(|snapshot| {
                let file = snapshot.get(path).filter(|file| file.text().is_some() && is_good(file));
                let Some(file) = file else { return Ok(None) };
                let (portion, occurrences) = load(snapshot, file, page.clone(), query)?;
                let remark = file.lacks_pages().then(|| unread_pages(obstacle.as_ref()));
                Ok(Some(Loaded { portion, occurrences, remark }))
            })
        };
        let will_do = |file: &File<'_>| !file.lacks_pages() || !from_the_top || obstacle.is_some();
        let stamp = Stamp::from(&metadata);
        if let Some(loaded) = stored(&|file| file.is_current(stamp) && will_do(file))? {
            return Ok(loaded);
        }
        // Storing a long text pays if most of it is there already, or more pages are to be read.
        let known = self.consult(|snapshot| Ok(snapshot.get(path).map(|it| it.entry().clone())))?;
        let is_long = metadata.len() > LONGEST_WHOLE as u64;
        if is_long && (page.start > 0 || known.as_ref().is_some_and(|it| it.is_in_parts())) {
            if let Err(error) = self.read_now(path) {
                tracing::debug!(%error, "cannot index");
            }
            // It may have grown once more since.
            if let Some(loaded) =
                stored(&|file| Some(file.entry()) != known.as_ref() && will_do(file))?
            {
                return Ok(loaded);
            }
        }
        let no_text = |reason| Error::NoText { path: path.to_owned(), reason };
        let whole = self.read_whole(path, &metadata).map_err(no_text)?;
        // The next cursor will meet what the index has taken from this reading.
        let is_renewed =
            |file: &File<'_>| file.is_current(stamp) && Some(file.entry()) != known.as_ref();
        if let Some(loaded) = stored(&is_renewed)? {
            return Ok(loaded);
        }
        let remark = whole.lacks_pages.then(|| unread_pages(whole.obstacle.as_ref()));
        let content = Content::new(whole.document, path);
        let content = content.ok_or_else(|| Error::Secret(path.to_owned()))?;
        Ok(Loaded { portion: Portion::whole(content), occurrences: None, remark })
    }
}

fn unread_pages(obstacle: Option<&Skip>) -> String {
    let cause = obstacle.map_or("reading the file from its top goes on with them", Skip::detail);
    format!("[OCR has not read all of the file's scanned pages; {cause}]")
}

fn load(
    snapshot: &Snapshot,
    file: File<'_>,
    page: Range<usize>,
    query: Option<&Query>,
) -> Result<(Portion, Option<Vec<Occurrence>>)> {
    let Some(query) = query else { return Ok((snapshot.portion(file, page)?, None)) };
    let terms: Vec<_> = query.terms.iter().map(|term| term.text.as_str()).collect();
    let found = snapshot.occurrences(&[file], &terms, usize::MAX)?.concat();
    let telling = found.iter().filter(|it| query.terms[it.term].is_telling);
    let portion = match telling.map(|it| it.at..it.at).collect::<Vec<_>>().as_slice() {
        // Only its meaning can match.
        [] => snapshot.portion(file, 0..OPENING)?,
        places => snapshot.portion_around(file, places)?,
    };
    let found = found.into_iter().filter(|it| portion.contains(it.at));
    let found = found.map(|it| Occurrence { at: portion.inner(it.at), ..it }).collect();
    Ok((portion, Some(found)))
}
