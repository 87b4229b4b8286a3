//! Reading a file's text.

mod excerpt;

use std::fmt;
use std::fs;
use std::num::ParseIntError;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jipsa_extract::Format;

use self::excerpt::Piece;
use crate::search::{Occurrence, Query, confine, windows};
use crate::store::{Content, Stamp};
use crate::{Error, Index, Location, Result, update};

/// A place in a file's text. It can be written as text and parsed back. If the file has changed
/// since, it is some place nearby.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor(pub(crate) usize);

/// A part of a file's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Excerpt {
    /// The file, with links resolved.
    pub path: PathBuf,
    /// The text.
    pub text: String,
    /// Where in the file it begins.
    pub location: Option<Location>,
    /// Where to read on, unless this was the end or the last match.
    pub next_cursor: Option<Cursor>,
}

/// The words that announce a location within a text. `None` is a part that has no location.
pub type Mark<'a> = &'a dyn Fn(Option<&Location>) -> String;

impl Index {
    /// Up to `max_chars` characters of a file as it is now, from `cursor` or from the top.
    ///
    /// With a `query`, they are the passages from there on that match it best, in their order and
    /// with `…` between them; the text is empty if none does.
    ///
    /// Each passage, and each change of location, starts with its `mark`. Marks count as characters.
    pub fn read(
        &self,
        path: &Path,
        cursor: Option<Cursor>,
        query: Option<&str>,
        max_chars: usize,
        mark: Mark<'_>,
    ) -> Result<Excerpt> {
        let path = self.admit(path)?;
        let content = self.current_content(&path)?;
        let from = content.text.floor_char_boundary(cursor.unwrap_or_default().0);
        let max_chars = max_chars.max(1);

        let (pieces, next, gap) = match query.map(Query::new).filter(|it| !it.terms.is_empty()) {
            Some(query) => {
                let mut matches = self.matches(&content, &query)?;
                matches.retain(|focus| focus.start >= from);
                let (pieces, next) = excerpt::around(&content, &matches, max_chars, mark);
                (pieces, next, excerpt::GAP)
            }
            None => {
                let (pieces, next) = excerpt::onward(&content, from, max_chars, mark);
                (pieces, next, "")
            }
        };
        let text = |Piece { mark, span }| mark + &content.text[span];
        Ok(Excerpt {
            path,
            location: pieces.first().and_then(|it| content.section(it.span.start).1.cloned()),
            text: pieces.into_iter().map(text).collect::<Vec<_>>().join(gap),
            next_cursor: next.map(Cursor),
        })
    }

    /// The stored text if the file hasn't changed, which spares reading a book for every page.
    fn current_content(&self, path: &Path) -> Result<Content> {
        let metadata = fs::metadata(path).map_err(Error::io(path))?;
        if Format::of(path).is_none() || !metadata.is_file() {
            return Err(Error::NoReader(path.to_owned()));
        }
        let stored = self.consult(|snapshot| {
            let file = snapshot.get(path).filter(|file| file.stamp == Stamp::from(&metadata));
            file.filter(|file| file.text().is_some()).map(|file| snapshot.content(file)).transpose()
        })?;
        let extract = || match update::extract(&mut self.settings.extractor(), path, &metadata) {
            Ok(content) => content.ok_or_else(|| Error::Secret(path.to_owned())),
            Err(reason) => Err(Error::NoText { path: path.to_owned(), reason }),
        };
        stored.map_or_else(extract, Ok)
    }

    /// The places that match, best first: by words, or by meaning if no word does.
    fn matches(&self, content: &Content, query: &Query) -> Result<Vec<Range<usize>>> {
        let occurrences = query.occurrences(&content.text);
        let found: Vec<_> =
            occurrences.map(|(span, term)| Occurrence { at: span.start, term }).collect();
        let mut matches: Vec<_> = if found.iter().any(|it| query.terms[it.term].is_telling) {
            let shares = shares(query, &found);
            let windows = windows(query, &shares, &found).filter(|window| window.coverage > 0.0);
            windows.map(|window| (window.merit(), window.span)).collect()
        } else {
            let passages = self.close_passages(query, content.summary().id)?;
            passages.into_iter().map(|(start, cosine)| (cosine, start..start)).collect()
        };
        matches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let floor = matches.first().map_or(0.0, |(best, _)| best * 0.4);
        let good = matches.into_iter().take_while(|it| it.0 >= floor);
        Ok(good.map(|(_, span)| confine(content, query, span)).collect())
    }
}

/// Each term's share of the query. Within one text, the rarer it is there the more it tells.
fn shares(query: &Query, found: &[Occurrence]) -> Vec<f32> {
    let mut counts = vec![0.0_f32; query.terms.len()];
    found.iter().for_each(|occurrence| counts[occurrence.term] += 1.0);
    let terms = query.terms.iter().zip(counts);
    let worths: Vec<f32> = terms.map(|(term, count)| term.weight / (count + 2.0).ln()).collect();
    let total: f32 = worths.iter().sum();
    worths.into_iter().map(|worth| worth / total).collect()
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Cursor {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}
