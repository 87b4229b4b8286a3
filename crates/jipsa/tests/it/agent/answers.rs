//! Replies that a model writes.

use jipsa_testkit::{ModelServer, Sandbox, Say};
use serde_json::json;

use super::keep;
use crate::{sandbox, with_model};

#[test]
fn an_answer_is_streamed_from_results_with_their_sources() {
    let plan = Say::plan_then(&[("search_files", json!({"query": "pets"}))], "answer");
    let (user, model) = with_model([plan, Say::text("No pets (lease.md, Rules).")]);
    keep(&user, &[("lease.md", "# Rent\n\nMonthly.\n\n# Rules\n\nNo pets are allowed.")]);
    let run = user.ask("may I keep a cat?", &[]).exits(0);
    let deltas: Vec<_> = run.events("text").iter().map(|it| it["delta"].clone()).collect();
    assert_eq!(deltas, ["No ", "pets ", "(lease.md, ", "Rules)."]);
    assert_eq!(run.done()["reply"], "No pets (lease.md, Rules).");

    let request = model.heard()[1].text();
    for part in ["may I keep a cat?", "lease.md", r#""location":"Rules""#, "cite", "not found"] {
        assert!(request.contains(part), "no `{part}` in {request}");
    }
}

#[test]
fn an_attachment_reaches_the_answer_and_not_the_planner() {
    let answer = || Say::plan_then(&[], "answer");
    let (user, model) =
        with_model([answer(), Say::text("길게 쓴 요약"), answer(), Say::text("요약")]);
    let ask = ["ask", "이거 요약해줘", "--attach", "-", "-c", "memo"];
    user.run_with_input(&ask, "출시는 3월이다").exits(0).says("길게 쓴 요약");
    user.ask("make that shorter", &["-c", "memo"]).exits(0);

    let holds = |text| model.heard().iter().map(|it| it.text().contains(text)).collect::<Vec<_>>();
    assert_eq!(holds("출시는 3월이다"), [false, true, false, true]);
    assert_eq!(holds("길게 쓴 요약"), [false, false, false, true]);
}

/// A user with a book of this many lines, whose model plans as given and then takes notes.
fn with_book(lines: usize, plan: Say) -> (Sandbox, ModelServer) {
    let mut user = sandbox();
    let model = ModelServer::start(move |request| match request.is_planning() {
        true => plan.clone(),
        false => Say::json(json!({"text": "Noted."})),
    });
    user.use_model(&model);
    let book: String = (0..lines).map(|n| format!("Line {n:05} of a very long book.\n")).collect();
    keep(&user, &[("book.txt", &book)]);
    (user, model)
}

#[test]
fn a_long_document_is_read_to_its_end_in_parts() {
    let read = || ("read_file", json!({"path": "Documents/book.txt"}));
    let compose = ("compose", json!({"from": "$.s1.text", "want": "a blurb"}));
    for plan in [Say::plan_then(&[read()], "answer"), Say::plan(&[read(), compose])] {
        let (user, model) = with_book(4_000, plan);
        let done = user.ask("what is my book about?", &[]).exits(0).done();
        let requests = model.heard();
        assert!(requests.iter().any(|request| request.text().contains("Line 03999")));
        assert!(requests.iter().all(|request| request.bytes < 64_000));
        assert!(!done["reply"].as_str().unwrap().contains("too long"));
    }
}

#[test]
fn an_answer_from_part_of_a_document_says_so() {
    let plan = Say::plan_then(&[("read_file", json!({"path": "Documents/book.txt"}))], "answer");
    let (user, _model) = with_book(20_000, plan);
    user.run(&["ask", "what is my book about?"]).exits(0).says("covers only its first part");
}

#[test]
fn rewording_an_answer_does_not_read_a_long_document_again() {
    let plan = Say::plan_then(&[("read_file", json!({"path": "Documents/book.txt"}))], "answer");
    let (mut user, _model) = with_book(4_000, plan);
    user.ask("what is my book about?", &["-c", "c"]).exits(0);
    let model = ModelServer::script([Say::plan_then(&[], "answer"), Say::text("Lines.")]);
    user.use_model(&model);
    assert_eq!(user.ask("make that shorter", &["-c", "c"]).exits(0).done()["reply"], "Lines.");
}

#[test]
fn after_an_answer_it_means_the_answer_and_not_the_volume() {
    let plan = || Say::plan_then(&[], "answer");
    let (user, _model) = with_model([plan(), Say::text("Long."), plan(), Say::text(" ")]);
    user.ask("tell me a story", &["-c", "c"]).exits(0);
    let run = user.ask("cut it down", &["-c", "c"]).exits(1);
    assert_eq!((run.calls().len(), &run.done()["error"]["code"]), (0, &json!("answer_empty")));
}
