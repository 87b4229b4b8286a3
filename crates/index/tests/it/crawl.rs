use std::fs;

use jipsa_index::Depth;

use crate::home::{Home, NOTHING, private_key};

#[test]
fn folders_are_skipped_by_what_they_hold_and_not_by_their_name() {
    let home = Home::indexed(&[
        ("env/ecology.txt", "kept"),
        ("target/audience.txt", "kept"),
        ("python/pyvenv.cfg", "home = /usr"),
        ("python/lib/module.py", "import os"),
        ("out/CACHEDIR.TAG", "Signature"),
        ("out/note.txt", "cached"),
        ("snake/conda-meta/history", ""),
        ("snake/note.txt", "conda"),
        ("web/node_modules/left-pad/index.js", "pad"),
        ("web/.gitignore", "*.log\ndist/"),
        ("web/run.log", "ignored"),
        ("web/dist/app.js", "ignored"),
        ("web/app.js", "kept"),
        (".cache/note.txt", "hidden"),
        ("movie.mp4.crdownload", "unfinished"),
        ("~$report.docx", "lock"),
    ]);
    assert_eq!(home.all(), ["env/ecology.txt", "target/audience.txt", "web/app.js"]);
}

#[test]
fn secrets_are_found_neither_by_name_nor_by_word() {
    let key = private_key();
    let manual = format!("{}\n{key}\nThe end.", "How to set up a server. ".repeat(100));
    let home = Home::indexed(&[
        (".env", "TOKEN=hunter"),
        ("prod.env", "TOKEN=hunter"),
        ("id_ed25519", &key),
        ("server.key", &key),
        ("vault.kdbx", "hunter"),
        ("Chrome Passwords.csv", "site,hunter"),
        ("Chrome 비\u{1106}\u{1175}\u{11af}번호.csv", "hunter"),
        ("Mine.photoslibrary/faces.txt", "hunter"),
        ("innocent.txt", &key),
        ("profile/key4.db", ""),
        ("profile/prefs.js", "hunter"),
        ("talk.key", "PK\x03\x04 slides"),
        ("manual.txt", &manual),
        ("howto.txt", "A key file starts with -----BEGIN PRIVATE KEY----- and goes on."),
    ]);
    assert_eq!(home.all(), ["howto.txt", "manual.txt", "talk.key"]);
    assert_eq!(home.search("hunter innocent OPENSSH"), NOTHING);
    assert_eq!(home.search("end"), ["manual.txt"]);
}

#[test]
fn the_index_and_private_paths_are_not_indexed() {
    let home = Home::with(&[("note.txt", "mine"), ("app/mcp.json", "{}")], |settings| {
        let files = settings.folder.with_file_name("files");
        settings.private = vec![files.join("app")];
        settings.folder = files.join("index");
    });
    home.update(Depth::Words);
    assert_eq!(home.all(), ["note.txt"]);
}

#[test]
fn a_report_tells_what_changed_and_repeats_what_was_skipped() {
    let files = [("a.txt", "one"), ("b.txt", "two"), ("photo.jpg", "?"), ("broken.docx", "?")];
    let home = Home::with(&files, |settings| settings.limits.file_size = 100);
    home.write("big.txt", "word ".repeat(100));
    let summary = || {
        let report = home.update(Depth::Words);
        let skipped = report.gaps.skipped.iter().map(|it| (home.name(&it.path), it.reason.code()));
        let expected = [("big.txt".into(), "too_large"), ("broken.docx".into(), "unreadable")];
        assert_eq!(skipped.collect::<Vec<_>>(), expected);
        (report.indexed, report.unchanged, report.removed)
    };
    assert_eq!(summary(), (3, 0, 0));
    assert_eq!(summary(), (0, 3, 0));
    home.write("a.txt", "changed");
    fs::remove_file(home.path("b.txt")).unwrap();
    assert_eq!(summary(), (1, 1, 1));
    assert_eq!(home.all(), ["a.txt", "big.txt", "broken.docx", "photo.jpg"]);
    assert_eq!(home.search("one two"), NOTHING);
}

#[test]
fn odd_names_live_side_by_side() {
    let names = ["my file.md", "my-file.md", "my_file.md", "🐘.md"];
    let home = Home::indexed(&names.map(|name| (name, "elephant")));
    assert_eq!(home.all(), names);
    assert_eq!(home.search("elephant"), names);
    assert_eq!(home.search("🐘"), ["🐘.md"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_unicode_stay_apart() {
    use jipsa_platform::files::path_from_bytes;

    let home = Home::new(&[]);
    let (first, second) = (path_from_bytes(b"\xfe/a\xff.md"), path_from_bytes(b"\xfe/a\xfe.md"));
    home.write(&first, "alpha");
    home.write(&second, "omega");
    let inner = home.path(first.parent().unwrap());
    home.index.add_folders(&[&inner], Depth::Words).unwrap();
    assert_eq!(home.update(Depth::Words).indexed, 2);

    assert_eq!(home.reopen().folders().unwrap()[1].path, inner);
    let hits = home.index.search("omega", &Default::default(), 10).unwrap().hits;
    assert_eq!(hits.iter().map(|hit| &hit.path).collect::<Vec<_>>(), [&home.path(second)]);
    assert_eq!(home.read(first, None, None, 100).unwrap().text, "alpha");
}

#[cfg(unix)]
#[test]
fn links_lead_nowhere() {
    use std::os::unix::fs::symlink;

    let home = Home::new(&[("a/note.txt", "once"), ("../outside/far.txt", "far")]);
    symlink("..", home.path("a/loop")).unwrap();
    symlink("../outside", home.path("door")).unwrap();
    symlink("nowhere", home.path("dangling.txt")).unwrap();
    assert_eq!(home.update(Depth::Words).gaps.skipped, []);
    assert_eq!(home.all(), ["a/note.txt"]);
}

#[test]
fn what_is_not_found_by_its_words_is_counted_with_its_reason() {
    let names =
        ["a.txt", "b.pages", "c.zip", ".d.txt", "e.log", "f.pem", "g.part", "node_modules/h"];
    let home = Home::new(&names.map(|name| (name, "words")));
    home.write(".gitignore", "*.log");
    let left_out = || {
        let gaps = home.update(Depth::Words).gaps;
        assert_eq!(gaps, home.reopen().gaps(&home.files).unwrap());
        assert_eq!(gaps.without_reader, ["b.pages", "c.zip"].map(|name| home.path(name)));
        let told =
            gaps.left_out.iter().map(|it| format!("{} {:?}", home.name(&it.path), it.reason));
        told.collect::<Vec<_>>().join(", ")
    };
    let rest = "f.pem Secret, g.part Clutter, node_modules Clutter";
    assert_eq!(left_out(), format!(".d.txt Hidden, .gitignore Hidden, e.log Ignored, {rest}"));
    home.write(".gitignore", "a.txt");
    assert_eq!(left_out(), format!(".d.txt Hidden, .gitignore Hidden, a.txt Ignored, {rest}"));
    assert_eq!(home.search("words"), ["e.log"]);
}
