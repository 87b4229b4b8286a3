use std::fs;
use std::os::unix::fs::MetadataExt;

use jipsa_testkit::{Sandbox, Say, peers};
use serde_json::{Value, json};

use super::{failing, serve};
use crate::{sandbox, with_model};

#[test]
fn every_call_is_logged_without_its_secrets_and_can_be_erased() {
    let send = || Say::plan(&[("s/send", json!({"to": "mum", "password": "hunter2"}))]);
    let (user, _model) = with_model([send(), send()]);
    let tools = json!([{"name": "send"}, {"name": "wipe"}, failing("print", "no paper")]);
    let mut server = peers::scripted(&user, "s", json!({"tools": tools}));
    server["permissions"] = json!({"wipe": "deny"});
    user.use_servers(json!({"s": server}));
    user.ask("open github", &[]).exits(0);
    user.ask("send it", &[]).exits(3);
    user.ask("send it", &["--yes"]).exits(0);
    user.run(&["call", "s/wipe"]);
    user.run(&["call", "s/print", r#"{"page": "a memorable phrase"}"#]).exits(1);

    let entries = user.run(&["log", "--json"]).exits(0).json()["entries"].clone();
    let line = |entry: &Value| {
        ["origin", "tool", "decision", "outcome"].map(|key| entry[key].as_str().unwrap()).join(" ")
    };
    assert_eq!(
        entries.as_array().unwrap().iter().map(line).collect::<Vec<_>>(),
        [
            "rules open_url ran ok",
            "model s/send declined declined",
            "model s/send once ok",
            "call s/wipe denied denied",
            "call s/print direct tool_failed",
        ]
    );
    assert_eq!(entries[2]["args"], json!({"to": "mum", "password": "***"}));
    assert!(entries[0]["time"].as_str().unwrap().ends_with('Z'));

    user.run(&["log", "--clear"]).exits(0);
    assert_eq!(user.run(&["log", "--json"]).json()["entries"], json!([]));
    for file in fs::read_dir(user.path(".jipsa")).unwrap() {
        let bytes = fs::read(file.unwrap().path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains("a memorable phrase"));
    }
}

fn last_words(user: &Sandbox) -> Value {
    let mut log = user.run(&["log", "--json", "--limit", "1"]).exits(0).json();
    log["entries"][0]["words"].take()
}

fn is_stored(user: &Sandbox, text: &str) -> bool {
    let files = ["jipsa.db", "jipsa.db-wal"].map(|it| fs::read(user.path(".jipsa").join(it)));
    files.iter().flatten().any(|bytes| String::from_utf8_lossy(bytes).contains(text))
}

#[test]
fn a_failure_is_explained_in_the_reader_s_language_until_its_conversation_is_erased() {
    let excuse = Say::json(json!({"steps": [], "say": "Sorry."}));
    let (mut user, _model) = with_model([Say::plan(&[("s/print", json!({}))]), excuse]);
    serve(&user, json!([failing("print", "the walrus tray is empty")]));
    user.ask("print it", &["-c", "c"]).exits(1);
    let why = "s/print failed: the walrus tray is empty";
    let words =
        json!({"origin": "Planned by the model", "decision": "No question needed", "outcome": why});
    assert_eq!(last_words(&user), words);
    user.set("JIPSA_LANG", "ko");
    user.run(&["log"]).exits(0).says("모델의 계획 · 묻지 않고 실행").says("walrus tray");

    user.set("JIPSA_LANG", "en");
    user.run(&["conversations", "remove", "c"]).exits(0);
    assert_eq!(last_words(&user)["outcome"], "s/print failed: …");
    assert!(!is_stored(&user, "walrus"));
}

#[test]
fn a_failure_s_reason_keeps_no_secret() {
    let user = sandbox();
    let tools =
        [failing("enter", "hunter2 is wrong"), failing("leak", "bad key sk-abcdefghijklmnop")];
    serve(&user, json!(tools));
    user.run(&["call", "s/enter", r#"{"password": "hunter2"}"#]).exits(1).says("hunter2");
    assert_eq!(last_words(&user)["outcome"], "s/enter failed: …");
    user.run(&["call", "s/leak"]).exits(1);
    assert_eq!(last_words(&user)["outcome"], "s/leak failed: bad key ***");
    assert!(!is_stored(&user, "hunter2") && !is_stored(&user, "sk-abcdef"));
}

#[test]
fn a_conversation_is_private_and_can_be_erased() {
    let user = sandbox();
    user.ask("a memorable phrase", &["-c", "일기"]).exits(4);
    let listed = user.run(&["conversations", "--json"]).exits(0).json();
    assert_eq!(listed["conversations"][0]["name"], "일기");
    let database = user.path(".jipsa/jipsa.db");
    assert_eq!(database.metadata().unwrap().mode() & 0o077, 0);

    user.run(&["conversations", "remove", "일기"]).exits(0);
    user.run(&["conversations", "remove", "일기"]).exits(1).says("no conversation");
    assert!(!String::from_utf8_lossy(&fs::read(database).unwrap()).contains("memorable"));
}
