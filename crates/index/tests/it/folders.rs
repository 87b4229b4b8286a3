use std::fs;

use jipsa_index::{Cancel, Depth, Error, Exclusion, Filters, FolderState, LeftOut, Sort};

use crate::home::{Home, NOTHING};

#[test]
fn nested_folders_index_each_file_once_and_leave_one_by_one() {
    let home = Home::new(&[("top.txt", "a"), ("in/mid.txt", "b"), (".notes/low.txt", "c")]);
    for inner in ["in", ".notes", "in/../in"] {
        home.index.add_folders(&[&home.path(inner)], Depth::Words).unwrap();
    }
    assert_eq!(home.update(Depth::Words).indexed, 3);
    let folders = home.index.folders().unwrap();
    let counts: Vec<_> = folders.iter().map(|it| (home.name(&it.path), it.files)).collect();
    assert_eq!(counts, [(String::new(), 3), (".notes".into(), 1), ("in".into(), 1)]);

    home.index.remove_folder(&home.path("in")).unwrap();
    assert_eq!(home.all(), [".notes/low.txt", "top.txt"]);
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
    let add = |name| home.index.add_folders(&[&home.path(name)], Depth::Words);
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

#[test]
fn a_folder_removed_from_inside_another_stays_out_until_it_is_added_again() {
    let home = Home::new(&[("top.txt", "tea"), ("in/mid.txt", "tea"), ("in/deep/low.txt", "tea")]);
    let add = |name| home.index.add_folders(&[home.path(name)], Depth::Words).unwrap();
    ["in", "in/deep"].into_iter().for_each(add);
    home.update(Depth::Words);
    home.index.remove_folder(&home.path("in")).unwrap();
    home.write("in/new.txt", "tea");
    let left_out = home.update(Depth::Words).gaps.left_out;
    assert_eq!(left_out, [LeftOut { path: home.path("in"), reason: Exclusion::Removed }]);
    assert_eq!(home.all(), ["in/deep/low.txt", "top.txt"]);
    assert!(matches!(home.read("in/mid.txt", None, None, 9), Err(Error::Outside(_))));

    add("in");
    assert_eq!(home.update(Depth::Words).gaps.left_out, []);
    assert_eq!(home.search("tea").len(), 4);
}

#[test]
fn folders_are_added_all_or_none() {
    let home = Home::new(&[("../good/a.txt", "")]);
    let folders = ["../good", "../mistyped"].map(|name| home.path(name));
    assert!(home.index.add_folders(&folders, Depth::Words).is_err());
    assert_eq!(home.index.folders().unwrap().len(), 1);
}

#[test]
fn files_that_are_away_say_so_and_come_last() {
    let weak = "Some day we may have tea, or else something other.";
    let home = Home::new(&[("old tea.txt", weak), ("tea.md", "tea"), ("../stick/tea.txt", "tea")]);
    home.index.add_folders(&[home.path("../stick")], Depth::Words).unwrap();
    home.update(Depth::Words);
    fs::remove_dir_all(home.path("../stick")).unwrap();
    fs::remove_file(home.path("tea.md")).unwrap();

    let hits = home.index.search("tea", &Filters::default(), 9).unwrap().hits;
    assert_eq!(hits.iter().map(|it| it.is_away).collect::<Vec<_>>(), [false, true, true]);
    let hits = home.index.find(Some("tea"), Sort::Match, &Filters::default(), 9).unwrap().hits;
    assert_eq!(hits.iter().map(|it| it.is_away).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn a_crawl_that_was_stopped_leaves_its_folder_unfinished() {
    let home = Home::new(&[("a.txt", "one"), ("b.txt", "two")]);
    let state = || home.reopen().folders().unwrap()[0].state;
    for _first_and_later_crawl in 0..2 {
        let cancel = Cancel::default();
        assert!(home.index.update(None, Depth::Words, &cancel, |_| cancel.cancel()).is_err());
        assert_eq!(state(), FolderState::Reading);
        assert!(home.reopen().is_unfinished(Some(&home.path("sub"))).unwrap());
        home.update(Depth::Words);
        assert_eq!(state(), FolderState::Ready);
    }
}
