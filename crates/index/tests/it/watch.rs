use std::time::Duration;
use std::{fs, thread};

use jipsa_index::Depth;

use crate::home::{Home, eventually};

#[test]
fn a_file_is_followed_through_its_life() {
    let home = Home::indexed(&[("gone.txt", "stale")]);
    fs::remove_file(home.path("gone.txt")).unwrap();
    home.write("early.txt", "meanwhile");
    let _watch = home.index.watch().unwrap();
    home.comes_to_find("meanwhile", &["early.txt"]);
    home.comes_to_find("stale", &[]);

    home.write("note.txt", "created");
    home.comes_to_find("created", &["note.txt"]);
    home.write("note.txt", "edited");
    home.comes_to_find("edited", &["note.txt"]);
    home.write(".note.txt.swp", "saved");
    home.rename(".note.txt.swp", "note.txt");
    home.comes_to_find("saved", &["note.txt"]);
    home.rename("note.txt", "moved.txt");
    home.comes_to_find("saved", &["moved.txt"]);
    fs::remove_file(home.path("moved.txt")).unwrap();
    for word in ["saved", "edited", "created"] {
        home.comes_to_find(word, &[]);
    }

    home.write("paper.txt.crdownload", "downloaded");
    home.rename("paper.txt.crdownload", "paper.txt");
    home.comes_to_find("downloaded", &["paper.txt"]);
}

#[test]
fn a_moved_folder_is_still_watched() {
    let home = Home::new(&[("a/b/c.txt", "first"), ("../elsewhere/d/e.txt", "arrived")]);
    let _watch = home.index.watch().unwrap();
    home.comes_to_find("first", &["a/b/c.txt"]);
    home.rename("a", "z");
    home.comes_to_find("first", &["z/b/c.txt"]);
    home.write("z/b/c.txt", "second");
    home.comes_to_find("second", &["z/b/c.txt"]);

    home.rename("../elsewhere", "z/in");
    home.comes_to_find("arrived", &["z/in/d/e.txt"]);
    home.rename("z", "../out");
    home.comes_to_find("arrived second", &[]);
}

#[test]
fn new_rules_apply_to_files_that_are_indexed_already() {
    let home = Home::new(&[("a/x.txt", "word"), ("b/y.txt", "word")]);
    let _watch = home.index.watch().unwrap();
    home.comes_to_find("word", &["a/x.txt", "b/y.txt"]);
    home.write("a/pyvenv.cfg", "");
    home.write("b/.gitignore", "*.txt");
    home.comes_to_find("word", &[]);
    fs::remove_file(home.path("b/.gitignore")).unwrap();
    home.comes_to_find("word", &["b/y.txt"]);
}

#[test]
fn a_flood_of_files_ends_up_indexed() {
    let home = Home::new(&[("first.txt", "ready")]);
    let _watch = home.index.watch().unwrap();
    home.comes_to_find("ready", &["first.txt"]);
    for number in 0..500 {
        home.write(format!("{}/{}/{number}.txt", number % 5, number % 9), "unpacked");
    }
    eventually(|| home.index.folders().unwrap()[0].with_text == 501);
}

#[test]
fn a_folder_added_by_another_is_noticed_and_a_standby_takes_over() {
    let home = Home::new(&[("first.txt", "ready"), ("../more/far.txt", "distant")]);
    let first = home.reopen().watch().unwrap();
    home.comes_to_find("ready", &["first.txt"]);
    let _standby = home.reopen().watch().unwrap();

    home.reopen().add_folders(&[&home.path("../more")], Depth::Words).unwrap();
    eventually(|| home.search("distant").len() == 1);
    drop(first);
    home.write("late.txt", "succession");
    home.comes_to_find("succession", &["late.txt"]);
}

#[test]
fn a_drive_that_comes_back_is_watched_again() {
    let home = Home::indexed(&[("trip.txt", "lisbon"), ("../fixed/a.txt", "here")]);
    let away = home.files.with_file_name("away");
    home.index.add_folders(&[&away.with_file_name("fixed")], Depth::Words).unwrap();
    fs::rename(&home.files, &away).unwrap();
    let _watch = home.index.watch().unwrap();
    eventually(|| home.search("here").len() == 1);
    assert_eq!(home.search("lisbon"), ["trip.txt"]);

    fs::write(away.join("trip.txt"), "porto").unwrap();
    fs::rename(&away, &home.files).unwrap();
    home.comes_to_find("porto", &["trip.txt"]);
    home.write("trip.txt", "faro");
    home.comes_to_find("faro", &["trip.txt"]);
}

#[test]
fn a_pause_stops_the_watcher_of_another_process_until_it_ends() {
    let home = Home::new(&[("first.txt", "ready")]);
    let _watch = home.reopen().watch().unwrap();
    home.comes_to_find("ready", &["first.txt"]);

    let pause = home.index.pause().unwrap();
    // The watcher takes a moment to hear of it.
    eventually(|| {
        let known = home.all().len();
        home.write(format!("{known}.txt"), "probe");
        thread::sleep(Duration::from_secs(2));
        home.all().len() == known
    });
    home.write("late.txt", "meanwhile");
    assert_eq!(home.search("ready"), ["first.txt"]);
    assert!(home.search("meanwhile").is_empty());
    drop(pause);
    home.comes_to_find("meanwhile", &["late.txt"]);
}

#[test]
#[cfg_attr(windows, ignore = "nothing above a watched folder can be renamed")]
fn a_folder_is_followed_after_one_above_it_was_replaced() {
    let home = Home::new(&[("../top/mid/work/old.txt", "walnut")]);
    home.index.add_folders(&[home.path("../top/mid/work")], Depth::Words).unwrap();
    let _watch = home.reopen().watch().unwrap();
    eventually(|| home.search("walnut").len() == 1);
    home.rename("../top", "../earlier");
    for word in ["almond", "pecan"] {
        home.write(format!("../top/mid/work/{word}.txt"), word);
        eventually(|| home.search(word).len() == 1 && home.search("walnut").is_empty());
    }
}
