//! Texts that are stored in parts.

use std::collections::HashMap;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use jipsa_index::{Cancel, Depth, Filters, Hit, Index, Location};

use crate::home::{Home, NOTHING};

const HEADER: &str = "id,memo,amount";

fn row(n: usize) -> String {
    let note = "-".repeat(n % 150);
    format!("r{n},\"둘째 줄이 있는\n메모 {note}\",{}", n % 97)
}

fn export(rows: usize) -> String {
    (0..rows).fold(format!("{HEADER}\n"), |text, n| text + &row(n) + "\n")
}

/// Long lines of few words, which are quick to index.
fn log(lines: usize) -> String {
    (0..lines).map(|n| format!("l{n} 접속 {}\r\n", "-".repeat(200 + n % 99))).collect()
}

fn best(index: &Index, query: &str) -> Hit {
    index.search(query, &Filters::default(), 1).unwrap().hits.remove(0)
}

fn append(home: &Home, name: &str, bytes: &[u8]) {
    OpenOptions::new().append(true).open(home.path(name)).unwrap().write_all(bytes).unwrap();
}

/// An index that can't read a long file whole, for want of a worker.
fn without_worker(home: &Home) -> Index {
    let mut settings = home.settings.clone();
    settings.extractor.program = home.path("missing");
    Index::open(settings)
}

fn stored_files(home: &Home) -> HashMap<PathBuf, u64> {
    let entries = home.settings.folder.join("derived-1/words").read_dir().unwrap().flatten();
    entries.map(|entry| (entry.path(), entry.metadata().unwrap().len())).collect()
}

/// What an update adds to the store, as a part of what was there.
fn share_written(home: &Home, index: &Index) -> f64 {
    let before = stored_files(home);
    index.update(None, Depth::Words, &Cancel::default(), |_| ()).unwrap();
    let new = stored_files(home).into_iter().filter(|(path, _)| !before.contains_key(path));
    new.map(|(_, size)| size).sum::<u64>() as f64 / before.values().sum::<u64>() as f64
}

#[test]
fn the_pages_of_a_long_table_have_each_row_once_under_its_number() {
    let home = Home::indexed(&[("export.csv", &export(4_000))]);
    let mut next = 0;
    for page in home.pages("export.csv", None, 20_000) {
        let (mark, rows) = page.split_once(&format!("\n{HEADER}\n")).unwrap();
        let last = next + rows.matches("메모").count();
        assert_eq!(mark, format!("<Rows {{ first: {}, last: {last}, all: 4000 }}>", next + 1));
        assert_eq!(rows.trim_end(), (next..last).map(row).collect::<Vec<_>>().join("\n"));
        next = last;
    }
    assert_eq!(next, 4_000);

    let hit = best(&home.index, "r3150");
    assert_eq!(hit.snippet.text, format!("{HEADER}\nr3150,\"둘째 줄이 있는 메모 \",46"));
    let page = home.read("export.csv", Some(hit.cursor), None, 1).unwrap();
    assert_eq!((page.text.trim_end().ends_with(&row(3150)), page.more_rows), (true, Some(849)));
    let matching = home.pages("export.csv", Some("r7 r3999"), 9_999).concat();
    assert!(matching.ends_with(&format!("{HEADER}\n{}\n{}", row(7), row(3999))), "{matching}");
    let each = home.pages("export.csv", Some("r900 r2000 r3999"), 1);
    let has_row = |(page, n): (&String, usize)| page.contains("all: 3") && page.ends_with(&row(n));
    assert_eq!(each.iter().zip([900, 2000, 3999]).filter(|&it| has_row(it)).count(), 3);
}

#[test]
fn a_passage_far_below_its_heading_keeps_its_place_and_its_secrets() {
    let filler = log(1_200);
    let book = format!("# Intro\n{filler}\n# Router password: Zq8!mv42Lx\n{filler}lighthouse\n");
    let home = Home::indexed(&[("book.md", &book), ("note.txt", "l5 lighthouse")]);
    let hit = best(&home.index, "l1199 lighthouse");
    assert!(hit.snippet.text.ends_with("lighthouse"));
    let heading = |secret| Some(Location::Heading(format!("Router password: {secret}")));
    assert_eq!(hit.location, heading("Zq8!mv42Lx"));
    assert_eq!(hit.concealed.unwrap().location, Some(Location::Heading("***".into())));
    assert_eq!(home.all(), ["book.md", "note.txt"]);
    let passages = home.pages("book.md", Some("l600"), 9_999).concat();
    let places: Vec<_> = passages.split("l600 ").map(|it| it.rsplit('…').next().unwrap()).collect();
    assert_eq!([places[0].trim(), places[1].trim()], ["<Intro>", "<Router password: Zq8!mv42Lx>"]);
    let pages = home.pages("book.md", None, 50_000).concat();
    assert_eq!([pages.matches("접속").count(), pages.matches('<').count()], [2_400, 2]);
}

