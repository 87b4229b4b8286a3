use jipsa_testkit::Say;
use serde_json::json;

use super::{searched, use_groq};
use crate::{sandbox, with_model};

fn search() -> Say {
    Say::plan(&[("search_web", json!({"query": "high tide in Busan"}))])
}

#[test]
fn a_search_is_a_call_of_its_own_and_shows_its_sources() {
    let (mut user, model) = with_model([search(), searched("It is at noon.")]);
    use_groq(&mut user);
    let run = user.ask("when may I go clam digging with Minsu?", &[]).exits(0);
    assert_eq!(run.done()["reply"], "It is at noon.\n- Tide tables: https://tides.example/busan");
    assert_eq!(run.done()["model_calls"], 2);
    assert_eq!(run.events("result")[0]["views"][1]["type"], "sources");
    let request = model.heard().remove(1).text();
    assert!(request.contains("high tide in Busan") && !request.contains("Minsu"));
}

#[test]
fn with_no_search_to_use_it_says_so() {
    let call = ["call", "search_web", r#"{"query":"tides"}"#];
    let (user, model) = with_model([]);
    user.run(&call).exits(1).says("no web search of its own");
    assert_eq!(model.heard().len(), 0);
    sandbox().run(&call).says("need a language model");
}

#[test]
fn a_search_for_nothing_asks_what_for() {
    for (sentence, question) in
        [("search for", "What should I search"), ("검색해줘", "무엇을 검색")]
    {
        let user = sandbox();
        user.ask(sentence, &["-c", "c"]).says(question);
        user.ask("grey herons", &["-c", "c"]).exits(0).says("search?q=grey%20herons");
    }
    let user = sandbox();
    user.ask("검색해줘", &["-c", "c"]);
    assert!(user.ask("오늘 너무 피곤하네요", &["-c", "c"]).calls().is_empty());
}

#[test]
fn only_a_browser_is_handed_an_address() {
    let user = sandbox();
    let noter = user.script(".bin/noter", r#"printf '%s\n' "$@" >> "$HOME/.opened""#);
    for name in ["Firefox", "Terminal"] {
        user.install(name, &format!("Exec={} %u", noter.display()));
    }
    let call = json!({"url": "https://a.example/", "browser": "Terminal"}).to_string();
    user.run(&["call", "open_url", &call]).exits(1).says("no web browser");
    user.ask("search for $(id) & co in firefox", &[]).exits(0);
    jipsa_testkit::eventually("the browser", || !user.opened().is_empty());
    assert_eq!(user.opened(), ["https://www.google.com/search?q=%24%28id%29%20%26%20co"]);
}

#[test]
fn what_the_users_files_have_is_never_sought_on_the_web() {
    let user = sandbox();
    user.write(
        "Documents/a.txt",
        "Project Kingfisher starts in May. 물총새 과제는 오월에 시작한다.",
    );
    user.write(".jipsa/config.toml", "embedding_model = 'none'\n");
    user.run(&["index", "Documents", "--words-only"]).exits(0);
    for sentence in ["search for project kingfisher", "look up kingfisher", "물총새 과제 검색해줘"]
    {
        user.ask(sentence, &[]).exits(0).says("a.txt");
    }
    for sentence in
        ["search for my dentist", "look up the Hansen invoice", "김 부장 견적서 검색해줘"]
    {
        assert!(!user.ask(sentence, &[]).calls().concat().contains("open_url"), "{sentence}");
    }
    user.ask("search for zebras", &[]).exits(0);
    jipsa_testkit::eventually("the browser", || !user.opened().is_empty());
    assert_eq!(user.opened(), ["https://www.google.com/search?q=zebras"]);
}
