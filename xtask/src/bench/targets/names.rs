//! Search by name among empty files, each named with a few English or Korean words.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use super::corpus::{Corpus, Dice, words};
use super::figure::{Figure, Target};
use super::service::Service;
use crate::bench::sets::Set;
use crate::bench::times::Times;
use crate::shell::output;

const FILES: usize = 500_000;
const QUERIES: usize = 200;
/// Kinds that have no reader.
const EXTENSIONS: [&str; 5] = ["jpg", "png", "mp3", "mp4", "zip"];
const QUICK: Target = Target::Under(20.0);

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    let mut vocabularies = sets.each_ref().map(|set| words(&set.documents));
    vocabularies.iter_mut().for_each(|words| words.retain(|word| (5..30).contains(&word.len())));
    let words_of = |number: usize| -> Vec<&str> {
        let mut dice = Dice(number as u64);
        (0..=dice.below(3)).map(|_| *dice.pick(&vocabularies[number % 2])).collect()
    };
    let corpus = Corpus::cached("names", FILES, |number| {
        let extension = EXTENSIONS[number % EXTENSIONS.len()];
        (format!("{} {}.{extension}", words_of(number).join("_"), number % 1000), String::new())
    })?;
    let queries: Vec<&str> = (0..QUERIES).map(|number| words_of(number)[0]).collect();

    let user = corpus.owner(jipsa)?;
    let mut update = user.sandbox.program("updatedb.plocate");
    update.args(["--require-visibility=no", "--prunepaths=", "--prunefs=", "--output=names.db"]);
    output(update.arg("--database-root").arg(corpus.files()))?;
    let theirs = Times::of(&queries, |query| {
        let mut count = user.sandbox.program("plocate");
        output(count.args(["--database=names.db", "--ignore-case", "--basename", "--count", query]))
    })?;

    let mut service = Service::start(&user.sandbox)?;
    let mut find = |name: &str| {
        let hits = service.hits("/api/find", json!({"name": name}))?;
        ensure!(!hits.is_empty(), "no file is called {name}");
        Ok(())
    };
    let ours = Times::of(&queries, |query| find(query))?;
    let figure = |what: &str, of: fn(&Times) -> _| {
        Figure::new(format!("A word in {FILES} names: {what}"), of(&ours))
            .beside("plocate", of(&theirs))
    };
    figure("median", Times::median).judge(Target::AtMostTimesPeer(2.0));
    figure("p95", Times::p95).judge(Target::AtMostTimesPeer(2.0));

    let typed = queries.iter().flat_map(|word| {
        word.char_indices().map(|(at, letter)| word[..at + letter.len_utf8()].to_owned())
    });
    let mistyped = queries.iter().filter_map(|word| with_a_typo(word));
    let mut p95 = |queries: Vec<String>| Times::of(&queries, |it| find(it)).map(|it| it.p95());
    Figure::new("The same, at each letter as it is typed: p95", p95(typed.collect())?).judge(QUICK);
    Figure::new("The same, with a typo: p95", p95(mistyped.collect())?).judge(QUICK);
    Ok(())
}

/// Two Latin letters swapped, or the neighbour of a Hangul vowel. Numbers are never forgiven.
fn with_a_typo(word: &str) -> Option<String> {
    const FINALS: u32 = 28;
    const VOWELS: u32 = 21;
    let mut letters: Vec<char> = word.chars().collect();
    if letters.iter().all(char::is_ascii_alphabetic) {
        letters.swap(0, 1);
    } else if letters.iter().all(|letter| ('가'..='힣').contains(letter)) {
        let first = u32::from(letters[0]);
        let is_first_vowel = ((first - u32::from('가')) / FINALS).is_multiple_of(VOWELS);
        letters[0] = char::from_u32(if is_first_vowel { first + FINALS } else { first - FINALS })?;
    } else {
        return None;
    }
    Some(String::from_iter(letters))
}
