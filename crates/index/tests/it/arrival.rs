//! Dating files by when they came.

use std::fs::File;
use std::time::{Duration, SystemTime};

use jipsa_index::{DatedBy, Depth, Filters, Sort};

use crate::home::Home;

const YEAR: Duration = Duration::from_secs(365 * 86_400);

/// Writes a file with this date, and indexes it.
fn receive(home: &Home, name: &str, date: SystemTime) {
    home.write(name, name);
    File::options().write(true).open(home.path(name)).unwrap().set_modified(date).unwrap();
    home.update(Depth::Words);
}

fn newest(home: &Home, dated_by: DatedBy) -> Vec<String> {
    let found = home.index.find(None, Sort::Newest, &Filters { dated_by, ..Filters::default() }, 9);
    found.unwrap().hits.into_iter().map(|hit| hit.name).collect()
}

#[test]
fn the_date_that_a_file_brings_along_is_not_its_arrival() {
    let (home, now) = (Home::new(&[]), SystemTime::now());
    receive(&home, "ahead.txt", now + YEAR);
    receive(&home, "plain.txt", SystemTime::now());
    receive(&home, "aged.txt", now - YEAR);
    assert_eq!(newest(&home, DatedBy::Arrival), ["aged.txt", "plain.txt", "ahead.txt"]);
    assert_eq!(newest(&home, DatedBy::Change), ["plain.txt", "ahead.txt", "aged.txt"]);
}

#[test]
fn saving_or_renaming_a_file_is_no_arrival() {
    let home = Home::new(&[]);
    for name in ["saved.txt", "renamed.png", "last.txt"] {
        receive(&home, name, SystemTime::now());
    }
    home.write("draft", "saved as a new copy");
    home.rename("draft", "saved.txt");
    home.rename("renamed.png", "new name.png");
    home.update(Depth::Words);
    assert_eq!(newest(&home, DatedBy::Arrival), ["last.txt", "new name.png", "saved.txt"]);
}

#[cfg(unix)]
#[test]
fn a_file_arrives_when_it_is_moved_in() {
    let home = Home::new(&[("../moved.txt", "made first")]);
    receive(&home, "plain.txt", SystemTime::now());
    home.rename("../moved.txt", "moved.txt");
    home.update(Depth::Words);
    assert_eq!(newest(&home, DatedBy::Arrival), ["moved.txt", "plain.txt"]);
}
