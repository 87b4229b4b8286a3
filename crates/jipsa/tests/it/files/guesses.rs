//! What comes closest when no file matches is shown to the user as a guess, and goes no further.

use jipsa_testkit::{Sandbox, Say, StdioClient};
use serde_json::{Value, json};

use super::{NOTHING, index, names, with_documents};
use crate::with_model;

const FILE: (&str, &str) = ("Documents/payslip 2024-03.txt", "Net pay 3,120.");

fn near(result: &Value) -> Vec<String> {
    names(&json!({"hits": result["near"]}))
}

fn find() -> (&'static str, Value) {
    ("find_files", json!({"name": "July payslip"}))
}

fn keep_payslip(user: &Sandbox) {
    user.write(FILE.0, FILE.1);
    index(user, "Documents");
}

#[test]
fn guesses_are_called_so_and_have_no_number() {
    let user = with_documents(&[FILE]);
    let found = user.run(&["search", "--json", "--name", "July payslip"]).exits(0).json();
    assert_eq!(names(&found), NOTHING);
    assert_eq!(near(&found), ["payslip 2024-03.txt"]);
    let told = user.run(&["search", "--name", "July payslip"]).exits(0);
    told.says("No file matches").says("only guesses").says("?  payslip 2024-03.txt");
    assert_eq!(near(&user.run(&["search", "--json", "payslip"]).json()), NOTHING);
}

#[test]
fn a_file_that_is_not_there_is_said_not_to_be() {
    let user = with_documents(&[FILE]);
    user.ask("find my birth certificate", &[]).exits(4).says("No file matches");
}

#[test]
fn no_rule_opens_a_guess() {
    let user = with_documents(&[FILE]);
    for follow_up in ["open the first one", "1", "open it", "그거 열어줘"] {
        let ask = |sentence| user.ask(sentence, &["-c", follow_up]);
        ask("open July payslip.txt").exits(0).says("only guesses");
        assert_eq!(ask(follow_up).exits(4).calls(), NOTHING, "{follow_up}");
    }
    user.ask("the first one", &["-c", "1"]).says("only guesses, so I opened none");
    assert_eq!(user.opened().len(), 0);
}

#[test]
fn no_reference_reaches_a_guess() {
    for second in [
        ("open_path", json!({"path": "$.s1.hits[0].path"})),
        ("open_path", json!({"path": "$.s1.near[0].path"})),
        ("open_path", json!({"path": "$.s1..path"})),
        ("pick", json!({"from": "$.s1.near", "want": "July's"})),
        ("compose", json!({"from": "$.s1", "want": "the pay"})),
    ] {
        let (user, model) = with_model([Say::plan(&[find(), second])]);
        keep_payslip(&user);
        let run = user.ask("what was I paid in July?", &[]).exits(0).says("only guesses");
        assert_eq!((run.calls().len(), model.heard().len(), user.opened().len()), (1, 1, 0));
    }
}

#[test]
fn no_model_is_told_of_a_guess_then_or_later() {
    let (user, model) = with_model([
        Say::plan_then(&[find()], "answer"),
        Say::plan_then(&[], "answer"),
        Say::text("Nothing."),
        Say::plan_then(&[find(), ("count_files", json!({}))], "answer"),
        Say::text("Not found."),
        Say::plan_then(&[find(), ("count_files", json!({}))], "continue"),
        Say::plan(&[]),
    ]);
    keep_payslip(&user);
    let ask = |sentence| user.ask(sentence, &["-c", "c"]).exits(0);
    ask("what was I paid in July?").says("payslip 2024-03.txt");
    for follow_up in ["say that again, shorter", "are you sure about July?", "look harder"] {
        ask(follow_up);
    }
    assert_eq!(model.heard().len(), 7);
    for request in model.heard().iter().map(|it| it.text()) {
        assert!(!request.contains("2024-03") && !request.contains("near["), "{request}");
    }
}

#[test]
fn chat_gets_no_files_even_if_they_have_its_words() {
    let text = "뭐 해? How are you? I am tired. 심심해";
    let user = with_documents(&[("Documents/phrases.txt", text)]);
    for sentence in ["뭐 해?", "심심해", "how are you?", "I'm tired"] {
        let done = user.ask(sentence, &[]).exits(4).done();
        assert_eq!((&done["hits"], &done["near"]), (&json!([]), &json!([])), "{sentence}");
    }
}

/// A user with a note that has one word of many in each of the sentences below.
fn with_a_loose_fit() -> Sandbox {
    with_documents(&[
        ("Documents/shed.txt", "The shed's lock sticks. password: Zq7-hunter2-xK9"),
        ("Documents/soup.txt", "Boil the leeks."),
    ])
}

#[test]
fn only_a_sentence_that_asks_for_files_gets_guesses() {
    let user = with_a_loose_fit();
    let asked = user.ask("in my notes, which canal lock did the narrowboat pass?", &[]).exits(4);
    assert_eq!(names(&asked.done()), NOTHING);
    assert_eq!(near(&asked.done()), ["shed.txt"]);
    let reply = asked.done()["reply"].to_string();
    assert!(reply.contains("only guesses") && !reply.contains("sticks"), "{reply}");

    for sentence in [
        "lock the narrowboat's hatch near Oxford canal",
        "which canal lock did the narrowboat pass near Oxford?",
    ] {
        let told = user.ask(sentence, &[]).exits(4).done();
        assert_eq!((&told["hits"], &told["near"]), (&json!([]), &json!([])));
        assert!(!told["reply"].to_string().contains("shed"), "{told}");
    }
}

#[test]
fn another_agent_gets_a_guess_without_its_secret() {
    let user = with_a_loose_fit();
    let query = "which canal lock did the narrowboat pass near Oxford?";
    let own = user.run(&["search", "--json", query]).exits(0).json();
    assert!(own["near"][0]["snippet"].to_string().contains("hunter2"), "{own}");
    let lent = StdioClient::start(&user, &[]).call("search_files", json!({"query": query}));
    assert_eq!(near(&lent["structuredContent"]), ["shed.txt"]);
    assert!(!lent.to_string().contains("hunter2"), "{lent}");
}
