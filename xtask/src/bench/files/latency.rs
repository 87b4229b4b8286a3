//! Warm search over many passages.
//!
//! Each file is two documents from a small stock. Their passages go through the model once, but
//! are stored and scanned for every file that has them, so the index is of full size.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::sets::Set;
use super::user::{Searcher, User, file_name};

const PASSAGES: usize = 100_000;
/// From each language.
const STOCK: usize = 65;
const QUESTIONS: usize = 150;

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    let stock = sets.iter().flat_map(|set| set.documents.iter().step_by(15).take(STOCK));
    // A word longer than the model's window starts a new passage, so that a document is cut at
    // the same places whatever comes before it.
    let stock: Vec<_> = stock.map(|text| format!("{} {text}\n", "{}".repeat(65))).collect();

    // The stock is embedded anew each time, since that is what counts its passages.
    let user = User::new(jipsa);
    let report = user.index(&user.write("stock", &stock)?, &[])?;
    let passages = report["embedded"].as_u64().unwrap_or_default() as usize * 2 * stock.len();
    ensure!(passages >= PASSAGES, "only {passages} passages");
    let pairs = stock.iter().flat_map(|first| stock.iter().map(move |it| format!("{first}{it}")));
    let files = stock.len() * stock.len();
    user.index(&user.write("pairs", pairs)?, &[])?;
    println!("{files} files, at least {passages} passages\n");

    println!("| Search | Fresh process | Warm median | Warm p95 |\n|---|---|---|---|");
    let questions = sets.iter().flat_map(|set| &set.questions[..QUESTIONS]);
    time("By content", || user.searcher(&[]), questions.map(|it| it.text.clone()).collect())?;
    let names = (0..files).step_by(files / QUESTIONS).map(file_name);
    time("By name", || user.searcher(&["--name"]), names.collect())
}

fn time(label: &str, start: impl Fn() -> Result<Searcher>, queries: Vec<String>) -> Result<()> {
    let started = Instant::now();
    let mut searcher = start()?;
    searcher.hits(&queries[0])?;
    let fresh = started.elapsed();
    let mut times = Vec::new();
    for query in &queries {
        let started = Instant::now();
        searcher.hits(query)?;
        times.push(started.elapsed());
    }
    times.sort();
    let (median, p95) = (times[times.len() / 2], times[times.len() * 95 / 100]);
    println!("| {label} | {fresh:.0?} | {median:.1?} | {p95:.1?} |");
    Ok(())
}
