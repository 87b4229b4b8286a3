//! What the index lacks is told: files left out, an unfinished crawl, a disk without room.

use std::os::unix::fs::symlink;

use jipsa_testkit::Sandbox;
use serde_json::json;

use super::{call, index, search, with_documents};
use crate::sandbox;

#[test]
fn every_file_is_counted_and_a_linked_folder_is_named() {
    let user = sandbox();
    for name in ["a.txt", "b.pages", "c.png", "d.docx", ".e.txt", "f.pem", "sub/g.txt"] {
        user.write(format!("Documents/{name}"), "words");
    }
    user.write("Elsewhere/plan.txt", "zeppelin");
    symlink(user.path("Elsewhere"), user.path("Documents/work")).unwrap();
    symlink("sub", user.path("Documents/shortcut")).unwrap();

    let cure = format!("jipsa index \"{}\"", user.path("Elsewhere").display());
    let run = user.run(&["index", "--words-only", "Documents"]).exits(0);
    let run = run.says("by their text: 2.").says("(b.pages, c.png)").says("Hidden: 1 (.e.txt)");
    for run in [run, user.run(&["folders", "list"]).exits(0)] {
        let run = run.says("by name only: 3.").says("Left out: 4.").says(&cure);
        assert_eq!(run.stdout.matches("jipsa index").count(), 1, "{run:?}");
    }

    // A model hears how many private files there are, and not what they are called.
    let report = call(&user, "index_files", json!({})).to_string();
    assert!(report.contains("secret") && !report.contains("f.pem"), "{report}");
}

/// Runs Jipsa where no file can grow, as on a full disk.
fn without_room(user: &Sandbox, arguments: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments} 2>&1");
    let output = user.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_jipsa")]).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn a_full_disk_is_named_and_search_goes_on() {
    let user = with_documents(&[("Documents/old.txt", "walnut")]);
    user.write("Documents/new.txt", "almond");
    for (arguments, expected) in [
        ("folders list --json", "disk_full"),
        ("search walnut", "old.txt"),
        ("search --name old --after 2001-01-01", "old.txt"),
        ("search almond", "is full"),
        ("index --words-only", "is full"),
    ] {
        let said = without_room(&user, arguments);
        assert!(said.contains(expected), "{arguments}: {said}");
    }
    index(&user, "Documents");
    assert_eq!(search(&user, &["almond"]), ["new.txt"]);
}

#[test]
fn a_killed_crawl_is_said_to_be_unfinished() {
    let user = with_documents(&[("Documents/old.txt", "walnut")]);
    user.write("Archive/new.txt", "almond");
    // Holding its turn to commit stops the command after it has listed the folder.
    let turn = std::fs::File::open(user.path(".jipsa/index/locks/commit.lock")).unwrap();
    turn.lock().unwrap();
    let mut indexing = user.command(&["index", "--words-only", "Archive"]).spawn().unwrap();
    let is_listed = || user.read(".jipsa/index/folders.json").contains("Archive");
    jipsa_testkit::eventually("the folder is listed", is_listed);
    indexing.kill().unwrap();
    indexing.wait().unwrap();
    drop(turn);

    let count = ["call", "count_files", "{}"];
    for command in [&["search", "almond"][..], &["search", "--name", "new"], &["folders"], &count] {
        let run = user.run(command).exits(0).says("is unfinished");
        assert!(!format!("{run:?}").contains("No file matches"), "{run:?}");
    }
    index(&user, "Archive");
    user.run(&["search", "pecan"]).exits(0).says("No file matches.");
}

#[test]
fn a_folder_whose_files_are_all_ignored_says_so_everywhere() {
    let user = with_documents(&[("Documents/.gitignore", "*"), ("Documents/a.txt", "zebra")]);
    for command in
        [&["index", "--words-only"][..], &["folders", "list"], &["search", "zebra"], &["doctor"]]
    {
        user.run(command).says("leaves out everything");
    }
}
