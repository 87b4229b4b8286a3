use std::path::{Path, PathBuf};
use std::{fs, thread};

use jipsa_index::{Cancel, Depth, Error, Filters, FolderState, Index, Progress};

use crate::home::Home;

fn library(books: usize) -> Home {
    let home = Home::new(&[]);
    for number in 0..books {
        let text = format!("volume {} {}", number % 7, "of tales ".repeat(number % 5));
        home.write(format!("{number}.txt"), text);
    }
    home
}

fn ranking(index: &Index) -> Vec<(String, f32)> {
    let hits = index.search("volume 3 tales", &Filters::default(), 20).unwrap().hits;
    hits.into_iter().map(|hit| (hit.name, hit.score)).collect()
}

fn word_files(home: &Home) -> Vec<PathBuf> {
    let entries = home.settings.folder.join("derived-1/words").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_cancelled_update_leaves_names_and_resumes_to_the_same_ranking() {
    let (clean, home) = (library(100), library(100));
    clean.update(Depth::Words);
    home.write("extra.txt", "volume tales tales");
    let cancel = Cancel::default();
    let outcome = home.index.update(None, Depth::Words, &cancel, |progress| {
        if matches!(progress, Progress::Reading { done: 40.., .. }) {
            cancel.cancel();
        }
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    let folder = home.index.folders().unwrap().remove(0);
    assert_eq!((folder.files, folder.state), (101, FolderState::Reading));

    fs::remove_file(home.path("extra.txt")).unwrap();
    assert!(home.update(Depth::Words).unchanged >= 39);
    assert_eq!(ranking(&home.index), ranking(&clean.index));
}

#[test]
fn a_search_rebuilds_a_damaged_index() {
    let home = library(20);
    home.update(Depth::Words);
    let expected = ranking(&home.index);
    let damages: [fn(&Path); 3] = [
        |path| fs::write(path, "").unwrap(),
        |path| fs::write(path, "garbage".repeat(50)).unwrap(),
        |path| fs::remove_file(path).unwrap(),
    ];
    for damage in damages {
        for extension in ["json", "term", "store", "pos"] {
            let files = word_files(&home).into_iter();
            files
                .filter(|it| it.extension().is_some_and(|it| it == extension))
                .for_each(|it| damage(&it));
            assert_eq!(ranking(&home.reopen()), expected, "{extension}");
        }
    }
}

#[test]
fn an_update_notices_one_flipped_bit() {
    let home = library(20);
    home.update(Depth::Words);
    let postings =
        word_files(&home).into_iter().find(|it| it.extension().is_some_and(|it| it == "idx"));
    let postings = postings.unwrap();
    let mut bytes = fs::read(&postings).unwrap();
    bytes[10] ^= 1;
    fs::write(postings, bytes).unwrap();
    assert_eq!(home.update(Depth::Words).indexed, 20);
}

#[test]
fn another_format_is_replaced_and_the_folder_list_kept() {
    let home = Home::indexed(&[("note.txt", "kept")]);
    let old = home.settings.folder.join("derived-0");
    fs::rename(home.settings.folder.join("derived-1"), &old).unwrap();
    assert_eq!(home.search("kept"), ["note.txt"]);
    assert!(!old.exists());
}

#[test]
fn a_damaged_folder_list_is_reported_and_left_alone() {
    let home = Home::new(&[]);
    let list = home.settings.folder.join("folders.json");
    fs::write(&list, "{ half").unwrap();
    let outcome = home.index.add_folders(&[&home.files], Depth::Words);
    assert!(matches!(outcome, Err(Error::FolderList { .. })));
    assert_eq!(fs::read_to_string(list).unwrap(), "{ half");
}

#[test]
fn several_may_update_and_search_at_once() {
    let (clean, home) = (library(150), library(150));
    clean.update(Depth::Words);
    let _watch = home.reopen().watch().unwrap();
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let index = home.reopen();
                let report = index.update(None, Depth::Words, &Cancel::default(), |_| ()).unwrap();
                assert_eq!(report.indexed + report.unchanged, 150);
                assert_eq!(ranking(&index), ranking(&clean.index));
            });
        }
    });
}
