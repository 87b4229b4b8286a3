//! What a release stored, every later one opens whole.

use std::fs;
use std::path::Path;

use jipsa_testkit::{ModelServer, Sandbox, Say, Served, peers, studio};
use serde_json::{Value, json};

use super::{command, events, get};
use crate::sandbox;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// A user with the home that `release` wrote in their `folder`.
pub(super) fn restore(release: &str, folder: &str) -> Sandbox {
    let user = sandbox();
    let home = Path::new(FIXTURES).join(format!("home-{release}"));
    assert!(user.program("cp").arg("-r").arg(home).arg(".jipsa").status().unwrap().success());
    let records =
        user.path(".jipsa/image-records").read_dir().unwrap().map(|it| it.unwrap().path());
    for path in records.chain([user.path(".jipsa/index/folders.json")]) {
        user.write(&path, user.read(&path).replace(folder, user.path("").to_str().unwrap()));
    }
    user
}

fn serve(user: &Sandbox, server: &str, tools: &[&str]) {
    let tools: Vec<_> = tools.iter().map(|name| json!({"name": name})).collect();
    peers::scripted(user, server, json!({"tools": tools}));
}

/// The user of the first release, with their files and their server.
fn minji(model: &ModelServer) -> Sandbox {
    let mut user = restore("0.1.0", "/home/minji/");
    user.write("문서/계약서.txt", "전세 계약은 3월에 끝납니다.");
    serve(&user, "notes", &["add", "share", "erase"]);
    user.set("JIPSA_MODEL_URL", model.url());
    user
}

/// The user of 3fc2415. Of their three folders, `usb` is unplugged.
fn jiho(model: &ModelServer) -> Sandbox {
    let mut user = restore("3fc2415", "/home/jiho/");
    user.write("문서/영수증/정수기.txt", "정수기 렌탈 29,900원");
    user.write("work/budget.csv", "item,amount\nprinter,120\n");
    serve(&user, "notes", &["add", "share", "erase"]);
    serve(&user, "board", &["post", "look"]);
    user.set("JIPSA_MODEL_URL", model.url());
    user
}

