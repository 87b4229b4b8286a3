use std::fs;

use jipsa_index::{Cancel, Depth, Error, FolderState};

use crate::home::{Home, NOTHING};

#[test]
fn nested_folders_index_each_file_once_and_leave_one_by_one() {
    let home = Home::new(&[("top.txt", "a"), ("in/mid.txt", "b"), (".notes/low.txt", "c")]);
    for inner in ["in", ".notes", "in/../in"] {
        home.index.add_folder(&home.path(inner), Depth::Words).unwrap();
    }
    assert_eq!(home.update(Depth::Words).indexed, 3);
    let folders = home.index.folders().unwrap();
    let counts: Vec<_> = folders.iter().map(|it| (home.name(&it.path), it.files)).collect();
    assert_eq!(counts, [(String::new(), 3), (".notes".into(), 1), ("in".into(), 1)]);

    home.index.remove_folder(&home.path("in")).unwrap();
    assert_eq!(home.all(), [".notes/low.txt", "in/mid.txt", "top.txt"]);
    home.index.remove_folder(&home.files).unwrap();
    assert_eq!(home.all(), [".notes/low.txt"]);
    assert!(matches!(home.index.remove_folder(&home.files), Err(Error::NotListed(_))));
}

#[test]
fn subfolders_are_counted_and_can_be_updated_alone() {
    let home =
        Home::indexed(&[("a/1.txt", "x"), ("a/deep/2.txt", "x"), ("b/3.txt", "x"), ("4.txt", "x")]);
    home.write("a/5.txt", "x");
    home.write("b/6.txt", "x");
    let report =
        home.index.update([home.path("a").as_path()], Depth::Words, &Cancel::default(), |_| ());
    assert_eq!(report.map(|it| (it.indexed, it.unchanged)).unwrap(), (1, 2));
    let subfolders = home.index.subfolders(&home.files).unwrap();
    let counts: Vec<_> = subfolders.iter().map(|it| (home.name(&it.path), it.files)).collect();
    assert_eq!(counts, [("a".into(), 3), ("b".into(), 1)]);
}

#[test]
fn only_ordinary_folders_can_be_added() {
    let home = Home::new(&[("file.txt", ""), (".ssh/config", "")]);
    let add = |name| home.index.add_folder(&home.path(name), Depth::Words);
    assert!(matches!(add("file.txt"), Err(Error::NotAFolder(_))));
    assert!(matches!(add("missing"), Err(Error::Io { .. })));
    assert!(matches!(add(".ssh"), Err(Error::Secret(_))));
}

#[test]
#[cfg_attr(windows, ignore = "a folder made in the place of another takes over its creation time")]
fn an_unplugged_drive_keeps_its_index_and_an_emptied_folder_does_not() {
    let home = Home::indexed(&[("trip.txt", "lisbon")]);
    let away = home.files.with_file_name("away");
    let assert_offline = || {
        assert_eq!(home.update(Depth::Words).offline, std::slice::from_ref(&home.files));
        assert_eq!(home.index.folders().unwrap()[0].state, FolderState::Offline);
        assert_eq!(home.search("lisbon"), ["trip.txt"]);
    };
    fs::rename(&home.files, &away).unwrap();
    assert_offline();
    fs::create_dir(&home.files).unwrap();
    assert_offline();

    fs::remove_dir(&home.files).unwrap();
    fs::rename(&away, &home.files).unwrap();
    assert_eq!(home.update(Depth::Words).unchanged, 1);
    fs::remove_file(home.path("trip.txt")).unwrap();
    assert_eq!(home.update(Depth::Words).removed, 1);
    assert_eq!(home.all(), NOTHING);
}
