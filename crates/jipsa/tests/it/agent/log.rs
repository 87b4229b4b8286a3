use std::fs;
use std::os::unix::fs::MetadataExt;

use jipsa_testkit::{Say, peers};
use serde_json::{Value, json};

use super::failing;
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