/// Objects may have gained fields, and nothing else may differ.
#[track_caller]
fn assert_covers(now: &Value, then: &Value, at: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            for (key, then) in then {
                // It was given of a step whose words only happened to occur in another's.
                if key != "said" || now["tool"] != "compose" || !now[key].is_null() {
                    assert_covers(&now[key], then, &format!("{at}.{key}"));
                }
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_covers(now, then, at));
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

/// The API says of the home what it said at its release, and the tokens are the same.
#[track_caller]
fn assert_reads_as_it_did(user: &Sandbox, release: &str) {
    let served = Served::start(user);
    let kept = |name: &str| fs::read_to_string(format!("{FIXTURES}/home-{release}{name}")).unwrap();
    let said: serde_json::Map<String, Value> = serde_json::from_str(&kept(".json")).unwrap();
    for (path, then) in &said {
        assert_covers(&get(&served, path), then, path);
    }
    let secrets = kept("/secrets.json");
    assert!(secrets.contains(&served.api_token) && secrets.contains(&served.mcp_token));
}

#[test]
fn the_first_release_s_home_reads_as_it_did() {
    assert_reads_as_it_did(&minji(&ModelServer::script([])), "0.1.0");
}

#[test]
fn its_conversations_grants_and_settings_still_work() {
    let model = ModelServer::script([Say::plan(&[("notes/add", json!({"text": "$.t3.s1.text"}))])]);
    let user = minji(&model);
    let run = user.ask("keep that title", &["-c", "하루", "--yes"]).exits(0);
    assert_eq!(run.calls(), [r#"notes/add {"text":"Errands"}"#]);
    assert_eq!(model.heard()[0].headers["authorization"], "Bearer key-of-the-fixture");

    let run = user.run(&["routines", "run", "--json", "장보기", "item=eggs"]).exits(0);
    assert_eq!(run.calls(), [r#"notes/add {"text":"eggs"}"#]);
    assert_eq!(user.read(".hooked"), "called\ncalled\n");
    user.run(&["call", "close_program", r#"{"program_name": "x"}"#]).exits(3);
}

#[test]
fn its_folders_are_searched_and_its_images_edited() {
    let mut user = minji(&ModelServer::script([]));
    user.run(&["search", "계약"]).exits(0).says("계약서.txt");
    let provider = studio::start(&mut user, studio::usual());
    // Another provider has only the record to go by.
    user.set("JIPSA_IMAGE_MODEL", "openai:gpt-image-1");
    user.set("OPENAI_API_KEY", studio::KEY);
    let edit = json!({"previous_interaction_id": "cat-1", "edit_prompt": "in blue"});
    user.run(&["call", "edit_image", &edit.to_string()]).exits(0);
    assert!(provider.heard()[0].raw.windows(studio::PNG.len()).any(|it| it == studio::PNG));
}

#[test]
fn the_second_release_s_home_reads_as_it_did() {
    assert_reads_as_it_did(&jiho(&ModelServer::script([])), "3fc2415");
}

/// Leave to carry text to it is the only grant that a built-in can have.
#[test]
fn a_built_in_s_grant_outlives_a_reworded_description() {
    const FINGERPRINT: &[u8] = b"0147543383f26cca86c631255c79e78d";
    let model = ModelServer::script([Say::plan(&[("open_url", json!({"url": "$.t3.s2.text"}))])]);
    let user = jiho(&model);
    let mut database = fs::read(user.path(".jipsa/jipsa.db")).unwrap();
    while let Some(at) = database.windows(FINGERPRINT.len()).position(|it| it == FINGERPRINT) {
        database[at..][..FINGERPRINT.len()].fill(b'0');
    }
    user.write(".jipsa/jipsa.db", database);
    let grant = user.run(&["grants", "--json"]).exits(0).json()["grants"][1].take();
    assert_eq!((&grant["fingerprint"], &grant["lapsed"]), (&json!("0".repeat(32)), &json!(false)));
    assert_eq!(user.ask("back to that shop", &["-c", "notes"]).exits(0).calls().len(), 1);
}

#[test]
fn its_log_is_put_into_words() {
    let log = jiho(&ModelServer::script([])).run(&["log", "--json"]).exits(0).json();
    let entries = log["entries"].as_array().unwrap();
    assert!(entries.iter().any(|entry| entry["outcome"] != "ok") && log["errors"].is_null());
    for entry in entries {
        for field in ["origin", "decision", "outcome"] {
            let words = entry["words"][field].as_str().unwrap();
            assert!(
                words != entry[field] && !words.contains('{') && !words.contains("Failed ("),
                "{entry}"
            );
        }
    }
}

#[test]
fn a_file_that_is_garbled_or_newer_is_reported_and_left_alone() {
    let edit = json!({"previous_interaction_id": "cat-1", "edit_prompt": "in blue"}).to_string();
    let uses: [(_, &[_]); 3] = [
        ("index/folders.json", &["folders", "list"]),
        ("key-hosts.json", &["ask", "think about it"]),
        ("image-records/e792622512ffa6c62fbf13ddc5d9df30.json", &["call", "edit_image", &edit]),
    ];
    for (file, command) in uses {
        for (text, words) in
            [("{ half", "key must be a string"), (r#"{"version":99,"all":[]}"#, "newer Jipsa")]
        {
            let (user, path) = (minji(&ModelServer::script([])), format!(".jipsa/{file}"));
            user.write(&path, text);
            user.run(command).exits(1).says(file).says(words);
            assert_eq!(user.read(&path), text);
        }
    }
}

#[test]
fn its_turns_grants_and_routines_still_work() {
    let model = ModelServer::script([
        Say::plan(&[("notes/share", json!({"text": "$.t2.s2.text"}))]),
        Say::plan(&[("open_url", json!({"url": "$.t3.s2.text"}))]),
        Say::plan(&[("notes/erase", json!({}))]),
    ]);
    let user = jiho(&model);
    let run = user.ask("share that title once more", &["-c", "notes"]).exits(0);
    assert_eq!(run.calls(), [r#"notes/share {"text":"Office budget"}"#]);
    user.ask("back to that shop", &["-c", "notes"]).exits(0);
    user.ask("purge my notes", &["--yes"]).exits(3);

    assert_eq!(user.ask("장보기", &[]).exits(0).calls(), [r#"notes/add {"text":"milk"}"#]);
    assert_eq!(user.read(".hooked"), "called\ncalled\n");
    // Exposed as it was saved: the trusted server's allowed tool runs, and its other one asks.
    assert_eq!(user.ask("C#", &["--yes"]).exits(3).calls(), ["board/look {}"]);
    assert!(user.ask("어제 파일", &[]).exits(0).calls()[0].starts_with("find_files"));
    assert_eq!(model.heard().len(), 3);
}

#[test]
fn its_folders_key_and_pictures_are_all_there() {
    let mut user = jiho(&ModelServer::script([]));
    user.run(&["folders", "list"]).exits(0).says("usb").says("work").says("문서");
    user.run(&["search", "정수기"]).exits(0).says("정수기.txt");
    user.run(&["search", "printer"]).exits(0).says("budget.csv");
    assert!(user.read(".jipsa/secrets.json").contains("key-of-the-fixture"));

    let provider = studio::start(&mut user, studio::usual());
    user.set("JIPSA_IMAGE_MODEL", "openai:gpt-image-1");
    user.set("OPENAI_API_KEY", studio::KEY);
    let edit = json!({"previous_interaction_id": "drawing-1", "edit_prompt": "in blue"});
    user.run(&["call", "edit_image", &edit.to_string()]).exits(0);
    assert!(provider.heard()[0].raw.windows(studio::PNG.len()).any(|it| it == studio::PNG));
    assert_eq!(user.path(".jipsa/received").read_dir().unwrap().count(), 1);
}

/// For each turn, the views of its reply's parts.
fn views(served: &Served, conversation: &str) -> Vec<String> {
    let turns = get(served, &format!("/conversations/{conversation}"))["turns"].take();
    let views = |turn: &Value| {
        let parts = turn["parts"].as_array().unwrap();
        let texts = Vec::from_iter(parts.iter().map(|part| part["text"].as_str().unwrap()));
        assert_eq!(texts.join("\n"), turn["reply"]);
        Vec::from_iter(parts.iter().map(|part| part["type"].as_str().unwrap())).join(" ")
    };
    turns.as_array().unwrap().iter().map(views).collect()
}

#[test]
fn old_turns_have_their_views_and_can_be_tried_again() {
    let model = ModelServer::script([]);
    assert_eq!(views(&Served::start(&minji(&model)), "하루"), ["text", "prose", "prose"]);

    let user = jiho(&model);
    let served = Served::start(&user);
    assert_eq!(views(&served, "하루"), ["text", "files", "prose", "prose"]);
    assert_eq!(views(&served, "pictures"), ["pictures", "pictures"]);
    assert_eq!(views(&served, "notes")[3..], ["text text", "problem", "problem"]);
    let cited = &get(&served, "/conversations/하루")["turns"][2]["parts"][0]["citations"][0];
    assert_eq!(cited["file"]["name"], "임대차 계약서.md");

    let again = json!({"conversation": "pictures", "again": 2, "dry_run": true});
    let plan = events(command(&served, again)).next().unwrap();
    assert_eq!(plan["steps"][0]["tool"], "edit_local_image");
}
