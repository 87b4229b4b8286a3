//! Reading a file's text.

mod current;
mod cursor;
mod matches;
mod page;
mod passages;
mod piece;
mod verbatim;

use std::path::{Path, PathBuf};

use self::current::Loaded;
pub use self::cursor::Cursor;
use self::piece::{Piece, Selection};
use crate::search::Query;
use crate::store::Content;
use crate::{Index, Location, Result, blots};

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
    /// If it holds a part of a table: how many more rows there are to read, or that match.
    pub more_rows: Option<usize>,
    /// Whether the text is the whole file, character for character.
    pub is_verbatim: bool,
    /// The excerpt for anyone but the user, if it shows a secret.
    pub concealed: Option<Box<Excerpt>>,
}

/// The words that announce something within a text.
pub type Mark<'a> = &'a dyn Fn(Landmark<'_>) -> String;

/// What is announced within a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Landmark<'a> {
    /// A location, or a part that has none.
    Place(Option<&'a Location>),
    /// Some rows of a table, which follow under its header.
    TablePart(TablePart),
}

/// Which rows of a table are given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TablePart {
    /// A run of rows, counted from 1 below the header.
    Rows {
        /// The first that is given.
        first: usize,
        /// The last that is given.
        last: usize,
        /// How many the table has.
        all: usize,
    },
    /// Rows that match a query.
    Matches {
        /// How many are given.
        here: usize,
        /// How many match.
        all: usize,
        /// How many the next cursor leads to.
        more: usize,
    },
}

impl Index {
    /// Up to `max_chars` characters of a file as it is now, from `cursor` or from the top.
    ///
    /// With a `query`, they are the passages from there on that match it best, in their order and
    /// with `…` between them; the text is empty if none does.
    ///
    /// Each passage, each change of location and each part of a table starts with its `mark`, and
    /// marks count as characters. Rows come whole and under their header, at least one at a time.
    /// A text file that fits is given as it is written, with no marks.
    ///
    /// If OCR has yet to read some pages, a last line of the first and the last excerpt says so.
    pub fn read(
        &self,
        path: &Path,
        cursor: Option<Cursor>,
        query: Option<&str>,
        max_chars: usize,
        mark: Mark<'_>,
    ) -> Result<Excerpt> {
        let path = self.admit(path)?;
        let query = query.map(Query::new).filter(|it| !it.terms.is_empty());
        let is_first = cursor.is_none();
        let (cursor, max_chars) = (cursor.unwrap_or_default(), max_chars.max(1));
        let page = cursor.offset
            ..cursor.offset.saturating_add(max_chars.saturating_mul(char::MAX.len_utf8()));
        let Loaded { portion, occurrences, remark } =
            self.current_text(&path, page, query.as_ref(), is_first && query.is_none())?;
        let content = &portion.content;
        let wants_all = query.is_none() && cursor.offset == 0;
        let source = wants_all.then(|| verbatim::source(&path, &content.text, max_chars)).flatten();
        let matches = query.map(|query| self.matches(content, &query, occurrences)).transpose()?;
        let inner = Cursor { offset: portion.inner(cursor.offset), ..cursor };
        let quoting = |content: &Content| {
            let Selection { pieces, next, more_rows } = match &matches {
                Some(matches) => passages::passages(content, matches, inner, max_chars, mark),
                None => page::page(content, inner.offset, max_chars, mark),
            };
            let location = pieces.first().and_then(|it| content.section(it.span.start).1);
            let text = |Piece { lead, span }| lead + &content.text[span];
            let mut text = blots::to_marks(&pieces.into_iter().map(text).collect::<String>());
            if let Some(remark) = &remark
                && !text.is_empty()
                && (is_first || next.is_none())
            {
                text = format!("{}\n{remark}", text.trim_end());
            }
            Excerpt {
                path: path.clone(),
                location: location.map(blots::marked),
                text,
                next_cursor: next.map(|it| Cursor { offset: portion.outer(it.offset), ..it }),
                more_rows,
                is_verbatim: false,
                concealed: None,
            }
        };
        let whole = |content: &Content, text: String, is_verbatim| Excerpt {
            path: path.clone(),
            location: content.section(0).1.map(blots::marked),
            text,
            next_cursor: None,
            more_rows: None,
            is_verbatim,
            concealed: None,
        };
        let blotted = content.blotted();
        let (excerpt, concealed) = match source {
            Some(text) => (
                whole(content, text, true),
                blotted.map(|it| whole(&it, blots::to_marks(&it.text), false)),
            ),
            None => (quoting(content), blotted.as_ref().map(quoting)),
        };
        Ok(Excerpt { concealed: concealed.filter(|it| *it != excerpt).map(Box::new), ..excerpt })
    }
}
