//! File names reduced to what counts in them, laid out to be scanned quickly.

use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashMap;
use jipsa_locales::korean::initial_consonant;
use memchr::memmem::Finder;

use super::typos::Sketch;
use crate::store::Entry;
use crate::terms::{Class, fold};

/// The keys of some documents' names, numbered from zero.
#[derive(Default)]
pub(crate) struct Names {
    /// All keys, each followed by a line end.
    keys: String,
    places: Vec<Place>,
    /// `keys` with each syllable as its initial, which takes as many bytes.
    initials: OnceLock<String>,
    sketches: OnceLock<Vec<Sketch>>,
    folders: OnceLock<Vec<Folder>>,
}

/// The documents that are directly in one folder.
pub(super) struct Folder {
    /// That of its whole path.
    pub(super) key: String,
    pub(super) docs: Vec<u32>,
}

/// Where a key is in [`Names::keys`].
struct Place {
    start: usize,
    stem: u32,
    length: u32,
}

impl Names {
    /// How many are kept together: few enough to be one thread's task, and to stay in its cache.
    pub(crate) const BLOCK: usize = 4096;

    /// The key of a whole name, and of the name without its extension.
    pub(super) fn keys(&self, doc: u32) -> (&str, &str) {
        let place = &self.places[doc as usize];
        let key = &self.keys[place.span()];
        (key, &key[..place.stem as usize])
    }

    /// The documents whose key contains `word`, each with the first place where it does.
    pub(super) fn containing(&self, word: &str) -> Vec<(u32, usize)> {
        self.scan(&self.keys, word)
    }

    /// The documents whose key contains syllables with the same initials as `word`.
    pub(super) fn containing_initials_of(&self, word: &str) -> Vec<(u32, usize)> {
        let initials = self.initials.get_or_init(|| self.keys.chars().map(initial).collect());
        self.scan(initials, &word.chars().map(initial).collect::<String>())
    }

    /// For each document, the sketch of its key.
    pub(super) fn sketches(&self) -> &[Sketch] {
        let of = |place: &Place| Sketch::of(&self.keys[place.span()]);
        self.sketches.get_or_init(|| self.places.iter().map(of).collect())
    }

    /// The folders of `files`, which are what these are the names of.
    pub(super) fn folders(&self, files: &[Entry]) -> &[Folder] {
        self.folders.get_or_init(|| {
            let mut folders = HashMap::<_, Vec<_>>::default();
            for (doc, file) in (0..).zip(files) {
                let folder = file.path.parent().map(Path::as_os_str).unwrap_or_default();
                folders.entry(folder).or_default().push(doc);
            }
            let folders = folders.into_iter();
            folders.map(|(path, docs)| Folder { key: key(&path.to_string_lossy()), docs }).collect()
        })
    }

    fn scan(&self, keys: &str, word: &str) -> Vec<(u32, usize)> {
        let finder = Finder::new(word);
        let (mut docs, mut doc, mut from) = (Vec::new(), 0, 0);
        while let Some(offset) = finder.find(&keys.as_bytes()[from..]) {
            while self.places[doc].span().end <= from + offset {
                doc += 1;
            }
            docs.push((doc as u32, from + offset - self.places[doc].start));
            from = self.places[doc].span().end;
        }
        docs
    }
}

impl<'a> FromIterator<&'a Path> for Names {
    fn from_iter<I: IntoIterator<Item = &'a Path>>(paths: I) -> Self {
        let mut names = Self::default();
        for path in paths {
            let [stem, extension] = [path.file_stem(), path.extension()]
                .map(|part| key(&part.unwrap_or_default().to_string_lossy()));
            let (start, length) = (names.keys.len(), stem.len() + extension.len());
            names.places.push(Place { start, stem: stem.len() as u32, length: length as u32 });
            names.keys.extend([&stem, &extension, "\n"]);
        }
        names
    }
}

impl Place {
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.length as usize
    }
}

/// A name folded, and without spaces or punctuation unless it consists of those.
pub(crate) fn key(name: &str) -> String {
    let mut key = fold(name);
    if key.contains(counts) {
        key.retain(counts);
    } else {
        key.retain(|c| !c.is_whitespace());
    }
    key
}

pub(super) fn counts(c: char) -> bool {
    Class::of(c) != Class::Gap
}

/// The first consonant of a Hangul syllable. Any other character stands for itself.
pub(super) fn initial(c: char) -> char {
    initial_consonant(c).and_then(|number| INITIALS.clone().nth(number as usize)).unwrap_or(c)
}

/// The consonants that begin syllables, into which folding also turns a typed `ㄱ` to `ㅎ`.
pub(super) const INITIALS: std::ops::RangeInclusive<char> = '\u{1100}'..='\u{1112}';
