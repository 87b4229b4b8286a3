use std::fs;
use std::path::PathBuf;

use jipsa_embed::Source;
use jipsa_index::{Cancel, Depth, Filters, FolderState, Lack, Meaning};

use crate::home::{Home, NOTHING, embedding, eventually};

const FILES: [(&str, &str); 3] = [
    ("notes/a.txt", "The puppy runs in the park and fetches a ball."),
    ("notes/b.txt", "The central bank raised interest rates."),
    ("notes/c.txt", "김치찌개를 맛있게 끓이는 요리법"),
];

fn meaning(home: &Home) -> Meaning {
    home.index.search("bank", &Filters::default(), 1).unwrap().meaning
}

#[test]
fn meaning_crosses_languages_and_lets_no_noise_in() {
    let home = Home::with_model(&FILES);
    assert!(home.update(Depth::Full).lacking.is_none());
    assert!(matches!(meaning(&home), Meaning::Used));
    assert_eq!(home.search("중앙은행의 금리 인상"), ["notes/b.txt"]);
    assert_eq!(home.search("recipe for cooking a tasty stew"), ["notes/c.txt"]);
    for noise in ["quantum chromodynamics", "zxqvkj", "ㅁㄴㅇㄹ"] {
        assert_eq!(home.search(noise), NOTHING, "{noise}");
    }
    let excerpt = home.read("notes/b.txt", None, Some("금리 인상"), 100).unwrap();
    assert_eq!(excerpt.text, FILES[1].1);

    home.write("new.txt", "A bank holiday");
    home.update(Depth::Words);
    assert!(matches!(meaning(&home), Meaning::Incomplete { missing: 1 }));
}

#[test]
fn content_is_embedded_once_whatever_becomes_of_its_file() {
    let home = Home::with_model(&FILES);
    assert_eq!(home.update(Depth::Full).embedded, 3);

    home.rename("notes", "moved");
    home.rename("moved/a.txt", "renamed.txt");
    home.write("copy.txt", FILES[1].1);
    let report = home.update(Depth::Full);
    assert_eq!((report.indexed, report.embedded), (4, 0));

    let derived = home.settings.folder.join("derived-1");
    fs::remove_dir_all(derived.join("words")).unwrap();
    assert_eq!(home.update(Depth::Full).embedded, 0);
    assert_eq!(home.search("공원에서 뛰는 강아지"), ["renamed.txt"]);
}

#[test]
fn damaged_vectors_fail_no_search_and_are_made_again() {
    let home = Home::with_model(&FILES[1..2]);
    home.update(Depth::Full);
    let only = |folder: PathBuf| folder.read_dir().unwrap().next().unwrap().unwrap().path();
    let damages: [fn(&mut Vec<u8>); 5] = [
        Vec::clear,
        |bytes| bytes.truncate(100),
        |bytes| bytes.fill(7),
        // The passage's start, and then its scale, which becomes no number.
        |bytes| bytes[16..20].fill(0xff),
        |bytes| bytes[20..24].fill(0xff),
    ];
    for (number, damage) in damages.into_iter().enumerate() {
        let shard = only(only(home.settings.folder.join("derived-1/vectors")));
        let mut bytes = fs::read(&shard).unwrap();
        damage(&mut bytes);
        fs::remove_file(&shard).unwrap();
        fs::write(&shard, bytes).unwrap();

        let index = home.reopen();
        let search = |query| index.search(query, &Filters::default(), 1).unwrap().hits;
        assert!(search("bank")[0].score > 0.0, "{number}");
        search("중앙은행의 금리 인상");
        let report = index.update(None, Depth::Full, &Cancel::default(), |_| ()).unwrap();
        assert_eq!(report.embedded, 1, "{number}");
        assert_eq!(search("중앙은행의 금리 인상")[0].snippet.text, FILES[1].1, "{number}");
    }
}

#[test]
fn vectors_survive_merging_and_sweeping() {
    let home = Home::with_model(&FILES[1..2]);
    for number in 0..14 {
        home.write(format!("many/{number}.txt"), format!("Room {number}"));
        assert!(home.update(Depth::Full).embedded > 0);
    }
    fs::remove_dir_all(home.path("many")).unwrap();
    assert_eq!(home.update(Depth::Full).embedded, 0);
    assert_eq!(home.search("중앙은행의 금리 인상"), ["notes/b.txt"]);

    home.write("back.txt", "Room 0");
    assert_eq!(home.update(Depth::Full).embedded, 1, "its vector should have been swept");
}

#[test]
fn the_watcher_embeds_only_folders_that_ask_for_it() {
    let home = Home::with_model(&FILES[..1]);
    home.write("../deep/b.txt", FILES[1].1);
    home.index.add_folders(&[&home.path("../deep")], Depth::Full).unwrap();
    let with_vectors = || -> Vec<_> {
        let folders = home.index.folders().unwrap();
        let ready = folders.iter().filter(|it| it.state == FolderState::Ready && it.with_text > 0);
        ready.map(|folder| folder.with_vectors).collect()
    };
    let _watch = home.index.watch().unwrap();
    eventually(|| with_vectors() == [1, 0]);

    home.update(Depth::Full);
    home.write(FILES[2].0, FILES[2].1);
    eventually(|| with_vectors() == [1, 2]);
}

#[test]
fn without_a_model_words_work_and_the_lack_is_told() {
    let home = Home::with(&FILES, |settings| {
        settings.embedding = Some(embedding(Source::Folder(settings.folder.join("absent"))));
    });
    assert!(matches!(home.update(Depth::Full).lacking, Some(Lack::Model(_))));
    assert_eq!(home.search("puppy"), ["notes/a.txt"]);
    assert!(matches!(meaning(&home), Meaning::Lacking(Lack::NotDownloaded)));
}
