//! What a release stored, every later one opens whole.

use std::fs;
use std::path::Path;

use jipsa_testkit::{ModelServer, Sandbox, Say, Served, peers, studio};
use serde_json::{Value, json};

use super::get;
use crate::sandbox;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// The user of the first release, with their files and their server.
fn minji(model: &ModelServer) -> Sandbox {
    let mut user = sandbox();
    let home = Path::new(FIXTURES).join("home-0.1.0");
    assert!(user.program("cp").arg("-r").arg(home).arg(".jipsa").status().unwrap().success());
    let records =
        user.path(".jipsa/image-records").read_dir().unwrap().map(|it| it.unwrap().path());
    for path in records.chain([user.path(".jipsa/index/folders.json")]) {
        user.write(
            &path,
            user.read(&path).replace("/home/minji/", user.path("").to_str().unwrap()),
        );
    }
    user.write("문서/계약서.txt", "전세 계약은 3월에 끝납니다.");
    let tools = ["add", "share", "erase"].map(|name| json!({"name": name}));
    peers::scripted(&user, "notes", json!({"tools": tools}));
    user.set("JIPSA_MODEL_URL", model.url());
    user
}

/// Objects may have gained fields, and nothing else may differ.
#[track_caller]
fn assert_covers(now: &Value, then: &Value, at: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().for_each(|(key, it)| assert_covers(&now[key], it, &format!("{at}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_covers(now, then, at));
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

#[test]
fn the_first_release_s_home_reads_as_it_did() {
    let user = minji(&ModelServer::script([]));
    let served = Served::start(&user);
    let said = fs::read(Path::new(FIXTURES).join("home-0.1.0.json")).unwrap();
    let said: serde_json::Map<String, Value> = serde_json::from_slice(&said).unwrap();
    for (path, then) in &said {
        assert_covers(&get(&served, path), then, path);
    }
    let secrets = fs::read_to_string(Path::new(FIXTURES).join("home-0.1.0/secrets.json")).unwrap();
    assert!(secrets.contains(&served.api_token) && secrets.contains(&served.mcp_token));
}

#[test]
fn its_conversations_grants_and_settings_still_work() {
    let model = ModelServer::script([Say::plan(&[("notes/add", json!({"text": "$.t3.s1.text"}))])]);
    let user = minji(&model);
    let run = user.ask("note that title", &["-c", "하루", "--yes"]).exits(0);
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
