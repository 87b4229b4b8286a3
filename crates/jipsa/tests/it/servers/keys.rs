//! What the keys and values that people write in `mcp.json` come to.

use jipsa_testkit::{Say, peers};
use serde_json::json;

use super::{call, echoing, received, settings};
use crate::{sandbox, with_model};

#[test]
fn a_near_miss_of_a_restriction_holds_the_server_back() {
    for (key, value) in [
        ("permisions", json!({"echo": "deny"})),
        ("Permissions", json!({"*": "ask"})),
        ("perms", json!({"echo": "Deny"})),
        ("disabledTools", json!(["echo"])),
        ("exclude_tool", json!(["echo"])),
        ("disable", json!(true)),
        ("diasbled", json!("true")),
        ("enabled", json!(false)),
    ] {
        let user = sandbox();
        let mut server = echoing(&user, "s");
        server[key] = value;
        user.use_servers(json!({"s": server}));
        call(&user, "s/echo", json!({})).exits(1).says("held back").says(key);
        user.run(&["servers", "list"]).says(key);
        assert_eq!(received(&user, "s", "initialize").len(), 0, "{key}");
        user.run(&["servers", "edit", "s", "--unset", key]).exits(0);
        call(&user, "s/echo", json!({})).exits(0);
    }
}

#[test]
fn any_other_unknown_key_is_named_and_stops_nothing() {
    let user = sandbox();
    let mut server = echoing(&user, "s");
    let keys = [("timout", json!(5)), ("enabled", json!(true)), ("disabledTools", json!([]))];
    keys.iter().for_each(|(key, value)| server[key] = value.clone());
    server["oauth"] = json!({"scopes": "a"});
    user.use_servers(json!({"s": server}));
    for command in ["list", "test"] {
        let run = user.run(&["servers", command]).exits(0).says("oauth.scopes");
        assert!(keys.iter().all(|(key, _)| run.stderr.contains(key)), "{}", run.stderr);
    }
    user.run(&["doctor"]).says("timout");
}

#[test]
fn an_import_never_loses_a_restriction_that_is_not_understood() {
    for (key, value, kept) in [
        ("permisions", json!({"echo": "deny", "*": "allow"}), json!({"echo": "deny"})),
        ("blocked_tools", json!(["echo"]), json!(["echo"])),
        ("disable", json!(true), json!(true)),
    ] {
        let user = sandbox();
        let mut server = echoing(&user, "s");
        server[key] = value;
        let pasted = json!({"s": server}).to_string();
        user.run(&["servers", "import", "--yes", &pasted]).exits(0).says("held back").says(key);
        assert_eq!(settings(&user)["s"][key], kept);
        user.run(&["servers", "enable", "--yes", "s"]);
        call(&user, "s/echo", json!({})).exits(1).says("held back");
    }
    let pasted = r#"{"s": {"command": "x", "permissions": {"post": "Deny"}}}"#;
    sandbox().run(&["servers", "import", "--yes", pasted]).exits(1).says("wrong form");
}

#[test]
fn a_near_miss_of_a_tools_name_is_named_and_makes_that_tool_ask() {
    for key in ["psot", "Post", "posts", "s/post", "mcp__s__post", "pso*", "*post*"] {
        let (user, _model) =
            with_model(["s/post", "s/read"].map(|it| Say::plan(&[(it, json!({}))])));
        let tools = json!({"tools": [{"name": "post"}, {"name": "read"}]});
        let mut server = peers::scripted(&user, "s", tools);
        server["permissions"] = json!({key: "deny", "*": "allow", "absent": "ask"});
        user.use_servers(json!({"s": server}));
        assert_eq!(user.ask("send it", &[]).exits(3).calls().len(), 0, "{key}");
        assert_eq!(user.ask("look at it", &[]).exits(0).calls().len(), 1, "{key}");
        user.run(&["servers", "test"]).says(key).says("absent").says("these tools: post");
        user.run(&["doctor"]).says(key);
    }
}

#[test]
fn a_leading_tilde_is_the_home_folder() {
    let user = sandbox();
    user.write("srv.sh", r#"printf '%s\n' "$FILE" "$@" > "$HOME/seen""#);
    let args = ["~/srv.sh", "--root=~/a b", "~", "~other/x", "a~/b"];
    user.use_servers(json!({"s": {"command": "sh", "args": args, "env": {"FILE": "~/m.json"}}}));
    user.run(&["servers", "test", "s"]).says("did not start");
    let home = user.path("").components().as_path().display().to_string();
    assert_eq!(
        user.read("seen"),
        format!("{home}/m.json\n--root={home}/a b\n{home}\n~other/x\na~/b\n")
    );
}
