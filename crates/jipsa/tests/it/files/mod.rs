//! File search as a user meets it. The index's own tests cover its crawl, ranking and recovery.

mod commands;
mod documents;
mod gaps;
mod guesses;
mod model;
mod processes;
mod received;
mod scans;
mod sentences;
mod tools;

use std::path::Path;

use jipsa_testkit::Sandbox;
use serde_json::Value;

use crate::sandbox;

/// A user with these files, whose Documents are indexed by word.
fn with_documents(files: &[(&str, &str)]) -> Sandbox {
    let user = sandbox();
    files.iter().for_each(|(name, text)| drop(user.write(name, text)));
    index(&user, "Documents");
    user
}

#[track_caller]
fn index(user: &Sandbox, folder: &str) -> Value {
    user.run(&["index", "--json", "--words-only", folder]).exits(0).json()
}

/// The names of the files that `jipsa search` finds.
#[track_caller]
fn search(user: &Sandbox, arguments: &[&str]) -> Vec<String> {
    names(&user.run(&[&["search", "--json"], arguments].concat()).exits(0).json())
}

/// A tool's structured result.
#[track_caller]
fn call(user: &Sandbox, tool: &str, arguments: Value) -> Value {
    let run = user.run(&["call", "--json", tool, &arguments.to_string()]).exits(0);
    run.json()["structuredContent"].take()
}

fn names(result: &Value) -> Vec<String> {
    let hits = result["hits"].as_array().unwrap_or_else(|| panic!("no hits in {result}"));
    hits.iter().map(|hit| hit["name"].as_str().unwrap().to_owned()).collect()
}

/// Copies one of the extractor's Korean samples into Documents.
fn add_sample(user: &Sandbox, name: &str) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../extract/tests/fixtures");
    user.write(format!("Documents/{name}"), std::fs::read(samples.join(name)).unwrap());
}

const NOTHING: [&str; 0] = [];
