//! Local servers as processes.

use std::io::Write;
use std::process::Stdio;

use jipsa_testkit::{ModelServer, Owned, Sandbox, Say, eventually, peers};
use serde_json::{Value, json};

use super::{behind_shell, call, echoing, received};
use crate::{sandbox, with_model};

/// A server behind a shell that stays, with a helper that ignores SIGTERM.
fn family(user: &Sandbox, name: &str, script: Value) -> Value {
    let helper = format!("(trap '' TERM; exec sleep 600) & echo $$ $! >> {name}.pids;");
    behind_shell(peers::scripted(user, name, script), &helper)
}

fn living(user: &Sandbox, name: &str) -> usize {
    let is_alive = |pid: &&str| {
        let status = user.read(format!("/proc/{pid}/stat"));
        !status.is_empty() && !status.contains(") Z ")
    };
    user.read(format!("{name}.pids")).split_whitespace().filter(is_alive).count()
}

#[test]
fn the_whole_tree_ends_with_the_command_even_a_part_that_left_the_group() {
    let user = sandbox();
    let server = family(&user, "s", json!({"tools": [{"name": "echo"}]}));
    let stray = "setsid sleep 600 & echo $! >> s.pids;";
    user.use_servers(json!({"s": behind_shell(server, stray)}));
    call(&user, "s/echo", json!({})).exits(0);
    assert_eq!(user.read("s.pids").split_whitespace().count(), 3);
    eventually("all have ended", || living(&user, "s") == 0);
}

#[test]
fn the_whole_tree_ends_when_jipsa_is_killed() {
    let user = sandbox();
    let script = json!({"tools": [{"name": "freeze", "then": "freeze"}]});
    user.use_servers(json!({"s": family(&user, "s", script)}));
    let mut jipsa = Owned::spawn(&mut user.command(&["call", "s/freeze"]));
    eventually("the tool is called", || received(&user, "s", "tools/call").len() == 1);
    assert_eq!(living(&user, "s"), 2);
    jipsa.kill().unwrap();
    eventually("all have ended", || living(&user, "s") == 0);
}

#[test]
fn a_change_reaches_a_running_jipsa_and_touches_only_that_server() {
    let names = ["kept", "disabled", "removed", "edited"];
    let echo = |names: &[&str]| {
        let tools: Vec<String> = names.iter().map(|name| format!("{name}/echo")).collect();
        Say::plan(&tools.iter().map(|tool| (&**tool, json!({}))).collect::<Vec<_>>())
    };
    let (user, _model) = with_model([echo(&names), echo(&["kept", "edited"])]);
    let server = |name: &str| family(&user, name, json!({"tools": [{"name": "echo"}]}));
    user.use_servers(names.iter().map(|name| (name.to_string(), server(name))).collect());
    let mut chat = user.command(&["chat", "--yes"]);
    let mut chat = Owned::spawn(chat.stdin(Stdio::piped()).stdout(Stdio::null()));
    let mut say = |line: &str| writeln!(chat.stdin.as_mut().unwrap(), "{line}").unwrap();
    let calls = || received(&user, "edited", "tools/call").len();

    say("echo on all of them");
    eventually("all were called", || calls() == 1);
    user.run(&["servers", "disable", "disabled"]).exits(0);
    user.run(&["servers", "remove", "removed"]).exits(0);
    user.run(&["servers", "edit", "edited", "--env", "MODE=new"]).exits(0);
    user.run(&["servers", "edit", "kept", "--timeout", "90"]).exits(0);
    eventually("three have ended", || names.map(|name| living(&user, name)) == [2, 0, 0, 0]);

    say("echo on what is left");
    eventually("they were called again", || calls() == 2);
    assert_eq!(names.map(|name| received(&user, name, "initialize").len()), [1, 1, 1, 2]);
}

#[test]
fn a_command_is_found_on_the_login_shells_path() {
    let mut user = sandbox();
    user.script(".managed/runtime", r#"exec "$@""#);
    user.script(".managed/server", r#"exec runtime "$@""#);
    user.write(".profile", "echo 'Welcome!'\nexport PATH=$HOME/.managed:$PATH\nexport LEAK=1\n");
    let mut server = behind_shell(echoing(&user, "s"), "env > seen; exec");
    server["args"].as_array_mut().unwrap().insert(0, json!("sh"));
    server["command"] = json!("server");
    user.use_servers(json!({"s": server}));
    call(&user, "s/echo", json!({})).exits(1).says("`server` was not found");

    user.set("SHELL", "/bin/sh");
    call(&user, "s/echo", json!({})).exits(0);
    assert!(!user.read("seen").contains("LEAK"));
}

#[test]
fn a_secret_that_a_server_prints_is_kept_out_of_the_error() {
    let mut user = sandbox();
    user.set("MY_TOKEN", "plain-looking");
    let args = ["-c", "echo \"bad keys: $KEY $1\" >&2", "sh", "${MY_TOKEN}"];
    user.use_servers(json!({"s": {"command": "sh", "args": args, "env": {"KEY": "hunter22"}}}));
    user.run(&["servers", "test", "s"]).exits(1).says("bad keys: *** ***");
    user.run(&["servers", "list"]).exits(0).says("bad keys: *** ***");
}

#[test]
fn a_server_that_keeps_crashing_is_given_a_rest() {
    const TURNS: usize = 10;
    let model = ModelServer::start(|_| Say::plan(&[("s/crash", json!({}))]));
    let mut user = sandbox();
    user.use_model(&model);
    let script = json!({"tools": [{"name": "crash", "then": "crash"}]});
    user.use_servers(json!({"s": peers::scripted(&user, "s", script)}));
    let chat = user.run_with_input(&["chat", "--yes"], "try the shaky one\n".repeat(TURNS));
    chat.says("keeps crashing");
    let starts = received(&user, "s", "initialize").len();
    assert!((3..TURNS).contains(&starts), "{starts}");
    assert_eq!(received(&user, "s", "tools/call").len(), starts);
}
