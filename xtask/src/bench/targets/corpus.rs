//! Generated folders of files, which are kept in the development cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::bench::sets::Set;
use crate::bench::user::{User, file_name};
use crate::prepare;

const FILES_PER_FOLDER: usize = 50;

/// The files, beside which their indexes are kept.
pub(super) struct Corpus {
    folder: PathBuf,
}

/// The same arbitrary choices on every run.
pub(super) struct Dice(pub(super) u64);

impl Corpus {
    /// Writes `count` files, given each one's name and text, unless an earlier run has.
    pub(super) fn cached(
        kind: &str,
        count: usize,
        file: impl Fn(usize) -> (String, String),
    ) -> Result<Self> {
        // A changed recipe shows in what it makes.
        let sample = xxh3_64(format!("{:?}", file(count - 1)).as_bytes());
        let recipe = format!("{count} generated files ({sample:x})");
        let folder = prepare::once(&format!("corpora/{kind}-{count}"), &[&recipe], |folder| {
            fs::remove_dir_all(folder).ok();
            for number in 0..count {
                let (name, text) = file(number);
                let shelf = number / FILES_PER_FOLDER;
                let parent = folder.join(format!("files/{}/{shelf}", shelf / FILES_PER_FOLDER));
                if number % FILES_PER_FOLDER == 0 {
                    fs::create_dir_all(&parent)?;
                }
                fs::write(parent.join(name), text)?;
            }
            Ok(())
        })?;
        Ok(Self { folder })
    }

    /// SciFact's 5,183 abstracts, so many times over. No two files are equal.
    pub(super) fn scifact(copies: usize) -> Result<Self> {
        let Set { documents, .. } = Set::beir("scifact")?;
        Self::cached("scifact", documents.len() * copies, |number| {
            (file_name(number), format!("{}\nfile{number}\n", documents[number % documents.len()]))
        })
    }

    pub(super) fn files(&self) -> PathBuf {
        self.folder.join("files")
    }

    /// Someone who has its names and words indexed.
    pub(super) fn owner(&self, jipsa: &Path) -> Result<User> {
        let user = User::lasting(jipsa, self.folder.join("home"));
        user.index(&self.files(), &["--words-only"])?;
        Ok(user)
    }
}

impl Dice {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = xxh3_64(&self.0.to_le_bytes());
        self.0 as usize % bound
    }

    pub(super) fn pick<'a, T>(&mut self, things: &'a [T]) -> &'a T {
        &things[self.below(things.len())]
    }
}

/// Every word of some documents, as often as it occurs.
pub(super) fn words(documents: &[String]) -> Vec<&str> {
    let words = documents.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).collect()
}
