//! `kill -9` at a random moment of a first run. The next run must end as a clean one does.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::bench::sets::{Question, Set};
use crate::bench::user::User;

const KILLS: usize = 50;

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let user = User::new(jipsa);
    // The model's download is no part of the time in which a kill may fall.
    user.fetch_model()?;
    println!("| Indexing | Clean run | Kills | Same hits afterwards |\n|---|---|---|---|");

    let Set { documents, questions } = Set::beir("scifact")?;
    let folder = user.write("words", &documents[..2000])?;
    trial("2,000 files, words", &user, &folder, &["--words-only"], &questions[..20])?;

    let Set { documents, questions } = Set::korquad()?;
    let folder = user.write("vectors", &documents[..10])?;
    trial("10 files, vectors too", &user, &folder, &[], &questions[..5])
}

fn trial(
    label: &str,
    user: &User,
    folder: &Path,
    flags: &[&str],
    questions: &[Question],
) -> Result<()> {
    let answers = || -> Result<Vec<Value>> {
        let mut searcher = user.searcher(&[])?;
        questions.iter().map(|question| searcher.ask(&question.text)).collect()
    };
    fs::remove_dir_all(&user.home)?;
    let started = Instant::now();
    user.index(folder, flags)?;
    let (duration, clean) = (started.elapsed(), answers()?);
    ensure!(clean.iter().any(|answer| answer["hits"][0].is_object()), "nothing is found");

    let (mut kills, mut same) = (0, 0);
    while kills < KILLS {
        fs::remove_dir_all(&user.home).ok();
        let mut indexer = user.index_command(folder, flags).stdout(Stdio::null()).spawn()?;
        thread::sleep(duration.mul_f64(RandomState::new().hash_one(()) as f64 / u64::MAX as f64));
        indexer.kill()?;
        // A run that was over by then doesn't count.
        if !indexer.wait()?.success() {
            kills += 1;
            user.index(folder, flags)?;
            same += usize::from(answers()? == clean);
        }
    }
    println!("| {label} | {duration:.2?} | {kills} | {same} |");
    ensure!(same == kills, "a resumed index differs from a clean one");
    Ok(())
}
