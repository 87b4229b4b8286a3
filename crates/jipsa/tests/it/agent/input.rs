//! What waits on standard input is neither an answer nor an attachment.

use std::process::Stdio;

use jipsa_testkit::{Say, eventually, peers};
use serde_json::json;

use super::reached;
use crate::terminal::Terminal;
use crate::{sandbox, with_model};

#[test]
fn what_was_typed_ahead_answers_no_question() {
    let (user, _model) = with_model([Say::plan(&[("s/get", json!({})), ("s/wipe", json!({}))])]);
    // The first call takes until the test lets it go.
    let hook = user.script("hold", "touch held; until [ -e go ]; do sleep 0.05; done");
    let hooks = format!("[[hooks]]\nwhen = 'before'\ntool = 's/get'\ncommand = [{hook:?}]");
    user.write(".jipsa/config.toml", hooks);
    let tools = json!([{"name": "get"}, {"name": "wipe"}]);
    user.use_servers(json!({"s": peers::scripted(&user, "s", json!({"tools": tools}))}));

    let terminal = Terminal::run(&user, &["ask", "see to both"]);
    terminal.answer("s/get", ">", &["1", "Enter"]);
    eventually("the first call is held", || user.path("held").exists());
    terminal.tmux(&["send-keys", "always", "Enter"]);
    eventually("it is typed", || terminal.screen().contains("always\n"));
    user.write("go", "");
    terminal.answer("s/wipe", ">", &["3", "Enter"]);
    eventually("it is declined", || terminal.screen().contains("Exit status 3"));
    assert!(reached(&user, "wipe").is_empty());
}

#[test]
fn what_is_piped_in_is_pointed_out_and_left_unread() {
    let user = sandbox();
    user.write("build.log", "error: no space left");
    let script = r#"cat build.log | { "$0" ask open github; cat; }
        { "$0" ask 깃허브 열어줘; cat; } < build.log"#;
    let mut shell = user.program("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_jipsa")]).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("no space left").count(), 2);
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("--attach -").count(), 2);
}

#[test]
fn an_input_that_nobody_writes_to_is_not_waited_for_or_mentioned() {
    let user = sandbox();
    for input in [Stdio::piped(), Stdio::null()] {
        let mut ask = user.command(&["ask", "open github"]);
        let mut child =
            ask.stdin(input).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let _still_open = child.stdin.take();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success());
        assert_eq!(String::from_utf8(output.stderr).unwrap(), "");
    }
}
