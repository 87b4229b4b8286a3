//! What vectors cost in memory.

use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::bench::sets::Set;
use crate::bench::usage::{children, megabytes};
use crate::bench::user::User;

/// From each language.
const DOCUMENTS: usize = 150;
const SAMPLE_EVERY: Duration = Duration::from_millis(200);
const LONGEST_IDLE: Duration = Duration::from_secs(180);

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let user = User::new(jipsa);
    user.fetch_model()?;
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    let folder = user.write("files", sets.iter().flat_map(|set| &set.documents[..DOCUMENTS]))?;
    user.index(&folder, &["--words-only"])?;

    let mut peak = 0.0_f64;
    let mut indexer = user.index_command(&folder, &[]).stdout(Stdio::null()).spawn()?;
    while indexer.try_wait()?.is_none() {
        peak = peak.max(megabytes(indexer.id(), "VmHWM"));
        thread::sleep(SAMPLE_EVERY);
    }
    ensure!(indexer.wait()?.success(), "indexing failed");
    println!("Peak memory, with the worker: {peak:.0} MB");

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
