use jipsa_index::{Depth, Error, Filters, Location};

use crate::home::{Home, private_key};

fn book() -> String {
    let filler = "그리고 시간이 흘렀다. Nothing happened that day. ".repeat(60);
    format!(
        "# One\n{filler}\nThe lighthouse was dark.\n{filler}\n\n# Two\n{filler}\nWe lit the lighthouse lamp.\n{filler}"
    )
}

#[test]
fn pages_add_up_to_the_whole_text() {
    // The soft hyphen keeps the book from being given as it is written.
    let home = Home::indexed(&[("book.md", &(book() + "\u{ad}"))]);
    let read = |cursor, max| home.read("book.md", cursor, None, max).unwrap();
    let (mut text, mut cursor) = (String::new(), Some(Default::default()));
    while cursor.is_some() {
        let page = read(cursor, 333);
        assert!(page.text.chars().count() <= 333);
        text += &page.text;
        cursor = page.next_cursor.map(|it| it.to_string().parse().unwrap());
    }
    assert_eq!(text, read(None, usize::MAX).text);
    assert!(text.starts_with("<One># One") && text.contains("\n\n<Two># Two"), "{text}");
    assert_eq!(read("99999999".parse().ok(), 10).text, "");
}

#[test]
fn reading_starts_at_a_hit_or_gathers_the_matches() {
    let home = Home::indexed(&[("book.md", &book())]);
    let hit = home.index.search("lighthouse lamp", &Filters::default(), 1).unwrap().hits.remove(0);
    let excerpt = home.read(&hit.path, Some(hit.cursor), None, 40).unwrap();
    assert!(excerpt.text.starts_with("We lit the lighthouse lamp."), "{excerpt:?}");
    assert_eq!(excerpt.location, Some(Location::Heading("Two".into())));

    let matching = |query, max| home.read(&hit.path, None, Some(query), max).unwrap().text;
    let both = matching("lighthouse", 2000);
    assert!(both.contains("was dark") && both.contains("We lit"), "{both}");
    assert!(both.starts_with("<One>") && both.contains("…\n\n<Two>"), "{both}");
    let best = matching("lighthouse lamp", 60);
    assert!(best.contains("lighthouse lamp") && best.chars().count() <= 60, "{best}");
    assert_eq!(matching("submarine", 2000), "");
    for max in 0..12 {
        assert!(matching("시간 lamp", max).chars().count() <= max.max(1));
    }
}

#[test]
fn a_file_is_read_as_it_is_now() {
    let home = Home::indexed(&[("note.txt", "before")]);
    home.write("note.txt", "and after");
    assert_eq!(home.read("note.txt", None, None, 99).unwrap().text, "and after");
}

#[test]
fn secrets_and_whatever_is_outside_are_refused() {
    let home = Home::new(&[
        ("../outside.txt", "far"),
        (".env", "TOKEN=1"),
        (".config/app.json", "{}"),
        ("secrets.yaml", "token: 1"),
        ("innocent.txt", &private_key()),
        ("backup.zip", ""),
    ]);
    let refusal = |name| home.read(name, None, None, 99).unwrap_err();
    for _before_and_after_indexing in 0..2 {
        for name in [".env", ".config/app.json", "secrets.yaml", "innocent.txt"] {
            assert!(matches!(refusal(name), Error::Secret(_)), "{name}");
        }
        home.update(Depth::Words);
    }
    assert!(matches!(refusal("../outside.txt"), Error::Outside(_)));
    assert!(matches!(refusal("backup.zip"), Error::NoReader(_)));
    assert!(matches!(refusal("missing.txt"), Error::Io { .. }));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.txt", home.path("door.txt")).unwrap();
        std::os::unix::fs::symlink(".env", home.path("window.txt")).unwrap();
        assert!(matches!(refusal("door.txt"), Error::Outside(_)));
        assert!(matches!(refusal("window.txt"), Error::Secret(_)));
    }
}

#[test]
fn a_text_that_fits_comes_back_exactly_and_nothing_else_claims_to() {
    let exact = "\u{feff}\r\n# 회의\r\n\r\n\r\n- one  \r\n## Standup\r\n\ttwo\r\n\r\n";
    let with_key = format!("{}\n{}", "How to log in. ".repeat(99), private_key());
    let home = Home::indexed(&[
        ("note.md", exact),
        ("key.txt", &with_key),
        ("colour.log", "\x1b[31mred"),
        ("page.html", "<p>words</p>"),
    ]);
    let length = exact.chars().count();
    let whole = home.read("note.md", None, None, length).unwrap();
    assert_eq!((whole.text.as_str(), whole.is_verbatim), (exact, true));
    for (name, cursor, query, max) in [
        ("note.md", None, None, length - 1),
        ("note.md", "9".parse().ok(), None, 999),
        ("note.md", None, Some("two"), 999),
        ("key.txt", None, None, 9999),
        ("colour.log", None, None, 999),
        ("page.html", None, None, 999),
    ] {
        assert!(!home.read(name, cursor, query, max).unwrap().is_verbatim, "{name} {query:?}");
    }
}

#[test]
fn following_the_cursor_gives_each_matching_passage_once() {
    let filler = "Nothing happened that day. ".repeat(60);
    let entry =
        |n: usize| format!("{filler}\nThe {} harbour number {n}th.\n", ["old", "grey"][n % 2]);
    let home = Home::indexed(&[("log.txt", &(10..30).map(entry).collect::<String>())]);
    let text = home.pages("log.txt", Some("grey harbour"), 2000).concat();
    assert!((11..30).step_by(2).all(|n| text.matches(&format!(" {n}th")).count() == 1), "{text}");
}
