//! Headers, addresses and failures of remote servers.

use std::io::Write;
use std::process::Stdio;

use jipsa_testkit::{Owned, Remote, Say, eventually};
use serde_json::json;

use super::{call, received};
use crate::{sandbox, with_model};

#[test]
fn variables_fill_in_the_address_and_the_headers() {
    let mut user = sandbox();
    let requires = json!({"authorization": "Bearer t0ken!", "x-team": "blue"});
    let remote =
        Remote::scripted(&user, "s", json!({"tools": [{"name": "echo"}], "requires": requires}));
    let headers = json!({
        "Authorization": "Bearer %TOKEN%",
        "X-Team": "${TEAM:-blue}",
        "Accept": "application/json",
    });
    let url = "${env:BASE}/mcp?q=%ED%95%9C";
    user.use_servers(json!({"s": {"url": url, "headers": headers, "allowPrivate": true}}));
    user.set("BASE", &remote.origin);

    for (token, words) in [
        (None, "the environment variable TOKEN, which is not set"),
        (Some("a\r\nX-Injected: yes"), "header 'Authorization'"),
    ] {
        token.inspect(|token| user.set("TOKEN", token));
        call(&user, "s/echo", json!({})).exits(1).says(words);
        assert_eq!(user.read(".s.log"), "", "nothing may be sent");
    }
    user.set("TOKEN", "wrong");
    call(&user, "s/echo", json!({})).exits(1).says("refused the credentials");
    user.set("TOKEN", "t0ken!\n");
    call(&user, "s/echo", json!({})).exits(0);
    assert_eq!(received(&user, "s", "tools/call")[0]["path"], "/mcp?q=%ED%95%9C");
}

#[test]
fn a_loopback_server_needs_allow_private() {
    let user = sandbox();
    let remote = Remote::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}));
    user.run(&["servers", "add", "s", &remote.url]).exits(0).says("--allow-private");
    user.run(&["servers", "test", "s"]).exits(1).says("not a public address").says("allowPrivate");
    assert_eq!(user.read(".s.log"), "");
    user.run(&["servers", "edit", "s", "--allow-private"]).exits(0);
    user.run(&["servers", "test", "s"]).exits(0).says("echo");
}

#[test]
fn each_failure_is_named_and_no_key_goes_elsewhere() {
    let user = sandbox();
    let other = Remote::scripted(&user, "other", json!({"tools": []}));
    let redirect = |to: &str| json!({"status": 307, "headers": {"Location": to}});
    let routes = json!({
        "/moved": redirect("/mcp"),
        "/away": redirect(&other.url),
        "/page": {"headers": {"Content-Type": "text/html"}, "body": "<html>Welcome</html>"},
        "/down": {"status": 503},
        "/sse": {
            "headers": {"Content-Type": "text/event-stream"},
            "body": format!("event: endpoint\ndata: {}\n\n", other.url),
        },
    });
    let remote = Remote::scripted(&user, "s", json!({"tools": [], "routes": routes}));
    let test = |path: &str, transport: &str| {
        let url = format!("{}{path}", remote.origin);
        let headers = json!({"X-Api-Key": "my-own-key"});
        let entry =
            json!({"url": url, "type": transport, "headers": headers, "allowPrivate": true});
        user.use_servers(json!({"s": entry}));
        user.run(&["servers", "test", "s"])
    };
    test("/moved", "http").exits(0);
    test("/mcp", "sse").exits(0).says("(http, ");
    test("/away", "http").exits(1).says("another origin");
    test("/sse", "sse").exits(1).says("another origin");
    test("/page", "http").exits(1).says("text/html");
    test("/down", "http").exits(1).says("503");
    test("/typo", "http").exits(1).says("404");
    assert_eq!(user.read(".other.log"), "");

    drop(remote);
    user.run(&["servers", "test", "s"]).exits(1).says("can't be reached").says("refused");
    user.run(&["servers", "list"]).exits(0).says("failed");
}

#[test]
fn https_takes_a_certificate_that_the_system_trusts() {
    let mut user = sandbox();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout -";
    let [own, other] = ["own.pem", "other.pem"].map(|name| {
        user.write(name, user.program("openssl").args(request.split(' ')).output().unwrap().stdout)
    });
    let remote = Remote::scripted(&user, "s", json!({"tools": [{"name": "echo"}], "tls": own}));
    let url = remote.url.replace("http:", "https:");
    user.use_servers(json!({"s": {"url": url, "allowPrivate": true}}));

    user.set("SSL_CERT_FILE", other);
    call(&user, "s/echo", json!({})).exits(1).says("certificate");
    user.set("SSL_CERT_FILE", own);
    call(&user, "s/echo", json!({})).exits(0);
}

#[test]
fn a_restarted_server_is_reached_again_in_a_new_session() {
    let echo = |word| Say::plan(&[("e/echo", json!({"message": word}))]);
    let (user, _model) = with_model([echo("before"), echo("after")]);
    let first = Remote::everything(&user, "streamableHttp");
    user.use_servers(json!({"e": first.entry()}));
    let mut chat = user.command(&["chat", "--yes"]);
    let output = std::fs::File::create(user.path("said")).unwrap();
    let mut chat = Owned::spawn(chat.stdin(Stdio::piped()).stdout(output));
    let mut say = |word: &str| {
        writeln!(chat.stdin.as_mut().unwrap(), "echo the word {word}").unwrap();
        eventually(word, || user.read("said").contains(&format!("Echo: {word}")));
    };
    say("before");
    let port = first.port;
    drop(first);
    let _second = Remote::everything_at(&user, "streamableHttp", port);
    say("after");
}
