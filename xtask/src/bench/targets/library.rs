//! An index of any size, with synthetic vectors: a million passages would take the model half a day.
//!
//! Each passage gets the front of one real vector and the back of another. They are written
//! straight into the index's shards, and a search that finds any lacking fails the benchmark.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::{Corpus, Dice, words};
use crate::bench::sets::Set;
use crate::bench::user::{User, file_name};

pub(super) const PASSAGES_PER_FILE: usize = 10;
/// Three SciFact abstracts come to ten passages, and so do this many Korean words.
const KOREAN_WORDS: usize = 450;
/// The documents of each language that give the real vectors.
const STOCK: usize = 15;
const FILES_PER_SHARD: usize = 5_000;
const DIMENSIONS: usize = 384;
/// The bytes of a passage's head in a shard, of which the last are its vector's scale.
const HEAD: usize = 24;
const SCALE: usize = 4;

/// Someone who has this many passages indexed. Half of the files are English abstracts, and half
/// are Korean words drawn at random.
pub(super) fn owner(jipsa: &Path, passages: usize, sets: &[Set; 2]) -> Result<User> {
    let ([english, korean], files) = (sets, passages / PASSAGES_PER_FILE);
    // A text's hash names its vectors, so it must hold nothing that reading would tidy.
    let is_plain = |text: &&str| text.chars().all(|c| c.is_ascii() || ('가'..='힣').contains(&c));
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let abstracts = english.documents.iter().map(String::as_str).filter(is_plain);
    let abstracts: Vec<_> = abstracts.map(tidy).collect();
    let vocabulary: Vec<_> = words(&korean.documents).into_iter().filter(is_plain).collect();
    let text = |number: usize| {
        let mut dice = Dice(number as u64);
        let parts: Vec<&str> = match number % 2 {
            0 => (0..3).map(|_| dice.pick(&abstracts).as_str()).collect(),
            _ => (0..KOREAN_WORDS).map(|_| *dice.pick(&vocabulary)).collect(),
        };
        parts.join(" ")
    };
    let corpus = Corpus::cached("passages", files, |number| (file_name(number), text(number)))?;
    let user = corpus.owner(jipsa)?;
    if user.searcher(&[])?.hits("cells").is_ok() {
        return Ok(user);
    }

    let stock = user.write("stock", sets.iter().flat_map(|set| &set.documents[..STOCK]))?;
    user.index(&stock, &[])?;
    user.sandbox.run(&["folders", "remove", "stock"]).exits(0);
    let shard = newest_shard(&user.home)?;
    let real = fs::read(&shard)?;
    let (heads, vectors) = real.split_at(real.len() / (HEAD + DIMENSIONS) * HEAD);
    let real: Vec<_> = heads.chunks(HEAD).zip(vectors.chunks(DIMENSIONS)).collect();
    for first in (0..files).step_by(FILES_PER_SHARD) {
        let bytes = synthesize((first..files).take(FILES_PER_SHARD).map(text), &real);
        fs::write(shard.with_file_name(format!("{:016x}.shard", xxh3_64(&bytes))), bytes)?;
    }
    Ok(user)
}

/// A shard for these texts, given the heads and vectors of some real passages.
fn synthesize(texts: impl Iterator<Item = String>, real: &[(&[u8], &[u8])]) -> Vec<u8> {
    let (mut heads, mut vectors) = (Vec::new(), Vec::new());
    for text in texts {
        let id = xxh3_64(text.as_bytes());
        let mut dice = Dice(id);
        for passage in 0..PASSAGES_PER_FILE {
            let start = text.floor_char_boundary(text.len() * passage / PASSAGES_PER_FILE) as u32;
            let ((head, front), (_, back)) = (dice.pick(real), dice.pick(real));
            let (cut, hash) = (dice.below(DIMENSIONS), dice.0);
            let scale = &head[HEAD - SCALE..];
            for field in [&id.to_le_bytes()[..], &hash.to_le_bytes(), &start.to_le_bytes(), scale] {
                heads.extend_from_slice(field);
            }
            vectors.extend_from_slice(&front[..cut]);
            vectors.extend_from_slice(&back[cut..]);
        }
    }
    [heads, vectors].concat()
}

fn newest_shard(home: &Path) -> Result<PathBuf> {
    let inside = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten();
    let models =
        inside(home.join("index")).flat_map(|format| inside(format.path().join("vectors")));
    let shards = models.flat_map(|model| inside(model.path()));
    let newest = shards.max_by_key(|shard| shard.metadata().and_then(|it| it.modified()).ok());
    Ok(newest.context("indexing wrote no vectors")?.path())
}
