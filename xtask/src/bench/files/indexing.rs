//! How soon words are searchable.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::Result;
use jipsa_testkit::{Owned, eventually};

use crate::bench::sets::Set;
use crate::bench::times::Times;
use crate::bench::usage::measure;
use crate::bench::user::{User, file_name};

const EDITS: usize = 20;
/// Long enough for the watcher to fall idle, as it would be when someone saves.
const PAUSE: Duration = Duration::from_millis(300);

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let user = User::new(jipsa);
    let folder = user.write("scifact", Set::beir("scifact")?.documents)?;
    println!("| Words only | Indexed | Unchanged | Clock | CPU |\n|---|---|---|---|---|");
    for run in ["First run", "Second run"] {
        let (report, cost) = measure(|| user.index(&folder, &["--words-only"]))?;
        println!(
            "| {run} | {} | {} | {:.2?} | {:.2}s |",
            report["indexed"], report["unchanged"], cost.clock, cost.cpu_seconds
        );
    }

    let _chat = Owned::spawn(user.sandbox.command(&["chat"]).stdin(Stdio::piped()));
    let mut searcher = user.searcher(&[])?;
    let mut times = Vec::new();
    for number in 0..EDITS {
        thread::sleep(PAUSE);
        let (word, started) = (format!("aardwolf{number}"), Instant::now());
        fs::write(folder.join(file_name(number)), &word)?;
        eventually("the edit is found", || {
            searcher.ask(&word).is_ok_and(|answer| answer["hits"][0]["name"] == file_name(number))
        });
        times.push(started.elapsed());
    }
    let times = Times::from_iter(times);
    let (median, longest) = (times.median(), times.percentile(100));
    println!("\n{EDITS} saved edits were found after {median:.0?} (median), {longest:.0?} at most");
    Ok(())
}
