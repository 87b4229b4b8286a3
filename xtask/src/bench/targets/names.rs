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
    let mut find = |name: &str| service.hits("/api/find", json!({"name": name}));
    let ours = Times::of(&queries, |query| {
        ensure!(!find(query)?.is_empty(), "no file is called {query}");
        Ok(())
    })?;
    let figure = |what: &str, of: fn(&Times) -> _| {
        Figure::new(format!("A word in {FILES} names: {what}"), of(&ours))
            .beside("plocate", of(&theirs))
    };
    figure("median", Times::median).judge(Target::AtMostTimesPeer(2.0));
    figure("p95", Times::p95).judge(Target::AtMostTimesPeer(2.0));

    let typed = queries.iter().flat_map(|word| {
        word.char_indices().map(|(at, letter)| word[..at + letter.len_utf8()].to_owned())
    });
    let mistyped = queries.iter().map(|word| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.swap(0, 1);
        String::from_iter(letters)
    });
    let mut p95 = |queries: Vec<String>| Times::of(&queries, |it| find(it)).map(|it| it.p95());
    Figure::new("The same, at each letter as it is typed: p95", p95(typed.collect())?).judge(QUICK);
    Figure::new("The same, with two letters swapped: p95", p95(mistyped.collect())?).judge(QUICK);
    Ok(())
}