#[test]
fn only_the_end_of_a_growing_file_is_read_and_stored() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| encoding_rs::EUC_KR.encode(text).0.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let home = Home::new(&[]);
        home.write("app.log", encode(&log(5_000)));
        home.update(Depth::Words);
        for piece in ["오류 walrus", "es\r\npassword: Zq8!mv42Lx\r\n"] {
            append(&home, "app.log", &encode(piece));
            assert!(share_written(&home, &without_worker(&home)) < 0.25);
        }
        let hit = best(&home.index, "오류 walruses");
        assert_eq!(hit.snippet.text, "오류 walruses password: Zq8!mv42Lx");
        assert_eq!(hit.concealed.unwrap().snippet.text, "오류 walruses password: ***");
        assert_eq!(home.search("l17"), ["app.log"]);
    }
}

#[test]
fn rows_that_are_added_stand_under_the_header_far_above() {
    let rows = |span: std::ops::Range<usize>| {
        span.map(|n| format!("u{n},{},Xq{n}!v7Lp\n", "-".repeat(500))).collect::<String>()
    };
    let home = Home::indexed(&[("staff.csv", &format!("name,note,password\n{}", rows(0..2_400)))]);
    append(&home, "staff.csv", rows(2_400..2_900).as_bytes());
    share_written(&home, &without_worker(&home));
    let hit = best(&home.index, "u2899");
    assert!(hit.snippet.text.starts_with("name,note,password\nu2899,"));
    assert!(hit.concealed.unwrap().snippet.text.ends_with(",***"));
    assert_eq!(home.read("staff.csv", None, None, 1).unwrap().more_rows, Some(2_899));
}

#[test]
fn an_edit_anywhere_replaces_only_the_parts_around_it() {
    let text = log(6_000);
    let home = Home::indexed(&[("app.log", &text)]);
    home.write("app.log", format!("walrus\n{}more\n", text.replace("l3000 ", "narwhal ")));
    assert!(share_written(&home, &home.index) < 0.5);
    assert_eq!(home.search("l3000"), NOTHING);
    assert!(best(&home.index, "narwhal").snippet.text.starts_with("narwhal 접속"));
    let hit = best(&home.index, "l5000");
    assert!(home.read("app.log", Some(hit.cursor), None, 9).unwrap().text.starts_with("l5000"));

    fs::create_dir(home.path("old")).unwrap();
    home.rename("app.log", "old/app.log");
    home.write("app.log", "l5 anew");
    home.update(Depth::Words);
    assert_eq!(home.search("narwhal"), ["old/app.log"]);
    home.write("old/app.log", "emptied");
    home.update(Depth::Words);
    assert_eq!(home.search("narwhal"), NOTHING);
    assert_eq!(home.search("l5"), ["app.log"]);
}

#[test]
fn a_long_file_is_stored_once_it_is_paged_through() {
    let home = Home::indexed(&[]);
    home.write("new.log", log(17_500));
    let next = home.read("new.log", None, None, 2_000).unwrap().next_cursor;
    let page = home.read("new.log", next, None, 2_000).unwrap();
    let again =
        without_worker(&home).read(&home.path("new.log"), next, None, 2_000, &|_| "".into());
    assert_eq!(again.unwrap(), page);
    assert_eq!([home.search("l0"), home.search("l17499")], [["new.log"]; 2]);
}

#[test]
fn a_watcher_comes_back_to_a_long_document_that_keeps_changing() {
    let picture = format!("![](data:image/png;base64,{})\n", "Qk9H".repeat(300_000));
    let home = Home::indexed(&[("journal.md", &picture)]);
    let _watch = home.index.watch().unwrap();
    for word in ["walrus", "narwhal", "beluga"] {
        append(&home, "journal.md", format!("{word}\n").as_bytes());
        home.comes_to_find(word, &["journal.md"]);
    }
}
