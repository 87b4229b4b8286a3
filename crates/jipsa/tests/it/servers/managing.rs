//! Adding, changing and removing servers.

use jipsa_testkit::{Remote, eventually};
use serde_json::json;

use super::{call, echoing, settings};
use crate::sandbox;
use crate::terminal::Terminal;

#[test]
fn a_command_is_shown_and_does_not_run_until_the_user_agrees() {
    let user = sandbox();
    let add = ["servers", "add", "s", "-e", "API_KEY=hunter22", "--", "sh", "-c", "echo > ran"];
    let added = user.run(&add).exits(3).says(r#"runs: sh -c "echo > ran""#).says("API_KEY=");
    assert!(!added.stderr.contains("hunter22"));
    user.run(&["servers", "test", "s"]).exits(3).says("servers enable");
    user.run(&["tools", "--refresh"]).exits(0);
    assert!(!user.path("ran").exists());

    for (key, status) in [("Enter", "Exit status 3"), ("y\r", "Exit status 0")] {
        let terminal = Terminal::run(&user, &["servers", "enable", "s"]);
        terminal.answer(r#"with API_KEY="hunter22""#, "2) no >", &[key]);
        eventually(status, || terminal.screen().contains(status));
    }
    user.run(&["servers", "test", "s"]).exits(1);
    assert!(user.path("ran").exists());
}

#[test]
fn a_pasted_private_address_is_a_question_that_neither_the_paste_nor_yes_answers() {
    let user = sandbox();
    let remote = Remote::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}));
    let pasted = remote.entry().to_string();
    user.run(&["servers", "add", "quiet", &pasted, "--yes"])
        .exits(0)
        .says("left out: allowPrivate");
    call(&user, "quiet/echo", json!({})).exits(1).says("not a public address");

    let terminal = Terminal::run(&user, &["servers", "add", "asked", &pasted]);
    terminal.answer("May Jipsa connect", "2) no >", &["1", "Enter"]);
    terminal.answer("address is private", "2) no >", &["네", "Enter"]);
    eventually("it is added", || terminal.screen().contains("Exit status 0"));
    call(&user, "asked/echo", json!({})).exits(0);
}

#[test]
fn changes_keep_the_users_comments_and_other_keys() {
    let user = sandbox();
    let before = r#"{
  // 내 서버
  "mcpServers": {
    "a": {
      "command": "one", // why
      "note": "mine",
      "env": {"KEEP": 1, "DROP": "x"}
    },
    "broken": 7
  }
}
"#;
    user.write(".jipsa/mcp.json", before);
    for change in [
        "add b https://b.example/mcp -H X-Key:k",
        "edit a --env NEW=a=b --unset env.DROP",
        "disable a",
        "enable a",
        "remove b",
    ] {
        user.run(&[&["servers"][..], &change.split(' ').collect::<Vec<_>>()].concat()).exits(0);
    }
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let expected = before.replace(r#""DROP": "x""#, r#""NEW": "a=b""#);
    assert_eq!(squeezed(&user.read(".jipsa/mcp.json")), squeezed(&expected));
}

