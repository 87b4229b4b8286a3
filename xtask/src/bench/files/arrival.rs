//! How soon documents can be found by meaning, and when all their passages can.

use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jipsa_testkit::Owned;

use crate::bench::sets::Set;
use crate::bench::user::User;

const DOCUMENTS: usize = 2_000;
const BYTES: usize = 10_000;
const POLL: Duration = Duration::from_secs(2);

pub(super) fn run(jipsa: &Path, only_first: bool) -> Result<()> {
    User::new(jipsa).fetch_model()?;
    let (user, sets) = (User::new(jipsa), [Set::beir("scifact")?, Set::korquad()?]);
    let folder = user.write("documents", (0..DOCUMENTS).map(|it| document(&sets[it % 2], it)))?;

    println!("| {DOCUMENTS} documents of {BYTES} bytes, half of them Korean | After |\n|---|---|");
    let started = Instant::now();
    let mut indexing = Owned::spawn(user.index_command(&folder, &[]).stdout(Stdio::null()));
    // A stage is over once the folder is in the state beside it, or in a later one.
    let stages = [
        ("embedding", "Each is found by its words"),
        ("deepening", "Each is found by meaning"),
        ("ready", "Every passage is"),
    ];
    for (number, (_, stage)) in
        stages.iter().enumerate().take(stages.len() - usize::from(only_first))
    {
        loop {
            let has_ended = indexing.try_wait()?.is_some();
            let listing = user.sandbox.run(&["folders", "list", "--json"]).exits(0).json();
            if stages[number..].iter().any(|(state, _)| listing["folders"][0]["state"] == *state) {
                break;
            }
            ensure!(!has_ended, "indexing ended with {listing}");
            thread::sleep(POLL);
        }
        println!("| {stage} | {:.0?} |", started.elapsed());
    }
    Ok(())
}

/// Paragraphs of a set, under a number that keeps any passage from reading like another file's.
fn document(set: &Set, number: usize) -> String {
    let paragraphs = set.documents.iter().cycle().skip(number * 7);
    let mut text = String::new();
    for paragraph in paragraphs {
        text += &format!("{number} {}\n", paragraph.replace(". ", &format!(". {number} ")));
        if text.len() >= BYTES {
            break;
        }
    }
    text.truncate(text.floor_char_boundary(BYTES));
    text
}
