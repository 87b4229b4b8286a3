use std::os::unix::fs::PermissionsExt;

use jipsa_testkit::{Desktop, Heard, ModelServer, Run, Sandbox, Say, Served, eventually, studio};
use serde_json::{Value, json};

use crate::sandbox;
use crate::terminal::Terminal;

const KEY: &str = "gsk_0123456789";

fn key_of(request: &Heard) -> Option<&str> {
    request.headers.get("authorization")?.strip_prefix("Bearer ")
}

fn hello() -> Say {
    Say::json(json!({"steps": [], "say": "Hello."}))
}

/// A server that takes any key, or none.
fn stranger() -> ModelServer {
    ModelServer::start(|_| hello())
}

#[track_caller]
fn assert_heard_no_key(server: &ModelServer) {
    assert!(!server.heard().is_empty());
    assert!(!format!("{:?}", server.heard()).contains(KEY));
}

fn configure(user: &Sandbox, model: &str, url: &str) {
    user.write(".jipsa/config.toml", format!("model = '{model}'\nmodel_url = '{url}'\n"));
}

/// A provider that knows one key.
fn provider() -> ModelServer {
    ModelServer::start(|request| match key_of(request) {
        Some(KEY) => hello(),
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

#[test]
fn a_200_that_holds_no_reply_keeps_the_old_key() {
    let user = sandbox();
    let provider = ModelServer::start(|request| match key_of(request) {
        Some(KEY) => hello(),
        Some("error") => Say::raw(200, "application/json", r#"{"error": "No such token"}"#),
        Some("nothing") => Say::raw(200, "application/json", r#"{"choices": []}"#),
        _ => Say::text(" "),
    });
    set_up(&user, &provider, KEY).exits(0);
    set_up(&user, &provider, "error").exits(1).says("No such token");
    set_up(&user, &provider, "nothing").exits(1).says("not a chat reply");
    set_up(&user, &provider, "blank").exits(1).says("empty reply");
    user.run(&["ask", "how are you"]).exits(0).says("Hello.");
}

#[test]
fn an_address_without_v1_is_completed() {
    for (status, typed) in [(200, ""), (404, "/"), (404, "/api"), (200, "/chat/completions")] {
        let server = ModelServer::start(move |request| match request.path.as_str() {
            "/v1/chat/completions" => hello(),
            _ => Say::raw(status, "application/json", r#"{"error": "Unexpected endpoint"}"#),
        });
        let (user, url) = (sandbox(), server.origin() + typed);
        user.run(&["setup", "--provider", "compatible", "--model", "m", "--url", &url]).exits(0);
        assert!(user.read(".jipsa/config.toml").contains(&format!("\"{}\"", server.url())));
        user.run(&["ask", "how are you"]).exits(0).says("Hello.");

        configure(&user, "compatible:m", &url);
        user.run(&["doctor"]).exits(1).says("Unexpected endpoint");
    }
}

#[test]
fn a_key_in_the_environment_is_offered_and_not_used() {
    let (mut user, provider) = (sandbox(), provider());
    user.set("GROQ_API_KEY", KEY);
    user.set("JIPSA_MODEL_URL", provider.url());
    user.run(&["ask", "how are you"]).exits(4).says("GROQ_API_KEY");
    user.run(&["setup"]).exits(2).says("jipsa setup --provider groq");
    user.run(&["doctor"]).says("No model is set up");
    let terminal = Terminal::run(&user, &["setup"]);
    terminal.answer("GROQ_API_KEY", "(y/N):", &["Enter"]);
    terminal.answer("Which provider", "(1-6):", &["C-c"]);
    assert_eq!(provider.heard().len(), 0);

    let terminal = Terminal::run(&user, &["setup"]);
    terminal.answer("GROQ_API_KEY", "(y/N):", &["y", "Enter"]);
    eventually("it is set up", || terminal.screen().contains("is now your model"));
    user.run(&["ask", "how are you"]).exits(0).says("Hello.");
}

#[test]
fn a_stored_key_stays_with_its_host() {
    let (mut user, own, other) = (sandbox(), provider(), stranger());
    let set_up = |url: &str, key| {
        let flags =
            ["setup", "--provider", "compatible", "--model", "m", "--key-stdin", "--url", url];
        user.run_with_input(&flags, key).exits(0)
    };
    set_up(&own.url(), KEY);
    set_up(&format!("{}/another/v1", own.origin()), "");
    configure(&user, "compatible:m", &other.url());
    user.run(&["ask", "how are you"]).exits(0);
    set_up(&other.url(), "");
    user.run(&["ask", "how are you"]).exits(0);
    set_up(&own.url(), "");
    user.run(&["ask", "how are you"]).exits(0).says("Hello.");
    user.set("JIPSA_MODEL_URL", other.url());
    user.run(&["ask", "how are you"]).exits(0);
    assert_heard_no_key(&other);
}

#[test]
fn a_key_from_the_environment_stays_with_its_host() {
    let (mut user, own, other) = (sandbox(), provider(), stranger());
    user.set("JIPSA_MODEL_KEY", KEY);
    configure(&user, "compatible:m", &own.url());
    user.run(&["setup", "--provider", "compatible", "--model", "m", "--url", &other.url()])
        .exits(0);
    user.run(&["ask", "how are you"]).exits(0);
    configure(&user, "groq", &other.url());
    user.run(&["ask", "how are you"]).exits(1).says(&other.origin());
    assert_heard_no_key(&other);
    configure(&user, "groq", &own.url());
    user.run(&["ask", "how are you"]).exits(0).says("Hello.");
}

#[test]
fn a_key_of_an_earlier_release_stays_with_its_host() {
    let (user, own, other) = (sandbox(), provider(), stranger());
    configure(&user, "compatible:m", &own.url());
    user.write(".jipsa/secrets.json", json!({"compatible": KEY}).to_string());
    user.run(&["folders", "list"]).exits(0);
    configure(&user, "compatible:m", &other.url());
    user.run(&["ask", "how are you"]).exits(0);
    assert_heard_no_key(&other);
    configure(&user, "compatible:m", &own.url());
    user.run(&["ask", "how are you"]).exits(0).says("Hello.");
}

#[test]
fn a_stored_key_draws_only_at_its_host() {
    let mut draw = studio::usual();
    let own = ModelServer::start(move |request| match request.path.contains("images") {
        true => draw(request),
        false => hello(),
    });
    let (mut user, other) = (sandbox(), ModelServer::start(studio::usual()));
    user.unset("JIPSA_IMAGE_URL");
    let flags = ["setup", "--provider", "openai", "--model", "gpt-4o", "--key-stdin", "--url"];
    user.run_with_input(&[&flags[..], &[&own.url()]].concat(), KEY).exits(0);
    let settings = user.read(".jipsa/config.toml");
    let draw_at = |server: &ModelServer| {
        user.write(".jipsa/config.toml", format!("{settings}image_url = '{}'", server.origin()));
        user.run(&["call", "generate_image", r#"{"prompt": "a cat"}"#])
    };
    draw_at(&other).exits(1).says("no API key");
    assert_eq!(other.heard().len(), 0);
    draw_at(&own).exits(0);
    assert_eq!(key_of(&own.heard()[1]), Some(KEY));
}

#[test]
fn an_address_that_is_saved_as_shown_loses_nothing() {
    let (user, own, other) = (sandbox(), stranger(), stranger());
    let query = format!("?api-version=2026-01-01&code={KEY}");
    configure(&user, "compatible:m", &(own.url() + &query));
    let served = Served::start(&user);
    let http = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let settings = format!("{}/api/settings", served.url);
    let shown: Value =
        http.get(&settings).bearer_auth(&served.api_token).send().unwrap().json().unwrap();
    let shown = shown["model_url"].as_str().unwrap();
    assert_eq!(shown, own.url() + "?api-version=2026-01-01&code=***");

    let save = |url: &str| {
        let put = http.put(format!("{settings}/model")).bearer_auth(&served.api_token);
        assert_eq!(
            put.json(&json!({"model": "compatible:n", "url": url})).send().unwrap().status(),
            200
        );
    };
    save(shown);
    assert_eq!(own.heard()[0].path, format!("/v1/chat/completions{query}"));
    assert!(user.read(".jipsa/config.toml").contains(&query));
    save(&shown.replace(&own.origin(), &other.origin()));
    assert_eq!(other.heard()[0].path, "/v1/chat/completions?api-version=2026-01-01");
}

#[test]
fn thinking_before_a_plan_or_an_answer_is_not_shown() {
    let plan = json!({"steps": [], "then": "answer", "say": ""});
    let model = ModelServer::script([
        Say::text(&format!("Perhaps {{\"steps\": 1}} would do.\n</think>\n\n{plan}")),
        Say::text("Seven is prime.\n</think>\n\nYes, it is."),
    ]);
    let mut user = sandbox();
    user.use_model(&model);
    let run = user.ask("is seven a prime number?", &[]).exits(0);
    let shown = run.events("text");
    let shown: String = shown.iter().filter_map(|event| event["delta"].as_str()).collect();
    assert_eq!((&*shown, &run.done()["reply"]), ("Yes, it is.", &json!("Yes, it is.")));
}
