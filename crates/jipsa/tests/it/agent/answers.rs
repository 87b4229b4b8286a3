//! Replies that a model writes.

use jipsa_testkit::{ModelServer, Sandbox, Say};
use serde_json::json;

use super::{giving, keep, serve};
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

#[test]
fn an_earlier_attachment_stays_beside_newer_material() {
    let answer = || Say::plan_then(&[], "answer");
    let search = Say::plan_then(&[("search_files", json!({"query": "quote"}))], "answer");
    let ok = || Say::text("Noted.");
    let (user, model) = with_model([answer(), ok(), answer(), ok(), search, ok()]);
    keep(&user, &[("quote.txt", "The third quote is 910.")]);
    user.write("a.txt", "The first quote is 480.");
    user.write("b.txt", "The second quote is 720.");
    user.ask("what is this?", &["-c", "c", "--attach", "a.txt"]).exits(0);
    user.ask("compare this with the first", &["-c", "c", "--attach", "b.txt"]).exits(0);
    let done = user.ask("is any of mine cheaper?", &["-c", "c"]).exits(0).done();

    let holds = |at: usize| {
        ["480", "720", "910"].map(|it| model.heard()[at].text().contains(&format!("is {it}")))
    };
    assert_eq!([holds(3), holds(5)], [[true, true, false], [true; 3]]);
    assert_eq!(done["notices"], json!(null));
}

#[test]
fn what_is_too_long_to_recall_is_named() {
    let (user, model) = with_book(4_000, Say::plan_then(&[], "answer"));
    user.write("note.txt", "Short.");
    user.ask("what is this?", &["-c", "c", "--attach", "Documents/book.txt"]).exits(0);
    model.forget();
    let run = user.run(&["ask", "compare them", "-c", "c", "--attach", "note.txt"]);
    run.exits(0).says("book.txt was too long to show the model again");
    assert!(model.heard()[1].text().contains("Too long to show again"));
}

#[test]
fn a_long_reply_is_recalled_whole() {
    let answer = || Say::plan_then(&[], "answer");
    let story = "Once upon a time. ".repeat(900) + "The moral is patience.";
    let (user, model) = with_model([answer(), Say::Text(story), answer(), Say::text("Patience.")]);
    user.ask("tell me a story", &["-c", "c"]).exits(0);
    user.ask("what was its moral?", &["-c", "c"]).exits(0);
    assert!(model.heard()[3].text().contains("The moral is patience."));
}

#[test]
fn an_answer_that_was_cut_off_is_kept_and_marked() {
    let chunk =
        json!({"choices": [{"delta": {"content": "The rent is"}, "finish_reason": "length"}]});
    let cut = || Say::raw(200, "text/event-stream", format!("data: {chunk}\n\ndata: [DONE]\n\n"));
    let answer = || Say::plan_then(&[], "answer");
    let (user, _model) = with_model([answer(), cut(), answer(), cut()]);
    let done = user.ask("how much is the rent?", &[]).exits(1).done();
    assert_eq!(done["error"]["code"], "answer_unfinished");
    assert!(done["reply"].as_str().unwrap().starts_with("The rent is\nThe model stopped"));
    let run = user.run(&["ask", "how much is the rent?"]).exits(1);
    assert_eq!((run.stdout.as_str(), run.stderr.contains("rent")), ("The rent is\n", false));
}

#[test]
fn what_a_plan_leaves_undone_is_said_after_its_results() {
    let plan = |then| {
        let steps = json!([{"id": "s1", "tool": "s/dim", "args": {}}]);
        Say::json(json!({"steps": steps, "then": then, "say": "I can't boil the kettle."}))
    };
    let (user, _model) = with_model([plan("done"), plan("answer"), Say::text("It is dim.")]);
    serve(&user, json!([giving("dim", json!(20))]));
    let reply = || user.run(&["ask", "dim the lamp and boil the kettle"]).exits(0).stdout;
    assert_eq!(reply(), "20\n\nI can't boil the kettle.\n");
    assert_eq!(reply(), "It is dim.\n\nI can't boil the kettle.\n");
}

#[test]
fn a_model_reads_both_a_result_s_text_and_its_data_unless_one_repeats_the_other() {
    let result = |name: &str, text: &str| {
        let content = json!([{"type": "text", "text": text}]);
        json!({"name": name, "result": {"content": content, "structuredContent": {"title": "장부 7"}}})
    };
    let tools = json!([
        result("memo", "The van comes at noon."),
        result("same", r#"{"title": "\uc7a5\ubd80 7"}"#)
    ]);
    let compose = ("compose", json!({"from": "$.s1", "want": "the time"}));
    let plans = [
        Say::plan_then(&[("s/memo", json!({}))], "answer"),
        Say::plan_then(&[("s/memo", json!({}))], "continue"),
        Say::plan(&[("s/memo", json!({})), compose]),
    ];
    let hear = |plan: Say| {
        let (user, model) = with_model([plan, Say::json(json!({"text": "Noon.", "say": "Noon."}))]);
        serve(&user, tools.clone());
        user.ask("when does the van come?", &[]).exits(0);
        model.heard()[1].text()
    };
    for request in plans.map(hear) {
        assert!(request.contains("comes at noon") && request.contains("장부 7"), "{request}");
    }
    let request = hear(Say::plan_then(&[("s/same", json!({}))], "answer"));
    assert_eq!(request.matches("title").count(), 2, "once in the instructions: {request}");
}
