//! Names that say what was asked for in another way: with a synonym, with the date spelled
//! otherwise, or with some of the words in their folders' names.

use std::ops::Range;
use std::path::Path;

use jipsa_locales::Words;
use jipsa_locales::korean::is_hangul;

use super::Quality;
use super::names::{Folder, Names, counts, key};
use super::pattern::Fit;
use crate::dates::{Agreement, AskedDates, DATES};
use crate::roots::Roots;
use crate::store::Entry;
use crate::synonyms::Synonyms;
use crate::terms::{Class, fold, name_words};

static TIES: Words = DATES.list("ties");

/// Some of the words that were asked for, with a bit for each.
type WordSet = u64;

pub(super) struct Equivalents<'a> {
    /// The words apart from the dates, in their order.
    words: Vec<Spelling>,
    synonyms: Vec<Spelling>,
    dates: AskedDates,
    date_keys: Vec<String>,
    roots: &'a Roots,
}

/// One way to say some of the words.
struct Spelling {
    text: String,
    key: String,
    says: WordSet,
}

impl<'a> Equivalents<'a> {
    pub(super) fn new(typed: &str, roots: &'a Roots) -> Self {
        let dates = AskedDates::new(typed, jiff::ZonedDateTime::now().date());
        let found = Synonyms::of(typed);
        let edges = dates.spans.iter().chain(found.iter().map(|it| &it.span));
        let mut spans = words(typed, &edges.flat_map(|it| [it.start, it.end]).collect::<Vec<_>>());
        spans.retain(|span| {
            let is_tie = TIES.has_ignoring_case(&typed[span.clone()]);
            dates.is_empty() || !is_tie && !dates.spans.iter().any(|it| it.contains(&span.start))
        });
        spans.truncate(WordSet::BITS as usize);

        let spelling = |text: &str, within: &Range<usize>| {
            let inside = spans.iter().enumerate().filter(|(_, it)| within.contains(&it.start));
            Spelling { text: text.into(), key: key(text), says: inside.map(|it| 1 << it.0).sum() }
        };
        let synonyms = found.iter().flat_map(|it| it.all().map(|text| spelling(text, &it.span)));
        Self {
            words: spans.iter().map(|span| spelling(&typed[span.clone()], span)).collect(),
            synonyms: synonyms.collect(),
            date_keys: dates.spans.iter().map(|span| key(&typed[span.clone()])).collect(),
            dates,
            roots,
        }
    }

    /// Whether only a date was asked for, which takes a close look at every name.
    pub(super) fn is_only_a_date(&self) -> bool {
        self.words.is_empty() && !self.dates.is_empty()
    }

    /// Whether a name has the letters of the date within another, as 11월 has those of 1월. What
    /// was taken for a month may also be the start of a word, as `nov` is of `novel`.
    pub(super) fn is_misdated(&self, path: &Path) -> bool {
        let is_named = |date: &String| {
            let (name, is_word) = (name(path), date.chars().all(|c| c.is_ascii_alphabetic()));
            has_word(&name, date) || is_word && parts(&name).iter().any(|it| it.starts_with(date))
        };
        self.agreement(path) == Agreement::Contradicts && !self.date_keys.iter().all(is_named)
    }

    /// See [`AskedDates::years_back`].
    pub(super) fn years_back(&self, path: &Path) -> u16 {
        if self.dates.is_empty() { 0 } else { self.dates.years_back(self.roots.relative(path)) }
    }

    /// The files that have every word in some way, and the date.
    pub(super) fn fitting(&self, names: &Names, files: &[Entry]) -> Vec<(u32, Fit)> {
        let fit = |(doc, flaws): (u32, u8)| {
            let flaws = match self.agreement(&files[doc as usize].path) {
                Agreement::Agrees => flaws,
                Agreement::Likely => flaws + 1,
                _ if self.dates.is_empty() => flaws,
                _ => return None,
            };
            Some((doc, Fit { quality: Quality::Equivalent, flaws }))
        };
        if self.words.is_empty() && self.dates.is_empty() {
            return Vec::new();
        }
        self.worded(names, files).into_iter().filter_map(fit).collect()
    }

    /// The files that have every word but not the date, the least wrong first.
    pub(super) fn near(&self, names: &Names, files: &[Entry]) -> Vec<(u32, Fit)> {
        let fit = |(doc, _): (u32, u8)| {
            let agreement = self.agreement(&files[doc as usize].path);
            let flaws = Agreement::Agrees as u8 - agreement as u8;
            (doc, Fit { quality: Quality::Fuzzy, flaws })
        };
        if self.words.is_empty() || self.dates.is_empty() {
            return Vec::new();
        }
        self.worded(names, files).into_iter().map(fit).collect()
    }

