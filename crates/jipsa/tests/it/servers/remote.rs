//! Headers, addresses and failures of remote servers.

use jipsa_testkit::Remote;
use serde_json::json;

use super::{call, received};
use crate::sandbox;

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
}
