//! Which files have a term: in their text, their name or the names of their folders.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use crate::roots::Roots;
use crate::store::{FIELDS, File, Snapshot};
use crate::terms::{self, Normalizer};

/// How soon repeating a term stops adding to its strength, as in BM25.
const K1: f32 = 1.2;
/// How much a text's length counts against it.
const B: f32 = 0.75;
/// A term in the name counts as this many in a text of average length, and one in a folder's name.
const IN_NAME: f32 = 2.5;
const IN_FOLDER: f32 = 1.0;

/// One file's having something. Lists of them are sorted by file.
#[derive(Debug, Clone, Copy)]
pub(super) struct Holding {
    /// The [`File::number`].
    pub(super) file: usize,
    /// 1 for a text of average length that has it once, and never over 2.2.
    pub(super) strength: f32,
    pub(super) is_in_name: bool,
    /// Whether it is in the name or in that of a folder.
    pub(super) is_in_path: bool,
}

/// The holders of some terms.
///
/// tantivy's own scores count deleted documents until a merge happens to drop them. These depend
/// on the files alone, so an index ranks the same whatever its history.
pub(super) struct Postings<'a> {
    holders: HashMap<&'a str, Vec<Holding>>,
    files: f32,
}

impl<'a> Postings<'a> {
    pub(super) fn load(
        snapshot: &Snapshot,
        roots: &Roots,
        terms: HashSet<&'a str>,
    ) -> tantivy::Result<Self> {
        let mut holders: HashMap<_, Vec<_>> = terms.iter().map(|&it| (it, Vec::new())).collect();
        let (mut files, mut texts, mut length) = (0_u32, 0_u32, 0_u64);
        let (mut known, mut normalizer) = (HashMap::default(), Normalizer::default());
        for file in snapshot.visible() {
            files += 1;
            texts += u32::from(file.length() > 0);
            length += u64::from(file.length());
            let folder = file.entry().path.parent().unwrap_or(Path::new(""));
            let own = known.entry(folder.as_os_str());
            for term in
                own.or_insert_with(|| terms_of(roots.relative(folder), &terms, &mut normalizer))
            {
                holders.entry(term).or_default().push(Holding::in_folder(file));
            }
        }
        let average = (length as f32 / texts.max(1) as f32).max(1.0);

        for (term, holders) in &mut holders {
            snapshot.for_each_holder(FIELDS.name, term, |file, _| {
                holders.push(Holding::in_name(file, IN_NAME));
            })?;
            snapshot.for_each_holder(FIELDS.body, term, |file, count| {
                let strength = count as f32 / (1.0 - B + B * file.length() as f32 / average);
                let file = file.number();
                holders.push(Holding { file, strength, is_in_name: false, is_in_path: false });
            })?;
            merge(holders, |a, b| a + b);
            holders.iter_mut().for_each(|it| it.strength *= (K1 + 1.0) / (it.strength + K1));
        }
        Ok(Self { holders, files: files as f32 })
    }

    pub(super) fn of(&self, term: &str) -> &[Holding] {
        self.holders.get(term).map_or(&[], Vec::as_slice)
    }

    /// How much it tells to have what this many files have.
    pub(super) fn rarity(&self, holders: usize) -> f32 {
        ((self.files - holders as f32 + 0.5) / (holders as f32 + 0.5)).ln_1p()
    }

    /// The files that have all of these terms.
    pub(super) fn of_all(&self, terms: &[String]) -> Vec<Holding> {
        self.of_enough(terms, |present| present.count_ones() as usize == terms.len())
    }

    /// The files that have every syllable of a word in one of its pairs, so that 전기요금 is
    /// found in 전기 요금, and 된장찌개 is not in 김치찌개.
    pub(super) fn of_word(&self, pairs: &[String]) -> Vec<Holding> {
        self.of_enough(pairs, |present| {
            (present | (present << 1)).count_ones() as usize > pairs.len()
        })
    }

    /// The holders of the first term, of which `is_enough` is told by one bit each what they have.
    fn of_enough(&self, terms: &[String], is_enough: impl Fn(u32) -> bool) -> Vec<Holding> {
        let lists: Vec<_> = terms.iter().map(|term| self.of(term)).collect();
        let judge = |&(mut whole): &Holding| {
            let mut present = 1;
            for (bit, list) in lists.iter().enumerate().skip(1) {
                if let Ok(at) = list.binary_search_by_key(&whole.file, |it| it.file) {
                    present |= 1 << bit;
                    whole.strength = whole.strength.min(list[at].strength);
                    whole.is_in_name &= list[at].is_in_name;
                    whole.is_in_path &= list[at].is_in_path;
                }
            }
            is_enough(present).then_some(whole)
        };
        lists.first().into_iter().copied().flatten().filter_map(judge).collect()
    }
}

impl Holding {
    pub(super) fn in_name(file: File<'_>, strength: f32) -> Self {
        Self { file: file.number(), strength, is_in_name: true, is_in_path: true }
    }

    fn in_folder(file: File<'_>) -> Self {
        Self { is_in_name: false, ..Self::in_name(file, IN_FOLDER) }
    }
}

/// Sorts holdings by file, and makes one of those of the same file.
pub(super) fn merge(holdings: &mut Vec<Holding>, strength: impl Fn(f32, f32) -> f32) {
    holdings.sort_by_key(|it| it.file);
    holdings.dedup_by(|other, kept| {
        let is_same = other.file == kept.file;
        if is_same {
            kept.strength = strength(kept.strength, other.strength);
            kept.is_in_name |= other.is_in_name;
            kept.is_in_path |= other.is_in_path;
        }
        is_same
    });
}

/// Those of `wanted` that are in the names of these folders.
fn terms_of<'t>(
    folders: &Path,
    wanted: &HashSet<&'t str>,
    normalizer: &mut Normalizer,
) -> Vec<&'t str> {
    let (words, mut term) = (terms::name_words(&folders.to_string_lossy()), String::new());
    let found = terms::spans(&words).filter_map(|span| {
        normalizer.normalize(&words[span], &mut term);
        wanted.get(term.as_str()).copied()
    });
    found.collect::<HashSet<_>>().into_iter().collect()
}
