//! A call that nobody waits for any more is cancelled at its server.

use std::process::Stdio;

use jipsa_testkit::{Owned, Sandbox, Say, eventually, peers};
use serde_json::{Value, json};

use super::received;
use crate::{sandbox, with_model};

fn hanging(user: &Sandbox) -> Value {
    peers::scripted(user, "s", json!({"tools": [{"name": "hang", "then": "hang"}]}))
}

#[track_caller]
fn assert_cancelled(user: &Sandbox) {
    let [call] = received(user, "s", "tools/call").try_into().unwrap();
    let [notice] = received(user, "s", "notifications/cancelled").try_into().unwrap();
    assert_eq!(notice["params"]["requestId"], call["id"]);
}

#[test]
fn by_a_timeout() {
    let user = sandbox();
    let mut server = hanging(&user);
    server["timeout"] = json!(2);
    user.use_servers(json!({"s": server}));
    user.run(&["call", "s/hang"]).exits(1).says("s timed out");
    assert_cancelled(&user);
}

#[test]
fn by_ctrl_c_before_the_process_exits() {
    for command in [&["call", "s/hang"][..], &["ask", "--yes", "hang around"]] {
        let (user, _model) = with_model([Say::plan(&[("s/hang", json!({}))])]);
        user.use_servers(json!({"s": hanging(&user)}));
        let mut jipsa = Owned::spawn(user.command(command).stderr(Stdio::null()));
        eventually("the tool is called", || !received(&user, "s", "tools/call").is_empty());
        user.program("kill").args(["-INT", &jipsa.id().to_string()]).status().unwrap();
        assert_eq!(jipsa.wait().unwrap().code(), Some(1));
        assert_cancelled(&user);
    }
}