    /// The words without the date, each as the name of the file at `path` has it if it does.
    pub(super) fn as_named(&self, path: &Path) -> String {
        let name = name(path);
        let own = said(&self.words, |word| has_word(&name, word));
        let synonyms = self.synonyms.iter().filter(|it| has_word(&name, &it.key));
        let mut spellings = Vec::new();
        for word in &self.words {
            let synonym =
                synonyms.clone().find(|it| it.says & word.says != 0 && it.says & !own != 0);
            spellings.push(synonym.unwrap_or(word).text.as_str());
        }
        spellings.dedup();
        spellings.join(" ")
    }

    /// The files that have every word, each with its flaws: a synonym is less than a folder.
    fn worded(&self, names: &Names, files: &[Entry]) -> Vec<(u32, u8)> {
        let folders = names.folders(files).iter().map(|it| (it, self.said_by(it, files)));
        let folders: Vec<_> = folders.filter(|(_, said)| *said != 0).collect();
        if folders.is_empty() && self.synonyms.is_empty() && self.dates.is_empty() {
            return Vec::new();
        }
        // For each file: the words that its name has, those with synonyms, and those with folders.
        let mut sets = vec![[0; 3]; files.len()];
        for word in &self.words {
            names.containing(&word.key).iter().for_each(|it| sets[it.0 as usize][0] |= word.says);
        }
        for synonym in &self.synonyms {
            for (doc, _) in names.containing(&synonym.key) {
                let [own, with_synonyms, _] = &mut sets[doc as usize];
                if synonym.says & !*own != 0
                    && has_word(&name(&files[doc as usize].path), &synonym.key)
                {
                    *with_synonyms |= synonym.says;
                }
            }
        }
        for (folder, said) in folders {
            folder.docs.iter().for_each(|&doc| sets[doc as usize][2] |= said);
        }
        let all = said(&self.words, |_| true);
        let flaws = |(doc, [own, synonyms, folders]): (u32, [WordSet; 3])| {
            let steps = [own, own | synonyms, own | synonyms | folders];
            Some((doc, 2 * steps.iter().position(|&it| it == all)? as u8))
        };
        (0..).zip(sets).filter_map(flaws).collect()
    }

    fn said_by(&self, folder: &Folder, files: &[Entry]) -> WordSet {
        let has = |word: &str| {
            let parts = || self.roots.relative(&files[folder.docs[0] as usize].path).parent();
            folder.key.contains(word)
                && parts().into_iter().flatten().any(|it| has_word(&it.to_string_lossy(), word))
        };
        said(&self.words, has) | said(&self.synonyms, has)
    }

    fn agreement(&self, path: &Path) -> Agreement {
        if self.dates.is_empty() {
            return Agreement::Silent;
        }
        self.dates.agreement(self.roots.relative(path))
    }
}

fn said(spellings: &[Spelling], has: impl Fn(&str) -> bool) -> WordSet {
    spellings.iter().filter(|it| has(&it.key)).fold(0, |all, it| all | it.says)
}

/// The words of `text`, which also end at each of `edges`.
fn words(text: &str, edges: &[usize]) -> Vec<Range<usize>> {
    let mut words = Vec::<Range<usize>>::new();
    for (at, c) in text.char_indices().filter(|(_, c)| counts(*c)) {
        match words.last_mut() {
            Some(word) if word.end == at && !edges.contains(&at) => word.end += c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
    }
    words
}

/// Whether whole words of `name` spell the key `word`, or its plural: `opencv` is no CV. Korean runs
/// its nouns together, so there any two syllables will do.
fn has_word(name: &str, word: &str) -> bool {
    if word.chars().all(is_hangul) && word.chars().count() > 1 {
        return key(name).contains(word);
    }
    let parts = parts(name);
    (0..parts.len()).any(|first| {
        let mut spelled = String::new();
        parts[first..].iter().any(|part| {
            spelled.push_str(part);
            match spelled.strip_prefix(word) {
                // CVS is a pharmacy.
                Some("s" | "es") => word.len() > 2,
                rest => rest == Some(""),
            }
        })
    })
}

/// The words and numbers of a name, folded.
fn parts(name: &str) -> Vec<String> {
    let letters: Vec<char> = fold(&name_words(name)).chars().collect();
    let runs = letters.chunk_by(|a, b| Class::of(*a) == Class::of(*b)).filter(|it| counts(it[0]));
    runs.map(String::from_iter).collect()
}

fn name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}
