//! Starting, sharing a home, and stopping.

use std::net::TcpListener;
use std::path::Path;

use jipsa_testkit::{Say, Served, StdioClient, eventually, peers};
use serde_json::json;

use super::{command, events, names, with_documents};
use crate::{sandbox, with_model};

#[test]
fn a_home_has_one_service_and_a_taken_port_is_named() {
    let user = sandbox();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    user.run(&["serve", "--port", &port]).exits(1).says(&format!("{port} is already in use"));

    let first = Served::start(&user);
    user.run(&["serve", "--port", "0"])
        .exits(1)
        .says(&format!("already running, at {}", first.url));
    let token = first.api_token.clone();
    drop(first);
    assert_eq!(Served::start(&user).api_token, token);
}

#[test]
fn stopping_ends_the_turns_and_then_the_children() {
    let (user, _model) = with_model([Say::plan(&[("s/wait", json!({}))])]);
    let mut server =
        peers::scripted(&user, "s", json!({"tools": [{"name": "wait", "then": "hang"}]}));
    server["permissions"] = json!({"*": "allow"});
    user.use_servers(json!({"s": server}));
    let mut served = Served::start(&user);
    let turn = events(command(&served, json!({"text": "wait", "conversation": "c"})));
    let has_heard = |method| peers::received(&user, "s").iter().any(|it| it["method"] == method);
    eventually("the tool runs", || has_heard("tools/call"));

    let pid = served.process.id().to_string();
    let below = |name| {
        let found = user.program("pgrep").args(["-P", &pid, "-f", name]).output().unwrap().stdout;
        String::from_utf8(found).unwrap()
    };
    let (server, children) = (below("scripted_server"), below("."));
    assert!(!server.is_empty() && user.program("kill").arg(&pid).status().unwrap().success());
    assert_eq!(turn.last().unwrap()["status"], "cancelled");
    assert!(served.process.wait().unwrap().success() && has_heard("notifications/cancelled"));
    let is_alive = |child: &str| Path::new("/proc").join(child).exists();
    assert!(!server.lines().any(is_alive));
    // The server's warden is killed and not waited for, so the system reaps it.
    eventually("no child is left", || !children.lines().any(is_alive));
    user.run(&["conversations"]).says("  c");
}

#[test]
fn whichever_writes_the_index_may_be_killed() {
    let user = with_documents();
    let mut served = Served::start(&user);
    let is_found = |word: &str, client: &mut StdioClient| {
        user.write(format!("Documents/{word}.txt"), format!("About the {word}."));
        eventually(word, || {
            let found = client.call("search_files", json!({"query": word}));
            names(&found["structuredContent"]["hits"]).contains(&format!("{word}.txt").as_str())
        });
    };
    let mut clients = Vec::from_iter((0..3).map(|_| StdioClient::start(&user, &[])));
    is_found("aardvark", &mut clients[0]);
    // The service came first, so it writes. Which comes next is chance, so all but one die in turn.
    served.process.kill().unwrap();
    for word in ["badger", "cheetah", "dolphin"] {
        is_found(word, &mut clients[0]);
        clients.pop().unwrap().process.kill().unwrap();
    }
}
