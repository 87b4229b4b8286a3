//! Answers when no process has been watching.

use std::fs;
use std::time::{Duration, SystemTime};

use jipsa_index::{Depth, Filters, Sort};

use crate::home::{Home, NOTHING};

/// As a process that has just been started.
fn search(home: &Home, query: &str) -> Vec<String> {
    let index = home.reopen();
    let found = index.freshly(None, || index.search(query, &Filters::default(), 10)).unwrap();
    found.hits.iter().map(|hit| home.name(&hit.path)).collect()
}

fn find(home: &Home, name: &str) -> Vec<String> {
    let (index, filters) = (home.reopen(), Filters::default());
    let found = index.freshly(None, || index.find(Some(name), Sort::Match, &filters, 10)).unwrap();
    found.hits.iter().map(|hit| home.name(&hit.path)).collect()
}

#[test]
fn a_file_is_found_as_it_is_now() {
    let home = Home::new(&[("in/lease.txt", "deposit"), ("other.txt", "deposit elsewhere too")]);
    fs::create_dir_all(home.path("empty/too")).unwrap();
    home.update(Depth::Words);

    home.rename("in/lease.txt", "empty/too/lease.txt");
    assert_eq!(search(&home, "deposit"), ["empty/too/lease.txt", "other.txt"]);
    home.rename("empty", "kept");
    assert_eq!(find(&home, "lease"), ["kept/too/lease.txt"]);
    home.write("kept/too/lease.txt", "landlord");
    home.write("in/new/memo.md", "deposit");
    home.write("in/.hidden.txt", "deposit");
    assert_eq!(search(&home, "deposit"), ["in/new/memo.md", "other.txt"]);
    fs::remove_dir_all(home.path("kept")).unwrap();
    assert_eq!(search(&home, "landlord"), NOTHING);
}

#[test]
fn the_oldest_of_many_files_is_followed_too() {
    let home = Home::new(&[("attic/will.txt", "heirloom")]);
    let old = SystemTime::now() - Duration::from_secs(999_999);
    let will = fs::File::options().write(true).open(home.path("attic/will.txt")).unwrap();
    will.set_modified(old).unwrap();
    drop(will);
    (0..1_500).for_each(|n| home.write(format!("{}/{n}.png", n % 400), ""));
    home.update(Depth::Words);

    // The same process is asked throughout, and rests between its glances.
    let search = |query| {
        let found = home.index.freshly(None, || home.index.search(query, &Filters::default(), 9));
        found.unwrap().hits.iter().map(|hit| home.name(&hit.path)).collect::<Vec<_>>()
    };
    assert_eq!(search("heirloom"), ["attic/will.txt"]);
    home.rename("attic/will.txt", "7/will.txt");
    assert_eq!(search("heirloom"), ["7/will.txt"]);
}

#[test]
fn an_unplugged_folder_keeps_its_files() {
    let home = Home::indexed(&[("trip.txt", "lisbon")]);
    fs::rename(&home.files, home.files.with_file_name("away")).unwrap();
    assert_eq!(search(&home, "lisbon"), ["trip.txt"]);
}
