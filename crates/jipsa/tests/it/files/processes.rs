//! Processes that live long, share a home, or are killed.

use std::io::Write;
use std::process::Stdio;
use std::{fs, thread};

use jipsa_testkit::{Owned, Sandbox, eventually};

use super::{index, search, with_documents};
use crate::sandbox;

/// A chat that lasts until it is dropped, which kills it.
fn chat(user: &Sandbox) -> Owned {
    Owned::spawn(user.command(&["chat"]).stdin(Stdio::piped()).stdout(Stdio::null()))
}

fn comes_to_find(user: &Sandbox, query: &str, names: &[&str]) {
    eventually(query, || search(user, &[query]) == names);
}

fn add_library(user: &Sandbox, folder: &str) {
    for number in 0..200 {
        let text = format!("volume {} {}", number % 7, "of tales ".repeat(number % 5));
        user.write(format!("{folder}/{number}.md"), text);
    }
}

#[test]
fn chat_catches_up_and_then_follows_changes() {
    let user = with_documents(&[("Documents/note.txt", "stale")]);
    user.write("Documents/note.txt", "meanwhile");
    let mut chat = chat(&user);
    comes_to_find(&user, "meanwhile", &["note.txt"]);

    user.write("Documents/new/paper.md.crdownload", "downloaded");
    let [from, to] =
        ["md.crdownload", "md"].map(|it| user.path(format!("Documents/new/paper.{it}")));
    fs::rename(from, to).unwrap();
    fs::remove_file(user.path("Documents/note.txt")).unwrap();
    comes_to_find(&user, "downloaded meanwhile", &["paper.md"]);

    chat.stdin.take().unwrap().write_all(b"exit\n").unwrap();
    assert!(chat.wait().unwrap().success());
}

#[test]
fn another_chat_takes_over_from_one_that_was_killed() {
    let user = with_documents(&[("Documents/note.txt", "")]);
    user.write("Documents/note.txt", "first");
    let first = chat(&user);
    comes_to_find(&user, "first", &["note.txt"]);
    let _second = chat(&user);
    drop(first);
    user.write("Documents/note.txt", "second");
    comes_to_find(&user, "second", &["note.txt"]);
}

#[test]
fn three_processes_index_and_search_one_home_at_once() {
    let (user, clean) = (sandbox(), sandbox());
    let folders = ["a", "b", "c"];
    for folder in folders {
        add_library(&user, folder);
        add_library(&clean, folder);
        index(&clean, folder);
    }
    let _chat = chat(&user);
    thread::scope(|scope| {
        for folder in folders {
            let user = &user;
            scope.spawn(move || {
                for folder in [folder, "a", "b", "c"] {
                    let run = user.run(&["index", "--words-only", folder]).exits(0);
                    assert_eq!(run.stderr, "");
                    assert_eq!(search(user, &["tales", "--folder", folder]).len(), 10);
                }
            });
        }
    });
    let ranking = |user| search(user, &["volume 3 tales", "--limit", "100"]);
    assert_eq!(ranking(&user), ranking(&clean));
}

#[test]
fn a_killed_run_is_resumed_to_the_hits_of_a_clean_one() {
    let (user, clean) = (sandbox(), sandbox());
    add_library(&user, "Documents");
    add_library(&clean, "Documents");
    index(&clean, "Documents");

    let mut command = user.command(&["index", "--words-only", "Documents"]);
    let indexer = Owned::spawn(command.stdout(Stdio::null()));
    // Names are committed before any file is read.
    eventually("a name is found", || search(&user, &["--name", "199"]) == ["199.md"]);
    drop(indexer);
    index(&user, "Documents");
    let ranking = |user| search(user, &["volume 3 tales", "--limit", "100"]);
    assert_eq!(ranking(&user), ranking(&clean));
}
