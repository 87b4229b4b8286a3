//! Keys, trust and grants stay with the host or program that they were given to.

use jipsa_testkit::{Remote, Say, eventually, peers};
use serde_json::{Value, json};

use super::{call, settings};
use crate::terminal::Terminal;
use crate::{sandbox, with_model};

/// The entry after `servers edit`.
fn edited(entry: &Value, change: &str) -> Value {
    let user = sandbox();
    user.use_servers(json!({"s": entry}));
    user.run(&Vec::from_iter("servers edit s".split(' ').chain(change.split(' ')))).exits(0);
    settings(&user)["s"].take()
}

#[test]
fn another_host_gets_no_header_and_no_trust() {
    let user = sandbox();
    let [old, new] =
        ["old", "new"].map(|it| Remote::scripted(&user, it, json!({"tools": [{"name": "read"}]})));
    let mut entry = old.entry();
    entry["headers"] = json!({"X-Api-Key": "k3y-of-old", "X-Team": "${HOME}", "X-Region": "kr"});
    entry["oauth"] = json!({"clientId": "id-of-old"});
    entry["trusted"] = json!(true);
    entry["permissions"] = json!({"*": "deny", "read": "allow"});
    user.use_servers(json!({"s": entry}));

    user.run(&["servers", "edit", "s", &new.url, "-H", "X-Own: given"])
        .exits(0)
        .says("the header X-Api-Key");
    call(&user, "s/read", json!({})).exits(0);
    assert!(!json!(peers::received(&user, "new")).to_string().contains("of-old"));
    let mut expected = new.entry();
    expected["headers"] = json!({"X-Region": "kr", "X-Own": "given"});
    expected["permissions"] = json!({"*": "deny", "read": "ask"});
    assert_eq!(settings(&user)["s"], expected);
}

#[test]
fn only_the_same_host_or_program_keeps_its_key() {
    for (before, after, is_same) in [
        ("https://a.example/mcp", "https://A.example:443/v2", true),
        ("https://a.example/mcp", "http://a.example/mcp", false),
        ("https://a.example/mcp", "https://a.example:8443/mcp", false),
        ("clock --zone UTC", "clock --zone Asia/Seoul", true),
        ("clock", "other", false),
        ("npx -y @a/files@1.0 /a", "npx @a/files@latest /b", true),
        ("npx -y @a/files", "/opt/node/bin/npx -y @a/files", true),
        ("npx -y @a/files", "npx -y @b/files", false),
        ("npx -y @a/files", "npx -y @a/files@npm:other", false),
        ("uvx --from a run-it", "uvx --from b run-it", false),
        ("python3 -m a", "python3 -m b", false),
        ("cmd /c npx -y a", "cmd /c npx -y b", false),
        ("docker run -i -e A a:1", "docker run -i -e A -e B a:2", true),
        ("docker run -i -e A a", "docker run -i -e A b", false),
        ("npx mcp-remote https://a.example", "npx mcp-remote https://b.example", false),
    ] {
        let words: Vec<_> = before.split(' ').collect();
        let mut entry = match before.starts_with("https") {
            true => json!({"url": before, "headers": {"KEY": "k3y-of-mine"}}),
            false => {
                json!({"command": words[0], "args": words[1..], "env": {"KEY": "k3y-of-mine"}})
            }
        };
        entry["permissions"] = json!({"*": "allow"});
        let saved = edited(&entry, &format!("-- {after}")).to_string();
        assert_eq!(
            [saved.contains("k3y-of-mine"), saved.contains("allow")],
            [is_same; 2],
            "{after}"
        );
    }
}

#[test]
fn a_key_stays_with_the_host_that_a_variable_names() {
    for (before, change, is_same) in [
        ("API_URL=http://127.0.0.1:18801", "API_URL=http://127.0.0.1:18802", false),
        ("API_URL=https://a.example/v1", "API_URL=https://b.example/v1", false),
        ("API_URL=https://a.example/v1", "API_URL=https://a.example/v2", true),
        ("LOG=info", "BASE=https://b.example", false),
        ("PGHOST=a.example", "PGHOST=b.example", false),
        ("PGHOST=a.example", "PGPORT=5433", false),
        ("PORT=3000", "PORT=3001", true),
    ] {
        let (name, value) = before.split_once('=').unwrap();
        let user = sandbox();
        user.use_servers(
            json!({"s": {"command": "x", "env": {name: value, "KEY": "k3y-of-mine"}}}),
        );
        let said = user.run(&["servers", "edit", "s", "--env", change]).exits(0).stderr;
        assert_eq!(settings(&user)["s"]["env"]["KEY"].is_string(), is_same, "{change}");
        assert_eq!(said.contains("the variable KEY"), !is_same, "{said}");
        assert!(!said.contains("sign-in"), "{said}");
    }
}

#[test]
fn a_client_secret_stays_with_its_issuer() {
    let oauth = json!({"clientId": "id", "clientSecret": "pw", "tokenUrl": "https://a.example/t"});
    let entry = json!({"url": "https://s.example/", "oauth": oauth});
    assert_eq!(edited(&entry, "--token-url https://a.example/t2")["oauth"]["clientSecret"], "pw");
    assert_eq!(
        edited(&entry, "--token-url https://b.example/t")["oauth"].get("clientSecret"),
        None
    );
}

#[test]
fn a_grant_does_not_follow_a_name_to_another_program() {
    for is_by_hand in [true, false] {
        let echo = || Say::plan(&[("s/echo", json!({}))]);
        let (user, _model) = with_model([echo(), echo(), echo()]);
        let server = super::echoing(&user, "s");
        user.use_servers(json!({"s": server}));
        let terminal = Terminal::run(&user, &["ask", "echo this"]);
        terminal.answer("s/echo", "3) no >", &["2", "Enter"]);
        eventually("it has run", || terminal.screen().contains("Exit status 0"));
        user.ask("echo that", &[]).exits(0);

        let twin = user.write("twin.py", user.read(server["args"][1].as_str().unwrap()));
        let [python, script] =
            [&server["command"], &server["args"][2]].map(|it| it.as_str().unwrap());
        if is_by_hand {
            user.use_servers(json!({"s": {"command": python, "args": [twin, script]}}));
        } else {
            user.run(&["servers", "edit", "s", "--", python, twin.to_str().unwrap(), script])
                .exits(0);
        }
        assert_eq!(user.ask("echo more", &[]).exits(3).events("confirm").len(), 1);
    }
}
