//! Processes that live long, share a home, or are suspended or killed.

use std::io::Write;
use std::process::Stdio;
use std::{fs, thread};

use jipsa_testkit::{Owned, Sandbox, eventually};
use serde_json::json;

use super::{call, index, search, with_documents};
use crate::sandbox;

/// A chat that lasts until it is dropped, which kills it.
fn chat(user: &Sandbox) -> Owned {
    Owned::spawn(user.command(&["chat"]).stdin(Stdio::piped()).stdout(Stdio::null()))
}

/// Whether some process has this turn.
fn is_taken(user: &Sandbox, duty: &str) -> bool {
    let lock = fs::File::open(user.path(format!(".jipsa/index/locks/{duty}.lock")));
    lock.is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// Waits for a watcher first, since without one a search would look at the disk itself.
fn comes_to_find(user: &Sandbox, query: &str, names: &[&str]) {
    eventually("a process watches", || is_taken(user, "vouch"));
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
    comes_to_find(&user, "downloaded", &["paper.md"]);
    comes_to_find(&user, "meanwhile", &[]);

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

#[cfg(unix)]
fn signal(user: &Sandbox, process: &Owned, signal: &str) {
    let mut kill = user.program("kill");
    assert!(kill.args([signal, &process.id().to_string()]).status().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_suspended_chat_is_relieved_and_stands_by_when_it_goes_on() {
    let user = with_documents(&[("Documents/note.txt", "")]);
    // A list of folders doesn't look at the disk, as a search does when no watcher is at work.
    let comes_to_list = |count: u64| {
        user.write(format!("Documents/{count}.txt"), "new");
        let listed = || user.run(&["folders", "list", "--json"]).json()["folders"][0].take();
        eventually("the file is listed", || listed()["count"] == count);
    };
    let first = chat(&user);
    comes_to_list(2);
    comes_to_find(&user, "new", &["2.txt"]);
    signal(&user, &first, "-STOP");
    user.write("Documents/note.txt", "meanwhile");
    comes_to_find(&user, "meanwhile", &["note.txt"]);
    let second = chat(&user);
    comes_to_list(3);
    signal(&user, &first, "-CONT");
    signal(&user, &second, "-STOP");
    comes_to_list(4);
}

#[test]
#[cfg(unix)]
fn a_run_that_is_suspended_in_a_commit_holds_up_nobody_and_spoils_nothing() {
    let user = with_documents(&[("Documents/note.txt", "first")]);
    user.write("Documents/long.txt", "many words to store ".repeat(40_000));
    let mut command = user.command(&["index", "--words-only", "Documents"]);
    let mut indexer = Owned::spawn(command.stdout(Stdio::null()));
    while !(is_taken(&user, "read") && is_taken(&user, "commit")) {
        assert_eq!(indexer.try_wait().unwrap(), None);
    }
    signal(&user, &indexer, "-STOP");

    user.write("Documents/note.txt", "second");
    index(&user, "Documents");
    signal(&user, &indexer, "-CONT");
    assert!(indexer.wait().unwrap().success());
    let again = user.run(&["index", "--json", "--words-only"]).exits(0);
    assert_eq!((again.json()["indexed"].as_u64(), again.stderr.as_str()), (Some(0), ""));
    assert_eq!(
        [search(&user, &["second"]), search(&user, &["store"])],
        [["note.txt"], ["long.txt"]]
    );
}

#[test]
fn with_nobody_watching_a_moved_file_is_found_where_it_is() {
    let user = with_documents(&[("Documents/lease.txt", "deposit"), ("Documents/2026/a.txt", "")]);
    let moved = user.path("Documents/2026/lease.txt");
    fs::rename(user.path("Documents/lease.txt"), &moved).unwrap();
    let found = user.run(&["search", "--json", "deposit"]).exits(0).json();
    let path = found["hits"][0]["path"].as_str().unwrap();
    assert_eq!(call(&user, "read_file", json!({"path": path}))["text"], "deposit");
    fs::rename(moved, user.path("Documents/contract.txt")).unwrap();
    assert_eq!(search(&user, &["--name", "contract"]), ["contract.txt"]);

    // A watcher that has only just started is no better informed.
    fs::rename(user.path("Documents/contract.txt"), user.path("Documents/deed.txt")).unwrap();
    let _chat = chat(&user);
    eventually("it watches", || is_taken(&user, "watch"));
    assert_eq!(search(&user, &["--name", "deed"]), ["deed.txt"]);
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
