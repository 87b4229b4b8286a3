//! Whether the right file is first in a made-up home, and whether none is when none fits.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::bench::user::User;

#[derive(Deserialize)]
struct File {
    path: PathBuf,
    text: String,
}

#[derive(Deserialize)]
struct Question {
    text: String,
    /// The files that answer it. A sentence that asks for no file has none.
    relevant: Vec<PathBuf>,
}

pub(super) fn run(jipsa: &Path, chosen: Vec<PathBuf>, flags: &[&str]) -> Result<()> {
    println!(
        "| Household | Files | Questions | Right file first | As a match | Others | No match |"
    );
    println!("|---|---|---|---|---|---|---|");
    for household in if chosen.is_empty() { all()? } else { chosen } {
        let user = User::new(jipsa);
        let files: Vec<File> = rows(&household.join("files.jsonl"))?;
        let folder = user.sandbox.path("files");
        for File { path, text } in &files {
            fs::create_dir_all(folder.join(path).parent().context("a file has no name")?)?;
            fs::write(folder.join(path), text)?;
        }
        let folder = folder.canonicalize()?;
        user.index(&folder, flags)?;

        let mut searcher = user.searcher(&[])?;
        let (mut first, mut matched, mut refused) =
            (Share::default(), Share::default(), Share::default());
        for Question { text, relevant } in rows(&household.join("questions.jsonl"))? {
            let answer = searcher.ask(&text)?;
            let (hit, guess) = (&answer["hits"][0], &answer["near"][0]);
            let is_right = |it: &Value| {
                relevant.iter().any(|path| {
                    folder.join(path) == Path::new(it["path"].as_str().unwrap_or_default())
                })
            };
            if relevant.is_empty() {
                refused.count(hit.is_null());
            } else {
                first.count(is_right(hit) || is_right(guess));
                matched.count(is_right(hit));
            }
        }
        let name = household.file_name().unwrap_or_default().display();
        let (files, questions, others) = (files.len(), first.all, refused.all);
        println!("| {name} | {files} | {questions} | {first} | {matched} | {others} | {refused} |");
    }
    Ok(())
}

/// The project's own households, and that of the public data.
fn all() -> Result<Vec<PathBuf>> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("households").read_dir()?;
    let mut all: Vec<_> = own.flatten().map(|it| it.path()).filter(|it| it.is_dir()).collect();
    all.sort();
    all.extend(jipsa_testkit::data_set("household"));
    Ok(all)
}

fn rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

#[derive(Default)]
struct Share {
    good: u32,
    all: u32,
}

impl Share {
    fn count(&mut self, is_good: bool) {
        self.good += u32::from(is_good);
        self.all += 1;
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({:.1}%)", self.good, 100.0 * f64::from(self.good) / f64::from(self.all))
    }
}
