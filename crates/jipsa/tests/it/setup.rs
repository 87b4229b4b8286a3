use std::os::unix::fs::PermissionsExt;

use jipsa_testkit::{Desktop, ModelServer, Run, Sandbox, Say};
use serde_json::json;

use crate::sandbox;

const KEY: &str = "gsk_0123456789";

/// A provider that knows one key.
fn provider() -> ModelServer {
    ModelServer::start(|request| match request.headers["authorization"].strip_prefix("Bearer ") {
        Some(KEY) => Say::json(json!({"steps": [], "say": "Hello."})),
        _ => Say::raw(401, "application/json", "{}"),
    })
}

fn set_up(user: &Sandbox, provider: &ModelServer, key: &str) -> Run {
    let url = provider.url();
    user.run_with_input(
        &["setup", "--json", "--provider", "groq", "--url", &url, "--key-stdin"],
        key,
    )
}

#[test]
fn a_key_that_works_goes_to_the_keychain_and_is_used() {
    let (mut user, provider) = (sandbox(), provider());
    let mut desktop = Desktop::start(&mut user);
    desktop.start_keychain(&user);
    assert_eq!(
        set_up(&user, &provider, &format!(" {KEY}\r\n")).exits(0).json()["key_stored_in"],
        "keychain"
    );

    assert_eq!(desktop.observe(&user, "secret-tool", &["lookup", "service", "jipsa"]), KEY);
    assert_eq!(desktop.observe(&user, "grep", &["-rl", KEY, ".jipsa"]), "");
    user.run(&["ask", "how are you"]).exits(0).says("Hello.");
}

#[test]
fn with_no_keychain_only_the_user_can_read_the_key() {
    let (user, provider) = (sandbox(), provider());
    user.write(".jipsa/config.toml", "# mine\nlang = \"en\"\n");
    assert_eq!(set_up(&user, &provider, KEY).exits(0).json()["key_stored_in"], "file");
    let mode = user.path(".jipsa/secrets.json").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0);
    assert!(user.read(".jipsa/config.toml").starts_with("# mine\nlang = \"en\"\n"));
    user.run(&["ask", "how are you"]).exits(0).says("Hello.");
}

#[test]
fn a_bad_key_changes_nothing() {
    let (user, provider) = (sandbox(), provider());
    set_up(&user, &provider, "gsk_wrong").exits(1).says("rejected the API key");
    user.run(&["ask", "how are you"]).exits(4);
    user.run(&["setup"]).exits(2).says("--provider");
}
