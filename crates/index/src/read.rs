//! Reading a file's text, with the same care for secrets that the crawl takes.

use std::fmt;
use std::fs;
use std::num::ParseIntError;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jipsa_extract::Format;
use jipsa_platform::files;

use crate::crawl::{clutter, secrets};
use crate::scope::resolve;
use crate::search::{Occurrence, Query, frame, windows};
use crate::store::{Content, Stamp};
use crate::{Error, Index, Location, Result, update};

/// The bytes of a matching passage, with the sentences around it.
const PASSAGE: usize = 700;
/// What stands between passages.
const GAP: &str = "\n\n…\n\n";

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

impl Index {
    /// Up to `max_chars` characters of a file as it is now, from `cursor` or from the top.
    ///
    /// With a `query`, they are the passages from there on that match it best, in their order and
    /// with `…` between them; the text is empty if none does.
    pub fn read(
        &self,
        path: &Path,
        cursor: Option<Cursor>,
        query: Option<&str>,
        max_chars: usize,
    ) -> Result<Excerpt> {
        let path = self.admit(path)?;
        let content = self.current_content(&path)?;
        let text = &content.text;
        let from = text.floor_char_boundary(cursor.unwrap_or_default().0);
        let max_chars = max_chars.max(1);

        let (spans, next) = match query.map(Query::new).filter(|query| !query.terms.is_empty()) {
            Some(query) => {
                let mut matches = self.matches(&content, &query)?;
                matches.retain(|focus| focus.start >= from);
                select(&content, &matches, max_chars)
            }
            None => {
                let end = from + page(&text[from..], max_chars).len();
                (Vec::from_iter(Some(from..end)), (end < text.len()).then_some(end))
            }
        };
        Ok(Excerpt {
            path,
            location: spans.first().and_then(|span| content.section(span.start).1.cloned()),
            text: spans.into_iter().map(|span| &text[span]).collect::<Vec<_>>().join(GAP),
            next_cursor: next.map(Cursor),
        })
    }

    /// Resolves the links in `path`, and returns it if it is an indexed folder or something in one
    /// that is neither hidden, private nor named like a secret.
    pub fn admit(&self, path: &Path) -> Result<PathBuf> {
        let roots = self.roots.load()?;
        // Whether something exists outside the folders is nothing to give away either.
        let outside = || Error::Outside(path.to_owned());
        let path = match dunce::canonicalize(path) {
            Ok(path) => path,
            Err(_) if roots.owner(&resolve(path)).is_none() => return Err(outside()),
            Err(cause) => return Err(Error::io(path)(cause)),
        };
        let root = roots.owner(&path).ok_or_else(outside)?;
        let is_hidden = |path: &Path| {
            path.file_name().is_some_and(clutter::is_hidden)
                || fs::metadata(path).is_ok_and(|it| files::is_hidden(&it))
        };
        if path.ancestors().take_while(|it| *it != root.path).any(is_hidden)
            || self.settings.is_private(&path, &root.path)
            || secrets::is_in_store(&path)
            || path.is_file() && secrets::is_file(&path)
        {
            return Err(Error::Secret(path));
        }
        Ok(path)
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
        Ok(matches.into_iter().take_while(|it| it.0 >= floor).map(|(_, span)| span).collect())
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

/// The passages around the best of `matches` that fit in `max_chars`, in the order of the text,
/// and where they end if more matches follow.
fn select(
    content: &Content,
    matches: &[Range<usize>],
    max_chars: usize,
) -> (Vec<Range<usize>>, Option<usize>) {
    let text = &content.text;
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut room = max_chars;
    for focus in matches {
        let (mut free, _) = content.section(focus.start);
        if spans.iter().any(|span| span.contains(&focus.start)) {
            continue;
        }
        for span in &spans {
            if span.end <= focus.start {
                free.start = free.start.max(span.end);
            } else {
                free.end = free.end.min(span.start);
            }
        }
        let mut span = frame(text, free, focus.clone(), PASSAGE.min(max_chars.max(4)));
        if spans.is_empty() {
            span.end = span.start + page(&text[span.clone()], room).len();
        }
        let Some(left) = room.checked_sub(text[span.clone()].chars().count()) else { break };
        room = left.saturating_sub(GAP.chars().count());
        spans.push(span);
    }
    spans.sort_by_key(|span| span.start);
    let end = spans.last().map(|span| span.end);
    (spans, end.filter(|&end| matches.iter().any(|focus| focus.start >= end)))
}

/// The start of `text`, ending after a word if that gives up little.
fn page(text: &str, max_chars: usize) -> &str {
    let Some((limit, _)) = text.char_indices().nth(max_chars) else { return text };
    let space = text[..limit].rfind([' ', '\n']).filter(|&space| space > limit / 4 * 3);
    &text[..space.map_or(limit, |space| space + 1)]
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
