//! What the home keeps and gives up, whichever process asks and whatever state it is in.

mod damage;
mod disk;
mod erasing;
mod keychain;

use std::fs;
use std::path::{Path, PathBuf};

use jipsa_testkit::Sandbox;

use super::names;

fn conversations(user: &Sandbox) -> Vec<String> {
    let listed = user.run(&["conversations", "list", "--json"]).exits(0).json();
    names(&listed["conversations"]).into_iter().map(String::from).collect()
}

/// The files in Jipsa's home that have these bytes anywhere in them.
fn holding(user: &Sandbox, bytes: impl AsRef<[u8]>) -> Vec<PathBuf> {
    let bytes = bytes.as_ref();
    let holds = |file: &PathBuf| {
        fs::read(file).is_ok_and(|all| all.windows(bytes.len()).any(|it| it == bytes))
    };
    files(&user.path(".jipsa")).into_iter().filter(holds).collect()
}

#[track_caller]
fn assert_gone(user: &Sandbox, bytes: impl AsRef<[u8]>) {
    assert_eq!(holding(user, bytes), [] as [PathBuf; 0]);
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}
