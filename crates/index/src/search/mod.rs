//! Search by what files say: their words, their names and their meaning, in one ranking.

mod meaning;
mod query;
mod rank;
mod snippet;
mod windows;
mod words;

use std::path::PathBuf;
use std::{panic, thread};

use jiff::Timestamp;
use rayon::prelude::*;

pub(crate) use self::meaning::Interpreter;
pub(crate) use self::query::Query;
use self::rank::Ranked;
pub use self::snippet::Snippet;
pub(crate) use self::snippet::{confine, frame};
pub(crate) use self::windows::{Occurrence, windows};
use self::words::Words;
use crate::store::{Content, File, Snapshot};
use crate::{Cursor, Error, Filters, Index, Lack, Location, Result, blots};

/// The answer to a search.
#[derive(Debug)]
pub struct Hits {
    /// One hit for each file, best first.
    pub hits: Vec<Hit>,
    /// If no file matches, up to three that come closest. They are only guesses.
    pub near: Vec<Hit>,
    /// What part meaning played.
    pub meaning: Meaning,
    /// How many of the files searched were known by name alone, having yet to be read.
    pub unread: usize,
    /// How many files were searched as an earlier version of Jipsa had read them.
    pub outdated: usize,
}

/// A file that matches, and its best passage.
#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    /// The file.
    pub path: PathBuf,
    /// Its name, fit to be shown.
    pub name: String,
    /// The passage. It is empty if the file has no text.
    pub snippet: Snippet,
    /// Where in the file the passage is.
    pub location: Option<Location>,
    /// Has [`Index::read`] start at the passage.
    pub cursor: Cursor,
    /// When the file was last modified.
    pub modified: Timestamp,
    /// Whether it has been deleted or unplugged since it was indexed. Such files come last.
    pub is_away: bool,
    /// Higher is better. Near 1 or above, the file has all that was asked for.
    pub score: f32,
    /// The hit for anyone but the user, if it shows a secret.
    pub concealed: Option<Box<Hit>>,
}

/// What part meaning played in a search.
#[derive(Debug)]
pub enum Meaning {
    /// Every text was judged by its meaning too.
    Used,
    /// Some texts have no vectors, and were judged by their words alone.
    Incomplete {
        /// How many files that is.
        missing: usize,
    },
    /// Only names and words counted.
    Lacking(Lack),
}

impl Index {
    /// The files that best match `query`, which is any text: there is no syntax. A file that has
    /// none of its words is a hit only if it is close in meaning.
    pub fn search(&self, query: &str, filters: &Filters, limit: usize) -> Result<Hits> {
        let query = Query::new(query);
        let (outdated, roots) = (self.renew()?, self.roots.load()?);
        let is_offline = roots.offline_test();
        self.consult(|snapshot| {
            let matches = filters.matcher();
            let files: Vec<File<'_>> = snapshot.visible().filter(|file| matches(file)).collect();
            // Words are scored while the model takes in the query.
            let (words, judged) = thread::scope(|scope| {
                let words = scope.spawn(|| Words::score(snapshot, &query));
                let judged = self.affinities(&query, &files);
                (words.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), judged)
            });
            let words = words.map_err(Error::store(&snapshot.folder))?;
            let (affinities, meaning) = judged?;
            let ranked =
                rank::rank(snapshot, &query, &words, &files, &affinities, &is_offline, limit)?;
            let hits = ranked.par_iter().map(|it| hit(snapshot, &query, it));
            Ok(Hits {
                hits: hits.collect::<Result<_>>()?,
                near: Vec::new(),
                meaning,
                outdated,
                unread: files.iter().filter(|file| file.is_unread()).count(),
            })
        })
    }
}

fn hit(snapshot: &Snapshot, query: &Query, ranked: &Ranked<'_>) -> Result<Hit> {
    let portion = snapshot.portion(ranked.file, ranked.focus.clone())?;
    let content = &portion.content;
    let focus = portion.inner(ranked.focus.start)..portion.inner(ranked.focus.end);
    let focus = confine(content, query, focus);
    let span =
        frame(&content.text, content.running_text(focus.start), focus.clone(), snippet::LENGTH);
    let quoting = |content: &Content| {
        let (start, snippet) = Snippet::of_row(content, query, &focus)
            .unwrap_or_else(|| (span.start, Snippet::new(&content.text[span.clone()], query)));
        Hit {
            path: ranked.file.path.clone(),
            name: ranked.file.name(),
            cursor: Cursor::at(portion.outer(start)),
            snippet,
            location: content.section(focus.start).1.map(blots::marked),
            modified: ranked.file.modified(),
            is_away: ranked.is_away,
            score: ranked.score,
            concealed: None,
        }
    };
    let hit = quoting(content);
    let concealed = content.blotted().map(|it| Box::new(quoting(&it))).filter(|it| **it != hit);
    Ok(Hit { concealed, ..hit })
}
