//! A file's text as it is now: from the index where that spares reading a book for every page.

use std::fs;
use std::ops::Range;
use std::path::Path;

use jipsa_extract::Format;

use crate::search::{Occurrence, Query};
use crate::store::{Content, File, LONGEST_WHOLE, OPENING, Portion, Snapshot, Stamp};
use crate::{Error, Index, Result};

/// A portion of a text, and where a query's terms stand in it if the index has told.
type Loaded = (Portion, Option<Vec<Occurrence>>);

impl Index {
    /// The text at `page`, or wherever it may match a `query`.
    pub(super) fn current_text(
        &self,
        path: &Path,
        page: Range<usize>,
        query: Option<&Query>,
    ) -> Result<Loaded> {
        let metadata = fs::metadata(path).map_err(Error::io(path))?;
        if Format::of(path).is_none() || !metadata.is_file() {
            return Err(Error::NoReader(path.to_owned()));
        }
        let stored = |is_good: &dyn Fn(&File<'_>) -> bool| {
            self.consult(|snapshot| {
                let file = snapshot.get(path).filter(|file| file.text().is_some() && is_good(file));
                file.map(|file| load(snapshot, file, page.clone(), query)).transpose()
            })
        };
        let stamp = Stamp::from(&metadata);
        if let Some(loaded) = stored(&|file| file.is_current(stamp) && !file.lacks_pages())? {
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
                stored(&|file| Some(file.entry()) != known.as_ref() && !file.lacks_pages())?
            {
                return Ok(loaded);
            }
        }
        match self.read_whole(path, &metadata).map(|document| Content::new(document, path)) {
            Ok(Some(content)) => Ok((Portion::whole(content), None)),
            Ok(None) => Err(Error::Secret(path.to_owned())),
            Err(reason) => Err(Error::NoText { path: path.to_owned(), reason }),
        }
    }
}

fn load(
    snapshot: &Snapshot,
    file: File<'_>,
    page: Range<usize>,
    query: Option<&Query>,
) -> Result<Loaded> {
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
