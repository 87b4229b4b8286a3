//! What a plan may store, and upload.

use jipsa_testkit::{Sandbox, Say, peers, studio};
use serde_json::{Value, json};

use super::{allowed, keep};
use crate::terminal::Terminal;
use crate::with_model;

fn write(path: &str, content: &str) -> (&'static str, Value) {
    ("fs/write_file", json!({"path": path, "content": content}))
}

fn read(name: &str) -> (&'static str, Value) {
    ("read_file", json!({"path": format!("Documents/{name}")}))
}

fn allow_writing(user: &Sandbox) {
    user.use_servers(json!({"fs": allowed(peers::filesystem(&user.path("Documents")))}));
}

#[test]
fn text_that_was_cut_annotated_or_cleared_of_a_secret_feeds_no_write() {
    let diary: String =
        (0..20_000).map(|day| format!("Day {day}: swam forty lengths.\n")).collect();
    let files = [
        ("diary.txt", diary.as_str()),
        ("page.html", "<h1>Monday</h1><p>Swam.</p><h1>Tuesday</h1><p>Ran.</p>"),
        ("flat.txt", "Bins on Monday.\nWifi password: Heron4411\n"),
    ];
    for (name, text) in files {
        let (user, _model) =
            with_model([Say::plan(&[read(name), write(name, "{{$.s1.text}}More.")])]);
        keep(&user, &[(name, text)]);
        allow_writing(&user);
        let done = user.ask("put a line at its end", &["--yes"]).exits(1).done();
        assert_eq!(done["error"]["code"], "text_inexact", "{name}");
        assert_eq!(user.read(format!("Documents/{name}")), text);
    }
}

#[test]
fn a_model_s_rewriting_of_such_text_may_go_to_another_file_only() {
    let plan = |to| {
        let compose = ("compose", json!({"from": "$.s1.text", "want": "the same, tidied"}));
        Say::plan(&[read("flat.txt"), compose, write(to, "$.s2.text")])
    };
    let tidied = || Say::json(json!({"text": "Wifi password: ***"}));
    let (user, _model) = with_model([plan("tidy.txt"), tidied(), plan("flat.txt"), tidied()]);
    keep(&user, &[("flat.txt", "wifi   password: Heron4411")]);
    allow_writing(&user);
    user.ask("make a tidy copy", &["--yes"]).exits(0);
    assert_eq!(user.ask("tidy it", &["--yes"]).exits(1).done()["error"]["code"], "text_inexact");
    assert_eq!(user.read("Documents/flat.txt"), "wifi   password: Heron4411");
}

#[test]
fn a_whole_plain_file_is_written_back_exactly() {
    let text = "# Standup\n\nShipped.\n\n## Next\n\n- Rest\n";
    let (user, _model) =
        with_model([Say::plan(&[read("log.md"), write("log.md", "{{$.s1.text}}- Swim\n")])]);
    keep(&user, &[("log.md", text)]);
    allow_writing(&user);
    user.ask("put swim at its end", &["--yes"]).exits(0);
    assert_eq!(user.read("Documents/log.md"), format!("{text}- Swim\n"));
}

#[test]
fn always_for_a_new_file_covers_no_file_that_exists() {
    let plans = [
        "a.txt",
        "b.txt",
        "논문.txt",
        "~/Documents/논문.txt",
        "x/../논문.txt/",
        "논\u{1106}\u{116e}\u{11ab}.txt",
    ];
    let (user, _model) = with_model(plans.map(|name| Say::plan(&[write(name, "New.")])));
    let thesis = user.write("Documents/논문.txt", "Years of work.");
    user.use_servers(json!({"fs": peers::filesystem(&user.path("Documents"))}));
    assert_eq!(Terminal::run(&user, &["ask", "file that away"]).agree_to_all(), 1);
    user.ask("file that away too", &[]).exits(0);
    for _ in 0..4 {
        let question = user.ask("and that", &[]).exits(3).events("confirm").remove(0);
        assert!(question["why"].as_str().unwrap().contains(thesis.to_str().unwrap()));
        assert_eq!(question["answers"], json!(["once", "no"]));
    }
    assert_eq!([user.read("Documents/b.txt"), user.read(thesis)], ["New.", "Years of work."]);
}

#[test]
fn a_picture_that_a_model_chose_is_shown_before_it_is_uploaded() {
    let find = |name| ("find_files", json!({"name": name}));
    let edit = |path| ("edit_local_image", json!({"image_path": path, "edit_prompt": "a hat"}));
    let pick = ("pick", json!({"from": "$.s1.hits", "want": "the dog"}));
    let name = ("compose", json!({"from": "$.s1.hits", "want": "the dog's file name"}));
    let (mut user, _model) = with_model([
        Say::plan(&[find("visa"), pick, edit("$.s2.path")]),
        Say::json(json!({"indexes": [0]})),
        Say::plan(&[find("dog"), name, find("$.s2.text"), edit("$.s3.hits[0].path")]),
        Say::json(json!({"text": "visa"})),
        Say::plan(&[find("dog"), edit("$.s1.hits[0].path")]),
    ]);
    let provider = studio::start(&mut user, studio::usual());
    user.write("Documents/dog.png", studio::PNG);
    user.write("Documents/visa.png", studio::PNG);
    keep(&user, &[]);
    for _ in 0..2 {
        let question = user.ask("give my dog a hat", &[]).exits(3).events("confirm").remove(0);
        assert!(question["why"].as_str().unwrap().contains("visa.png"), "{question}");
    }
    assert!(provider.heard().is_empty());
    user.ask("give my dog a hat", &[]).exits(0);
}

#[test]
fn an_attachment_that_lost_its_picture_is_not_written_back() {
    let (user, _model) = with_model([Say::plan(&[write("trip.md", "$.ctx.attachments[0].text")])]);
    let note = format!("![map](data:image/png;base64,{})\nDay one.", studio::PNG_BASE64.repeat(9));
    user.write("Documents/trip.md", &note);
    allow_writing(&user);
    let run = user.ask("save it again", &["--yes", "--attach", "Documents/trip.md"]).exits(1);
    assert_eq!(run.done()["error"]["code"], "text_inexact");
    assert_eq!(user.read("Documents/trip.md"), note);
}

#[test]
fn neither_a_passage_nor_an_earlier_reply_takes_the_place_of_its_file() {
    let text = "Bank\nPassword: marmalade\n";
    let back = |from| Say::plan(&[write("flat.txt", from)]);
    let search = ("search_files", json!({"query": "bank"}));
    let (user, _model) = with_model([
        Say::plan_then(&[read("flat.txt")], "answer"),
        Say::text("Bank\nPassword: ***"),
        back("$.t1.reply"),
        back("$.t2.reply"),
        Say::plan(&[search, write("flat.txt", "$.s1.hits[0].snippet")]),
    ]);
    keep(&user, &[("flat.txt", text)]);
    allow_writing(&user);
    user.ask("tidy my note", &["-c", "c"]).exits(0);
    for _ in 0..3 {
        let done = user.ask("put that in its place", &["-c", "c", "--yes"]).exits(1).done();
        assert_eq!(done["error"]["code"], "text_inexact");
    }
    assert_eq!(user.read("Documents/flat.txt"), text);
}
