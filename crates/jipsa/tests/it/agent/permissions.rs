//! The user's standing answers.

use jipsa_testkit::{Say, peers};
use serde_json::json;

use super::{keep, reached, serve};
use crate::{sandbox, with_model};

#[test]
fn the_most_specific_name_counts() {
    let user = sandbox();
    user.write(".jipsa/config.toml", "[permissions]\n'open_*' = 'deny'\nopen_folder = 'allow'");
    user.ask("open github", &[]).exits(3);
    user.run(&["call", "open_folder", r#"{"folder_name": "~"}"#]).exits(0);
}

#[test]
fn a_restriction_that_names_no_tool_is_pointed_out() {
    let (user, _model) = with_model([Say::json(json!({"say": "Hello."}))]);
    let mut server = peers::scripted(&user, "s", json!({"tools": [{"name": "send"}]}));
    server["permissions"] = json!({"s/send": "deny"});
    user.use_servers(json!({"s": server}));
    assert_eq!(
        user.ask("how are you", &[]).exits(0).done()["notices"][0]["code"],
        "permission_stray"
    );

    user.write(".jipsa/config.toml", "[permissions]\n'desktop/open_url' = 'deny'");
    user.ask("open github", &[]).exits(1).says("no built-in tool has that name");
    assert_eq!(user.opened().len(), 0);
}

#[test]
fn a_denied_tool_is_not_swapped_for_its_namesake() {
    let (user, _model) = with_model([Say::plan(&[("read_file", json!({"path": "a"}))])]);
    serve(&user, json!([{"name": "read_file"}]));
    user.write(".jipsa/config.toml", "[permissions]\nread_file = 'deny'");
    user.ask("see to my affairs", &[]).exits(3).says("deny read_file");
    assert_eq!(reached(&user, "read_file").len(), 0);
}

#[test]
fn without_a_model_no_search_is_made_that_would_need_a_question() {
    let user = sandbox();
    keep(&user, &[("lease.txt", "No cats are allowed.")]);
    let hits = || user.ask("are cats allowed", &[]).exits(4).done()["hits"].clone();
    assert_ne!(hits(), json!([]));
    user.write(".jipsa/config.toml", "[permissions]\nsearch_files = 'ask'");
    assert_eq!(hits(), json!([]));
}
