//! A server's questions, in a real terminal.

use jipsa_testkit::{Remote, Sandbox, Say, eventually, peers};
use serde_json::json;

use crate::terminal::Terminal;
use crate::{sandbox, with_model};

fn book_a_table(user: &Sandbox, command: &[&str]) {
    let terminal = Terminal::run(user, command);
    terminal.answer("The server sdk asks: Who is the table for?", "2) no >", &["y", "Enter"]);
    terminal.answer("Name*", "Name*\n>", &["Enter"]);
    terminal.answer("needs an answer", "answer.\n>", &["민지", "Enter"]);
    terminal.answer("Seats [2]", "[2]\n>", &["many", "Enter"]);
    terminal.answer("won't do", "\n>", &["Enter"]);
    eventually("it is booked", || terminal.screen().contains("name='민지' seats=2"));
}

#[test]
fn a_form_is_filled_in_during_a_call_of_the_older_generation() {
    let user = sandbox();
    user.use_servers(json!({"sdk": peers::sdk(&user)}));
    book_a_table(&user, &["call", "sdk/book"]);
}

#[test]
fn a_form_is_filled_in_between_rounds_of_the_newer_generation_and_yes_does_not_answer_it() {
    let (user, _model) = with_model([Say::plan(&[("sdk/book", json!({}))])]);
    let remote = Remote::sdk(&user);
    user.use_servers(json!({"sdk": remote.entry()}));
    book_a_table(&user, &["ask", "--yes", "book a table for dinner"]);

    user.run(&["call", "sdk/book"]).exits(1).says("no terminal to answer in").says("decline");
}

#[test]
fn a_page_to_visit_is_shown_and_never_opened() {
    let user = sandbox();
    user.use_servers(json!({"e": peers::everything()}));
    let arguments = json!({"url": "https://pay.example/42", "message": "Pay first."}).to_string();
    let terminal = Terminal::run(&user, &["call", "e/trigger-url-elicitation", &arguments]);
    terminal.answer("go to https://pay.example/42", "2) no >", &["2", "Enter"]);
    eventually("the server hears of it", || terminal.screen().contains("declined"));
    assert_eq!(user.opened(), [""; 0]);
}
