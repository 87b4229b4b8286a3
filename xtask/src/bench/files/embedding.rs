//! What vectors cost in processor time and memory.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::sets::Set;
use super::user::User;
use crate::bench::usage::{children, measure, megabytes};

/// From each language.
const DOCUMENTS: usize = 150;
const SAMPLE_EVERY: Duration = Duration::from_millis(200);
const LONGEST_IDLE: Duration = Duration::from_secs(180);

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let user = User::new(jipsa);
    // The model's download and conversion are left out of the figures.
    user.index(&user.write("first", ["One short text"])?, &[])?;
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    let folder = user.write("files", sets.iter().flat_map(|set| &set.documents[..DOCUMENTS]))?;
    user.index(&folder, &["--words-only"])?;

    let mut peak = 0.0_f64;
    let (report, cost) = measure(|| {
        let mut indexer = user.index_command(&folder, &[]).stdout(Stdio::piped()).spawn()?;
        while indexer.try_wait()?.is_none() {
            peak = peak.max(megabytes(indexer.id(), "VmHWM"));
            thread::sleep(SAMPLE_EVERY);
        }
        let report = io::read_to_string(indexer.stdout.context("no pipe")?)?;
        Ok(serde_json::from_str::<Value>(&report)?)
    })?;
    let tokens = report["tokens"].as_f64().with_context(|| report.to_string())?;
    println!("{tokens} tokens in {:.1?} and {:.1} CPU-seconds", cost.clock, cost.cpu_seconds);
    println!("Tokens per CPU-second: {:.0}", tokens / cost.cpu_seconds);
    println!("Peak memory, with the worker: {peak:.0} MB");

    let (_, cost) = measure(|| user.index(&folder, &[]))?;
    println!("A second run: {:.0?}", cost.clock);

    let mut searcher = user.searcher(&[])?;
    searcher.hits(&sets[0].questions[0].text)?;
    let (process, searched) = (searcher.process.id(), Instant::now());
    println!("Memory after a search: {:.0} MB", megabytes(process, "VmRSS"));
    while !children(process).is_empty() {
        ensure!(searched.elapsed() < LONGEST_IDLE, "the model stays in memory");
        thread::sleep(SAMPLE_EVERY);
    }
    println!("Memory {:.0?} later: {:.0} MB", searched.elapsed(), megabytes(process, "VmRSS"));
    Ok(())
}
