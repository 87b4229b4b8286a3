//! Finding and counting files by name, kind and date.

mod names;
mod pattern;
mod typos;

use std::cmp::{Ordering, Reverse};
use std::path::PathBuf;

use jiff::Timestamp;
use rayon::prelude::*;

pub(crate) use self::names::{Names, key};
use self::pattern::{Fit, Pattern};
use crate::store::{Entry, File, Segment, Snapshot};
use crate::{Filters, Index, Result};

/// The files that were found.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    /// The first of them in the order asked for.
    pub hits: Vec<NameHit>,
    /// How many there are in all.
    pub total: usize,
}

/// A file that was found.
#[derive(Debug, Clone, PartialEq)]
pub struct NameHit {
    /// The file.
    pub path: PathBuf,
    /// Its name, fit to be shown.
    pub name: String,
    /// Its length in bytes.
    pub size: u64,
    /// When it was last modified.
    pub modified: Timestamp,
    /// When it came to be where it is.
    pub arrived: Timestamp,
    /// Whether it has been deleted or unplugged since it was indexed. Such files come last.
    pub is_away: bool,
    /// How its name matches, if one was asked for.
    pub quality: Option<Quality>,
}

/// How a name matches, best first. Case, accents, spacing and punctuation never count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// It is the name, with or without its extension.
    Exact,
    /// The name contains every word, in any order. A Hangul initial stands for any syllable that
    /// begins with it.
    Contains,
    /// It would contain them but for a typo or two. Offered only if nothing matches better.
    Fuzzy,
}

/// The order of the files found.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    /// The best match first, and the newest among equals.
    #[default]
    Match,
    /// The most recent first.
    Newest,
    /// The largest first.
    Largest,
}

impl Index {
    /// The files with this name, or with any name, among those that pass `filters`.
    pub fn find(
        &self,
        name: Option<&str>,
        sort: Sort,
        filters: &Filters,
        limit: usize,
    ) -> Result<Found> {
        let pattern = name.filter(|name| !name.trim().is_empty()).map(Pattern::new);
        let (passes, time) = (filters.matcher(), Entry::clock(filters.dated_by));
        let roots = self.roots.load()?;
        let is_offline = roots.offline_test();
        let admit = |file: File<'_>| {
            let standing = || Standing { is_offline: is_offline(&file.path), time: time(&file) };
            (file.is_visible() && passes(&file)).then(standing)
        };
        self.consult(|snapshot| {
            let (mut files, total) = match &pattern {
                Some(pattern) => named(snapshot, pattern, &admit, sort, limit),
                None => {
                    let unnamed = |file| Some(Match { file, standing: admit(file)?, fit: None });
                    sort.first(limit, snapshot.visible().filter_map(unnamed).collect())
                }
            };
            files.sort_by(|a, b| sort.compare(a, b));
            let mut hits: Vec<_> = files.iter().map(Match::hit).collect();
            hits.sort_by_key(|hit| hit.is_away);
            Ok(Found { hits, total })
        })
    }

    /// How many files pass `filters`.
    pub fn count(&self, filters: &Filters) -> Result<usize> {
        let passes = filters.matcher();
        self.consult(|snapshot| Ok(snapshot.visible().filter(|file| passes(file)).count()))
    }
}

#[derive(Clone, Copy)]
struct Match<'a> {
    file: File<'a>,
    standing: Standing,
    fit: Option<Fit>,
}

/// What orders a file, apart from its name and size.
#[derive(Clone, Copy)]
struct Standing {
    is_offline: bool,
    time: i64,
}

/// The first `limit` files that fit `pattern`, in no order, and how many fit in all.
fn named<'a>(
    snapshot: &'a Snapshot,
    pattern: &Pattern,
    admit: &(impl Fn(File<'_>) -> Option<Standing> + Sync),
    sort: Sort,
    limit: usize,
) -> (Vec<Match<'a>>, usize) {
    let blocks: Vec<_> = (snapshot.segments.iter())
        .flat_map(|segment| segment.names().map(move |(first, names)| (segment, first, names)))
        .collect();
    let look = |fitting: fn(&Pattern, &Names) -> Vec<(u32, Fit)>| {
        let in_block = |&(segment, first, names): &(&'a Segment, u32, &Names)| {
            let fits = fitting(pattern, names).into_iter();
            let matches = fits.filter_map(|(number, fit)| {
                let file = segment.file(first + number)?;
                let standing = admit(file)?;
                Some(Match { file, standing, fit: Some(pattern.refine(fit, &file.path)) })
            });
            sort.first(limit, matches.collect())
        };
        let (firsts, totals): (Vec<_>, Vec<usize>) = blocks.par_iter().map(in_block).unzip();
        (sort.first(limit, firsts.concat()).0, totals.iter().sum())
    };
    match look(Pattern::contained) {
        (_, 0) => look(Pattern::mistyped),
        found => found,
    }
}

impl Match<'_> {
    fn hit(&self) -> NameHit {
        NameHit {
            path: self.file.path.clone(),
            name: self.file.name(),
            size: self.file.stamp.size,
            modified: self.file.modified(),
            arrived: self.file.arrived(),
            is_away: self.standing.is_offline || self.file.is_gone(),
            quality: self.fit.map(|fit| fit.quality),
        }
    }
}

impl Sort {
    /// The first `limit` of these matches, in no order, and how many there were.
    fn first(self, limit: usize, mut matches: Vec<Match<'_>>) -> (Vec<Match<'_>>, usize) {
        let total = matches.len();
        if total > limit {
            matches.select_nth_unstable_by(limit, |a, b| self.compare(a, b));
            matches = matches[..limit].to_vec();
        }
        (matches, total)
    }

    fn compare(self, a: &Match<'_>, b: &Match<'_>) -> Ordering {
        let newest = |it: &Match<'_>| Reverse((it.standing.time, it.file.stamp.modified));
        let first = match self {
            Self::Match => a.fit.cmp(&b.fit),
            Self::Newest => Ordering::Equal,
            Self::Largest => b.file.stamp.size.cmp(&a.file.stamp.size),
        };
        (a.standing.is_offline.cmp(&b.standing.is_offline))
            .then(first)
            .then_with(|| newest(a).cmp(&newest(b)))
            .then_with(|| a.file.path.as_os_str().cmp(b.file.path.as_os_str()))
    }
}
