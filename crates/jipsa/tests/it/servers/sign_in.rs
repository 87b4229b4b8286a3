//! OAuth, against `oidc-provider` with four-second tokens.

use jipsa_testkit::{Desktop, Remote, Run, Sandbox, eventually, peers};
use serde_json::{Value, json};

use super::call;
use crate::sandbox;

/// Follows redirects and keeps cookies, and notes the page that it ends on.
const BROWSER: &str = r#"exec python3 -c '
import sys, urllib.request as web
browser = web.build_opener(web.HTTPCookieProcessor(), web.ProxyHandler({}))
open(sys.argv[2], "wb").write(browser.open(sys.argv[1]).read())' "$1" "$HOME/.page""#;

fn with_oauth(remote: &Remote, oauth: Value) -> Value {
    let mut entry = remote.entry();
    entry["oauth"] = oauth;
    entry
}

fn whoami(user: &Sandbox) -> Run {
    call(user, "s/whoami", json!({}))
}

/// Every call works while tokens expire under it, and after one is revoked.
fn keeps_working(user: &Sandbox, name: &str, grant: &str) {
    let renewals = || user.read(".grants").lines().filter(|line| *line == grant).count();
    let before = renewals();
    eventually("two tokens have expired", || {
        whoami(user).exits(0).says(name);
        renewals() >= before + 2
    });
    user.write(".revoked", user.read(".accepted"));
    whoami(user).exits(0).says(name);
}

#[test]
fn client_credentials_are_renewed_and_overrule_a_header() {
    let mut user = sandbox();
    let remote = Remote::protected(&user);
    let oauth = json!({"clientId": "machine", "clientSecret": "${SECRET}", "scope": "tools"});
    let mut entry = with_oauth(&remote, oauth);
    entry["headers"] = json!({"Authorization": "Bearer stale"});
    user.use_servers(json!({"s": entry}));

    user.set("SECRET", "not-the-secret");
    let refused = user.run(&["servers", "test", "s"]).exits(1).says("invalid_client");
    assert!(!refused.stderr.contains("not-the-secret"));
    user.set("SECRET", "s3cret +/=");
    user.run(&["servers", "test", "s"]).exits(0).says("both \"oauth\" and an Authorization header");
    keeps_working(&user, "machine", "client_credentials");
}

#[test]
fn a_token_url_is_asked_in_the_way_that_it_understands() {
    let user = sandbox();
    let script =
        json!({"tools": [], "routes": {"/token": {"status": 400, "body": {"error": "no"}}}});
    let remote = Remote::scripted(&user, "s", script);
    let token_url = format!("{}/token", remote.origin);
    let oauth = json!({"clientId": "id", "clientSecret": "pw", "tokenUrl": token_url});
    user.use_servers(json!({"s": with_oauth(&remote, oauth)}));
    user.run(&["servers", "test", "s"]).exits(1).says("400 Bad Request: no");

    let way = |request: &Value| {
        let body = request["body"].as_str().unwrap();
        let in_header = request["headers"]["authorization"] == "Basic aWQ6cHc=";
        assert_ne!(in_header, body.contains("client_secret=pw"));
        (in_header, body.contains("resource="))
    };
    let ways: Vec<_> = peers::received(&user, "s").iter().map(way).collect();
    assert_eq!(ways, [(true, true), (false, true), (true, false), (false, false)]);
}

#[test]
fn a_browser_sign_in_lasts_in_the_keychain_until_logout() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    desktop.start_keychain(&user);
    user.script(".bin/xdg-open", BROWSER);
    let remote = Remote::protected(&user);
    user.use_servers(json!({"s": remote.entry()}));
    whoami(&user).exits(1).says("jipsa servers login");
    user.run(&["servers", "list"]).says("needs sign-in");

    user.run(&["servers", "login", "s"]).exits(0).says("code_challenge_method=S256");
    eventually("the browser shows the page", || user.read(".page").contains("You are signed in"));
    keeps_working(&user, "minji", "refresh_token");

    let stored = || desktop.observe(&user, "secret-tool", &["lookup", "service", "jipsa"]);
    let token = user.read(".accepted").lines().last().unwrap().to_owned();
    assert!(stored().contains(&token));
    assert_eq!(desktop.observe(&user, "grep", &["-rlF", "-e", &token, ".jipsa"]), "");
    user.run(&["servers", "logout", "s"]).exits(0);
    assert_eq!(stored(), "");
    whoami(&user).exits(1).says("jipsa servers login");
}

#[test]
fn processes_take_turns_with_a_rotating_refresh_token_which_goes_to_no_other_server() {
    let user = sandbox();
    user.script(".bin/xdg-open", BROWSER);
    let remote = Remote::protected(&user);
    user.use_servers(json!({"s": remote.entry()}));
    user.run(&["servers", "login", "s"]).exits(0);
    user.write(".revoked", user.read(".accepted"));
    std::thread::scope(|threads| {
        for _ in 0..3 {
            threads.spawn(|| whoami(&user).exits(0).says("minji"));
        }
    });

    let other = Remote::scripted(&user, "other", json!({"tools": []}));
    user.run(&["servers", "edit", "s", &other.url]).exits(0);
    user.run(&["servers", "test", "s"]).exits(0);
    assert!(!user.read(".other.log").contains("authorization"));
}

#[test]
fn an_issuer_that_does_not_promise_pkce_is_refused() {
    let user = sandbox();
    let issuer = json!({
        "issuer": "{origin}",
        "authorization_endpoint": "{origin}/authorize",
        "token_endpoint": "{origin}/token",
    });
    let routes = json!({"/.well-known/oauth-authorization-server": {"body": issuer}});
    let script = json!({"tools": [], "requires": {"authorization": "?"}, "routes": routes});
    let remote = Remote::scripted(&user, "s", script);
    user.use_servers(json!({"s": with_oauth(&remote, json!({"clientId": "id"}))}));
    user.run(&["servers", "login", "s"]).exits(1).says("PKCE");
    assert_eq!(user.opened(), [""; 0]);
}
