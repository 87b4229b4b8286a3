//! A server's list of tools is kept, and asked for again when it may no longer be true.

use std::fs;

use jipsa_testkit::{Sandbox, Say, peers};
use serde_json::{Value, json};

use super::{behind_shell, echoing, received};
use crate::{sandbox, with_model};

/// Dates all that is known of the servers back.
fn let_pass(user: &Sandbox, seconds: u64) {
    for file in fs::read_dir(user.path(".jipsa/tool-lists")).unwrap() {
        let path = file.unwrap().path();
        let mut known: Value = serde_json::from_str(&user.read(&path)).unwrap();
        for key in ["listed_at", "failed_at"] {
            known[key] = json!(known[key].as_u64().unwrap().saturating_sub(seconds));
        }
        fs::write(path, known.to_string()).unwrap();
    }
}

const DAY: u64 = 24 * 60 * 60;

#[test]
fn an_old_list_is_fetched_again_for_a_plan_and_not_for_an_everyday_command() {
    let (user, model) = with_model([Say::plan(&[("s/newer", json!({}))])]);
    user.use_servers(json!({"s": echoing(&user, "s")}));
    user.run(&["tools"]).says("s/echo");
    peers::scripted(&user, "s", json!({"tools": [{"name": "newer"}]}));
    let_pass(&user, DAY);
    user.run(&["tools"]).says("s/echo");
    let_pass(&user, 60 * DAY);
    user.ask("go to github", &[]).exits(0);
    assert_eq!(received(&user, "s", "initialize").len(), 1);

    user.ask("use the newer one", &["--dry-run"]).exits(0).says("new or changed");
    assert!(model.heard()[0].text().contains("s/newer"));
}

#[test]
fn a_server_that_failed_is_tried_again_after_a_rest_and_an_old_list_stands_in() {
    let user = sandbox();
    let server = behind_shell(echoing(&user, "s"), "echo >> starts; test -e up || exit 1; exec");
    user.use_servers(json!({"s": server}));
    user.run(&["tools"]).says("did not start");
    user.write("up", "");
    let_pass(&user, 60);
    user.run(&["tools"]).says("s/echo");

    fs::remove_file(user.path("up")).unwrap();
    let_pass(&user, 60 * DAY);
    user.run(&["tools"]).says("s/echo");
    assert_eq!(user.read("starts").len(), 3);
}

#[test]
fn a_tool_that_a_call_adds_is_offered_next_whether_or_not_it_is_announced() {
    for quiet in [false, true] {
        let plan = |tool| Say::plan(&[(tool, json!({}))]);
        let (user, model) = with_model([plan("s/grow"), plan("s/grown")]);
        let script =
            json!({"tools": [{"name": "grow", "adds": {"name": "grown"}}], "quiet": quiet});
        user.use_servers(json!({"s": peers::scripted(&user, "s", script)}));
        let chat = user.run_with_input(&["chat", "--json", "--yes"], "grow one\nuse the new one\n");
        assert_eq!(chat.events("plan").len(), 2);
        assert!(model.heard()[1].text().contains("s/grown"));
    }
}

#[test]
fn a_turn_says_that_a_list_is_not_whole() {
    let (user, _model) = with_model([Say::json(json!({"steps": [], "say": "Hello."}))]);
    let script = json!({"tools": [{"name": "a"}], "cursors": ["stale"]});
    user.use_servers(json!({"s": peers::scripted(&user, "s", script)}));
    user.ask("see to my affairs", &[]).exits(0).says("only the first part of its list");
}
