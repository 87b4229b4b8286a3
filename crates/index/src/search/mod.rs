//! Search by what files say: their words, their names and their meaning, in one ranking.

mod evidence;
mod meaning;
mod postings;
mod query;
mod rank;
mod snippet;
mod windows;
mod words;

use std::path::PathBuf;
use std::sync::OnceLock;
use std::thread;

use jiff::Timestamp;
use rayon::prelude::*;

pub(crate) use self::meaning::Interpreter;
pub(crate) use self::query::Query;
use self::rank::{Ranked, Ranker, Ranking};
pub use self::snippet::Snippet;
pub(crate) use self::snippet::{confine, frame};
pub(crate) use self::windows::{Occurrence, windows};
use self::words::Words;
use crate::roots::Roots;
use crate::store::{Content, File, Snapshot};
use crate::{Cursor, Error, Filters, Index, Lack, Location, Result, blots};

/// The most guesses that are given when nothing matches.
pub(crate) const GUESSES: usize = 3;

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
    /// Higher is better. A match has 0.5 or more, and a guess has less.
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
    /// The files that match `query`, which is any text: there is no syntax. They may say it in
    /// other words or in another language.
    pub fn search(&self, query: &str, filters: &Filters, limit: usize) -> Result<Hits> {
        let query = &Query::new(query);
        let (outdated, roots) = (self.renew()?, self.roots.load()?);
        let is_offline = &roots.offline_test();
        self.consult(|snapshot| {
            let matches = filters.matcher();
            let files: Vec<File<'_>> = snapshot.visible().filter(|file| matches(file)).collect();
            let ranker = Ranker { snapshot, query, files: &files, is_offline, limit };
            let (ranking, meaning) = self.rank(&ranker, &roots)?;
            let quote = |ranked: Vec<Ranked<'_>>, is_match| -> Result<_> {
                ranked.par_iter().map(|it| hit(snapshot, query, it, is_match)).collect()
            };
            let (hits, near) = match ranking {
                Ranking::Matches(matches) => (quote(matches, true)?, Vec::new()),
                Ranking::Guesses(guesses) => (Vec::new(), quote(guesses, false)?),
            };
            let unread = files.iter().filter(|file| file.is_unread()).count();
            Ok(Hits { hits, near, meaning, outdated, unread })
        })
    }

    fn rank<'a>(&self, ranker: &Ranker<'a>, roots: &Roots) -> Result<(Ranking<'a>, Meaning)> {
        let Ranker { snapshot, query, files, .. } = *ranker;
        let scored = OnceLock::new();
        let words = || {
            let words = scored.get_or_init(|| Words::score(snapshot, roots, query));
            words.as_ref().map_err(|cause| Error::store(&snapshot.folder)(cause.clone()))
        };
        let texts: Vec<_> = files.iter().filter_map(|file| file.text()).collect();
        if texts.is_empty() || query.terms.is_empty() {
            return Ok((ranker.rank(words()?, None, &[])?, Meaning::Used));
        }
        let with_meaning = thread::scope(|scope| {
            // Words are scored while the model takes in the query.
            scope.spawn(words);
            self.interpret(query, &texts, |sense| {
                let glances = sense.glances(files);
                let meaning = match texts.len() - glances.iter().flatten().count() {
                    0 => Meaning::Used,
                    missing => Meaning::Incomplete { missing },
                };
                let sense = Some(sense).filter(|sense| !sense.is_gibberish);
                let glances = if sense.is_some() { &glances[..] } else { &[] };
                Ok((ranker.rank(words()?, sense, glances)?, meaning))
            })
        })?;
        with_meaning
            .unwrap_or_else(|lack| Ok((ranker.rank(words()?, None, &[])?, Meaning::Lacking(lack))))
    }
}

fn hit(snapshot: &Snapshot, query: &Query, ranked: &Ranked<'_>, is_match: bool) -> Result<Hit> {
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
            score: ranked.verdict.score(is_match),
            concealed: None,
        }
    };
    let hit = quoting(content);
    let concealed = content.blotted().map(|it| Box::new(quoting(&it))).filter(|it| **it != hit);
    Ok(Hit { concealed, ..hit })
}
