//! With the embedding model, without it, and while it arrives.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use jipsa_testkit::{Sandbox, eventually};

use super::{NOTHING, names, search};
use crate::sandbox;
use crate::terminal::Terminal;

fn with_notes() -> Sandbox {
    let user = sandbox();
    user.write("Documents/a.txt", "The central bank raised interest rates.");
    user.write("Documents/b.txt", "김치찌개를 맛있게 끓이는 요리법");
    user
}

#[test]
fn a_question_finds_a_file_in_the_other_language() {
    let mut user = with_notes();
    user.use_embedding_model();
    let index = || user.run(&["index", "--json", "Documents"]).exits(0).json();
    assert_eq!(index()["embedded"], 2);
    assert_eq!(search(&user, &["중앙은행의 금리 인상"]), ["a.txt"]);
    assert_eq!(search(&user, &["recipe for cooking a tasty stew"]), ["b.txt"]);
    assert_eq!(search(&user, &["quantum chromodynamics"]), NOTHING);

    std::fs::rename(user.path("Documents/a.txt"), user.path("Documents/c.txt")).unwrap();
    assert_eq!(index()["embedded"], 0);
}

#[test]
fn with_no_model_to_be_had_words_are_searched_and_the_lack_is_told() {
    let mut user = with_notes();
    user.run(&["index", "Documents"]).exits(0).says("Indexed: 2").says("HF_HUB_OFFLINE");
    let found = user.run(&["search", "--json", "bank"]).exits(0).json();
    assert_eq!(names(&found), ["a.txt"]);
    assert!(found["note"].as_str().unwrap().starts_with("Only names and words"), "{found}");

    user.set("JIPSA_EMBEDDING_MODEL", "./absent");
    user.run(&["index"]).exits(0).says("absent");
    user.set("JIPSA_EMBEDDING_MODEL", "none");
    user.run(&["search", "bank"]).exits(0).says("a.txt").says("embedding_model");
}

/// A hub whose every file is a megabyte long, and stops arriving at 400 kB.
fn stalling_hub() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let mut held_open = Vec::new();
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let head = "HTTP/1.1 200 OK\r\nx-repo-commit: c0ffee\r\netag: e7a9\r\n\
                        content-length: 1000000\r\nconnection: close\r\n\r\n";
            let length = if request[0].starts_with("GET") { 400_000 } else { 0 };
            stream.write_all(format!("{head}{}", " ".repeat(length)).as_bytes()).unwrap();
            held_open.push(stream);
        }
    });
    url
}

#[test]
fn the_download_shows_a_bar_and_words_are_searchable_meanwhile() {
    let mut user = with_notes();
    user.unset("HF_HUB_OFFLINE");
    user.set("HF_ENDPOINT", stalling_hub());
    let terminal = Terminal::run(&user, &["index", "Documents"]);
    eventually("the bar shows how far it is", || {
        let screen = terminal.screen();
        ["Downloading the search model", "█░", "400.00 kB/1.00 MB"]
            .iter()
            .all(|it| screen.contains(it))
    });
    assert_eq!(search(&user, &["bank"]), ["a.txt"]);
}

#[test]
fn a_failed_download_is_told_by_every_process_until_the_setting_changes() {
    let mut user = with_notes();
    user.run(&["index", "Documents"]).exits(0);
    for command in [&["folders", "list"][..], &["search", "zeppelin"], &["doctor"]] {
        user.run(command).says("Only names and words").says("HF_HUB_OFFLINE").says("tries again");
    }
    let state = |user: &Sandbox| {
        user.run(&["folders", "list", "--json"]).exits(0).json()["folders"][0]["state"].take()
    };
    assert_eq!(state(&user), "model_failed");

    user.use_embedding_model();
    user.run(&["index"]).exits(0).says("All is done");
    assert_eq!(state(&user), "ready");
}
