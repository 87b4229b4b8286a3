//! Finding and counting files by name, kind and date.

mod equivalents;
mod names;
mod pattern;
mod typos;

use std::cmp::{Ordering, Reverse};
use std::path::PathBuf;

use jiff::Timestamp;
use rayon::prelude::*;

use self::equivalents::Equivalents;
pub(crate) use self::names::{Names, key};
use self::pattern::{Fit, Pattern};
use crate::roots::Roots;
use crate::search::GUESSES;
use crate::store::{Entry, File, Snapshot};
use crate::{Filters, Index, Result};

/// The files that were found.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    /// The first of them in the order asked for.
    pub hits: Vec<NameHit>,
    /// How many there are in all.
    pub total: usize,
    /// If there is none, a few that have the name but not its date. They are only guesses.
    pub near: Vec<NameHit>,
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
    /// Of an [equivalent](Quality::Equivalent) name: what was asked for in that name's own words,
    /// and without the date.
    pub named_as: Option<String>,
}

/// How a name matches, best first. Case, accents, spacing and punctuation never count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// It is the name, with or without its extension.
    Exact,
    /// The name contains every word, in any order. A Hangul initial stands for any syllable that
    /// begins with it.
    Contains,
    /// It has a synonym in place of a word, or the date in another spelling, or its folders' names
    /// have what it lacks.
    Equivalent,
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
        let (passes, time) = (filters.matcher(), Entry::clock(filters.dated_by));
        let roots = self.roots.load()?;
        let is_offline = roots.offline_test();
        let admit = |file: File<'_>| {
            let standing = || Standing { is_offline: is_offline(&file.path), time: time(&file) };
            (file.is_visible() && passes(&file)).then(standing)
        };
        let wanted = name.filter(|name| !name.trim().is_empty()).map(|it| Wanted::new(it, &roots));
        self.consult(|snapshot| {
            let Some(wanted) = &wanted else {
                let unnamed =
                    |file| Some(Match { file, standing: admit(file)?, fit: None, years_back: 0 });
                let all = snapshot.visible().filter_map(unnamed).collect();
                let (files, total) = sort.first(limit, all);
                return Ok(Found { hits: sort.hits(files, Match::hit), total, near: Vec::new() });
            };
            let (files, total) =
                wanted.first_found(|test| wanted.passing(test, snapshot, &admit, sort, limit));
            let mut near = Vec::new();
            if total == 0 {
                let test: Test<'_> = &|names, files| wanted.equivalents.near(names, files);
                let (files, _) = wanted.passing(test, snapshot, &admit, Sort::Match, GUESSES);
                near = Sort::Match.hits(files, |it| NameHit { quality: None, ..it.hit() });
            }
            Ok(Found { hits: sort.hits(files, |it| wanted.hit(it)), total, near })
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
    /// How old the date in its name is, if one was asked for without a year.
    years_back: u16,
}

/// What orders a file, apart from its name and size.
#[derive(Clone, Copy)]
struct Standing {
    is_offline: bool,
    time: i64,
}

/// A name that is looked for.
struct Wanted<'a> {
    pattern: Pattern,
    equivalents: Equivalents<'a>,
}

/// Which files of a block fit in one way.
type Test<'a> = &'a (dyn Fn(&Names, &[Entry]) -> Vec<(u32, Fit)> + Sync);

impl<'a> Wanted<'a> {
    fn new(name: &str, roots: &'a Roots) -> Self {
        let pattern = Pattern::new(name);
        Self { equivalents: Equivalents::new(&pattern.typed, roots), pattern }
    }

    /// Tries ever looser tests, until `look` counts a file that passes one.
    fn first_found<T>(&self, look: impl Fn(Test<'_>) -> (T, usize)) -> (T, usize) {
        let Self { pattern, equivalents } = self;
        let well_dated = |mut fits: Vec<(u32, Fit)>, files: &[Entry]| {
            fits.retain(|(doc, _)| !equivalents.is_misdated(&files[*doc as usize].path));
            fits
        };
        let usual = look(&|names, files| {
            let mut fits = well_dated(pattern.contained(names), files);
            if !equivalents.is_only_a_date() {
                fits.extend(equivalents.fitting(names, files));
                fits.sort();
                fits.dedup_by_key(|(doc, _)| *doc);
            }
            fits
        });
        match usual {
            (_, 0) if equivalents.is_only_a_date() => {
                look(&|names, files| equivalents.fitting(names, files))
            }
            (_, 0) => look(&|names, files| well_dated(pattern.mistyped(names), files)),
            found => found,
        }
    }

    fn hit(&self, found: &Match<'_>) -> NameHit {
        let hit = found.hit();
        let is_equivalent = hit.quality == Some(Quality::Equivalent);
        NameHit { named_as: is_equivalent.then(|| self.equivalents.as_named(&hit.path)), ..hit }
    }

    /// The first `limit` files that pass `test`, in no order, and how many pass in all.
    fn passing<'s>(
        &self,
        test: Test<'_>,
        snapshot: &'s Snapshot,
        admit: &(impl Fn(File<'_>) -> Option<Standing> + Sync),
        sort: Sort,
        limit: usize,
    ) -> (Vec<Match<'s>>, usize) {
        let blocks: Vec<_> = (snapshot.segments.iter())
            .flat_map(|segment| segment.names().map(move |block| (segment, block)))
            .collect();
        let firsts = blocks.into_par_iter().map(|(segment, (first, (names, files)))| {
            let matches = test(names, files).into_iter().filter_map(|(number, fit)| {
                let file = segment.file(first + number)?;
                let standing = admit(file)?;
                let fit = Some(self.pattern.refine(fit, &file.path));
                let years_back = self.equivalents.years_back(&file.path);
                Some(Match { file, standing, fit, years_back })
            });
            sort.first(limit, matches.collect())
        });
        let (firsts, totals): (Vec<_>, Vec<usize>) = firsts.unzip();
        (sort.first(limit, firsts.concat()).0, totals.iter().sum())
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
            named_as: None,
        }
    }
}

impl Sort {
    fn hits<'a>(
        self,
        mut files: Vec<Match<'a>>,
        hit: impl Fn(&Match<'a>) -> NameHit,
    ) -> Vec<NameHit> {
        files.sort_by(|a, b| self.compare(a, b));
        let mut hits: Vec<_> = files.iter().map(hit).collect();
        hits.sort_by_key(|hit| hit.is_away);
        hits
    }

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
        // How a date is spelled says less than its year, but the very name says most.
        let rank = |it: &Match<'_>| {
            (it.fit.is_none_or(|fit| fit.quality != Quality::Exact), it.years_back, it.fit)
        };
        let first = match self {
            Self::Match => rank(a).cmp(&rank(b)),
            Self::Newest => Ordering::Equal,
            Self::Largest => b.file.stamp.size.cmp(&a.file.stamp.size),
        };
        (a.standing.is_offline.cmp(&b.standing.is_offline))
            .then(first)
            .then_with(|| newest(a).cmp(&newest(b)))
            .then_with(|| a.file.path.as_os_str().cmp(b.file.path.as_os_str()))
    }
}