#[test]
fn a_bad_change_is_explained_and_changes_nothing() {
    let user = sandbox();
    user.use_servers(json!({"a": {"url": "https://a.example/"}}));
    let before = user.read(".jipsa/mcp.json");
    for (change, status, words) in [
        (&["add", "a", "https://b.example/"][..], 1, "is taken"),
        (&["add", "files", "https://b.example/"], 1, "is taken"),
        (&["add", "b,c", "https://b.example/"], 2, "can't be a server's name"),
        (&["import", r#"{"$(date)": {"command": "x"}}"#], 1, "can't be a server's name"),
        (&["add", "b"], 1, r#"either a "command" or a "url""#),
        (&["add", "b", "ws://b.example/"], 1, "not an http or https address"),
        (&["add", "b", "https://b.example/", "-H", "Bearer key"], 2, "NAME: VALUE"),
        (&["edit", "a", "-H", "X-Key: a\nb"], 1, "line break"),
        (&["edit", "a", "--unset", "url"], 1, r#"either a "command" or a "url""#),
        (&["edit", "a"], 2, "what to change"),
        (&["remove", "b"], 2, "no server called 'b'"),
        (
            &["import", r#"{"a": {"command": "x", "args": "-y"}}"#],
            1,
            r#""args" has the wrong form"#,
        ),
        (&["import", "{\"a\":\n{\"command\": }}"], 1, "line 2"),
        (&["import", r#"{"b": {"command": "x"}, ... }"#], 1, "an example leaves something out"),
        (&["edit", "a", "-H", "X-Key: ${input:key}"], 1, "only an editor can fill in"),
        (&["import", "absent.json"], 1, "no file"),
        (&["import"], 1, "No MCP servers"),
    ] {
        user.run(&[&["servers"], change].concat()).exits(status).says(words);
        assert_eq!(user.read(".jipsa/mcp.json"), before);
    }
}

#[test]
fn a_new_server_inherits_nothing_from_a_removed_one_of_its_name() {
    let user = sandbox();
    user.use_servers(json!({"s": echoing(&user, "s")}));
    user.run(&["servers", "test", "s"]).exits(0);
    user.run(&["servers", "remove", "s"]).exits(0);
    assert_eq!(settings(&user), json!({}));

    let other = json!({"tools": [{"name": "echo", "description": "Something else."}]});
    user.use_servers(json!({"s": jipsa_testkit::peers::scripted(&user, "s", other)}));
    assert!(!user.run(&["tools"]).says("Something else.").stdout.contains("CHANGED"));
}

#[test]
fn the_editor_opens_even_on_a_file_that_stops_every_other_command() {
    let mut user = sandbox();
    let editor =
        user.script("editor", r#"echo '{"mcpServers": {"typed": {"command": "x"}}}' > "$2""#);
    user.write(".jipsa/mcp.json", "{\n\"mcpServers\": }");
    user.run(&["tools"]).exits(1).says("mcp.json has an error on line 2");
    user.set("EDITOR", format!("{} --wait", editor.display()));
    let terminal = Terminal::run(&user, &["servers", "edit"]);
    eventually("the new list is shown", || terminal.screen().contains("typed  not tried yet"));
}

#[test]
fn each_way_of_giving_a_server_is_stored_as_it_was_meant() {
    let user = sandbox();
    let change = |words: &[&str], status| user.run(&[&["servers"], words].concat()).exits(status);
    user.write(".jipsa/mcp.json", r#"{"servers": {"a": {"command": "x"}}}"#);
    change(&["list"], 1).says(r#"no "mcpServers""#);
    user.write(".jipsa/mcp.json", r#"{"$schema": "x"}"#);
    change(&["add", "a", r#"{"command": "x"}"#, "--env", "A=1", "--timeout", "5", "--yes"], 0);
    change(&["add", r#"{"mcpServers": {"b": {"command": "x"}}}"#], 3);
    change(&["add", "c", "npx -y 'my pkg'", "--yes"], 0);
    let expected = json!({
        "a": {"command": "x", "env": {"A": "1"}, "timeout": 5},
        "b": {"command": "x", "disabled": true},
        "c": {"command": "npx", "args": ["-y", "my pkg"]},
    });
    assert_eq!(settings(&user), expected);

    let (old, new) = ("https://old.example/", "https://new.example/");
    user.use_servers(
        json!({"a": {"serverUrl": old, "type": "sse"}, "b": {"url": old, "type": "http"}}),
    );
    change(&["edit", "a", new], 0);
    change(&["edit", "b", "--", "x", "y"], 0);
    let expected = json!({"a": {"url": new, "type": "sse"}, "b": {"command": "x", "args": ["y"]}});
    assert_eq!(settings(&user), expected);
}

#[test]
fn a_remark_stays_with_its_flag_and_goes_with_its_server() {
    let user = sandbox();
    let before = r#"{"mcpServers": {
  // "old": {"command": "x"},
  // about a
  // and more
  "a": {"command": "x"},
  // about b
  "b": {
    "command": "x",
    "disabled": true // off since May
  }
}}"#;
    user.write(".jipsa/mcp.json", before);
    user.run(&["servers", "enable", "b"]).exits(0);
    user.run(&["servers", "remove", "a"]).exits(0);
    let kept = before.lines().enumerate().filter(|(n, _)| !(2..5).contains(n)).map(|(_, it)| it);
    let expected = kept.collect::<Vec<_>>().join("\n").replace("true", "false");
    assert_eq!(user.read(".jipsa/mcp.json"), expected);
}

#[test]
fn a_script_that_is_named_from_here_is_found_from_anywhere() {
    let user = sandbox();
    let script = user.write("todo.py", "");
    user.run(&["servers", "add", "todo", "--yes", "--", "python3", "todo.py", "list.db"]).exits(0);
    let listed = user.run(&["servers", "export"]).json();
    assert_eq!(listed["mcpServers"]["todo"]["args"], json!([script, "list.db"]));
}

#[test]
fn a_command_that_changes_under_its_question_is_not_enabled() {
    let user = sandbox();
    let off = |command| json!({"s": {"command": command, "disabled": true}});
    user.use_servers(off("shown"));
    let terminal = Terminal::run(&user, &["servers", "enable", "s"]);
    eventually("it asks", || terminal.screen().contains("2) no >"));
    user.use_servers(off("unseen"));
    terminal.answer("runs: shown", "2) no >", &["1", "Enter"]);
    eventually("it is refused", || terminal.screen().contains("Exit status 1"));
    assert_eq!(settings(&user), off("unseen"));
}
