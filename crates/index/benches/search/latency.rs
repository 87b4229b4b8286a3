//! Warm search over many passages.
//!
//! Each file is four passages drawn from a small stock. Each of those goes through the model once,
//! but is stored and scanned for every file that has it, so the index is of full size.

use std::path::Path;
use std::time::{Duration, Instant};

use jipsa_embed::{Cache, Source, Tokenizer};
use jipsa_index::{Depth, Filters, Sort};
use xxhash_rust::xxh3::xxh3_64;

use crate::sets::Set;
use crate::{Result, file_name, open, update, write_files};

const STOCK: usize = 400;
const PASSAGES_PER_FILE: usize = 4;

pub(crate) fn run(work: &Path, passages: usize) -> Result {
    let work = work.join(format!("latency-{passages}"));
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    let model = jipsa_embed::prepare(&Source::default(), &Cache::from_env(), |_| ())?;
    let tokenizer = model.tokenizer()?;
    let stock: Vec<&str> = sets.iter().flat_map(|set| full_passages(&tokenizer, set)).collect();
    let draw = |seed: usize| stock[xxh3_64(&seed.to_le_bytes()) as usize % stock.len()];
    let text = |file| {
        (0..PASSAGES_PER_FILE)
            .map(|i| draw(file * PASSAGES_PER_FILE + i))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let files = passages / PASSAGES_PER_FILE;
    write_files(&work.join("files"), (0..files).map(text))?;

    let index = open(&work.join("index"));
    let report = update(&index, &work.join("files"), Depth::Full)?;
    println!("{files} files, {passages} passages, {} of them embedded now", report.embedded);

    let everywhere = Filters::default();
    let questions = sets.iter().flat_map(|set| &set.questions[..150]);
    let questions: Vec<String> = questions.map(|question| question.text.clone()).collect();
    measure("search", &questions, |query| Ok(index.search(query, &everywhere, 10).map(drop)?))?;
    let names: Vec<String> = (0..files).step_by(files.div_ceil(300)).map(file_name).collect();
    measure("find", &names, |name| {
        Ok(index.find(Some(name), Sort::Match, &everywhere, 10).map(drop)?)
    })
}

/// Passages that fill the model's window and end with a word, so that they are cut apart again
/// where they were joined.
fn full_passages<'a>(tokenizer: &Tokenizer, set: &'a Set) -> Vec<&'a str> {
    let first = set
        .documents
        .iter()
        .filter_map(|text| Some(&text[tokenizer.passages(text).first()?.clone()]));
    let comes_apart = |passage: &&str| {
        let twice = format!("{passage}\n{passage}");
        tokenizer.passages(&twice).into_iter().map(|span| &twice[span]).eq([*passage; 2])
    };
    let first: Vec<&str> = first.filter(comes_apart).collect();
    let lengths: Vec<usize> = first.iter().map(|passage| tokenizer.ids(passage).len()).collect();
    let window = lengths.iter().max();
    let full = first.into_iter().zip(&lengths).filter(|(_, length)| Some(*length) == window);
    full.map(|(passage, _)| passage).take(STOCK / 2).collect()
}

fn measure(what: &str, inputs: &[String], ask: impl Fn(&str) -> Result) -> Result {
    let time = |input: &String| {
        let started = Instant::now();
        ask(input).map(|()| started.elapsed())
    };
    let cold = time(&inputs[0])?;
    let mut times = inputs.iter().map(time).collect::<Result<Vec<Duration>>>()?;
    times.sort();
    let (median, p95) = (times[times.len() / 2], times[times.len() * 95 / 100]);
    println!("{what}: first {cold:.1?}, then median {median:.1?}, p95 {p95:.1?}");
    Ok(())
}
